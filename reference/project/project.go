// Package project defines the interface of the course's four student projects, and
// adapts any implementation of it to [broad.Phase]:
//
//	phase := project.Phase(ownsectors.New)
//
// A project only generates candidate pairs. The adapter performs the overlap
// tests, so it can count and report them without instrumenting the project.
package project

import "example.com/broadphase/reference/geom"

// Structure is a minimal broad-phase interface. The adapter passes only valid
// boxes, and calls Remove only with an id that is in use.
type Structure interface {
	// Put inserts box under id, or updates the box of id if id is in use.
	Put(id int, box geom.AABB)
	// Remove deletes the box of id.
	Remove(id int)
	// Pairs calls test with the ids, in either order, of two boxes that may
	// overlap. Each overlapping pair must be passed exactly once.
	Pairs(test func(a, b int))
}

// Maker is a factory that returns an empty structure. Most boxes will be inside
// world, but any box may move outside world. world has a positive extent on every axis.
type Maker = func(world geom.AABB) Structure

// An Item is a box with its id.
type Item struct {
	ID  int
	Box geom.AABB
}
