package notebook

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"

	"example.com/broadphase/internal/course/ipynb"
)

// isRepeatable reports whether a second execution of c must produce the same outputs as the first.
func isRepeatable(c ipynb.Cell) bool {
	return c.Type == ipynb.Code && c.Metadata.ExerciseID == "" && !c.HasTag(volatileTag)
}

// duplicateCells returns f with a copy inserted after each repeatable cell.
func duplicateCells(f ipynb.File) ipynb.File {
	var cells []ipynb.Cell
	for _, c := range f.Cells {
		if cells = append(cells, c); isRepeatable(c) {
			c.ID += "-again"
			cells = append(cells, c)
		}
	}
	f.Cells = cells
	return f
}

// removeDuplicateCells reverses [duplicateCells] on the executed notebook f, and renumbers the execution
// counts. It returns an error for each copy whose outputs differ from the original's.
func removeDuplicateCells(f ipynb.File) (ipynb.File, error) {
	var cells []ipynb.Cell
	var errs []error
	count := 0
	for i := 0; i < len(f.Cells); i++ {
		c := f.Cells[i]
		if c.Type == ipynb.Code {
			count++
			c = setExecutionCount(c, count)
		}
		if cells = append(cells, c); isRepeatable(c) {
			i++
			first, errFirst := json.Marshal(c.Outputs)
			second, errSecond := json.Marshal(setExecutionCount(f.Cells[i], count).Outputs)
			if errs = append(errs, errFirst, errSecond); !bytes.Equal(first, second) {
				errs = append(errs, fmt.Errorf("cell %d has different outputs on a second execution (initialize the variables that it modifies in the same cell):\n%s\n%s",
					len(cells), indentText(string(c.Source)), formatDifference("first: ", first, "second:", second)))
			}
		}
	}
	f.Cells = cells
	return f, errors.Join(errs...)
}

func setExecutionCount(c ipynb.Cell, count int) ipynb.Cell {
	c.ExecutionCount = json.RawMessage(strconv.Itoa(count))
	for i, o := range c.Outputs {
		if o.ExecutionCount != nil {
			c.Outputs[i].ExecutionCount = c.ExecutionCount
		}
	}
	return c
}
