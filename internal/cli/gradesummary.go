package cli

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"unicode"

	"example.com/broadphase/internal/class"
	"example.com/broadphase/internal/class/adjust"
	"example.com/broadphase/internal/class/outdir"
	"example.com/broadphase/internal/class/pages"
	"example.com/broadphase/internal/class/submissions"
	"example.com/broadphase/internal/grader/check"
)

// A summaryPrinter prints the output paths, warnings and review notes of a `grade` run.
type summaryPrinter struct {
	writer  io.Writer
	report  *pages.ClassReport
	options class.Options
}

// printClassSummary prints a summary of report to w, and returns an error if grading failed for any submission.
func printClassSummary(w io.Writer, report *pages.ClassReport, options class.Options) (failure error) {
	p := summaryPrinter{w, report, options}
	p.printLine("Students: %d. Answers run: %d.", len(report.StudentRows), report.ExecutedAnswerCount)
	if d := report.ComputeDistribution(); d.StudentCount > 0 {
		p.printLine("Out of %g, the median is %g, the lowest %g and the highest %g.", report.Set.GetMaxPoints(), d.MedianScore, d.MinScore, d.MaxScore)
	}
	var changedLines, reviewLines []string
	for _, row := range report.ListChangedRows() {
		changedLines = append(changedLines, row.Name+": "+row.ChangeDescription+".")
	}
	for _, row := range report.ListRowsBySeverity(submissions.NeedsReview) {
		reviewLines = append(reviewLines, strings.TrimSpace(row.Name+": "+row.Notes[0].Text+" "+row.Notes[0].Advice))
		if row.GradingError != nil {
			failure = errors.Join(errors.New("some submissions have no mark: fix this error, and grade again"), row.GradingError)
		}
	}
	p.printList("Changed", changedLines)
	p.printList("Needs review", reviewLines)
	p.printList("Not a student's directory, zip, Go file or notebook", report.UnmatchedEntries)
	p.printList("Warning", report.Warnings)
	if count := len(report.ListRowsBySeverity(submissions.Warning)); count > 0 {
		p.printLine("Students with warnings: %d. The report lists them.", count)
	}
	if count := len(report.SimilarityGroupRows); count > 0 {
		p.printLine("Groups of students with similar answers: %d. The report lists them.", count)
	}
	if report.ImportReport != nil {
		p.printList("Gradebook", report.ImportReport.Notes)
	}
	if !check.HasLandlock() {
		p.printLine("This system has no Landlock sandbox. docs/grading.md says what protects it.")
	}
	p.printLine("")
	p.printOutputs()
	return failure
}

// printLine prints one formatted line with control characters replaced, because args can contain
// file names from students.
func (p summaryPrinter) printLine(format string, args ...any) {
	fmt.Fprintln(p.writer, strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, fmt.Sprintf(format, args...)))
}

func (p summaryPrinter) printList(label string, lines []string) {
	const maxLines = 12
	for _, line := range lines[:min(maxLines, len(lines))] {
		p.printLine("%s: %s", label, line)
	}
	if len(lines) > maxLines {
		p.printLine("%s: %d more, in the report.", label, len(lines)-maxLines)
	}
}

func (p summaryPrinter) printFile(label, name, format string, args ...any) {
	p.printLine("%-11s %s%s", label+":", filepath.Join(p.options.OutputDirectory, name), fmt.Sprintf(format, args...))
}

func (p summaryPrinter) printOutputs() {
	p.printFile("Report", outdir.ReportFile, "")
	p.printFile("Marks", outdir.GradesFile, "")
	if len(p.report.Set.FilterWritten()) > 0 {
		p.printFile("To score", outdir.QuestionsFile, "")
	}
	p.printFile("Adjust in", adjust.FileName, ", and grade again")
	if p.report.ImportReport != nil {
		p.printGradebook()
	}
	p.printFeedback()
	if p.options.SourcesDirectory != "" {
		p.printLine("Sources:    %s", p.options.SourcesDirectory)
	}
}

func (p summaryPrinter) printFeedback() {
	r := p.report
	p.printFile("Feedback", outdir.FeedbackDir, ", the only pages that students may see")
	if r.FeedbackCount > 0 {
		p.printFile("Upload", outdir.FeedbackZip, " to %s. Files in it: %d.", r.Platform, r.FeedbackCount)
	}
	if r.ChangedFeedbackCount > 0 {
		p.printFile("Or only", outdir.ChangesZip, ", and then delete it. Files in it: %d.", r.ChangedFeedbackCount)
	}
	switch {
	case r.Platform == submissions.Moodle && r.FeedbackCount == 0 && r.ImportReport == nil:
		p.printLine("            For a zip that Moodle accepts, give its grading worksheet as --gradebook.")
	case len(r.UndeliverableNames) > 0:
		p.printLine("            Pages that %s cannot deliver: %d. The report lists them.", r.Platform, len(r.UndeliverableNames))
	}
}

func (p summaryPrinter) printGradebook() {
	g := p.report.ImportReport
	p.printFile("Import", outdir.GradebookFile, ". Marks for %q: %d. Already there: %d. No submission: %d.", g.ColumnName, g.WrittenCount, g.UnchangedCount, len(g.UnscoredNames))
	switch {
	case g.WrittenCount == 0:
	case p.options.Gradebook.Platform == submissions.Moodle:
		p.printLine("            Moodle skips a row that was graded after the export. If it does, export again and grade again.")
	default:
		p.printLine("            If anybody has edited this column since the export, export again and grade again first.")
	}
}
