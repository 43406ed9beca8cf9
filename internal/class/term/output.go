package term

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/csv"
	"errors"
	"fmt"
	"html/template"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/natefinch/atomic"

	"example.com/broadphase/scenefile/sheet"
)

// The files that [TermReport.WriteFiles] writes.
const (
	CSVFileName  = "term.csv"
	PageFileName = "term.html"
)

// WriteFiles writes the CSV file and the page into outputDirectory. The page stores the CSV
// file's checksum, so that a later call can refuse to replace a CSV file that staff have edited.
func (r TermReport) WriteFiles(outputDirectory string) error {
	csvPath, pagePath := filepath.Join(outputDirectory, CSVFileName), filepath.Join(outputDirectory, PageFileName)
	if err := checkCSVChecksum(csvPath, pagePath); err != nil {
		return err
	}
	absoluteDirectory, err := filepath.Abs(outputDirectory)
	if err != nil {
		return err
	}
	csvText := r.formatCSV()
	var page bytes.Buffer
	if err := pageTemplate.Execute(&page, pageData{r, computeChecksum(csvText), absoluteDirectory}); err != nil {
		return err
	}
	if err := os.MkdirAll(outputDirectory, 0o755); err != nil {
		return err
	}
	if err := atomic.WriteFile(csvPath, bytes.NewReader(csvText)); err != nil {
		return err
	}
	return atomic.WriteFile(pagePath, &page)
}

func computeChecksum(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

func checkCSVChecksum(csvPath, pagePath string) error {
	csvText, err := os.ReadFile(csvPath)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	page, _ := os.ReadFile(pagePath) // a missing page has no checksum
	if !bytes.Contains(page, []byte(computeChecksum(csvText))) {
		return fmt.Errorf("%s does not match %s, so it may have been edited: rename or delete it, and run the command again", csvPath, PageFileName)
	}
	return nil
}

func (r TermReport) formatCSV() []byte {
	header := []string{"student", "id", "total"}
	for _, assignment := range r.Assignments {
		header = append(header, sheet.EscapeFormula(assignment.Label))
	}
	lines := [][]string{append(header, "notes")}
	for _, row := range r.Rows {
		cells := []string{sheet.EscapeFormula(row.Name), sheet.EscapeFormula(row.ID), ""}
		if row.TotalPercent != nil {
			cells[2] = formatPercent(*row.TotalPercent)
		}
		for _, score := range row.Scores {
			cells = append(cells, score.formatCell())
		}
		lines = append(lines, append(cells, sheet.EscapeFormula(strings.Join(r.listNotes(row), " "))))
	}
	text := bytes.NewBufferString("\ufeff") // the byte order mark makes Excel read UTF-8
	_ = csv.NewWriter(text).WriteAll(lines) // a bytes.Buffer returns no error
	return text.Bytes()
}

func formatPercent(percent float64) string {
	return strconv.FormatFloat(roundPercent(percent), 'f', 2, 64)
}

func (s Score) formatCell() string {
	switch s.Status {
	case Excused:
		return "EX"
	case NeedsReview:
		return ""
	default:
		return formatPercent(s.Percent)
	}
}

// FormatRemark returns a short label for the status of s, or "" for a graded score that is not dropped.
func (s Score) FormatRemark() string {
	remark := map[ScoreStatus]string{NoSubmission: "no submission", NotInRoster: "not in roster", Excused: "excused", NeedsReview: "needs review"}[s.Status]
	if s.IsDropped {
		return strings.TrimPrefix(remark+", dropped", ", ")
	}
	return remark
}

func (r TermReport) listNotes(row StudentRow) (notes []string) {
	for i, score := range row.Scores {
		if remark := score.FormatRemark(); remark != "" {
			notes = append(notes, strings.TrimSpace(fmt.Sprintf("%s: %s. %s", r.Assignments[i].Label, remark, score.ReviewReason)))
		}
	}
	return notes
}

// ListRowsWithoutTotal returns the rows whose TotalPercent is nil.
func (r TermReport) ListRowsWithoutTotal() []StudentRow {
	return slices.DeleteFunc(slices.Clone(r.Rows), func(row StudentRow) bool { return row.TotalPercent != nil })
}

// ExplainMissingTotal returns the reasons why row has no TotalPercent.
func (r TermReport) ExplainMissingTotal(row StudentRow) (reasons []string) {
	for i, score := range row.Scores {
		if score.Status == NeedsReview {
			reasons = append(reasons, fmt.Sprintf("%s needs review. %s", r.Assignments[i].Label, score.ReviewReason))
		}
	}
	if reasons == nil {
		return []string{"Every assignment is excused."}
	}
	return reasons
}

//go:embed term.html
var pageSource string

var pageTemplate = template.Must(template.New(PageFileName).Funcs(template.FuncMap{"formatPercent": formatPercent}).Parse(pageSource))

type pageData struct {
	TermReport
	CSVChecksum     string
	outputDirectory string // absolute path
}

// FormatLink returns the relative URL of filePath in the directory of the assignment at index.
func (p pageData) FormatLink(index int, filePath string) string {
	relativePath, err := filepath.Rel(p.outputDirectory, filepath.Join(p.Assignments[index].Directory, filePath))
	if err != nil { // the two paths are on different Windows volumes
		return ""
	}
	return (&url.URL{Path: filepath.ToSlash(relativePath)}).String()
}

// HasPercent reports whether s has a percentage to show.
func (s Score) HasPercent() bool { return s.Status != Excused && s.Status != NeedsReview }
