package class

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"runtime"
	"slices"
	"strconv"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"example.com/broadphase/internal/class/adjust"
	"example.com/broadphase/internal/class/gradebook"
	"example.com/broadphase/internal/class/outdir"
	"example.com/broadphase/internal/class/pages"
	"example.com/broadphase/internal/class/results"
	"example.com/broadphase/internal/class/roster"
	"example.com/broadphase/internal/class/submissions"
	"example.com/broadphase/internal/course/exercise"
)

// writeOutputs stages the files that describe the whole class.
func (r *gradingRun) writeOutputs() error {
	r.completeReport()
	isChanged, err := r.feedbackArchive.WriteZips(r.previousResults.IsFeedbackChanged, r.isFirstRun())
	r.report.FeedbackCount = len(isChanged)
	for _, changed := range isChanged {
		if changed {
			r.report.ChangedFeedbackCount++
		}
	}
	if err := errors.Join(err, r.writeGradebook(), r.writeSimilarityPages(), r.writeQuestions()); err != nil {
		return err
	}
	return errors.Join(r.outputDirectory.StageFile(outdir.GradesFile, r.report.WriteGrades), r.outputDirectory.StageFile(outdir.ReportFile, r.report.WriteHTML), r.writeResults(isChanged))
}

// completeReport sorts the outcomes by name, and copies them into the report.
func (r *gradingRun) completeReport() {
	collator := collate.New(language.Und, collate.Numeric)
	slices.SortFunc(r.outcomes, func(a, b studentOutcome) int {
		return cmp.Or(collator.CompareString(a.reportRow.FullName, b.reportRow.FullName), cmp.Compare(a.reportRow.Name, b.reportRow.Name))
	})
	r.report.Platform = r.feedbackRouter.Platform
	for _, o := range r.outcomes {
		r.report.StudentRows = append(r.report.StudentRows, o.reportRow)
		if o.isUndeliverable {
			r.report.UndeliverableNames = append(r.report.UndeliverableNames, o.reportRow.Name)
		}
	}
	for _, s := range r.class.Submissions {
		if s.ExclusionReason != "" {
			r.report.ExclusionMessages = append(r.report.ExclusionMessages, s.Name+" does not count. "+s.ExclusionReason)
		}
	}
	for _, row := range r.class.UnusedAdjustments {
		if row.DecisionKey != "" {
			r.report.Warnings = append(r.report.Warnings, fmt.Sprintf(
				"Line %d of %s has no effect yet, because %s has no submission. If they are in a team, name its submission in their row.", row.LineNumber, adjust.FileName, row.StudentName))
		}
	}
}

func (r *gradingRun) hasCanvasGroups() bool {
	return slices.ContainsFunc(r.class.Submissions, func(s *roster.Submission) bool { return s.Team != nil && s.Platform == submissions.Canvas })
}

// writeGradebook stages the import file. Without an export, it preserves the previous import file
// unless a total has changed.
func (r *gradingRun) writeGradebook() error {
	isOutdated := len(r.outcomes) != len(r.previousResults.Students) || slices.ContainsFunc(r.outcomes, func(o studentOutcome) bool { return o.isTotalChanged })
	switch {
	case r.options.Gradebook != nil:
		return r.outputDirectory.StageFile(outdir.GradebookFile, r.writeImport)
	case !r.outputDirectory.HasPreviousFile(outdir.GradebookFile):
	case isOutdated:
		r.report.Warnings = append(r.report.Warnings,
			outdir.GradebookFile+" was removed, because marks have changed since it was written. To write it again, grade with --gradebook and a new export.")
	default:
		return r.outputDirectory.StagePreviousFile(outdir.GradebookFile)
	}
	return nil
}

