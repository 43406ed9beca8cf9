package simulation

import (
	"math"
	"slices"
	"time"

	"example.com/broadphase/internal/testkit/lms"
)

// An attempt is one upload, with flags for the information that the grader has received about the upload.
type attempt struct {
	version    answerVersion
	uploadTime time.Time
	isDraft    bool

	isDownloaded bool
	hasStatus    bool // the platform reported the lateness with or after the download
	isConfirmed  bool // one run had both a new download of the attempt and a new export
	lateDayCount int  // lateness rounded up to days, as last reported
}

// An adjustmentKind is the column of adjustments.csv that a row fills.
type adjustmentKind string

const (
	scoreDeltaAdjustment adjustmentKind = "change"
	scoreAdjustment      adjustmentKind = "mark"
	extensionAdjustment  adjustmentKind = "extension"
	lateAdjustment       adjustmentKind = "late"
)

var adjustmentValues = map[adjustmentKind]string{scoreDeltaAdjustment: "-3", scoreAdjustment: "4.5", extensionAdjustment: "yes", lateAdjustment: "4"}

// A studentHistory stores all inputs that one student's grade may depend on.
type studentHistory struct {
	attempts   []*attempt
	adjustment adjustmentKind // "" if there is none
	isExcused  bool

	// adjustedAttempt and attemptAtFirstRead are the latest downloaded attempts when staff wrote the
	// adjustment, and when the grader first read it.
	adjustedAttempt, attemptAtFirstRead *attempt
}

func (h *studentHistory) listDownloadedAttempts() []*attempt {
	return slices.DeleteFunc(slices.Clone(h.attempts), func(a *attempt) bool { return !a.isDownloaded })
}

func (h *studentHistory) findLatestDownloadedAttempt() *attempt {
	if downloaded := h.listDownloadedAttempts(); len(downloaded) > 0 {
		return downloaded[len(downloaded)-1]
	}
	return nil
}

// hasPendingAttempt reports whether the platform has an attempt that was not downloaded.
func (h *studentHistory) hasPendingAttempt() bool {
	return len(h.attempts) > 0 && !h.attempts[len(h.attempts)-1].isDownloaded
}

// An oracle computes each student's valid grades from that student's history alone.
type oracle struct {
	assignmentSettings
	platform  lms.Platform
	histories map[lms.User]*studentHistory
}

func newOracle(s assignmentSettings, platform lms.Platform) *oracle {
	o := &oracle{s, platform, map[lms.User]*studentHistory{}}
	for _, user := range s.users {
		o.histories[user] = &studentHistory{}
	}
	return o
}

func (o *oracle) hasPendingAttempt() bool {
	return slices.ContainsFunc(o.users, func(user lms.User) bool { return o.histories[user].hasPendingAttempt() })
}

func (o *oracle) recordAttempt(user lms.User, a attempt) {
	for _, coauthor := range o.platform.ListCoauthors(user) {
		o.histories[coauthor].attempts = append(o.histories[coauthor].attempts, new(a))
	}
}

func (o *oracle) recordAdjustment(user lms.User, kind adjustmentKind) {
	h := o.histories[user]
	h.adjustment = kind
	h.adjustedAttempt = h.findLatestDownloadedAttempt()
}

// recordRun updates the histories with the information in a run's inputs. Canvas reports lateness
// in the download, and Moodle in the export.
func (o *oracle) recordRun(hasNewDownload, hasExport bool) {
	reportsLateness := hasNewDownload
	if o.mode.isMoodle() {
		reportsLateness = hasExport
	}
	for user, h := range o.histories {
		if len(h.attempts) == 0 {
			continue
		}
		latest := h.attempts[len(h.attempts)-1]
		latest.isDownloaded = latest.isDownloaded || hasNewDownload
		latest.isConfirmed = latest.isConfirmed || hasNewDownload && hasExport
		if latest.isDownloaded && reportsLateness {
			latest.hasStatus = true
			latest.lateDayCount = o.countDaysLate(user, latest)
		}
		if h.adjustment != "" && h.attemptAtFirstRead == nil {
			h.attemptAtFirstRead = h.findLatestDownloadedAttempt()
		}
	}
}

func (o *oracle) countDaysLate(user lms.User, a *attempt) int {
	return max(0, int(math.Ceil(a.uploadTime.Sub(o.platform.DueDate(user)).Hours()/24)))
}

// A gradeExpectation describes the correct outcomes of an import for one student.
type gradeExpectation struct {
	validGrades   []float64 // empty if no grade may be imported
	maySkipImport bool      // true if the import may leave the student's grade unchanged
}

