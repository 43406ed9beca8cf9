package exercise

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"example.com/broadphase/internal/course/ipynb"
)

// Keys and key prefixes of an exercise's cache entries.
const (
	lastSavedKey      = "saved"    // key of the fingerprint of the source that a cell last wrote
	saveInProgressKey = "saving"   // the fingerprints of the file before and after a write that may have been interrupted
	stubPrefix        = "stub-"    // key prefix, before a fingerprint, of each known stub version
	historyPrefix     = "history/" // key prefix, before a fingerprint, of each version that a cell overwrote
	executedPrefix    = "ran/"     // key prefix, before a fingerprint, of each source that a cell has executed
	usedTokenPrefix   = "used/"    // key prefix of each consumed replace token
)

// A SaveResult stores the source to grade after [Exercise.Save], and a message for the student.
type SaveResult struct {
	Source     []byte
	Note       string
	IsFromFile bool // Source is the file's content, which differs from the cell's
}

// A Cell is the state of an %%exercise cell at execution.
type Cell struct {
	Text         []byte
	ReplaceToken string // permits overwriting the file; issued in an earlier [SaveResult]
	IsEdited     bool   // true if Text differs from the text of the cell's previous execution
}

// Save writes c.Text to the student's file, unless the write would revert or lose the student's edits.
// Concurrent saves of one exercise, also from other processes, are serialized.
func (e Exercise) Save(c Cell) (result SaveResult, err error) {
	err = e.withLock(func() error {
		if result, err = e.saveLocked(c); err != nil {
			return err
		}
		return e.WriteCacheEntry(executedPrefix+ComputeFingerprint(c.Text), []byte("ran"))
	})
	return result, err
}

func (e Exercise) saveLocked(c Cell) (SaveResult, error) {
	stub, err := e.ReadStub()
	if err != nil {
		return SaveResult{}, err
	}
	file, err := e.ReadAnswer()
	if errors.Is(err, fs.ErrNotExist) {
		file, err = stub, e.writeAnswer(stub)
	}
	if err != nil {
		return SaveResult{}, err
	}
	if err := e.WriteCacheEntry(stubPrefix+ComputeFingerprint(stub), stub); err != nil {
		return SaveResult{}, err
	}

	cellFingerprint, fileFingerprint := ComputeFingerprint(c.Text), ComputeFingerprint(file)
	isStale := !c.IsEdited && (e.ReadCacheEntry(executedPrefix+cellFingerprint) != nil || e.ReadCacheEntry(historyPrefix+cellFingerprint+".go.bak") != nil)
	token, note := e.computeReplaceToken(fileFingerprint), ""
	keepFile := func(reason string) (SaveResult, error) {
		return SaveResult{file, fmt.Sprintf("This cell was NOT saved: %s %s. The file was graded in its place. "+
			"To keep the file's version, paste it into the cell. To keep the cell's, make its first line `%s`.",
			e.File(), reason, ipynb.Exercise{ID: e.ID, ReplaceToken: token}.FormatMagicLine()), true}, nil
	}
	switch {
	case cellFingerprint == fileFingerprint:
		return SaveResult{Source: c.Text}, e.recordSavedFingerprint(cellFingerprint)
	case e.ReadCacheEntry(stubPrefix+cellFingerprint) != nil:
		return SaveResult{file, fmt.Sprintf("This cell holds the untouched stub, so %s was kept, and graded in its place. "+
			"To work on it here, paste it into the cell. To start again, run `go run . reset %s`.", e.File(), e.ID), true}, nil
	case fileFingerprint == ComputeFingerprint(stub):
	case c.ReplaceToken == token:
		var backupPath string
		backupPath, err = e.WriteBackup(file)
		err = errors.Join(err, e.WriteCacheEntry(usedTokenPrefix+token, []byte("used")))
		note = fmt.Sprintf("The file's other version is kept as %s.", backupPath)
	case fileFingerprint != string(e.ReadCacheEntry(lastSavedKey)) && !strings.Contains(string(e.ReadCacheEntry(saveInProgressKey)), fileFingerprint):
		return keepFile("was changed outside it")
	case isStale:
		return keepFile("holds a newer answer")
	default:
		err = e.WriteCacheEntry(historyPrefix+fileFingerprint+".go.bak", file)
	}
	if err != nil {
		return SaveResult{}, err
	}
	if err := e.WriteCacheEntry(saveInProgressKey, []byte(fileFingerprint+" "+cellFingerprint)); err != nil {
		return SaveResult{}, err
	}
	if err := e.writeAnswer(c.Text); err != nil {
		return SaveResult{}, err
	}
	return SaveResult{Source: c.Text, Note: note}, e.recordSavedFingerprint(cellFingerprint)
}

// recordSavedFingerprint records that the answer file contains the text whose hash is fingerprint, and that no save is in
// progress.
func (e Exercise) recordSavedFingerprint(fingerprint string) error {
	if err := e.WriteCacheEntry(lastSavedKey, []byte(fingerprint)); err != nil {
		return err
	}
	return e.WriteCacheEntry(saveInProgressKey, nil)
}

// computeReplaceToken returns the token with which a cell may overwrite the file whose fingerprint is
// fileFingerprint. The token is valid for that version only, and is single-use because the --replace
// line stays in the cell.
func (e Exercise) computeReplaceToken(fileFingerprint string) string {
	token := fileFingerprint
	for e.ReadCacheEntry(usedTokenPrefix+token) != nil {
		token = ComputeFingerprint([]byte(token))
	}
	return token
}

// IsSaved reports whether text contains no unsaved work: it equals a stub, or a current or earlier
// version of the student's file.
func (e Exercise) IsSaved(text []byte) bool {
	file, _ := e.ReadAnswer() // a missing file counts as empty
	cellFingerprint := ComputeFingerprint(text)
	return !e.IsStarted(text) || cellFingerprint == ComputeFingerprint(file) || cellFingerprint == string(e.ReadCacheEntry(lastSavedKey)) ||
		e.ReadCacheEntry(stubPrefix+cellFingerprint) != nil || e.ReadCacheEntry(historyPrefix+cellFingerprint+".go.bak") != nil
}

// CacheStub stores the current stub in the cache. A later release may change the stub while a cell
// still contains this version, and that cell must not count as an answer.
func (e Exercise) CacheStub() error {
	stub, err := e.ReadStub()
	if err != nil {
		return err
	}
	return e.withLock(func() error { return e.WriteCacheEntry(stubPrefix+ComputeFingerprint(stub), stub) })
}
