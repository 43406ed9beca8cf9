package submissions

import (
	"bytes"
	"go/parser"
	"go/token"
	"path"
	"regexp"
	"slices"
	"strings"

	"example.com/broadphase/internal/course/exercise"
)

var (
	goCodePattern = regexp.MustCompile(`\bfunc\b|%%exercise`)
	urlPattern    = regexp.MustCompile(`https?://`)
)

// hasCanonicalPath reports whether location ends in the path of e's file below exercises/.
func hasCanonicalPath(location string, e exercise.Exercise) bool {
	return strings.HasSuffix("/"+location, "/"+path.Join(e.Chapter, e.ID, path.Base(e.File())))
}

// readSource matches a Go file to an exercise by its path, else by its package clause, else by its name.
// A text file with another extension is matched only by its package clause.
func (w *uploadWalker) readSource(n *fileNode, location string) {
	source, err := w.readText(n, maxSourceBytes)
	isGo := n.isAnswerFile()
	switch {
	case err != nil && isGo:
		w.addReadError(location, err)
		return
	case err != nil:
		w.addSkippedLocation(location, w.courseDepth == 0)
		return
	}
	packageName := ""
	if file, _ := parser.ParseFile(token.NewFileSet(), "", source, parser.PackageClauseOnly); isGo || n.getExtension() == "" || n.getExtension() == ".txt" {
		packageName = file.Name.Name
	}
	for priority, matches := range []func(exercise.Exercise) bool{
		func(e exercise.Exercise) bool { return n.name == e.ID+".go" && hasCanonicalPath(location, e) },
		func(e exercise.Exercise) bool { return packageName != "" && packageName == getPackageName(e) },
		func(e exercise.Exercise) bool { return isGo && isExerciseFileName(n.name, e) },
	} {
		if i := slices.IndexFunc(w.catalog.codeExercises, matches); i >= 0 {
			w.addVersion(w.catalog.codeExercises[i], AnswerVersion{Location: location, Source: source, isCanonicalFile: priority == 0})
			return
		}
	}
	if isGo {
		w.addNote(Warning, "%s was not graded: neither its package clause nor its name is an exercise's.", location)
	}
	isBinary := bytes.IndexByte(source, 0) >= 0
	isLink := n.getExtension() == ".html" && urlPattern.Match(source)
	w.addSkippedLocation(location, isGo || !isBinary && goCodePattern.Match(source) || w.courseDepth == 0 && (isBinary || isLink))
}

// findQuestion returns the written question whose id matches the name of the Markdown or text file n.
func (c *Catalog) findQuestion(n *fileNode) (exercise.Exercise, bool) {
	if extension := n.getExtension(); extension == ".md" || extension == ".txt" {
		for _, e := range c.Set {
			if e.IsWritten() && isExerciseFileName(strings.TrimSuffix(n.getStem(), ".md"), e) {
				return e, true
			}
		}
	}
	return exercise.Exercise{}, false
}

// isQuestionDocFile reports whether location is the doc.go that the course ships with a written question.
func (c *Catalog) isQuestionDocFile(location string) bool {
	return path.Base(location) == "doc.go" &&
		slices.ContainsFunc(c.Set, func(e exercise.Exercise) bool { return e.IsWritten() && e.ID == path.Base(path.Dir(location)) })
}

func (w *uploadWalker) readWrittenAnswer(n *fileNode, location string, question exercise.Exercise) {
	text, err := w.readText(n, maxSourceBytes)
	if err != nil {
		w.addReadError(location, err)
		return
	}
	w.hasCourseFile = true
	if question.IsStarted(text) {
		w.addVersion(question, AnswerVersion{Location: location, Source: text})
	}
}

// addVersion records v unless it is blank, the stub, or a duplicate.
func (w *uploadWalker) addVersion(e exercise.Exercise, v AnswerVersion) {
	if len(bytes.TrimSpace(v.Source)) == 0 {
		w.addSkippedLocation(v.Location, false)
		return
	}
	w.hasCourseFile, w.foundIDs = true, append(w.foundIDs, e.ID)
	versions, fingerprint := w.Versions[e.ID], exercise.ComputeFingerprint(v.Source)
	if fingerprint == w.catalog.stubs[e.ID].fingerprint {
		return
	}
	switch duplicate := slices.IndexFunc(versions, func(other AnswerVersion) bool { return exercise.ComputeFingerprint(other.Source) == fingerprint }); {
	case duplicate >= 0 && (v.isCanonicalFile || versions[duplicate].IsRecovered):
		versions[duplicate] = v
	case duplicate >= 0:
	case len(v.Source) > maxSourceBytes:
		w.addReadError(v.Location, errTooLarge)
	case len(versions) == maxVersionCount:
		w.addNote(NeedsReview, "%s was not graded: there are more than %d versions of %s.", v.Location, maxVersionCount, e.ID)
	default:
		w.Versions[e.ID] = append(versions, v)
	}
}

// removeConflictingCells removes the notebook cell versions that differ from e's canonical file,
// which `check` and `submit` use.
func (w *uploadWalker) removeConflictingCells(e exercise.Exercise) {
	versions := w.Versions[e.ID]
	files := slices.DeleteFunc(slices.Clone(versions), func(v AnswerVersion) bool { return v.isFromCell })
	if len(files) != 1 || !files[0].isCanonicalFile {
		return
	}
	isExerciseCell := func(v AnswerVersion) bool { return v.isFromCell && !v.IsRecovered }
	for _, v := range versions {
		if isExerciseCell(v) {
			w.addNote(Warning, "%s differs from %s. The file was graded, as `check` would.", v.Location, files[0].Location)
		}
	}
	w.Versions[e.ID] = slices.DeleteFunc(versions, isExerciseCell)
}
