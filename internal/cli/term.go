package cli

import (
	"fmt"
	"io"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"example.com/broadphase/internal/class/term"
)

type termOptions struct {
	outputDirectory, overridesPath  string
	weightArguments, neverDropNames []string
	dropCount                       int
}

func newTermCommand() *cobra.Command {
	var options termOptions
	cmd := &cobra.Command{
		Use:   "term GRADED... --out DIR",
		Short: "Join graded assignments into each student's total for the term",
		Long: "Each GRADED is a directory that `grade --out` wrote. The total is the weighted mean of a student's\n" +
			"percentages, with 0 for no submission. See docs/term-totals.md.",
		GroupID: staffGroupID,
		RunE: func(cmd *cobra.Command, directories []string) error {
			if len(directories) == 0 {
				return fmt.Errorf("GRADED is missing: use `%s`", cmd.UseLine())
			}
			if options.outputDirectory == "" {
				return fmt.Errorf("--out is missing: use `%s`", cmd.UseLine())
			}
			return runTerm(cmd.OutOrStdout(), directories, options)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&options.outputDirectory, "out", "", "the `DIR` for term.csv and term.html")
	flags.StringArrayVar(&options.weightArguments, "weight", nil, "one assignment's weight, as `GRADED=NUMBER` (default 1); can be repeated")
	flags.IntVar(&options.dropCount, "drop", 0, "drop up to `N` of each student's lowest scores")
	flags.StringArrayVar(&options.neverDropNames, "never-drop", nil, "the `GRADED` directory of an assignment that --drop must keep; can be repeated")
	flags.StringVar(&options.overridesPath, "overrides", "", "a CSV `FILE` of students' aliases and excused assignments")
	return cmd
}

func runTerm(w io.Writer, directories []string, options termOptions) error {
	assignments, err := term.ReadAssignments(directories)
	if err != nil {
		return err
	}
	if err := options.applyWeights(assignments); err != nil {
		return err
	}
	for _, name := range options.neverDropNames {
		index, err := term.FindAssignment(assignments, name)
		if err != nil {
			return fmt.Errorf("--never-drop: %w", err)
		}
		assignments[index].IsNeverDropped = true
	}
	var overrides term.Overrides
	if options.overridesPath != "" {
		if overrides, err = term.ReadOverrides(options.overridesPath, assignments); err != nil {
			return err
		}
	}
	report, err := term.ComputeReport(assignments, options.dropCount, overrides)
	if err != nil {
		return err
	}
	if err := report.WriteFiles(options.outputDirectory); err != nil {
		return err
	}
	printTermSummary(w, report, options.outputDirectory)
	return nil
}

func (o termOptions) applyWeights(assignments []term.Assignment) error {
	const minWeight, maxWeight = 0.001, 100000
	hasWeight := map[int]bool{}
	for _, value := range o.weightArguments {
		separator := strings.LastIndex(value, "=")
		weight, err := strconv.ParseFloat(value[separator+1:], 64)
		if separator < 0 || err != nil || !(minWeight <= weight && weight <= maxWeight) {
			return fmt.Errorf("--weight must be GRADED=NUMBER with a number from %v to %v, got %q", minWeight, maxWeight, value)
		}
		index, err := term.FindAssignment(assignments, value[:separator])
		if err != nil {
			return fmt.Errorf("--weight: %w", err)
		}
		if hasWeight[index] {
			return fmt.Errorf("--weight is given twice for %q", assignments[index].Label)
		}
		hasWeight[index] = true
		assignments[index].Weight = weight
	}
	return nil
}

func printTermSummary(w io.Writer, report term.TermReport, outputDirectory string) {
	rowsWithoutTotal := report.ListRowsWithoutTotal()
	fmt.Fprintf(w, "Students with a total: %d of %d\n", len(report.Rows)-len(rowsWithoutTotal), len(report.Rows))
	for _, row := range rowsWithoutTotal {
		fmt.Fprintf(w, "No total for %q: %s\n", row.Name, strings.Join(report.ExplainMissingTotal(row), " "))
	}
	fmt.Fprintf(w, "Totals: %s\nPage:   %s\n", filepath.Join(outputDirectory, term.CSVFileName), filepath.Join(outputDirectory, term.PageFileName))
}
