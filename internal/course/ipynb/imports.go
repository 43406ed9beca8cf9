package ipynb

import "regexp"

var answerImportPattern = regexp.MustCompile(`(?m)^\s*(?:import\s+)?(?:[\w.]+\s+)?"example\.com/broadphase/(exercises/[\w-]+/[\w-]+)(?:/given)?"`)

// FindImportedExercises returns the directories of the exercises that code imports.
func FindImportedExercises(code string) (dirs []string) {
	for _, match := range answerImportPattern.FindAllStringSubmatch(code, -1) {
		dirs = append(dirs, match[1])
	}
	return dirs
}
