package projectcase

import (
	"slices"

	"example.com/broadphase/internal/harness"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/project"
)

// A Milestone is a function of the answer that its structure must be built from.
//
// The check compares two execution profiles: that of the structure in one frame, and that of a direct
// call of the function on the same boxes. The structure must execute a large part of the direct call's
// statements. A helper that both call is in both profiles, so it counts. A call on a small dummy input
// executes too few statements.
type Milestone struct {
	Name   string // the function's name, such as "Walk"
	Advice string // the failure message's sentence that names the function to call
	// Calls are alternative direct calls, each for one frame. They run in order until one matches the
	// structure. A function that reports no candidate pairs ignores test.
	Calls []Search
}

// The minimum fractions of a direct call that the structure must reproduce. They are low enough for a
// structure that orders its boxes differently, or that calls only the function's helper.
const (
	minFrameFraction     = 0.25  // the fraction of statements executed during the frame
	minReportingFraction = 0.125 // the fraction of statements between the first and the last call of test
	minCandidateFraction = 0.9   // the fraction of candidate pairs
)

// A frameProfile records which of the answer's statements a structure executes in one frame.
type frameProfile struct {
	startProfile, firstTestProfile, lastTestProfile, endProfile harness.Profile
}

// recordFrame runs runFrame and returns its profile. runFrame must call onTest for each candidate pair. To
// save time, lastTest is sampled, so it may be up to 63 calls early.
func recordFrame(t *harness.T, runFrame func(onTest func())) (profile frameProfile) {
	profile.startProfile = t.ReadProfile(nil)
	profile.firstTestProfile, profile.lastTestProfile = t.ReadProfile(nil), t.ReadProfile(nil)
	testCount := 0
	runFrame(func() {
		if testCount == 0 {
			profile.firstTestProfile = t.ReadProfile(profile.firstTestProfile)
		}
		if testCount%64 == 0 {
			profile.lastTestProfile = t.ReadProfile(profile.lastTestProfile)
		}
		testCount++
	})
	profile.endProfile = t.ReadProfile(nil)
	return profile
}

// checkMilestone fails the case unless the structure, whose first frame on items produced
// profile, is built from milestone.
func checkMilestone(t *harness.T, answer project.Maker, world geom.AABB, items []project.Item, profile frameProfile, milestone Milestone) {
	var direct harness.Profile
	var directCost, commonCost, testCount int
	matchIndex := slices.IndexFunc(milestone.Calls, func(call Search) bool {
		t.Call("%s, on the %d boxes of this scene,", milestone.Name, len(items))
		before := t.ReadProfile(nil)
		directCost = t.Cost(func() { call(func(_, _ int) { testCount++ }) })
		direct = t.ReadProfile(nil).Subtract(before)
		commonCost = direct.CountCommonStatements(profile.endProfile.Subtract(profile.startProfile))
		return directCost >= len(items)/2 && float64(commonCost) >= minFrameFraction*float64(directCost)
	})
	t.Call("the structure finds the right pairs, but")
	switch {
	case matchIndex < 0 && directCost < len(items)/2:
		t.Failf("%s is not written yet: it runs only %d statements for %d boxes. Write it first. %s",
			milestone.Name, directCost, len(items), milestone.Advice)
	case matchIndex < 0:
		t.Failf("is not built from %s. On these %d boxes that code runs %d statements, and Put and Pairs ran %d of them. %s",
			milestone.Name, len(items), directCost, commonCost, milestone.Advice)
	}
	reportingCost := direct.CountCommonStatements(profile.lastTestProfile.Subtract(profile.firstTestProfile))
	if testCount == 0 || float64(reportingCost) >= minReportingFraction*float64(directCost) {
		return
	}
	// The milestone did not run while test was called. Its pairs were either stored first or discarded.
	if !hasSameCandidates(answer(world), items, milestone.Calls[matchIndex]) {
		t.Failf("they do not come from %s: Pairs runs that code, and then passes other pairs to test. %s", milestone.Name, milestone.Advice)
	}
}

// hasSameCandidates fills the empty structure with items, and reports whether its candidate pairs include
// nearly all those of search.
func hasSameCandidates(structure project.Structure, items []project.Item, search Search) bool {
	for _, item := range items {
		structure.Put(item.ID, item.Box)
	}
	var actual, expected []geom.Pair
	structure.Pairs(func(a, b int) { actual = append(actual, geom.MakePair(a, b)) })
	search(func(a, b int) { expected = append(expected, geom.MakePair(a, b)) })
	missing, _ := geom.DiffPairs(actual, expected)
	return float64(len(expected)-len(missing)) >= minCandidateFraction*float64(len(expected))
}
