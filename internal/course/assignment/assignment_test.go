package assignment_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/course/assignment"
	"example.com/broadphase/internal/course/exercise"
)

func loadYAML(t *testing.T, text string) (assignment.Assignment, error) {
	path := filepath.Join(t.TempDir(), "week.yaml")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o644))
	return assignment.Load(path)
}

func TestApplySelectsExercisesOrRejectsInvalidFile(t *testing.T) {
	one := exercise.Settings{Points: 1}
	all := exercise.Set{{ID: "a", Chapter: "01-x", Settings: one}, {ID: "b", Chapter: "01-x", Settings: one}, {ID: "c", Chapter: "02-y", Settings: one}}
	for text, expected := range map[string]struct {
		points map[string]float64
		err    string
	}{
		"format: 1":                                     {points: map[string]float64{"a": 1, "b": 1, "c": 1}},
		"format: 1\npoints: {c: 2.5}":                   {points: map[string]float64{"a": 1, "b": 1, "c": 2.5}},
		"\ufeffformat: 1\r\nchapters: [01-x]\r\n":       {points: map[string]float64{"a": 1, "b": 1}},
		"format: 1\nchapters: [02-y]\nexercises: [a,c]": {points: map[string]float64{"a": 1, "c": 1}},
		"format: 1\nexcept: [b]\nhints: 0":              {points: map[string]float64{"a": 1, "c": 1}},

		"format: 1\nchapters: [01-x]\nexcept: [c]": {err: "not among the selected exercises"},
		"format: 1\nexercises: [a]\nexcept: [a]":   {err: "leaves no exercise"},
		"format: 1\nnotebooks: []":                 {err: "selects nothing"},
		"format: 1\nhints: -1":                     {err: "such as 2"},

		"":                             {err: "needs the line `format: 1`"},
		"format: 2\nlate: true":        {err: "newer copy"},
		"format: 1\nexercise: [a]":     {err: `line 2: there is no key "exercise"`},
		"format: 1\nexercises: []":     {err: "selects nothing"},
		"format: 1\nexercises: [z]":    {err: `no exercise is called "z"`},
		"format: 1\nchapters: [03-z]":  {err: `no chapter is called "03-z"`},
		"format: 1\nlate: {most: 5}":   {err: "defines no penalty"},
		"format: 1\nlate: {daily: .1}": {err: "write 10 for"},
		"format: 1\nseed: 1":           {err: "not private"},
		"format: 1\nseed: -4":          {err: "WHOLE NUMBER"},
		"format: 1\npoints: {a: 0}":    {err: "more than 0"},

		"format: 1\nexercises: [a]\npoints: {c: 2}": {err: "not one of the selected exercises"},
	} {
		a, err := loadYAML(t, text)
		var set exercise.Set
		if err == nil {
			set, err = a.Apply(all)
		}
		if expected.err != "" {
			assert.ErrorContains(t, err, expected.err)
			assert.ErrorContains(t, err, "week.yaml")
			continue
		}
		require.NoError(t, err, text)
		points := map[string]float64{}
		for _, e := range set {
			points[e.ID] = e.Points
		}
		assert.Equal(t, expected.points, points, text)
	}
	assert.InDelta(t, 1, all[2].Points, 0, "the course itself is unchanged")
}

func TestMarshalPublicOmitsSeed(t *testing.T) {
	a, err := loadYAML(t, "format: 1\ntitle: Week 1\nseed: 18446744073709551615")
	require.NoError(t, err)
	public, err := a.MarshalPublic()
	require.NoError(t, err)
	assert.Equal(t, "format: 1\ntitle: Week 1\n", string(public))
	assert.Equal(t, uint64(1<<64-1), *a.Seed)
}

func TestApplyExcludesProjectsOfSelectedChapters(t *testing.T) {
	project := exercise.Settings{Kind: exercise.Project}
	all := exercise.Set{{ID: "step", Chapter: "01-x"}, {ID: "whole", Chapter: "01-x", Settings: project}, {ID: "lone", Chapter: "02-y", Settings: project}}
	for text, expected := range map[string][]string{
		"chapters: [01-x]":                     {"step"},
		"exercises: [01-x]":                    {"step"},
		"chapters: [01-x]\nexcept: [whole]":    {"step"},
		"chapters: [01-x]\nexercises: [Whole]": {"step", "whole"},
		"except: [lone]":                       {"step", "whole"},
	} {
		a, err := loadYAML(t, "format: 1\n"+text)
		require.NoError(t, err)
		set, err := a.Apply(all)
		require.NoError(t, err, text)
		assert.Equal(t, expected, a.ExpandExerciseIDs(set).ExerciseNames, text)
	}
	_, err := assignment.Assignment{ChapterNames: []string{"02-y"}}.Apply(all)
	assert.ErrorContains(t, err, "add exercises: [lone]")
}

func TestApplySelectsQuestionsAndBonusOnlyByName(t *testing.T) {
	all := exercise.Set{
		{ID: "a", Chapter: "01-x", Settings: exercise.Settings{Points: 1}},
		{ID: "why", Chapter: "01-x", Settings: exercise.Settings{Points: 4, Kind: exercise.Written}},
		{ID: "b", Chapter: "02-y", Settings: exercise.Settings{Points: 2}},
	}
	for text, expected := range map[string]struct {
		maxPoints, bonusPoints float64
		err                    string
	}{
		"":                                   {maxPoints: 3},
		"chapters: [01-x]":                   {maxPoints: 1},
		"exercises: [01-x]":                  {maxPoints: 1},
		"except: [why]":                      {maxPoints: 3},
		"exercises: [why]":                   {maxPoints: 4},
		"chapters: [01-x]\nexercises: [Why]": {maxPoints: 5},
		"bonus: [b]":                         {maxPoints: 1, bonusPoints: 2},
		"bonus: [why]\npoints: {why: 9}":     {maxPoints: 3, bonusPoints: 9},
		"exercises: [a]\nbonus: [b, b, why]": {maxPoints: 1, bonusPoints: 6},
		"bonus: [whu]":                       {err: `bonus: no exercise is called "whu"`},
		"bonus: [a, b]":                      {err: "the maximum is 0"},
		"bonus: [b]\nexcept: [b]":            {err: "both bonus and except"},
		"allquestions: true":                 {err: "there is no key"},
	} {
		a, err := loadYAML(t, "format: 1\n"+text)
		var set exercise.Set
		if err == nil {
			set, err = a.Apply(all)
		}
		if expected.err != "" {
			assert.ErrorContains(t, err, expected.err)
			continue
		}
		require.NoError(t, err, text)
		assert.Equal(t, []float64{expected.maxPoints, expected.bonusPoints}, []float64{set.GetMaxPoints(), set.GetBonusPoints()}, text)
		named, err := a.ExpandExerciseIDs(set).Apply(all)
		require.NoError(t, err, text)
		assert.Equal(t, set, named, text)
	}
}
