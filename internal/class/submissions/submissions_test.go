package submissions_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"example.com/broadphase/internal/class/submissions"
	"example.com/broadphase/internal/course/exercise"
	"example.com/broadphase/internal/course/ipynb"
	"example.com/broadphase/internal/testkit/coursetest"
)

type files = coursetest.Files

const (
	answer        = "package overlap\n// answer\n"
	otherAnswer   = "package overlap\n// otherAnswer\n"
	canonicalPath = "exercises/01-boxes/overlap/overlap.go"
)

func newCatalog(t *testing.T) *submissions.Catalog {
	all, err := exercise.Load(coursetest.FindCourse(t))
	require.NoError(t, err)
	return submissions.NewCatalog(all)
}

func buildNotebook(cells ...string) string {
	var list []map[string]any
	for _, c := range cells {
		list = append(list, map[string]any{"cell_type": "code", "source": strings.SplitAfter(c, "\n")})
	}
	text, _ := json.Marshal(map[string]any{"cells": list})
	return string(text)
}

func TestReadContentExtractsAnswers(t *testing.T) {
	catalog := newCatalog(t)
	stub, err := catalog.Set[0].ReadStub()
	require.NoError(t, err)
	const magic = "%%exercise overlap\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(answer)
	nested := files{"overlap.go": answer}
	for range 4 {
		nested = files{"in.zip": nested.BuildZip(t)}
	}
	for name, test := range map[string]struct {
		files    files
		expected []string
		note     string
	}{
		"submit":        {files{canonicalPath: answer, "submission.json": `{"format":1}`}, []string{answer}, ""},
		"newer submit":  {files{canonicalPath: answer, "submission.json": `{"format":2}`}, []string{answer}, "hold: .*format 2"},
		"renamed":       {files{"hw/My Answer (2).go": answer}, []string{answer}, ""},
		"notepad":       {files{"overlap.go.txt": utf16, "notes.txt": "hello"}, []string{answer}, ""},
		"BOM":           {files{"overlap-1.go": "\ufeff" + answer}, []string{answer}, ""},
		"wrong package": {files{"Overlap (1).go": "package main\n"}, []string{"package main\n"}, ""},
		"unknown":       {files{"hw.go": "package main\n"}, nil, "look: .*hw.go was not graded"},
		"own directory": {files{"solutions/overlap.go": answer}, []string{answer}, ""},
		"backslashes":   {files{"a.zip": files{`hw\overlap.go`: answer}.BuildZip(t)}, []string{answer}, ""},
		"ignored files": {files{
			"overlap.go": answer, "__MACOSX/._overlap.go": otherAnswer, "venv/pyvenv.cfg": "", "venv/a.gz": "", "._overlap.go": otherAnswer, "overlap.go.1.bak": otherAnswer, "overlap_test-1.go": otherAnswer,
			".ipynb_checkpoints/a-checkpoint.ipynb": buildNotebook(magic + otherAnswer),
		}, []string{answer}, ""},
		"notebook":              {files{"a.ipynb": buildNotebook("x := 1", magic+answer, magic+string(stub))}, []string{answer}, ""},
		"invalid notebook JSON": {files{"a.ipynb": "{"}, nil, "hold: .*cannot be read"},
		"mistyped id":           {files{"a.ipynb": buildNotebook("%%exercise overlab\n" + answer)}, []string{answer}, ""},
		"unmodified course copy": {files{
			"c/go.mod": "", "c/main.go": "package main", "c/" + canonicalPath: string(stub), "c/exercises/01-boxes/overlap/testdata/stub.go": otherAnswer,
			"c/solutions/01-boxes/overlap/overlap.go": otherAnswer, "c/reference/geom/overlap.go": otherAnswer, "c/notebooks/01.ipynb": buildNotebook(magic + string(stub)),
		}, nil, "info: .*solutions"},
		"cell never run":     {files{canonicalPath: string(stub), "notebooks/01.ipynb": buildNotebook(magic + answer)}, []string{answer}, ""},
		"cell and file":      {files{canonicalPath: answer, "a.ipynb": buildNotebook(magic + otherAnswer)}, []string{answer}, "look: .*cell 1 differs"},
		"duplicate versions": {files{"a.go": answer, "b.go": strings.ReplaceAll(answer, "\n", "\r\n")}, []string{answer}, ""},
		"two versions":       {files{"overlap-1.go": answer, "overlap.go": otherAnswer}, []string{answer, otherAnswer}, ""},
		"path traversal":     {files{"a.zip": files{"../../overlap.go": answer}.BuildZip(t)}, nil, "hold: .*leads out"},
		"zip bomb":           {files{"a.zip": files{"overlap.go": answer + strings.Repeat(" ", 4<<20)}.BuildZip(t)}, nil, "hold: .*too large"},
		"nested zips":        {files{"a.zip": nested.BuildZip(t)}, nil, "hold: .*inside 4 zip archives"},
		"not a zip":          {files{"a.zip": "PK"}, nil, "hold: .*cannot be read"},
		"another archive":    {files{"a.tar.gz": "x"}, nil, "hold: .*extract it"},
	} {
		for form, path := range map[string]string{
			"directory": test.files.Write(t, t.TempDir()),
			"zip":       filepath.Join(files{"s.zip": test.files.BuildZip(t)}.Write(t, t.TempDir()), "s.zip"),
		} {
			upload, err := submissions.OpenUpload(path)
			require.NoError(t, err)
			work := upload.ReadContent(catalog)
			var actual, notes []string
			for _, v := range work.Versions["overlap"] {
				actual = append(actual, string(v.Source))
			}
			for _, n := range work.Notes {
				notes = append(notes, fmt.Sprint(n.Severity, ": ", n.Text))
			}
			assert.Equal(t, test.expected, actual, "%s, as a %s", name, form)
			if test.note == "" {
				assert.Empty(t, notes, name)
			} else if assert.Len(t, notes, 1, name) {
				assert.Regexp(t, test.note, notes[0], name)
			}
		}
	}
}

