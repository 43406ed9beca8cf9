// Package playback provides a player's frame compression, and the script and style sheet that decode and show
// the frames.
package playback

import (
	"encoding/json"
	"fmt"
	"strings"
)

// FrameEncoder compresses a player's frames, LZ77-style, over SVG tokens. A frame stores only new tokens as
// literals, and copies the others from the history of all earlier tokens.
type FrameEncoder struct {
	history       []string
	indexByPrefix map[[2]string]int // the last index in history of each token, and of each pair of adjacent tokens
	EncodedSize   int               // the estimated size of the output so far, in bytes
}

// Instruction is a literal token if length is 0, and otherwise a back-reference to length tokens at offset in
// the history.
type Instruction struct {
	token          string
	offset, length int
}

// bracketEscaper replaces angle brackets with braces, because JSON inside HTML escapes each angle bracket to
// six bytes. Literal braces become character references.
var bracketEscaper = strings.NewReplacer("<", "{", ">", "}", "{", "&#123;", "}", "&#125;")

// MarshalJSON encodes a literal as a string, and a back-reference as [offset, length].
func (in Instruction) MarshalJSON() ([]byte, error) {
	if in.length == 0 {
		return json.Marshal(bracketEscaper.Replace(in.token))
	}
	return fmt.Appendf(nil, "[%d,%d]", in.offset, in.length), nil
}

// EncodeFrame appends tokens to the history, and returns the instructions that reproduce them.
func (e *FrameEncoder) EncodeFrame(tokens []string) (instructions []Instruction) {
	if e.indexByPrefix == nil {
		e.indexByPrefix = map[[2]string]int{}
	}
	for len(tokens) > 0 {
		in := e.findMatch(tokens)
		instructions, e.EncodedSize = append(instructions, in), e.EncodedSize+len(in.token)+8
		for _, token := range tokens[:max(in.length, 1)] {
			if index := len(e.history); index > 0 {
				e.indexByPrefix[[2]string{e.history[index-1], token}] = index - 1
			}
			e.indexByPrefix[[2]string{token}] = len(e.history)
			e.history = append(e.history, token)
		}
		tokens = tokens[max(in.length, 1):]
	}
	return instructions
}

// findMatch returns the instruction for a prefix of tokens. It extends one candidate match greedily, so the
// match may not be the longest.
func (e *FrameEncoder) findMatch(tokens []string) Instruction {
	var key [2]string
	copy(key[:], tokens)
	offset, ok := e.indexByPrefix[key]
	if !ok {
		offset, ok = e.indexByPrefix[[2]string{tokens[0]}]
	}
	if !ok {
		return Instruction{token: tokens[0]}
	}
	length := 1
	for length < len(tokens) && offset+length < len(e.history) && e.history[offset+length] == tokens[length] {
		length++
	}
	return Instruction{offset: offset, length: length}
}
