package wakeisland

import "example.com/broadphase/reference/containertree"

// Wake activates start and its island of inactive entities, by a breadth-first flood fill.
// The active flag marks an entity as visited. Each search ends before the next one opens.
func Wake(tree *containertree.ContainerTree, start *containertree.Entity) error {
	if err := tree.ToggleActive(start); err != nil {
		return err
	}
	queue := []*containertree.Entity{start}
	for i := 0; i < len(queue); i++ {
		if err := tree.InitSearch(queue[i].Box(), false); err != nil {
			return err
		}
		for {
			e, err := tree.GetNextEntity()
			if err != nil {
				return err
			}
			if e == nil {
				break
			}
			if e.Active() {
				continue
			}
			if err := tree.ToggleActive(e); err != nil {
				return err
			}
			queue = append(queue, e)
		}
	}
	return nil
}
