package stepping

import (
	_ "embed"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.com/broadphase/figures/internal/playback"
	"example.com/broadphase/figures/internal/render"
	"example.com/broadphase/figures/internal/source"
	"example.com/broadphase/figures/internal/validate"
	"example.com/broadphase/figures/steptrace"
)

var (
	//go:embed trace.js
	traceScript string
	//go:embed panels.js
	panelsScript string
	//go:embed stepper.js
	stepperScript string
	//go:embed stepper.css
	styleSheet string
)

// A Recording is a trace with its pictures.
type Recording struct {
	Trace      *steptrace.Trace
	Pictures   *PictureSet
	PictureIDs []int // by step
}

// A payload is the compact form of a recording that trace.js decodes. Its rows are arrays, because the keys
// of objects would be most of the size.
type payload struct {
	Files      []encodedFile     `json:"files"`
	Functions  []encodedFunction `json:"functions"`
	Frames     [][5]int          `json:"frames"` // function, parent, call line, depth, goroutine
	Types      []encodedType     `json:"types"`
	Values     []any             `json:"values"` // a text, an encodedPointer, or [type, length, children...]
	Steps      [][]int           `json:"steps"`  // see encodeStep
	Pictures   []encodedPicture  `json:"pictures"`
	SVGHeader  string            `json:"svgHeader"`
	Output     []string          `json:"output"` // split at the steps that printed
	Outcome    steptrace.Outcome `json:"outcome"`
	Conclusion string            `json:"conclusion"`
	FinalStep  int               `json:"finalStep"`
}

type encodedFile struct {
	Name string `json:"name"`
	// Lines holds the tokens of each line that is shown. A token's first character is its colour index.
	Lines map[int][]string `json:"lines"`
}

type encodedFunction struct {
	Name      string `json:"name"`
	File      int    `json:"file"`
	FirstLine int    `json:"firstLine"`
	LastLine  int    `json:"lastLine"`
}

type encodedPointer struct {
	Object steptrace.ObjectID `json:"object"`
	Text   string             `json:"text"`
}

type encodedType struct {
	Kind  steptrace.ValueKind `json:"kind"`
	Names []string            `json:"names,omitempty"`
}

// FormatPayload returns the hidden element that makes the enclosing stepper interactive.
func (r Recording) FormatPayload() string {
	p := payload{
		Pictures: append([]encodedPicture{}, r.Pictures.encoded...), SVGHeader: render.FormatSVGHeader(0, 0, ""),
		Outcome: r.Trace.Outcome, Conclusion: r.DescribeOutcome(), FinalStep: r.findFinalStep(), Output: []string{},
	}
	p.addFrames(r.Trace)
	p.addFiles(r.Trace)
	p.addValues(r.Trace)
	outputLength := 0
	for index, step := range r.Trace.Steps {
		if step.OutputLength > outputLength {
			p.Output, outputLength = append(p.Output, r.Trace.Output[outputLength:step.OutputLength]), step.OutputLength
		}
		p.Steps = append(p.Steps, encodeStep(step, r.PictureIDs[index], len(p.Output)))
	}
	data, err := json.Marshal(p) // escapes "<", so no text can close the script element
	validate.PanicOnError(err)
	return playback.FormatCustomPayload(data, styleSheet, traceScript+panelsScript+stepperScript)
}

var stepKinds = []steptrace.StepKind{steptrace.LineStep, steptrace.CallStep, steptrace.ReturnStep, steptrace.PanicStep}

// encodeStep returns the frame, the line and the picture, followed by pairs of a key and a value. A positive
// key is 2×frame for a scope or 2×object+1 for an object, and a negative key is an optional field.
func encodeStep(step steptrace.Step, pictureID, outputCount int) []int {
	row := []int{int(step.Frame), step.Line, pictureID}
	partialFlag := 0
	if step.IsPartial {
		partialFlag = 1
	}
	for index, value := range []int{slices.Index(stepKinds, step.Kind), int(step.Results), outputCount, step.OmittedStepCount, partialFlag} {
		if value != 0 {
			row = append(row, -1-index, value)
		}
	}
	for _, frame := range slices.Sorted(maps.Keys(step.Scopes)) {
		row = append(row, 2*int(frame), int(step.Scopes[frame]))
	}
	for _, object := range slices.Sorted(maps.Keys(step.Objects)) {
		row = append(row, 2*int(object)+1, int(step.Objects[object]))
	}
	return row
}

// addFrames adds the frames of the steps and their ancestors.
func (p *payload) addFrames(trace *steptrace.Trace) {
	indexByFunction := map[encodedFunction]int{}
	p.Frames = make([][5]int, 1)
	for _, frame := range trace.Frames[1:] {
		function := encodedFunction{frame.Function, frame.File, frame.FirstLine, frame.LastLine}
		if _, exists := indexByFunction[function]; !exists {
			indexByFunction[function] = len(p.Functions)
			p.Functions = append(p.Functions, function)
		}
		p.Frames = append(p.Frames, [5]int{indexByFunction[function], int(frame.Parent), frame.CallLine, frame.Depth, frame.Goroutine})
	}
}

// addFiles adds the lines of the functions that ran, with their doc comments.
func (p *payload) addFiles(trace *steptrace.Trace) {
	for fileIndex, file := range trace.Files {
		lines, encoded := strings.Split(file.Source, "\n"), encodedFile{file.Name, map[int][]string{}}
		for _, function := range p.Functions {
			if function.File != fileIndex || function.FirstLine < 1 || function.LastLine > len(lines) {
				continue
			}
			first := function.FirstLine
			for first > 1 && strings.HasPrefix(lines[first-2], "//") {
				first--
			}
			for offset, tokens := range highlightLines(lines[first-1 : function.LastLine]) {
				encoded.Lines[first+offset] = tokens
			}
		}
		p.Files = append(p.Files, encoded)
	}
}

// highlightLines returns the encoded tokens of each of lines. It merges adjacent tokens of one colour.
func highlightLines(lines []string) [][]string {
	result := [][]string{{}}
	for _, token := range source.Tokenise(strings.Join(lines, "\n") + "\n") {
		prefix := strconv.Itoa(token.ColourIndex)
		for index, text := range strings.Split(token.Text, "\n") {
			if index > 0 {
				result = append(result, []string{})
			}
			line := &result[len(result)-1]
			if last := len(*line) - 1; last >= 0 && strings.HasPrefix((*line)[last], prefix) {
				(*line)[last] += text
			} else if text != "" {
				*line = append(*line, prefix+text)
			}
		}
	}
	return result[:len(lines)]
}

func (p *payload) addValues(trace *steptrace.Trace) {
	indexByType := map[string]int{}
	for _, value := range trace.Values {
		switch value.Kind {
		case steptrace.TextValue:
			p.Values = append(p.Values, value.Text)
		case steptrace.PointerValue:
			p.Values = append(p.Values, encodedPointer{value.Object, "→" + value.Text})
		default:
			key := string(value.Kind) + "\x00" + strings.Join(append(slices.Clip(value.Names), ""), "\x00")
			if _, exists := indexByType[key]; !exists {
				indexByType[key] = len(p.Types)
				p.Types = append(p.Types, encodedType{value.Kind, value.Names})
			}
			p.Values = append(p.Values, append([]steptrace.ValueID{steptrace.ValueID(indexByType[key]), steptrace.ValueID(value.Length)}, value.Children...))
		}
	}
}
