package verify

import (
	"fmt"
	"strings"

	"example.com/broadphase/internal/course/exercise"
)

const rubricHeading = "## Marking guide"

// verifyWrittenQuestion returns the problems of a written question whose file under solutions/ contains
// solution.
func verifyWrittenQuestion(e exercise.Exercise, solution string) (problems []string, err error) {
	stub, err := e.ReadStub()
	if err != nil {
		return nil, err
	}
	modelAnswer, guide, _ := strings.Cut(solution, rubricHeading)
	modelAnswer = removeHeadings(modelAnswer)
	if e.Text == "" {
		problems = append(problems, "its README.md has no question below the title")
	}
	if modelAnswer == "" {
		problems = append(problems, fmt.Sprintf("%s has no model answer above %q", e.SolutionFile(), rubricHeading))
	} else if strings.Contains(removeHeadings(e.Text+"\n"+string(stub)), modelAnswer) {
		problems = append(problems, "its statement or stub contains the model answer, which a release would publish")
	}
	if strings.TrimSpace(guide) == "" {
		problems = append(problems, fmt.Sprintf("%s needs the heading %q, and below it what earns the points", e.SolutionFile(), rubricHeading))
	}
	return problems, nil
}

// removeHeadings returns the words of markdown outside its headings, separated by single spaces.
func removeHeadings(markdown string) string {
	var words []string
	for line := range strings.Lines(markdown) {
		if !strings.HasPrefix(line, "#") {
			words = append(words, strings.Fields(line)...)
		}
	}
	return strings.Join(words, " ")
}