// computeExpectation extends computeOwnExpectation for a Canvas group, whose members all receive
// one imported grade. The import may be skipped if any member has an adjustment or is excused,
// because the group's size is not in the grader's inputs.
func (o *oracle) computeExpectation(user lms.User) gradeExpectation {
	e := o.computeOwnExpectation(user)
	if group, ok := o.findGroup(user); ok && o.mode == canvasGroups {
		for _, member := range group.Members {
			e.maySkipImport = e.maySkipImport || o.histories[member].adjustment != "" || o.histories[member].isExcused
		}
	}
	return e
}

func (o *oracle) computeOwnExpectation(user lms.User) gradeExpectation {
	h := o.histories[user]
	latest := h.findLatestDownloadedAttempt()
	if latest == nil || h.isExcused {
		return gradeExpectation{maySkipImport: true}
	}
	_, isInGroup := o.findGroup(user)
	e := gradeExpectation{maySkipImport: o.mode.isMoodle() && h.hasPendingAttempt() || o.mode == moodleTeams && !isInGroup}

	// Another week's zip or a draft replaces no answer, so the attempt before it may still count.
	downloaded := h.listDownloadedAttempts()
	for i, a := range slices.Backward(downloaded) {
		if h.adjustment == scoreAdjustment && h.isAdjustmentApplicable(a) {
			e.validGrades = append(e.validGrades, 4.5)
		}
		if a.version != otherWeekVersion && (!a.isDraft || !a.hasStatus || a != latest) {
			for _, daysLate := range o.listValidDaysLate(user, downloaded[:i+1]) {
				e.validGrades = append(e.validGrades, o.listAdjustedGrades(h, a, daysLate)...)
				e.maySkipImport = e.maySkipImport || daysLate > 0 && o.latePolicy.dailyPercent > 0 && !o.mode.isMoodle() && h.adjustment != lateAdjustment
			}
		}
		if a.version != otherWeekVersion && !a.isDraft {
			break
		}
		e.maySkipImport = true
	}
	if o.mode.isMoodle() && slices.ContainsFunc(downloaded, func(a *attempt) bool { return !a.isConfirmed }) {
		e.maySkipImport = true // a download was graded without a worksheet of the same time
	}
	if h.adjustment != "" && h.adjustment != extensionAdjustment && h.adjustedAttempt != latest {
		e.maySkipImport = true
	}
	return e
}

// listValidDaysLate returns the late-day counts that are valid for the last of the downloaded attempts.
// Uploading the same answers again never increases it.
func (o *oracle) listValidDaysLate(user lms.User, downloaded []*attempt) (validDays []int) {
	current := downloaded[len(downloaded)-1]
	limit := math.MaxInt
	for _, a := range slices.Backward(downloaded) {
		if a.version != current.version {
			break
		}
		if a.hasStatus && !a.isDraft {
			limit = min(limit, a.lateDayCount)
		}
	}
	for _, a := range o.histories[user].attempts {
		// If Moodle never reported the status of current, a later attempt's status is indistinguishable from it.
		if a.version == current.version && a.isDownloaded || !current.hasStatus && a.uploadTime.After(current.uploadTime) {
			validDays = append(validDays, min(limit, o.countDaysLate(user, a)))
		}
		if a.version == current.version && a.hasStatus {
			validDays = append(validDays, min(limit, a.lateDayCount))
		}
	}
	return validDays
}

// isAdjustmentApplicable reports whether the adjustment in h may refer to the answers of attempt a.
func (h *studentHistory) isAdjustmentApplicable(a *attempt) bool {
	return a.version == h.adjustedAttempt.version || a.version == h.attemptAtFirstRead.version
}

// listAdjustedGrades returns the valid grades for a. A score or a number of late
// days that staff entered for other answers must not be applied to a.
func (o *oracle) listAdjustedGrades(h *studentHistory, a *attempt, daysLate int) (grades []float64) {
	score := versionScores[a.version]
	unadjusted := o.applyLatePolicy(score, daysLate)
	switch h.adjustment {
	case "":
		return []float64{unadjusted}
	case extensionAdjustment:
		return []float64{score}
	case scoreDeltaAdjustment:
		grades = append(grades, roundPoints(max(0, unadjusted-3)))
	case lateAdjustment:
		if h.isAdjustmentApplicable(a) {
			grades = append(grades, o.applyLatePolicy(score, 4))
		}
	}
	if a.version != h.adjustedAttempt.version {
		grades = append(grades, unadjusted)
	}
	return grades
}

func (o *oracle) applyLatePolicy(score float64, daysLate int) float64 {
	if daysLate == 0 {
		return score
	}
	return roundPoints(score * (1 - min(100, o.latePolicy.flatPercent+o.latePolicy.dailyPercent*float64(daysLate))/100))
}

func roundPoints(points float64) float64 { return math.Round(points*100) / 100 }
