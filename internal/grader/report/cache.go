package report

import (
	"crypto/sha256"
	"fmt"
	"html/template"
	"sync"

	"example.com/broadphase/internal/harness"
)

// maxCacheBytes is the size above which a PictureCache is cleared.
const maxCacheBytes = 8 << 20

// A PictureCache memoizes rendered pictures by content hash, since many students fail a case with the
// same picture. It is safe for concurrent use.
type PictureCache struct {
	mu         sync.Mutex
	htmlByHash map[[sha256.Size]byte]template.HTML
	byteCount  int
}

func (g *PictureCache) getOrRender(p harness.Picture) template.HTML {
	key := sha256.Sum256(fmt.Appendf(nil, "%#v", p))
	g.mu.Lock()
	defer g.mu.Unlock()
	page, isCached := g.htmlByHash[key]
	if !isCached {
		if g.htmlByHash == nil || g.byteCount > maxCacheBytes {
			g.htmlByHash, g.byteCount = map[[sha256.Size]byte]template.HTML{}, 0
		}
		page = renderPicture(p, failureAltText)
		g.htmlByHash[key], g.byteCount = page, g.byteCount+len(key)+len(page)
	}
	return page
}
