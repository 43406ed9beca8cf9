package similarity

import (
	"go/scanner"
	"go/token"
	"hash/maphash"
	"io/fs"
	"os"
	"slices"
	"strings"

	"example.com/broadphase/internal/course/exercise"
)

// ngramLength is the token count of the n-grams that are matched against the course's code.
const ngramLength = 16

// A baseline stores the n-grams and features of the course's own code, which plagiarism detection excludes.
type baseline struct {
	hashSeed       maphash.Seed
	publicNgrams   []uint64 // sorted n-gram hashes of the reference, stubs, statements and hints
	modelNgrams    []uint64 // publicNgrams plus the n-grams of the model solutions
	publicFeatures map[feature]bool
}

func loadBaseline(exercises exercise.Set) (*baseline, error) {
	b := &baseline{hashSeed: maphash.MakeSeed(), publicFeatures: map[feature]bool{}}
	if len(exercises) == 0 {
		return b, nil
	}
	for _, e := range exercises {
		stub, err := e.ReadStub()
		if err != nil {
			return nil, err
		}
		b.addPublicSource(stub)
		model, _ := os.ReadFile(e.Course.Path(e.SolutionFile())) // a student release has no model solutions
		b.modelNgrams = append(b.modelNgrams, b.hashNgrams(scanTokens(model))...)
		for span := range strings.SplitSeq(e.Text, "`") { // backticks delimit code spans
			b.publicNgrams = append(b.publicNgrams, b.hashNgrams(scanTokens([]byte(span)))...)
		}
	}
	root := os.DirFS(exercises[0].Course.Root)
	err := fs.WalkDir(root, "reference", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return err
		}
		source, err := fs.ReadFile(root, name)
		b.addPublicSource(source)
		return err
	})
	slices.Sort(b.publicNgrams)
	b.publicNgrams = slices.Compact(b.publicNgrams)
	b.modelNgrams = append(b.modelNgrams, b.publicNgrams...)
	slices.Sort(b.modelNgrams)
	return b, err
}

func (b *baseline) addPublicSource(source []byte) {
	b.publicNgrams = append(b.publicNgrams, b.hashNgrams(scanTokens(source))...)
	for f := range extractFeatures(source) {
		b.publicFeatures[f] = true
	}
}

// countOriginalTokens counts the tokens of source that are not from the course's public code. The hints lead to
// the model solution, so a token shared with the model solution has weight 0.5.
func (b *baseline) countOriginalTokens(source []byte) int {
	tokens := scanTokens(source)
	grams := b.hashNgrams(tokens)
	return len(tokens) - (countCoveredTokens(grams, b.publicNgrams)+countCoveredTokens(grams, b.modelNgrams))/2
}

// scanTokens returns the token kinds after the imports, without comments and separators.
func scanTokens(source []byte) (kinds []byte) {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(source)), source, nil, 0)
	for inHeader := false; ; {
		switch _, kind, _ := s.Scan(); kind {
		case token.EOF:
			return kinds
		case token.SEMICOLON, token.COMMA:
			continue
		case token.PACKAGE:
			inHeader = true
		case token.FUNC, token.TYPE, token.VAR, token.CONST:
			inHeader = false
			fallthrough
		default:
			if !inHeader {
				kinds = append(kinds, byte(kind))
			}
		}
	}
}

// hashNgrams returns the hash of the n-gram that starts at each index of tokens.
func (b *baseline) hashNgrams(tokens []byte) (hashes []uint64) {
	for i := 0; i+ngramLength <= len(tokens); i++ {
		hashes = append(hashes, maphash.Bytes(b.hashSeed, tokens[i:i+ngramLength]))
	}
	return hashes
}

// countCoveredTokens counts the tokens that are in an n-gram which sortedGrams contains.
func countCoveredTokens(grams, sortedGrams []uint64) (count int) {
	coveredEnd := 0
	for i, hash := range grams {
		if _, found := slices.BinarySearch(sortedGrams, hash); found {
			count += i + ngramLength - max(i, coveredEnd)
			coveredEnd = i + ngramLength
		}
	}
	return count
}
