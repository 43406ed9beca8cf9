package toggleactive

import "example.com/broadphase/exercises/03-containertree/toggle-active/given"

// ToggleActive flips e.Active, and updates the containers. Remove and Insert read e.Active
// to maintain their counts, so the flag is flipped after the removals and before the insertions.
func ToggleActive(e *given.Entity, home *given.Container, leaves []*given.Container,
	activeList *given.Container) {
	switch {
	case len(leaves) == 1:
		e.Active = !e.Active
	case e.Active:
		activeList.Remove(e)
		e.Active = false
		for _, leaf := range leaves {
			leaf.Insert(e, true)
		}
	default:
		for _, leaf := range leaves {
			leaf.Remove(e)
		}
		e.Active = true
		activeList.Insert(e, false)
	}
	home.ChangeNumActives(e.Active)
}
