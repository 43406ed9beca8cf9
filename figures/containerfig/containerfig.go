// Package containerfig draws sweep and prune (SAP) with Bader's interval lists, and his ContainerTree,
// a multi-SAP quadtree.
//
// Entity IDs must be consecutive from 0, so that an ID is also an index into a figure's boxes. Like
// package figures, it panics on invalid input.
package containerfig

import "example.com/broadphase/reference/containertree"

// Plant constructs a ContainerTree from config, and inserts entities.
func Plant(config containertree.Config, entities []*containertree.Entity) *containertree.ContainerTree {
	tree, err := containertree.NewContainerTree(config)
	panicOnError(err)
	for _, e := range entities {
		panicOnError(tree.InsertEntity(e))
	}
	return tree
}

func panicOnError(err error) {
	if err != nil {
		panic(err)
	}
}