func TestReadContentPreservesQuotedCodeInWrittenAnswer(t *testing.T) {
	const id, prose = "why-shortcut-fails", "Compare:\n```go\nfunc Overlap(a, b int) bool { return true }\n```\n"
	text, err := json.Marshal(map[string]any{"cells": []map[string]string{{"cell_type": "markdown", "source": ipynb.FormatAnswerHeading(id) + "\n\n" + prose}}})
	require.NoError(t, err)
	upload, err := submissions.OpenUpload(files{"a.ipynb": string(text)}.Write(t, t.TempDir()))
	require.NoError(t, err)
	work := upload.ReadContent(newCatalog(t))
	require.Len(t, work.Versions[id], 1)
	assert.Equal(t, prose, string(work.Versions[id][0].Source))
	assert.Empty(t, work.Versions["overlap"])
	assert.False(t, work.MayBeIncomplete)
}

func TestReadContentRejectsSymlink(t *testing.T) {
	target, dir := files{"overlap.go": otherAnswer}.Write(t, t.TempDir()), t.TempDir()
	if err := os.Symlink(filepath.Join(target, "overlap.go"), filepath.Join(dir, "overlap.go")); err != nil {
		t.Skip(err)
	}
	upload, err := submissions.OpenUpload(dir)
	require.NoError(t, err)
	work := upload.ReadContent(newCatalog(t))
	assert.Empty(t, work.Versions["overlap"])
	assert.Contains(t, work.Notes[0].Text, "link")
}

