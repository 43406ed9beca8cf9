package completion

import (
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"slices"
	"strings"
)

// A lexeme is a token and its byte range in the cell.
type lexeme struct {
	token.Token
	startOffset, endOffset int
}

func scanTokens(code string) (all []lexeme) {
	var s scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(code))
	s.Init(file, []byte(code), nil, scanner.ScanComments)
	for {
		pos, tok, text := s.Scan()
		if tok == token.EOF {
			return all
		}
		if text == "" {
			text = tok.String()
		}
		from := file.Offset(pos)
		all = append(all, lexeme{tok, from, min(from+len(text), len(code))})
	}
}

func scanTokensWithoutComments(code string) []lexeme {
	return slices.DeleteFunc(scanTokens(code), func(l lexeme) bool { return l.Token == token.COMMENT })
}

var closingBrackets = map[token.Token]string{token.LPAREN: ")", token.LBRACK: "]", token.LBRACE: "}"}

// updateBracketStack returns stack after the token l. The stack contains the closers of all
// open brackets, innermost first.
func (l lexeme) updateBracketStack(stack string) string {
	if stack != "" && (l.Token == token.RPAREN || l.Token == token.RBRACK || l.Token == token.RBRACE) {
		return stack[1:]
	}
	return closingBrackets[l.Token] + stack
}

// findMissingBrackets returns the closers of the brackets that are open at the end of
// code.
func findMissingBrackets(code string) (closers string) {
	for _, l := range scanTokensWithoutComments(code) {
		closers = l.updateBracketStack(closers)
	}
	return closers
}

// IsIncomplete reports whether code ends inside a statement, so that a console should
// prompt for another line.
func IsIncomplete(code string) bool {
	all := scanTokensWithoutComments(code + "\n;") // an unterminated raw string or comment consumes the semicolon
	if n := len(all); n == 0 || all[n-1].Token != token.SEMICOLON || all[n-1].startOffset != len(code)+1 {
		return true
	}
	return findMissingBrackets(code) != "" || len(all) > 1 && all[len(all)-2].Token != token.SEMICOLON
}

// splitStatements splits the tokens of code at the semicolons outside all brackets.
func splitStatements(code string) (all [][]lexeme) {
	var closers string
	var statement []lexeme
	for _, l := range scanTokensWithoutComments(code) {
		closers, statement = l.updateBracketStack(closers), append(statement, l)
		if l.Token == token.SEMICOLON && closers == "" {
			all, statement = append(all, statement), nil
		}
	}
	if len(statement) > 0 {
		all = append(all, statement)
	}
	return all
}

// isDeclaration reports whether statement is a function, method, type or constant
// declaration.
func isDeclaration(statement []lexeme) bool {
	if first := statement[0].Token; first != token.FUNC {
		return first == token.TYPE || first == token.CONST
	}
	closers := ""
	for i, l := range statement[1:] {
		if closers = l.updateBracketStack(closers); closers == "" { // at the name, or at the end of a receiver
			rest := statement[i+2:]
			return l.Token == token.IDENT || len(rest) > 1 && rest[0].Token == token.IDENT && rest[1].Token == token.LPAREN
		}
	}
	return false
}

// A parsedCell is a cell parsed as two Go files. Each contains a preamble and the cell's
// text, with the other file's part replaced by spaces so that offsets are preserved.
type parsedCell struct {
	fset              *token.FileSet
	declarations      cellFile
	statements        cellFile // the cell's statements, wrapped in one function
	isDeclarationByte []bool   // indexed by byte offset; true inside a declaration
	hasPackageClause  bool     // if set, the cell is a complete file, and notebook names are not in scope
	hasSyntaxError    bool
}

type cellFile struct {
	*ast.File
	startPos token.Pos // the position of the cell's first byte
}