func (r *gradingRun) writeImport(w io.Writer) error {
	scores, hasGroups := map[*roster.Person]gradebook.StudentScore{}, r.hasCanvasGroups()
	var notes []string
	for _, s := range r.class.Submissions {
		for _, owner := range s.GetOwners() {
			if s.ExclusionReason != "" {
				scores[owner] = gradebook.StudentScore{IsExcluded: true} // the next loop overwrites this if owner has a studentOutcome
			}
		}
	}
	// A student who appears in no download may be in any group, and the group's row would overwrite
	// that student's adjusted score.
	isAnyGroupUncertain := slices.ContainsFunc(r.class.UnusedAdjustments, func(row adjust.Adjustment) bool { return row.ScoreDelta != 0 }) ||
		slices.ContainsFunc(r.class.Submissions, func(s *roster.Submission) bool { return s.ID == 0 })
	for _, o := range r.outcomes {
		student, submission := o.student, o.student.Submission
		score := gradebook.StudentScore{TotalScore: o.reportRow.TotalScore, NeedsReview: o.reportRow.NeedsReview || student.MatchProblem != "", IssuedTotals: o.record.IssuedTotals}
		switch own := student.OwnSubmission; {
		case !hasGroups || own != nil && own.Platform == submissions.Canvas: // Canvas lists a student by name only if the student has no group
		case submission.Team != nil:
			score.GroupID, score.DiffersFromGroup = fmt.Sprint(submission.ID), o.differsFromTeam || isAnyGroupUncertain
		default: // the student's group is unknown
			score.GroupID, score.DiffersFromGroup = student.ID, true
		}
		if student.Person != nil {
			scores[student.Person] = score
		}
		if student.MatchProblem != "" {
			notes = append(notes, fmt.Sprintf("%s: %s, so it was left out. Assign the submission to its student in %s.", o.reportRow.Name, student.MatchProblem, adjust.FileName))
		}
	}
	if hasGroups && isAnyGroupUncertain {
		notes = append(notes, adjust.FileName+" adjusts a student whose group is unknown. If they have a group, name it under submission in their row.")
	}
	report, err := r.options.Gradebook.WriteImport(w, scores)
	report.Notes = append(notes, report.Notes...)
	r.report.ImportReport = &report
	return err
}

func (r *gradingRun) writeSimilarityPages() error {
	for i, group := range r.similarityIndex.FindGroups() {
		summary := pages.SimilarityGroupRow{ExerciseIDs: group.ExerciseIDs, ComparisonPagePath: fmt.Sprintf("%s/%d.html", outdir.SimilarityDir, i+1)}
		for _, s := range group.Submissions {
			summary.SubmissionNames = append(summary.SubmissionNames, s.Name)
		}
		r.report.SimilarityGroupRows = append(r.report.SimilarityGroupRows, summary)
		if err := r.outputDirectory.StageFile(summary.ComparisonPagePath, func(w io.Writer) error { return r.similarityIndex.WritePage(w, group) }); err != nil {
			return err
		}
	}
	return nil
}

func (r *gradingRun) writeQuestions() error {
	if len(r.Set.FilterWritten()) == 0 {
		return nil
	}
	var indices []int // submission indices, sorted by member name
	for _, o := range r.outcomes {
		if s := o.student.Submission; s.ID != 0 && o.student == s.Members[0] {
			indices = append(indices, s.ID-1)
		}
	}
	return r.outputDirectory.StageFile(outdir.QuestionsFile, func(w io.Writer) error {
		return pages.WriteQuestions(w, r.report.Assignment, func(question exercise.Exercise) error {
			for _, index := range indices {
				fragment, err := r.outputDirectory.ReadStagedFile(getAnswerFragmentPath(question.ID, index))
				if err == nil {
					_, err = w.Write(fragment)
				}
				if err != nil && !errors.Is(err, fs.ErrNotExist) { // an unanswered question has no fragment
					return err
				}
			}
			return nil
		})
	})
}

func (r *gradingRun) writeResults(isFeedbackChanged map[string]bool) error {
	header := results.Header{
		Title: r.report.Title, MaxScore: r.Set.GetMaxPoints(), ExerciseIDs: r.listExerciseIDs(), GoVersion: runtime.Version(),
		UnmatchedEntries: r.report.UnmatchedEntries, Roster: r.class.Roster, HasCanvasGroups: r.hasCanvasGroups(),
		DecisionBindings: r.decisionBindings.GetBindings(), IsFeedbackChanged: isFeedbackChanged,
	}
	if seed := r.Assignment.Seed; seed != nil {
		header.Seed = strconv.FormatUint(*seed, 10)
	}
	for _, o := range r.outcomes {
		header.Students = append(header.Students, o.record)
	}
	return r.outputDirectory.StageFile(results.FileName, func(w io.Writer) error {
		return results.WriteStore(w, header, len(r.class.Submissions), func(index int) ([]byte, error) { return r.outputDirectory.ReadStagedFile(getRecordPath(index)) })
	})
}
