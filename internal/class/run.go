package class

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/broadphase/internal/class/adjust"
	"example.com/broadphase/internal/class/attempts"
	"example.com/broadphase/internal/class/feedback"
	"example.com/broadphase/internal/class/gradebook"
	"example.com/broadphase/internal/class/outdir"
	"example.com/broadphase/internal/class/pages"
	"example.com/broadphase/internal/class/results"
	"example.com/broadphase/internal/class/roster"
	"example.com/broadphase/internal/class/similarity"
	"example.com/broadphase/internal/class/submissions"
	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/grader/report"
)

// Options are the inputs and outputs of [Grader.GradeClass]. Only OutputDirectory is required.
type Options struct {
	DownloadPath     string // path of the new uploads, which are merged into the stored class
	Layout           submissions.Layout
	OutputDirectory  string
	Gradebook        *gradebook.Export
	SourcesDirectory string                // a new directory for the answers, laid out for plagiarism detectors
	ReportProgress   func(done, total int) // never called concurrently
}

func (o Options) validate() error {
	if o.DownloadPath == "" {
		if _, err := os.Stat(filepath.Join(o.OutputDirectory, results.FileName)); err != nil {
			return fmt.Errorf("SUBMISSIONS is missing, and %s contains no class to grade again", o.OutputDirectory)
		}
	}
	downloadPath, _ := filepath.Abs(o.DownloadPath) // if Abs fails, opening the path reports the error
	for flag, directory := range map[string]string{"--out": o.OutputDirectory, "--sources": o.SourcesDirectory} {
		absolute, _ := filepath.Abs(directory)
		if relative, err := filepath.Rel(downloadPath, absolute); o.DownloadPath != "" && directory != "" && err == nil && filepath.IsLocal(relative) {
			return fmt.Errorf("%s %s is inside the submissions, where the next run would read it as a student: choose a directory outside them", flag, directory)
		}
	}
	if o.SourcesDirectory != "" {
		return course.CheckEmptyDirectory(o.SourcesDirectory)
	}
	return nil
}

// A gradingRun is the state of one call of [Grader.GradeClass].
type gradingRun struct {
	*Grader
	options          Options
	outputDirectory  *outdir.Directory
	previousResults  *results.Store
	class            *roster.Class
	decisionBindings *attempts.DecisionBindings
	previousRecords  recordIndex // the previous run's student records

	exportDelay time.Duration // the export's modification time minus the download's; 0 if unknown

	resultCache     *resultCache
	feedbackRouter  *feedback.Router
	feedbackArchive *feedback.Archive
	similarityIndex *similarity.Index
	pictureCache    report.PictureCache

	mutex    sync.Mutex // guards the fields below
	report   pages.ClassReport
	outcomes []studentOutcome
}

// GradeClass adds the download to the class in the output directory, and regenerates all outputs.
func (g *Grader) GradeClass(ctx context.Context, options Options) (*pages.ClassReport, error) {
	if err := options.validate(); err != nil {
		return nil, err
	}
	r := &gradingRun{Grader: g, options: options}
	r.report.Assignment, r.report.CountsByExercise = pages.Assignment{Title: g.getTitle(), Set: g.Set, Seed: g.Assignment.Seed}, pages.CountsByExercise{}
	var err error
	if r.outputDirectory, err = outdir.OpenDirectory(options.OutputDirectory); err != nil {
		return nil, err
	}
	defer r.outputDirectory.Close()
	classRoster, err := r.loadPreviousResults()
	if err != nil {
		return nil, err
	}
	download := &submissions.Download{UnmatchedEntries: r.previousResults.UnmatchedEntries}
	if options.DownloadPath != "" {
		download, err = submissions.OpenDownload(options.DownloadPath, g.Catalog, submissions.Options{Layout: options.Layout, MatchCanvasUser: classRoster.MatchCanvasUser})
		if err != nil {
			return nil, err
		}
	}
	defer download.Close()
	if options.Gradebook != nil && !download.SavedAt.IsZero() {
		r.exportDelay = options.Gradebook.SavedAt.Sub(download.SavedAt)
	}
	r.report.UnmatchedEntries = download.UnmatchedEntries
	if err := r.matchClass(classRoster, download.Uploads); err != nil {
		return nil, err
	}
	if r.similarityIndex, err = similarity.NewIndex(g.Set.FilterCode()); err != nil {
		return nil, err
	}
	defer r.similarityIndex.Close()
	if err := r.gradeSubmissions(ctx); err != nil {
		return nil, err
	}
	if err := r.writeOutputs(); err != nil {
		return nil, err
	}
	return &r.report, r.outputDirectory.Commit()
}