func TestOpenDownloadGroupsEntriesByOwner(t *testing.T) {
	catalog := newCatalog(t)
	work, cell := files{canonicalPath: answer}.BuildZip(t), buildNotebook("%%exercise overlap\n"+answer)
	for name, test := range map[string]struct {
		files    files
		expected string
	}{
		"mixed":                {files{"al/overlap.go": answer, "bo.zip": work, "cy.go": answer, "marks.xlsx": "", ".DS_Store": ""}, "al|bo|cy|unmatched marks.xlsx"},
		"wrapped":              {files{"a/b/al.zip": work, "a/b/bo.zip": work, "__MACOSX/a/._b": ""}, "al|bo"},
		"wrapped zip":          {files{"all.zip": files{"al.go": answer, "bo.go": answer}.BuildZip(t)}, "al|bo"},
		"one directory":        {files{"al/overlap.go": answer, "al/helper.go": answer}, "al"},
		"one wrapped":          {files{"al/hw/" + canonicalPath: answer}, "al"},
		"wrapped, with a list": {files{"hw/al.zip": work, "hw/bo.zip": work, "list.csv": ""}, "al|bo|unmatched list.csv"},
		"one with an essay":    {files{"al/hw.zip": work, "al/essay.pdf": ""}, "al"},
		"one zip":              {files{"al.zip": work}, "al"},
		"duplicate names":      {files{"al/overlap.go": answer, "al.zip": work}, "al|al.zip"},
		"accents":              {files{"Zoe\u0308.go": answer, "李雷.go": answer}, "Zoë|李雷"},
		"Canvas": {files{
			"doejane_LATE_42_987_overlap-1.go": answer, "doejane_LATE_42_988_notes.pdf": "", "doejane_43_9_1_2_hw.zip": work,
			"müllerjo_late_7_1_a.go": answer, "anon_Ab3xY_55_overlap.go": answer,
		}, "anon_Ab3xY|doejane (43) Canvas 43|doejane (42) Canvas 42 late|müllerjo Canvas 7 late"},
		"Moodle": {files{
			"Al Bo_11_assignsubmission_file/overlap.go": answer, "Al Bo_11_assignsubmission_onlinetext/onlinetext.html": "",
			"Cy Di_12_assignsubmission_file_/overlap.go": answer, "Participant_13_assignsubmission_file_my_hw.zip": work,
		}, "Al Bo Moodle 11|Cy Di Moodle 12|Participant Moodle 13"},
		"notebooks":            {files{"01-boxes-al.ipynb": cell, "00-welcome-al.ipynb": cell, "01-boxes-bo.ipynb": cell, "Cy Di_01-boxes.ipynb": cell}, "al|bo|Cy Di"},
		"two notebooks":        {files{"x/01-boxes-al.ipynb": cell, "x/01-boxes (Bo).ipynb": cell}, "Bo|al"},
		"student numbers":      {files{"overlap_20271.go": answer, "overlap_20272.go": answer}, "20271|20272"},
		"surnames":             {files{"Al Bound.zip": work, "Al Overlap.zip": work}, "Al Bound|Al Overlap"},
		"dates":                {files{"2027_01_15_al.zip": work, "2027_01_15_bo.zip": work}, "2027_01_15_al|2027_01_15_bo"},
		"later dates":          {files{"hw_2027_11_15_al.zip": work, "hw_2027_11_16_bo.zip": work, "cy_15_11_2027_a.zip": work}, "cy_15_11_2027_a|hw_2027_11_15_al|hw_2027_11_16_bo"},
		"one file id":          {files{"hw_1_2_al.zip": work, "hw_1_2_bo.zip": work}, "hw_1_2_al|hw_1_2_bo"},
		"one user id":          {files{"al_101_1_hw.zip": work, "bo_101_2_hw.zip": work}, "al_101_1_hw|bo_101_2_hw"},
		"resubmitted":          {files{"al/hw.zip": work, "al/hw (1).zip": work, "al/hw_final.zip": work, "bo/v1/overlap.go": answer, "bo/v2/overlap.go": answer}, "al|bo"},
		"Canvas groups":        {files{"team_1_4211_98765_a.go": answer, "team_2_LATE_4212_98766_a.go": answer, "al_4213_98767_1_a.go": answer}, "al Canvas 4213|team_1 Canvas 4211|team_2 Canvas 4212 late"},
		"Moodle default group": {files{"Default group_assignsubmission_file/hw.go": answer}, "Default group"},
		"Moodle alone":         {files{"Al Bo_11_assignsubmission_file/hw.go": answer}, "Al Bo Moodle 11"},
	} {
		zipped := filepath.Join(files{"s.zip": test.files.BuildZip(t)}.Write(t, t.TempDir()), "s.zip")
		for _, path := range []string{test.files.Write(t, t.TempDir()), zipped} {
			download, err := submissions.OpenDownload(path, catalog, submissions.Options{})
			require.NoError(t, err, name)
			var actual []string
			for _, upload := range download.Uploads {
				text := upload.Name
				if upload.PlatformID != "" {
					text += fmt.Sprint(" ", upload.Platform, " ", upload.PlatformID)
				}
				if upload.IsLate {
					text += " late"
				}
				actual = append(actual, text)
				assert.Len(t, upload.ReadContent(catalog).Versions["overlap"], 1, "%s: %s", name, upload.Name)
			}
			for _, unmatched := range download.UnmatchedEntries {
				actual = append(actual, "unmatched "+unmatched)
			}
			download.Close()
			assert.Equal(t, test.expected, strings.Join(actual, "|"), name)
		}
	}
	_, err := submissions.OpenDownload(t.TempDir(), catalog, submissions.Options{})
	assert.ErrorContains(t, err, "no submissions")
}

