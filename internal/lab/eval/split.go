package eval

import (
	"go/scanner"
	"go/token"
	"strings"
)

// CellParts contains three copies of a cell's source. In each, the other two parts are replaced by spaces,
// so that all offsets, lines and columns match the original.
type CellParts struct {
	Imports      string
	Declarations string // functions, types, constants and, in a cell without statements, variables
	Statements   string
	PackageName  string // the name in the package clause, if there is one
}

// A sourceChunk is a top-level statement or declaration: the tokens between two semicolons at
// bracket depth 0.
type sourceChunk struct {
	startOffset, endOffset int
	tokens                 []token.Token // the tokens at depth 0, including opening brackets
	firstIdent             string
}

// SplitCell separates code into imports, package-level declarations and statements, which
// Go's grammar allows in different positions.
func SplitCell(code string) CellParts {
	chunks := splitChunks(code)
	hasStatements := false
	for _, c := range chunks {
		hasStatements = hasStatements || c.getKeyword() == token.ILLEGAL
	}
	var parts CellParts
	imports, declarations, statements := replaceWithSpaces(code), replaceWithSpaces(code), []byte(code)
	for _, c := range chunks {
		switch keyword := c.getKeyword(); {
		case keyword == token.ILLEGAL || keyword == token.VAR && hasStatements:
			continue
		case keyword == token.PACKAGE:
			parts.PackageName = c.firstIdent
		case keyword == token.IMPORT:
			copy(imports[c.startOffset:], code[c.startOffset:c.endOffset])
		default:
			copy(declarations[c.startOffset:], code[c.startOffset:c.endOffset])
		}
		copy(statements[c.startOffset:], replaceWithSpaces(code[c.startOffset:c.endOffset]))
	}
	parts.Imports, parts.Declarations, parts.Statements = string(imports), string(declarations), string(statements)
	return parts
}

func replaceWithSpaces(text string) []byte {
	b := []byte(text)
	for i := range b {
		if b[i] != '\n' {
			b[i] = ' '
		}
	}
	return b
}

func splitChunks(code string) (chunks []sourceChunk) {
	file := token.NewFileSet().AddFile("", -1, len(code))
	var s scanner.Scanner
	s.Init(file, []byte(code), nil, 0)
	var c sourceChunk
	for depth := 0; ; {
		pos, tok, text := s.Scan()
		offset := file.Offset(pos)
		if tok == token.EOF || tok == token.SEMICOLON && depth <= 0 {
			if text == ";" {
				c.endOffset = offset + 1
			}
			if len(c.tokens) > 0 {
				chunks = append(chunks, c)
			}
			if c, depth = (sourceChunk{}), 0; tok == token.EOF {
				return chunks
			}
			continue
		}
		if len(c.tokens) == 0 {
			c.startOffset = offset
		}
		if depth <= 0 {
			c.tokens = append(c.tokens, tok)
		}
		if tok == token.IDENT && c.firstIdent == "" {
			c.firstIdent = text
		}
		switch tok {
		case token.LPAREN, token.LBRACK, token.LBRACE:
			depth++
		case token.RPAREN, token.RBRACK, token.RBRACE:
			depth--
		}
		if text == "" {
			text = tok.String()
		}
		c.endOffset = min(offset+len(text), len(code))
		if strings.HasPrefix(text, "`") { // the scanner strips carriage returns from a raw string
			c.endOffset = min(offset+2+strings.IndexByte(code[offset+1:]+"`", '`'), len(code))
		}
	}
}

// getKeyword returns the keyword of a declaration, or token.ILLEGAL for a statement.
func (c sourceChunk) getKeyword() token.Token {
	switch t := c.tokens; t[0] {
	case token.PACKAGE, token.IMPORT, token.CONST, token.TYPE, token.VAR:
		return t[0]
	case token.FUNC:
		function := len(t) > 1 && t[1] == token.IDENT
		method := len(t) > 3 && t[2] == token.IDENT && t[3] == token.LPAREN
		genericMethod := len(t) > 4 && t[2] == token.IDENT && t[3] == token.LBRACK && t[4] == token.LPAREN
		if function || method || genericMethod {
			return token.FUNC
		}
	}
	return token.ILLEGAL
}
