package harness

import "slices"

// AppendRow adds one row of a literal table to cases. Rows with the same name form one case, which runs
// them in order and fails at the first row that fails. So a case can have several inputs, and adding a row
// to it does not change any case's share of the points.
func AppendRow(cases []Case, name string, run func(t *T)) []Case {
	index := slices.IndexFunc(cases, func(c Case) bool { return c.Name == name })
	if index < 0 {
		return append(cases, Case{Name: name, Run: run})
	}
	runEarlierRows := cases[index].Run
	cases[index].Run = func(t *T) {
		runEarlierRows(t)
		t.startNextRow()
		run(t)
	}
	return cases
}

// startNextRow advances the row index, and clears the previous row's call and picture.
func (t *T) startNextRow() {
	if t == currentCase {
		recordFinishedRow()
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.rowIndex++
	t.callFormat = ""
	t.picture = Picture{}
}
