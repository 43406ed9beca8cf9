package skiprule

import "example.com/broadphase/exercises/05-grid/skip-rule/given"

// Skip reports whether a pass before this one has tested a and b.
func Skip(a, b given.Control, pass int) bool {
	commonTypes := a.Touches & b.Touches
	isTestedIn := func(home int) bool { return home < pass && commonTypes>>home&1 == 1 }
	return isTestedIn(a.Home) || isTestedIn(b.Home)
}