func parseCell(code string) *parsedCell {
	d := &parsedCell{fset: token.NewFileSet(), isDeclarationByte: make([]bool, len(code)+1)}
	if head := strings.TrimSpace(code); strings.HasPrefix(head, "%%") {
		head, _, _ = strings.Cut(head, "\n")
		code = strings.Replace(code, head, strings.Repeat(" ", len(head)), 1)
	}
	all := splitStatements(code)
	if d.hasPackageClause = len(all) > 0 && all[0][0].Token == token.PACKAGE; d.hasPackageClause {
		d.declarations = d.parseFile("", code, "")
		return d
	}
	preamble, previousEnd := "package main\n", 0
	spaces := strings.Repeat(" ", len(code))
	declarations, statements := []byte(spaces), []byte(spaces)
	for _, statement := range all {
		from, to := previousEnd, statement[len(statement)-1].endOffset
		switch previousEnd = to; {
		case statement[0].Token == token.IMPORT:
			preamble += code[from:to] + "\n"
		case isDeclaration(statement):
			copy(declarations[from:], code[from:to])
			for i := from; i < to; i++ {
				d.isDeclarationByte[i] = true
			}
		default:
			copy(statements[from:], code[from:to])
		}
	}
	d.declarations = d.parseFile(preamble, string(declarations), "")
	d.statements = d.parseFile(preamble+"func _() {", string(statements), "\n}")
	return d
}

func (d *parsedCell) parseFile(preamble, text, suffix string) cellFile {
	start := token.Pos(d.fset.Base() + len(preamble))
	file, err := parser.ParseFile(d.fset, "", preamble+text+suffix, parser.ParseComments|parser.SkipObjectResolution|parser.AllErrors)
	d.hasSyntaxError = d.hasSyntaxError || err != nil
	return cellFile{file, start}
}

// locateOffset returns the file and position of the cell's byte at offset.
func (d *parsedCell) locateOffset(offset int) (*ast.File, token.Pos) {
	p := d.statements
	if d.hasPackageClause || d.isDeclarationByte[offset] {
		p = d.declarations
	}
	return p.File, p.startPos + token.Pos(offset)
}

// blankInvalidStatements replaces the newline-terminated statements of code that have syntax errors with
// spaces.
func blankInvalidStatements(code string) string {
	from := 0
	for _, statement := range splitStatements(code) {
		if last := statement[len(statement)-1]; last.Token == token.SEMICOLON && code[last.startOffset:last.endOffset] == "\n" {
			if parseCell(code[from:last.endOffset]).hasSyntaxError {
				code = code[:from] + strings.Repeat(" ", last.startOffset-from) + code[last.startOffset:]
			}
			from = last.endOffset
		}
	}
	return code
}

// maxOpenBrackets bounds the error recovery, which tries several suffixes per open
// bracket.
const maxOpenBrackets = 12

// parseIncompleteCell parses a cell that is incomplete at the cursor, between before and
// after. It tries suffixes that complete the current line, and then the whole cell, until
// one parses.
func parseIncompleteCell(before, after string) *parsedCell {
	before = blankInvalidStatements(before)
	closers := findMissingBrackets(before)
	closers = closers[:min(len(closers), maxOpenBrackets)]
	line, laterLines, _ := strings.Cut(after, "\n")
	var suffixes []string
	for _, rest := range []string{line + "\n" + laterLines, "\n" + laterLines} {
		for n := range len(closers) + 1 {
			for _, block := range []string{"", " {}", ":", ","} {
				suffixes = append(suffixes, closers[:n]+block+rest)
			}
		}
	}
	for n := range len(closers) + 1 {
		for _, block := range []string{"", " {}", ":"} {
			suffixes = append(suffixes, closers[:n]+block+closers[n:])
		}
	}
	for _, suffix := range suffixes {
		if d := parseCell(before + suffix); !d.hasSyntaxError {
			return d
		}
	}
	return parseCell(before + closers) // the error precedes the cursor, so use the parser's partial AST
}
