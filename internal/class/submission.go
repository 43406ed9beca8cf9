package class

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"slices"
	"time"

	"example.com/broadphase/internal/class/adjust"
	"example.com/broadphase/internal/class/attempts"
	"example.com/broadphase/internal/class/feedback"
	"example.com/broadphase/internal/class/outdir"
	"example.com/broadphase/internal/class/pages"
	"example.com/broadphase/internal/class/results"
	"example.com/broadphase/internal/class/roster"
	"example.com/broadphase/internal/class/scoring"
	"example.com/broadphase/internal/class/similarity"
	"example.com/broadphase/internal/class/submissions"
	"example.com/broadphase/internal/grader/check"
)

// A submissionState is a submission's history, with this run's upload and worksheet applied.
type submissionState struct {
	history              attempts.History
	previousAttemptCount int  // the number of attempts before this run
	isUploadOutdated     bool // this run's upload is older than a stored attempt
}

// maxExportDelay is the longest interval between a download and a worksheet
// within which both are assumed to describe the same attempts.
const maxExportDelay = time.Hour

// loadSubmissionState loads the history of s, and applies this run's upload and worksheet. It has
// no side effects, so it can be called repeatedly.
func (r *gradingRun) loadSubmissionState(s *roster.Submission) (state submissionState, err error) {
	if state.history, err = r.previousResults.LoadHistory(s.ID); err != nil {
		return state, err
	}
	state.previousAttemptCount = len(state.history.Attempts)
	var statuses []roster.WorksheetStatus
	if r.options.Gradebook != nil { // the stored roster's statuses were applied by the run that read them
		statuses = s.GetStatuses()
	}
	addUpload := func(statuses []roster.WorksheetStatus) {
		state.isUploadOutdated = !state.history.AddUpload(s.Upload, s.Upload.ReadContent(r.Catalog), statuses)
	}
	// Without a late rule, a worksheet from another time cannot cause a wrong penalty.
	switch isSimultaneous := r.exportDelay.Abs() <= maxExportDelay || r.Assignment.Late == nil; {
	case s.Upload == nil:
		state.history.AddStatuses(statuses)
	case isSimultaneous || s.Upload.Platform != submissions.Moodle:
		addUpload(statuses)
	case r.exportDelay > 0:
		addUpload(nil)
		state.history.AddStatuses(statuses)
	default:
		state.history.AddStatuses(statuses)
		addUpload(nil)
	}
	return state, nil
}

// A submissionJob grades one submission.
type submissionJob struct {
	*gradingRun
	submissionState
	submissionIndex int // index in class.Submissions
	submission      *roster.Submission
	evaluation      scoring.Evaluation
}

func getRecordPath(index int) string { return fmt.Sprintf("records/%d.json", index) }

func getAnswerFragmentPath(questionID string, index int) string {
	return fmt.Sprintf("answers/%s/%d.html", questionID, index)
}

func getPageFileName(s *roster.Student) string { return s.DisplayOrigin.GetFileName() + ".html" }

func (r *gradingRun) gradeSubmission(ctx context.Context, index int) (err error) {
	s := r.class.Submissions[index]
	j := &submissionJob{gradingRun: r, submissionIndex: index, submission: s}
	if j.submissionState, err = r.loadSubmissionState(s); err != nil {
		return err
	}
	record := results.SubmissionRecord{SubmissionIdentity: s.SubmissionIdentity, History: j.history, ExclusionReason: s.ExclusionReason}
	if s.Team != nil {
		record.TeamID = s.Team.ID
	}
	if s.ExclusionReason == "" {
		j.evaluation = r.getPolicy().EvaluateAnswers(ctx, j.history.Content, j.gradeAnswers)
		if err := ctx.Err(); err != nil {
			return err
		}
		if len(j.history.Attempts) == 0 {
			j.evaluation.Notes = []submissions.Note{{Severity: submissions.Info, Text: "No submission was graded."}}
		}
		if err := j.stageResults(&record); err != nil {
			return err
		}
	}
	text, err := json.Marshal(record)
	return errors.Join(err, r.outputDirectory.StageBytes(getRecordPath(index), text))
}

func (j *submissionJob) gradeAnswers(ctx context.Context, answers []check.Answer) ([]check.Result, error) {
	graded, runCount, err := j.resultCache.gradeAnswers(ctx, j.submission.ID, answers)
	j.mutex.Lock()
	defer j.mutex.Unlock()
	j.report.ExecutedAnswerCount += runCount
	return graded, err
}

func (j *submissionJob) getLateness(member *roster.Student) attempts.Lateness {
	participantID := ""
	if member.Person != nil {
		participantID = member.Person.PlatformID
	}
	return j.history.GetLateness(participantID, j.Set)
}

// computeScore applies rows and lateness to the current attempt.
func (j *submissionJob) computeScore(rows []adjust.Adjustment, lateness attempts.Lateness) scoring.Score {
	inputs := scoring.ScoreInputs{AttemptNumber: len(j.history.Attempts), Lateness: lateness, IsOutdated: j.history.IsOutdated, MayBeDuplicate: j.submission.MayBeDuplicate}
	if current := j.history.GetCurrentAttempt(); current != nil {
		inputs.Platform, inputs.IsDraft = current.Platform, current.IsDraft
	}
	for _, row := range rows {
		if j.decisionBindings.IsAdjustmentCurrent(row, j.submission.ID, &j.history, j.previousAttemptCount) {
			inputs.Adjustments = append(inputs.Adjustments, row)
		} else {
			inputs.StaleAdjustments = append(inputs.StaleAdjustments, row)
		}
	}
	return j.getPolicy().ComputeScore(j.evaluation, inputs)
}

