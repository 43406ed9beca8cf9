// Package racer lets the answer to own-broad-phase race.
package racer

import (
	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/project"
)

// Phase calls the answer in every frame, and caches nothing.
func Phase(pairs func([]geom.AABB) []geom.Pair) broad.Phase { return project.Func(pairs) }
