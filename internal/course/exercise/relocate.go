package exercise

import (
	"io/fs"
	"os"
	"regexp"
	"strings"

	"example.com/broadphase/internal/course"
)

var exerciseImportPattern = regexp.MustCompile(regexp.QuoteMeta(course.ModulePath) + `/exercises/[\w-]+/[\w-]+`)

// RelocateImports rewrites the import paths in source that name e under another chapter,
// so that code written before e was moved to e.Chapter still compiles.
func (e Exercise) RelocateImports(source []byte) []byte {
	return exerciseImportPattern.ReplaceAllFunc(source, func(importPath []byte) []byte {
		if strings.HasSuffix(string(importPath), "/"+e.ID) {
			return []byte(e.GetImportPath(""))
		}
		return importPath
	})
}

// RelocateHistory makes [Exercise.Save] recognize the cached stubs and versions after
// [Exercise.RelocateImports] has changed their fingerprints. answer is the student's file before that change.
func (e Exercise) RelocateHistory(answer []byte) error {
	return e.withLock(func() error { return e.relocateHistory(answer) })
}

func (e Exercise) relocateHistory(answer []byte) error {
	for prefix, suffix := range map[string]string{stubPrefix: "", historyPrefix: ".go.bak"} {
		names, _ := fs.Glob(os.DirFS(e.Course.CachePath("exercises", e.ID)), prefix+"*") // the pattern is valid
		for _, name := range names {
			relocated := e.RelocateImports(e.ReadCacheEntry(name))
			if err := e.WriteCacheEntry(prefix+ComputeFingerprint(relocated)+suffix, relocated); err != nil {
				return err
			}
		}
	}
	if string(e.ReadCacheEntry(lastSavedKey)) != ComputeFingerprint(answer) {
		return nil
	}
	return e.WriteCacheEntry(lastSavedKey, []byte(ComputeFingerprint(e.RelocateImports(answer))))
}