// computeTeamScore returns the score without per-member adjustments or per-member lateness.
func (j *submissionJob) computeTeamScore() scoring.Score {
	lateness := j.getLateness(j.submission.Members[0])
	if slices.ContainsFunc(j.submission.Members, func(m *roster.Student) bool { return j.getLateness(m) != lateness }) {
		lateness = attempts.OnTime
	}
	return j.computeScore(j.submission.Adjustments, lateness)
}

func (j *submissionJob) newPage(name string, score scoring.Score) pages.StudentPage {
	return pages.StudentPage{Assignment: j.report.Assignment, Score: score, DisplayName: name, AttemptNumber: len(j.history.Attempts), PictureCache: &j.pictureCache}
}

// stageResults computes each member's score, and stages everything that depends on those scores.
func (j *submissionJob) stageResults(record *results.SubmissionRecord) error {
	record.SetEvaluation(j.evaluation)
	teamScore := j.computeTeamScore()
	deliveries, undeliverable := j.feedbackRouter.RouteSubmission(j.submission, &j.history)
	var scores []scoring.Score
	for _, member := range j.submission.Members {
		score := j.computeScore(member.ListAdjustments(), j.getLateness(member))
		scores = append(scores, score)
		record.AddMemberScore(member.ID, score)
		j.addOutcome(member, score, teamScore, slices.Contains(undeliverable, member))
		if err := j.stageMemberPages(member, score, deliveries); err != nil {
			return err
		}
	}
	j.mutex.Lock()
	j.report.CountsByExercise.AddScore(scores[0])
	j.mutex.Unlock()
	return errors.Join(j.stageTeamPage(teamScore, deliveries), j.stageWrittenAnswers(scores), j.indexAnswers())
}

func (j *submissionJob) stageMemberPages(member *roster.Student, score scoring.Score, deliveries []feedback.File) error {
	page := j.newPage(member.GetFullName(), score)
	html, err := page.RenderHTML()
	if err != nil {
		return err
	}
	if i := slices.IndexFunc(deliveries, func(d feedback.File) bool { return d.Recipient == member }); i >= 0 {
		if err := j.feedbackArchive.AddDelivery(deliveries[i], html, page.RenderText()); err != nil {
			return err
		}
	}
	page.IsForStaff = true
	staffHTML, err := page.RenderHTML()
	return errors.Join(err, j.outputDirectory.StageBytes(path.Join(outdir.FeedbackDir, getPageFileName(member)), html),
		j.outputDirectory.StageBytes(path.Join(outdir.StaffDir, getPageFileName(member)), staffHTML))
}

func (j *submissionJob) stageTeamPage(teamScore scoring.Score, deliveries []feedback.File) error {
	i := slices.IndexFunc(deliveries, func(d feedback.File) bool { return d.Recipient == nil })
	if i < 0 {
		return nil
	}
	page := j.newPage(j.submission.Name, teamScore)
	if deliveries[i].IsUnadjusted {
		policy := j.getPolicy()
		policy.ShouldOmitManualScores = true
		page = j.newPage("Your team", policy.ComputeScore(j.evaluation, scoring.ScoreInputs{Lateness: attempts.OnTime}))
	}
	page.IsForTeam = true
	html, err := page.RenderHTML()
	if err != nil {
		return err
	}
	return j.feedbackArchive.AddDelivery(deliveries[i], html, page.RenderText())
}

// getDisplayName returns the name of the only member of s, or else the name of s.
func getDisplayName(s *roster.Submission) string {
	if len(s.Members) == 1 && s.Team == nil {
		return s.Members[0].GetFullName()
	}
	return s.Name
}

// stageWrittenAnswers stages the fragments of questions.html. An answer is unscored until every member has a score for it.
func (j *submissionJob) stageWrittenAnswers(scores []scoring.Score) error {
	s := j.submission
	answer := pages.WrittenAnswer{DisplayName: getDisplayName(s), PageFileName: getPageFileName(s.Members[0]), AdjustmentName: s.Members[0].DisplayOrigin.Name, AttemptNumber: len(j.history.Attempts)}
	if len(s.Members) > 1 || s.Team != nil {
		answer.AdjustmentName = "team:" + s.Name
	}
	for i, e := range j.evaluation.Exercises {
		if !e.NeedsManualScore() {
			continue
		}
		unscored := slices.IndexFunc(scores, func(m scoring.Score) bool { return m.Exercises[i].Score == nil })
		answer.ExerciseResult = scores[max(unscored, 0)].Exercises[i]
		fragment, err := answer.RenderFragment()
		if err := errors.Join(err, j.outputDirectory.StageBytes(getAnswerFragmentPath(e.Exercise.ID, j.submissionIndex), fragment)); err != nil {
			return err
		}
	}
	return nil
}

// indexAnswers adds the code answers to the similarity index, and to the sources directory.
func (j *submissionJob) indexAnswers() error {
	s, author := j.submission, j.submission
	if j.feedbackRouter.SharesAttachment(s) { // the entries of one team must not be reported as similar
		all := j.class.Submissions
		author = all[slices.IndexFunc(all, func(other *roster.Submission) bool { return other.AttachmentID == s.AttachmentID })]
	}
	for _, e := range j.evaluation.Exercises {
		if len(e.Versions) == 0 || e.Exercise.IsWritten() {
			continue
		}
		for _, v := range e.Versions {
			if err := j.similarityIndex.AddAnswer(e.Exercise.ID, similarity.Submission{ID: author.GetFileName(), Name: getDisplayName(author)}, v.Source); err != nil {
				return err
			}
		}
		if directory := j.options.SourcesDirectory; directory != "" {
			if err := similarity.ExportAnswer(directory, e.Exercise, s.GetFileName(), e.GetBestVersion().Source); err != nil {
				return err
			}
		}
	}
	return nil
}
