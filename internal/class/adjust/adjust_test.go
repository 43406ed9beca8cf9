package adjust_test

import (
	"math"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/class/adjust"
	"example.com/broadphase/internal/course/exercise"
	"example.com/broadphase/internal/testkit/coursetest"
)

func loadRows(t *testing.T, text string) ([]adjust.Adjustment, error) {
	set := exercise.Set{{ID: "ball-box", Settings: exercise.Settings{Points: 4}}, {ID: "bound", Settings: exercise.Settings{Points: 6}}}
	return adjust.LoadFile(filepath.Join(coursetest.Files{"a.csv": text}.Write(t, t.TempDir()), "a.csv"), set)
}

func TestLoadFileAcceptsSpreadsheetVariants(t *testing.T) {
	for text, expected := range map[string]adjust.Adjustment{
		adjust.InitialContent + "Zoë,ball-box,2.5,,,,,Close":                   {ExerciseID: "ball-box", Score: new(2.5), Comment: "Close"},
		"Week 1\n\nName;Reason;Score;Exercise\n;;;\nZo\xeb;a, b;2,50;Ball Box": {ExerciseID: "ball-box", Score: new(2.5), Comment: "a, b"},
		"student\tchange\tby\n Zoë \t−1\tKim":                                  {ScoreDelta: -1},
		"student,change,exercise\nZoë,'+ 2,Total":                              {ScoreDelta: 2},
		"student,mark\nZoë,７．５":                                                {Score: new(7.5)},
		"student,mark\nZoë,Accept":                                             {IsAccepted: true},
		"student,extension,late\nZoë,12 hours,2 days":                          {ExtensionDays: 0.5, LateDays: new(2.0)},
		"student,Attempt\nZoë,2.0":                                             {AttemptNumber: 2},
		"student,attempt\nZoë,Any":                                             {AttemptNumber: adjust.AnyAttempt},
		"student,extension\nZoë,Yes":                                           {ExtensionDays: math.Inf(1)},
	} {
		rows, err := loadRows(t, text)
		require.NoError(t, err, text)
		require.Len(t, rows, 1, text)
		expected.StudentName, expected.LineNumber, expected.DecisionKey = "Zoë", rows[0].LineNumber, rows[0].DecisionKey
		assert.Equal(t, expected, rows[0], text)
	}
}

func TestLoadFileRejectsInvalidRows(t *testing.T) {
	for text, message := range map[string]string{
		"who,mark\nal,1":                    "needs a header",
		"PK\x03\x04":                        "save it as CSV",
		"student,mark\n,1":                  "line 2: it names no student",
		"student,mark\nal,+1":               "put it under change",
		"student,mark\nal,11":               "from 0 to 10",
		"student,mark\nal,1.234":            "two decimals",
		"student,mark\nal,NaN":              "is not",
		"student,exercise,mark\nal,bound,7": "from 0 to 6",
		"student,exercise\nal,overlap":      "not an exercise of this assignment",
		"student,change\nal,-10%":           "not a number of points",
		"student,mark,change\nal,1,1":       "both",
		"student,extension\nal,2027-01-15":  "not a number of days",
		"student,extension\nal,46402":       "not a number of days",
		"student,exercise,late\nal,bound,1": "whole assignment",
		"student,attempt\nal,0":             "whole number from 1",
		"student,penalty\nal,2":             `under "penalty"`,
		"student,mark,score\nal,1,2":        "are synonyms",
		"student,mark\nal,x\nbo,1\ncy,y":    "line 4",
	} {
		_, err := loadRows(t, text)
		assert.ErrorContains(t, err, message, text)
	}
}
