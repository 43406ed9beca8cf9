package locate

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"regexp"
	"strconv"
	"strings"
)

// A caseSource stores the positions in a cases package at which a case may be defined.
type caseSource struct {
	literals      []stringLiteral // the string literals, sorted by file name and then by position
	tablePosition token.Position  // the position of func Table
}

type stringLiteral struct {
	value    string
	position token.Position
}

func readCaseSource(exerciseDirectory fs.FS) (source caseSource) {
	fileSet := token.NewFileSet()
	names, _ := fs.Glob(exerciseDirectory, "cases/[^._]*.go") // the pattern is valid
	for _, name := range names {
		text, err := fs.ReadFile(exerciseDirectory, name)
		if err != nil || strings.HasSuffix(name, "_test.go") {
			continue
		}
		file, _ := parser.ParseFile(fileSet, name, text, parser.SkipObjectResolution) // a partial tree is usable
		for node := range ast.Preorder(file) {
			switch node := node.(type) {
			case *ast.BasicLit:
				if value, err := strconv.Unquote(node.Value); err == nil && node.Kind == token.STRING {
					source.literals = append(source.literals, stringLiteral{value, fileSet.Position(node.Pos())})
				}
			case *ast.FuncDecl:
				if node.Name.Name == "Table" && node.Recv == nil {
					source.tablePosition = fileSet.Position(node.Pos())
				}
			}
		}
	}
	return source
}

// findRow returns the position of occurrence rowIndex of the literal caseName, or of its last
// occurrence if there are fewer. A name without a literal is passed to findComputedName.
func (s caseSource) findRow(caseName string, rowIndex int) token.Position {
	var positions []token.Position
	for _, literal := range s.literals {
		if literal.value == caseName {
			positions = append(positions, literal.position)
		}
	}
	if len(positions) == 0 {
		return s.findComputedName(caseName)
	}
	return positions[min(rowIndex, len(positions)-1)]
}

var formatVerbPattern = regexp.MustCompile(`%[-+#0-9.\[\]*]*[a-zA-Z%]`)

// findComputedName returns the position of the literal that supplies the longest part of caseName,
// as an operand of + or as a format string. Without one it returns the position of func Table.
func (s caseSource) findComputedName(caseName string) token.Position {
	const maxAccidentalLength = 5 // a match of this many bytes, such as "boxes", may be a coincidence
	best, bestLength := s.tablePosition, maxAccidentalLength
	for _, literal := range s.literals {
		if length := measureMatch(caseName, formatVerbPattern.Split(literal.value, -1)); length > bestLength {
			best, bestLength = literal.position, length
		}
	}
	return best
}

// measureMatch returns the total length of fragments if name contains them in order, and otherwise 0.
func measureMatch(name string, fragments []string) (length int) {
	for _, fragment := range fragments {
		_, rest, isFound := strings.Cut(name, fragment)
		if !isFound {
			return 0
		}
		name, length = rest, length+len(fragment)
	}
	return length
}