func (g *Grader) listExerciseIDs() (ids []string) {
	for _, e := range g.Set {
		ids = append(ids, e.ID)
	}
	return ids
}

// isSameAssignment reports whether stored describes g.Assignment. The assignment file may have been edited after
// stored was written.
func (g *Grader) isSameAssignment(stored results.Header) bool {
	ids := g.listExerciseIDs()
	hasCommonExercise := slices.ContainsFunc(ids, func(id string) bool { return slices.Contains(stored.ExerciseIDs, id) })
	isWholeCourse := len(g.Set.FilterCode()) == len(g.Catalog.FilterCode()) && g.Assignment.Title == ""
	return stored.ExerciseIDs == nil || slices.Equal(ids, stored.ExerciseIDs) || hasCommonExercise && stored.Title == g.getTitle() && !isWholeCourse
}

// loadPreviousResults opens the stored results, and returns the newest roster.
func (r *gradingRun) loadPreviousResults() (classRoster roster.Roster, err error) {
	if r.previousResults, err = results.OpenStore(r.options.OutputDirectory); errors.Is(err, fs.ErrNotExist) {
		r.previousResults = &results.Store{}
	} else if err != nil {
		return classRoster, err
	}
	if !r.isSameAssignment(r.previousResults.Header) {
		return classRoster, fmt.Errorf("%s contains the marks of %q, which has other exercises: give that assignment's file with --assignment, or choose another --out",
			r.options.OutputDirectory, r.previousResults.Title)
	}
	r.decisionBindings, r.previousRecords = attempts.NewDecisionBindings(r.previousResults.DecisionBindings, r.Set), indexRecords(r.previousResults.Students)
	if classRoster = r.previousResults.Roster; r.options.Gradebook != nil {
		classRoster = r.options.Gradebook.Roster
	}
	if r.Assignment.Late != nil && classRoster.Platform == submissions.Moodle && classRoster.IsTranslated {
		return classRoster, errors.New("lateness can be read only from a worksheet in English: switch Moodle's language, and export it again")
	}
	return classRoster, nil
}

// matchClass sets r.class from the stored submissions, the uploads and adjustments.csv.
func (r *gradingRun) matchClass(classRoster roster.Roster, uploads []submissions.Upload) error {
	all, err := classRoster.MergeUploads(r.previousResults.Submissions, uploads)
	if err != nil {
		return err
	}
	var loadErr error
	isCurrent := func(row adjust.Adjustment, s *roster.Submission) bool {
		state, err := r.loadSubmissionState(s)
		loadErr = errors.Join(loadErr, err)
		return r.decisionBindings.IsAdjustmentCurrent(row, s.ID, &state.history, state.previousAttemptCount)
	}
	path := filepath.Join(r.options.OutputDirectory, adjust.FileName)
	rows, err := adjust.LoadOrCreateFile(path, r.Set)
	if err == nil {
		r.class, err = classRoster.MatchStudents(all, rows, isCurrent)
	}
	if err != nil {
		return fmt.Errorf("nothing was changed, because of %s:\n%w", path, err)
	}
	return loadErr
}

// gradeSubmissions stages each submission's files as soon as it is graded, so that memory does not grow with the class.
func (r *gradingRun) gradeSubmissions(ctx context.Context) (err error) {
	reportProgress, total := r.options.ReportProgress, len(r.class.Submissions)
	if reportProgress == nil {
		reportProgress = func(int, int) {}
	}
	reportProgress(0, total)
	if err := r.BuildCases(ctx); err != nil {
		return err
	}
	if r.resultCache, err = r.openCache(filepath.Join(r.options.OutputDirectory, cacheDirectory)); err != nil {
		return err
	}
	if r.options.SourcesDirectory != "" {
		if err := similarity.ExportStubs(r.options.SourcesDirectory, r.Set.FilterCode()); err != nil {
			return err
		}
	}
	r.feedbackRouter, r.feedbackArchive = feedback.NewRouter(r.class), feedback.NewArchive(r.outputDirectory)
	doneCount := 0
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0) + 1) // the extra goroutine keeps every processor busy while another goroutine runs the linker
	for index := range r.class.Submissions {
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			err := r.gradeSubmission(ctx, index)
			r.mutex.Lock()
			defer r.mutex.Unlock()
			doneCount++
			reportProgress(doneCount, total)
			return err
		})
	}
	return group.Wait()
}
