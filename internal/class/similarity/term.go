package similarity

import (
	"encoding/binary"
	"hash/fnv"
	"slices"
)

// featureDepth is the number of levels of a syntax tree that one feature covers.
// An edit changes the features of fewer than featureDepth ancestors.
const featureDepth = 4

// A feature is the hash of the top featureDepth levels of a normalized expression or statement.
type feature uint32

// A term is a normalized expression or statement.
type term struct {
	hashes    [featureDepth]uint64 // hashes[d] covers the root and d levels below it
	isNegated bool                 // logical negation, stored separately so that !!x equals x
}

func (t term) negate() term { return term{t.hashes, !t.isNegated} }

func (t term) toFeature() feature { return feature(t.hashes[featureDepth-1] >> 32) }

// newTerm returns a term with label whose hash depends on the order of operands.
func newTerm(label string, operands ...term) term { return hashNode(label, operands, false) }

// newCommutativeTerm returns a term with label whose hash is independent of the order of operands.
func newCommutativeTerm(label string, operands ...term) term { return hashNode(label, operands, true) }

func hashNode(label string, operands []term, isCommutative bool) (node term) {
	for depth := range node.hashes {
		var operandHashes []uint64
		for i := 0; depth > 0 && i < len(operands); i++ {
			hash := operands[i].hashes[depth-1]
			if operands[i].isNegated {
				hash = ^hash
			}
			operandHashes = append(operandHashes, hash)
		}
		if isCommutative {
			slices.Sort(operandHashes)
		}
		var encoded []byte
		for _, hash := range operandHashes {
			encoded = binary.LittleEndian.AppendUint64(encoded, hash)
		}
		hasher := fnv.New64a()
		hasher.Write(append([]byte(label), encoded...))
		node.hashes[depth] = hasher.Sum64()
	}
	return node
}
