package term

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"example.com/broadphase/internal/class/results"
)

// maxAssignmentCount limits the number of directories in one term.
const maxAssignmentCount = 200

// An Assignment is one output directory of the grade command.
type Assignment struct {
	results.Summary
	Directory      string // absolute path
	Label          string // the directory's base name, or its path if another directory has the same base name
	Weight         float64
	IsNeverDropped bool
}

// ReadAssignments reads the results in directories, and sets each Weight to 1. It rejects two
// directories that contain the same assignment.
func ReadAssignments(directories []string) ([]Assignment, error) {
	if len(directories) > maxAssignmentCount {
		return nil, fmt.Errorf("a term can have at most %d directories, got %d", maxAssignmentCount, len(directories))
	}
	var assignments []Assignment
	labelCounts := map[string]int{}
	for _, directory := range directories {
		assignment, err := readAssignment(directory)
		if err != nil {
			return nil, err
		}
		for i, other := range assignments {
			if isSameDirectory(other.Directory, directory) {
				return nil, fmt.Errorf("%q and %q are the same directory: name it once, and use --weight to make it count more", directories[i], directory)
			}
			if other.Title == assignment.Title && other.MaxScore == assignment.MaxScore {
				return nil, fmt.Errorf("%q and %q both contain %q, out of %g: omit the copy, or give the assignment files different titles and grade again",
					directories[i], directory, assignment.Title, assignment.MaxScore)
			}
		}
		assignments = append(assignments, assignment)
		labelCounts[assignment.Label]++
	}
	for i, assignment := range assignments {
		if labelCounts[assignment.Label] > 1 {
			assignments[i].Label = filepath.Clean(directories[i])
		}
	}
	return assignments, nil
}

func readAssignment(directory string) (Assignment, error) {
	summary, err := results.ReadSummary(directory)
	if errors.Is(err, fs.ErrNotExist) {
		return Assignment{}, fmt.Errorf("%q has no %s: name a directory that `grade --out` wrote", directory, results.FileName)
	} else if err != nil {
		return Assignment{}, err
	}
	if !(summary.MaxScore > 0) {
		return Assignment{}, fmt.Errorf("the assignment in %q is out of %g points, so it has no percentage", directory, summary.MaxScore)
	}
	absolutePath, err := filepath.Abs(directory)
	return Assignment{Summary: summary, Directory: absolutePath, Label: filepath.Base(absolutePath), Weight: 1}, err
}

func isSameDirectory(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// FindAssignment returns the index of the one assignment whose label, directory or title is name.
func FindAssignment(assignments []Assignment, name string) (int, error) {
	var labels []string
	var matches []int
	for i, assignment := range assignments {
		labels = append(labels, assignment.Label)
		if name != "" && (name == assignment.Label || name == assignment.Title || isSameDirectory(name, assignment.Directory)) {
			matches = append(matches, i)
		}
	}
	if len(matches) != 1 {
		return 0, fmt.Errorf("%q matches %d assignments: use one of %q", name, len(matches), labels)
	}
	return matches[0], nil
}

func (a Assignment) hasRoster() bool { return slices.ContainsFunc(a.Students, isInRoster) }

func isInRoster(s results.StudentSummary) bool { return len(s.LookupKeys) > 0 }
