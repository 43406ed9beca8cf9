package conformance

import (
	"flag"
	"math"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/brute"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
)

// Check is [rapid.Check] with a fixed seed, unless the flag -rapid.seed is set.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		require.NoError(t, seed.Set("1"))
	}
	rapid.Check(t, property)
}

// AnyBox returns a generator of valid boxes. Most boxes have coordinates on a small lattice, so boundaries often
// coincide; the others have zero thickness, an extreme size or extreme coordinates.
func AnyBox() *rapid.Generator[geom.AABB] {
	lattice := rapid.Map(rapid.IntRange(-8, 8), func(i int) float32 { return float32(i) / 2 })
	extreme := rapid.OneOf(lattice, rapid.Float32Range(-300, 300), rapid.Float32Range(-math.MaxFloat32, math.MaxFloat32))
	box := func(coordinate *rapid.Generator[float32]) *rapid.Generator[geom.AABB] {
		return rapid.Map(rapid.SliceOfN(coordinate, 6, 6), func(c []float32) geom.AABB {
			p, q := geom.Vec3(c[:3]), geom.Vec3(c[3:])
			return geom.AABB{Min: p.Min(q), Max: p.Max(q)}
		})
	}
	return rapid.OneOf(box(lattice), box(lattice), box(extreme))
}

// testRandomCallsMatchOracle is a stateful differential test: it makes the same
// random calls on a structure and on brute force. Pairs is one of the calls, so
// any number of edits can occur between two frames.
func testRandomCallsMatchOracle(t *testing.T, newPhase func() broad.Phase) {
	ids, boxes := rapid.IntRange(0, 40), AnyBox()
	Check(t, func(t *rapid.T) {
		p, oracle := newPhase(), brute.New()
		callBoth := func(t *rapid.T, call func(broad.Phase) error) { require.Equal(t, call(oracle), call(p)) }
		initialBoxes := scene.Boxes(rapid.SampledFrom(scene.Kinds()).Draw(t, "kind"), rapid.SampledFrom([]int{0, 0, 20, 300}).Draw(t, "n"), 1)
		callBoth(t, func(p broad.Phase) error { return broad.Load(p, initialBoxes) })
		t.Repeat(map[string]func(*rapid.T){
			"insert": func(t *rapid.T) {
				id, box := ids.Draw(t, "id"), boxes.Draw(t, "box")
				callBoth(t, func(p broad.Phase) error { return p.Insert(id, box) })
			},
			"update": func(t *rapid.T) {
				id, box := ids.Draw(t, "id"), boxes.Draw(t, "box")
				callBoth(t, func(p broad.Phase) error { return p.Update(id, box) })
			},
			"translate": func(t *rapid.T) {
				d := geom.Vec3(rapid.SliceOfN(rapid.Float32Range(-1, 1), 3, 3).Draw(t, "by"))
				for slot := 0; slot < oracle.Len(); slot += 7 {
					id, box := oracle.IDs[slot], oracle.Boxes[slot].Translate(d)
					callBoth(t, func(p broad.Phase) error { return p.Update(id, box) })
				}
			},
			"remove": func(t *rapid.T) {
				id := ids.Draw(t, "id")
				callBoth(t, func(p broad.Phase) error { return p.Remove(id) })
			},
			"pairs":    func(t *rapid.T) { requireSamePairs(t, p.Pairs(nil), oracle.Pairs(nil)) },
			"query":    func(t *rapid.T) { requireSameQueryResult(t, p, oracle, boxes.Draw(t, "box")) },
			"cast":     func(t *rapid.T) { requireSameFirstHit(t, p, oracle, AnyCast().Draw(t, "cast")) },
			"validate": func(t *rapid.T) { require.NoError(t, p.Validate()) },
		})
		requireSamePairs(t, p.Pairs(nil), oracle.Pairs(nil))
		require.NoError(t, p.Validate())
	})
}
