package cli

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"
	"github.com/spf13/cobra"

	"example.com/broadphase/internal/course/exercise"
	"example.com/broadphase/internal/grader/check"
	"example.com/broadphase/internal/grader/report"
)

func newCheckCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check [ID...]",
		Short: "Grade your answers",
		Long: "Grade the named exercises or chapters, or all. The exit code is 0 only if all the code exercises among them pass.\n" +
			"A written question is only reported as answered or not.",
		GroupID: studentGroupID,
	}
	watching := cmd.Flags().Bool("watch", false, "grade again whenever you save a file")
	printsJSON := cmd.Flags().Bool("json", false, "print JSON, with an object for each code exercise")
	caseNumber := cmd.Flags().Int("step", 0, "write a page that steps through your code on the failing case with this `number`; 0 is the first that fails")
	cmd.Flags().Lookup("step").NoOptDefVal = "0"
	cmd.MarkFlagsMutuallyExclusive("watch", "json", "step")
	cmd.RunE = withExercises(func(cmd *cobra.Command, set exercise.Set) error {
		if *watching {
			return watchAnswers(cmd.Context(), cmd.OutOrStdout(), set)
		}
		runCheck := checkSet
		if *printsJSON {
			runCheck = checkExercisesAsJSON
		}
		if cmd.Flags().Changed("step") {
			runCheck = func(ctx context.Context, w io.Writer, set exercise.Set) (bool, error) {
				return checkWithStepper(ctx, w, set, *caseNumber)
			}
		}
		solved, err := runCheck(cmd.Context(), cmd.OutOrStdout(), set)
		if err == nil && !solved {
			return errAlreadyReported
		}
		return err
	})
	return cmd
}

// checkSet grades the student's files and reports whether all code exercises pass. If set has several
// exercises, unmodified stubs are listed but not graded.
func checkSet(ctx context.Context, w io.Writer, set exercise.Set) (bool, error) {
	var answers []check.Answer
	var notStartedIDs []string
	code := set.FilterCode()
	for _, e := range code {
		switch source, err := e.ReadAnswer(); {
		case err != nil:
			fmt.Fprintf(w, "%s %s: %v\n", report.FormatStatusIcon(false), e.ID, err)
		case len(set) > 1 && !e.IsStarted(source):
			notStartedIDs = append(notStartedIDs, e.ID)
		default:
			answers = append(answers, check.Answer{Exercise: e, Source: source, PredictGoTest: true, LocateFailures: true})
		}
	}
	results, err := check.Grade(ctx, answers...)
	if err != nil {
		return false, err
	}
	solvedCount := 0
	scores := map[string]float64{}
	for _, r := range results {
		printResult(ctx, w, r)
		scores[r.Exercise.ID] = r.ComputeScore()
		if r.IsSolved() {
			solvedCount++
		}
	}
	if len(notStartedIDs) > 0 {
		fmt.Fprintf(w, "Not started: %s.\n", strings.Join(notStartedIDs, ", "))
	}
	answeredCount, err := printWrittenAnswers(w, set)
	if err != nil {
		return false, err
	}
	if len(set) > 1 {
		fmt.Fprintln(w)
		if len(code) > 0 {
			fmt.Fprintf(w, "%d of %d exercises solved, %s.\n", solvedCount, len(code), formatTotal(set, scores))
		}
		fmt.Fprint(w, formatWrittenTotal(set, answeredCount))
	}
	return solvedCount == len(code), nil
}

func printResult(ctx context.Context, w io.Writer, r check.Result) {
	e := r.Exercise
	card := report.Card{Result: r}
	fmt.Fprint(w, card.Text())
	if card.HasFailingCase() {
		fmt.Fprintf(w, "  To step through the first failure: go run . check %s --step\n", e.ID)
	}
	if !r.IsSolved() {
		fmt.Fprintf(w, "  Your file is %s.", e.File())
		if len(e.Hints) > 0 {
			fmt.Fprintf(w, " For a hint: go run . hint %s", e.ID)
		}
		fmt.Fprintln(w)
	}
	if e.UsesRaceDetector && r.IsSolved() {
		fmt.Fprintln(w, "  Running the race detector, if Go has one here; the first time takes a minute. It never changes the score.")
		if locations := check.FindDataRaces(ctx, e); len(locations) > 0 {
			fmt.Fprintf(w, "  It found a data race at %s.\n", strings.Join(locations, " and "))
		}
	}
}

// watchAnswers grades set, and then each file that changes, until Ctrl-C.
func watchAnswers(ctx context.Context, w io.Writer, set exercise.Set) error {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return err
	}
	defer watcher.Close()
	for _, e := range set { // watch the directory, because editors save by replacing the file
		if err := watcher.Add(e.Course.Path(e.Dir())); err != nil {
			return err
		}
	}
	for changed := set; ; {
		if _, err := checkSet(ctx, w, changed); err != nil {
			return err
		}
		fmt.Fprint(w, "\nWatching. Save a file to grade it again; Ctrl-C stops.\n\n")
		if changed, err = waitForChange(ctx, watcher, set); err != nil {
			return err
		}
	}
}

// waitForChange blocks until answer files of set change, debounces the events, and returns the changed
// exercises.
func waitForChange(ctx context.Context, watcher *fsnotify.Watcher, set exercise.Set) (exercise.Set, error) {
	changedFiles := map[string]bool{}
	var debounce <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case err := <-watcher.Errors:
			return nil, err
		case event := <-watcher.Events:
			if event.Op != fsnotify.Chmod {
				changedFiles[filepath.Base(event.Name)], debounce = true, time.After(60*time.Millisecond)
			}
		case <-debounce:
			if changed := set.Filter(func(e exercise.Exercise) bool { return changedFiles[filepath.Base(e.File())] }); len(changed) > 0 {
				return changed, nil
			}
		}
	}
}