func TestOpenDownloadRejectsAmbiguousLayout(t *testing.T) {
	catalog := newCatalog(t)
	work, cell := files{canonicalPath: answer}.BuildZip(t), buildNotebook("%%exercise overlap\n"+answer)
	bound := files{"bound.go": "package bound // answer"}.BuildZip(t)
	for _, test := range []struct {
		files              files
		name, one, several string
	}{
		{files{"monday/al.zip": work, "monday/bo.zip": bound, "cy.zip": work}, "monday", "cy|monday", "cy|al|bo"},
		{files{"a/x/al/overlap.go": answer, "a/x/bo/overlap.go": answer, "cy.go": answer}, "a", "a|cy", "al|bo|cy"},
		{files{"mon/al.ipynb": cell, "mon/bo.ipynb": cell, "tue/al.go": answer, "tue/cy.go": answer}, "*", "mon|tue", "mon/al.ipynb|bo|tue/al.go|cy"},
		{files{"lab.zip": files{"s1001.zip": work, "s1002.zip": work}.BuildZip(t), "cy.go": answer}, "lab", "cy|lab", "cy|s1001|s1002"},
		{files{"week_1_2001_al.zip": work, "week_1_2002_bo.zip": work}, "week", "week", "week_1_2001_al|week_1_2002_bo"},
		{files{"01-boxes.ipynb": cell, "01-boxes (1).ipynb": cell}, "in", "in", "01-boxes (1)|01-boxes"},
		{files{"submission.zip": work, "submission (1).zip": work}, "in", "in", "submission (1)|submission"},
		{files{"overlap.go": answer, "al.zip": work}, "in", "in", "al|overlap"},
	} {
		dir := test.files.Write(t, filepath.Join(t.TempDir(), "in"))
		_, err := submissions.OpenDownload(dir, catalog, submissions.Options{})
		assert.ErrorContains(t, err, "--several", test.several)
		for expected, layout := range map[string]submissions.Layout{test.one: {SingleStudentPatterns: []string{test.name}}, test.several: {MultiStudentPatterns: []string{test.name}}} {
			download, err := submissions.OpenDownload(dir, catalog, submissions.Options{Layout: layout})
			require.NoError(t, err, expected)
			var actual []string
			for _, upload := range download.Uploads {
				actual = append(actual, upload.Name)
			}
			download.Close()
			assert.Equal(t, expected, strings.Join(actual, "|"))
		}
	}
}

func TestReadContentFindsNoAnswerInUnmodifiedCourse(t *testing.T) {
	catalog := newCatalog(t)
	upload, err := submissions.OpenUpload(coursetest.CopyCourse(t).Root)
	require.NoError(t, err)
	work := upload.ReadContent(catalog)
	for id, versions := range work.Versions {
		for _, v := range versions {
			assert.False(t, v.IsRecovered, "%s from %s", id, v.Location)
		}
	}
	assert.False(t, work.MayBeIncomplete, work.UnreadMessage)
}
