package fast

import (
	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/geom"
)

// A proxyGroup stores the trees of all static proxies, or of all dynamic ones. Each
// proxy is in exactly one tree, and has this life cycle:
//
//	inserted → pending → active → sleeping → (at its next move) pending
//
// Pending and active proxies are awake. A frame searches every tree against itself and
// every other tree, except where both are static or both are sleeping.
type proxyGroup struct {
	isStatic                 bool
	pendingTree              *tree // proxies added since the last rebuild, in separately sorted batches
	activeTree, sleepingTree *doubleBufferedTree

	sortedPendingCount int // the length of the prefix of pendingTree that sortPendingProxies has processed
	pendingBuilder     bvhBuilder
	sleepPolicy        sleepPolicy
	idleCost           int // the accumulated cost of not rebuilding the sleeping tree, in node tests
}

// A proxyLocation maps a proxy to its tree and leaf.
type proxyLocation struct {
	leaf                leafIndex
	lastMoveFrame       uint16
	tree                treeIndex
	isNewerThanSnapshot bool // the proxy became pending after the running rebuild's snapshot
}

func (p *Phase) newGroup(isStatic bool) *proxyGroup {
	g := &proxyGroup{isStatic: isStatic}
	newTree := func(isSleeping bool) *tree {
		t := &tree{table: p.table, group: g, index: treeIndex(len(p.trees)), isSleeping: isSleeping}
		p.trees = append(p.trees, t)
		return t
	}
	g.pendingTree = newTree(false)
	g.activeTree = &doubleBufferedTree{front: newTree(false), back: newTree(false)}
	g.sleepingTree = &doubleBufferedTree{front: newTree(true), back: newTree(true)}
	return g
}

func (g *proxyGroup) getAwakeTrees() [3]*tree {
	return [3]*tree{g.pendingTree, g.activeTree.front, g.activeTree.back}
}

func (g *proxyGroup) countAwakeProxies() int {
	return g.pendingTree.proxyCount + g.activeTree.countProxies()
}
func (p *Phase) countAwakeProxies() int {
	return p.groups[0].countAwakeProxies() + p.groups[1].countAwakeProxies()
}

func (p *Phase) selectGroup(f broad.Filter) *proxyGroup { return p.groups[geom.Bit(f.Static)] }

// getTree returns the tree that contains the proxy in slot.
func (p *Phase) getTree(slot tableSlot) *tree { return p.trees[p.locations[slot].tree] }

// appendProxy adds leafProxy, which is in no tree, as the last leaf of t.
func (p *Phase) appendProxy(t *tree, leafProxy proxy) {
	location := &p.locations[leafProxy.slot]
	location.tree = t.index
	location.leaf = t.appendLeaf(leafProxy)
}

// detachProxy removes the proxy in slot from its tree. If the proxy was sleeping, its cached pairs become stale.
func (p *Phase) detachProxy(slot tableSlot) {
	t := p.getTree(slot)
	leaf := p.locations[slot].leaf
	if t.isSleeping {
		p.removeSleepingLeaf(t, leaf)
	} else {
		t.removeLeaf(leaf)
	}
}

// addPendingProxy appends the proxy in slot, which is in no tree, to the pending tree of g.
func (p *Phase) addPendingProxy(g *proxyGroup, slot tableSlot) {
	p.appendProxy(g.pendingTree, proxy{slot: slot, id: proxyID(p.table.IDs[slot])})
	p.locations[slot].isNewerThanSnapshot = true
}

// sortPendingProxies builds a leaf order for the unsorted tail of g.pendingTree, if that tail exceeds maxUnsortedProxies.
func (p *Phase) sortPendingProxies(g *proxyGroup) {
	t := g.pendingTree
	if len(t.proxies)-g.sortedPendingCount <= maxUnsortedProxies {
		return
	}
	begin := g.sortedPendingCount / lanes * lanes
	b := &g.pendingBuilder
	b.reset(len(t.proxies) - begin)
	b.addProxies(t.proxies[begin:], p.table)
	p.runBuild(b)
	for i := range t.proxies[begin:] {
		leaf := leafIndex(begin + i)
		leafProxy := tombstone
		if i < len(b.entries) {
			leafProxy = b.getProxy(i)
			p.locations[leafProxy.slot].leaf = leaf
		}
		t.proxies[leaf] = leafProxy
		t.markBoxDirty(leaf)
	}
	t.refittedLeafCount = min(t.refittedLeafCount, begin)
	g.sortedPendingCount = len(t.proxies)
}

// runBuild runs b to completion on the proxies that have been added to it.
func (p *Phase) runBuild(b *bvhBuilder) {
	b.start(nil)
	for b.countFinishedProxies() < len(b.entries) {
		p.meter.Count.Comparisons += b.advance(p.workerPool, proxiesPerJob)
	}
}

// compactPendingTree removes the tombstones from g.pendingTree, and preserves the leaf order.
func (p *Phase) compactPendingTree(g *proxyGroup) {
	t := g.pendingTree
	proxies := t.proxies
	t.reset(len(proxies))
	for _, leafProxy := range proxies {
		if leafProxy != tombstone {
			p.appendProxy(t, leafProxy) // overwrites only elements that the loop has already read
		}
	}
	g.sortedPendingCount = max(0, g.sortedPendingCount-(len(proxies)-t.proxyCount))
}
