package broad_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/geom"
)

func TestCastHitReturnsTimeAndNormal(t *testing.T) {
	target, infinity := geom.Box(2, 2, 2, 4, 4, 4), math.Inf(1)
	v := geom.V
	for name, c := range map[string]struct {
		cast   broad.Cast
		time   float64
		normal geom.Vec3
	}{
		"head on":                {broad.Ray(v(0, 3, 3), v(1, 0, 0), infinity), 2, v(-1, 0, 0)},
		"from above, at speed 2": {broad.Ray(v(3, 8, 3), v(0, -2, 0), infinity), 2, v(0, 1, 0)},
		"last slab sets normal":  {broad.Ray(v(1.5, 3, 0), v(1, 0, 1), infinity), 2, v(0, 0, -1)},
		"along a face":           {broad.Ray(v(0, 4, 3), v(1, 0, 0), infinity), 2, v(-1, 0, 0)},
		"through a corner":       {broad.Ray(v(0, 0, 0), v(1, 1, 1), infinity), 2, v(-1, 0, 0)},
		"from inside":            {broad.Ray(v(3, 3, 3), v(1, 0, 0), infinity), 0, v(0, 0, 0)},
		"from a face, inwards":   {broad.Ray(v(2, 3, 3), v(1, 0, 0), infinity), 0, v(-1, 0, 0)},
		"zero direction, inside": {broad.Ray(v(3, 3, 3), v(0, 0, 0), 0), 0, v(0, 0, 0)},
		"hit at maximum time":    {broad.Ray(v(0, 3, 3), v(1, 0, 0), 2), 2, v(-1, 0, 0)},
		"beyond maximum time":    {broad.Ray(v(0, 3, 3), v(1, 0, 0), 1.99), infinity, v(0, 0, 0)},
		"pointing away":          {broad.Ray(v(0, 3, 3), v(-1, 0, 0), infinity), infinity, v(0, 0, 0)},
		"parallel miss":          {broad.Ray(v(0, 5, 3), v(1, 0, 0), infinity), infinity, v(0, 0, 0)},
		"a box, by its edge":     {broad.Sweep(geom.Box(0, 4, 3, 1, 5, 4), v(1, 0, 0), infinity), 1, v(-1, 0, 0)},
	} {
		hit := c.cast.Hit(7, &target)
		assert.Equal(t, c.time, hit.Time, name)
		assert.Equal(t, c.normal, hit.Normal, name)
		assert.Equal(t, c.time != infinity, hit.Found(), name)
	}
}

func TestFilterAllowsIsSymmetric(t *testing.T) {
	floor := broad.Filter{Layer: 1, Static: true}
	ghost := broad.Filter{Layer: broad.MaxLayer, Ignore: ^broad.Layers(1)}
	for name, c := range map[string]struct {
		a, b     broad.Filter
		expected bool
	}{
		"zero filters":         {broad.Filter{}, broad.Filter{}, true},
		"one is static":        {floor, broad.Filter{}, true},
		"both are static":      {floor, floor, false},
		"only allowed layer":   {ghost, floor, true},
		"one filter excludes":  {ghost, broad.Filter{}, false},
		"own layer is ignored": {ghost, ghost, false},
	} {
		assert.Equal(t, c.expected, c.a.Allows(c.b), name)
		assert.Equal(t, c.expected, c.b.Allows(c.a), name)
	}
}
