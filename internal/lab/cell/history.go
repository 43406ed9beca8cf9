package cell

import (
	"context"
	"sync"

	"example.com/broadphase/internal/course/exercise"
)

type idKey struct{}

// WithID returns a context that passes id, the request's cellId, to [Run]. Without an id, all of a
// notebook's cells for one exercise are treated as one cell.
func WithID(ctx context.Context, id string) context.Context {
	return context.WithValue(ctx, idKey{}, id)
}

// A cellKey identifies an exercise cell. It needs no notebook name, because each notebook has its
// own kernel process.
type cellKey struct{ cellID, answerPath string }

var lastFingerprints sync.Map // maps a cellKey to the fingerprint of its last executed source

// recordCellRun stores the fingerprint of text, and reports whether the same cell previously ran
// different source.
func recordCellRun(ctx context.Context, e exercise.Exercise, text []byte) bool {
	id, _ := ctx.Value(idKey{}).(string)
	fingerprint := exercise.ComputeFingerprint(text)
	previous, hasRun := lastFingerprints.Swap(cellKey{id, e.Course.Path(e.File())}, fingerprint)
	return hasRun && previous != fingerprint
}
