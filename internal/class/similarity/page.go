package similarity

import (
	"bufio"
	_ "embed"
	"html/template"
	"io"
	"slices"
	"strings"
)

//go:embed page.html
var pageSource string

var pageTemplate = template.Must(template.New("").Parse(pageSource))

type answerComparison struct {
	ExerciseID        string
	SimilarityPercent int
	Listings          [2]sourceListing
}

type sourceListing struct {
	SubmissionName string
	Lines          []sourceLine
}

type sourceLine struct {
	Text          string
	HasDifference bool // the line has a feature that the other answer lacks
}

// WritePage writes a self-contained HTML page, for staff only, that shows the answers of group side by side.
// A group of n submissions has n-1 comparisons for each exercise, and only one is in memory at a time.
func (x *Index) WritePage(w io.Writer, group Group) error {
	buffered := bufio.NewWriter(w)
	if err := pageTemplate.ExecuteTemplate(buffered, "header", group); err != nil {
		return err
	}
	for i, answers := range group.answers {
		for _, pair := range buildSpanningTree(answers) {
			compared, err := x.compareSources(group.ExerciseIDs[i], pair)
			if err != nil {
				return err
			}
			if err := pageTemplate.ExecuteTemplate(buffered, "comparison", compared); err != nil {
				return err
			}
		}
	}
	return buffered.Flush()
}

// buildSpanningTree returns the edges of the maximum spanning tree by similarity (Prim's algorithm), so that
// every answer is shown beside its most similar answer.
func buildSpanningTree(answers []*indexedAnswer) (edges [][2]*indexedAnswer) {
	type candidate struct {
		edge       [2]*indexedAnswer
		similarity float64
	}
	var candidates []candidate
	for _, other := range answers[1:] {
		candidates = append(candidates, candidate{[2]*indexedAnswer{answers[0], other}, 0})
	}
	for newest := answers[0]; len(candidates) > 0; {
		best := 0
		for i := range candidates {
			c := &candidates[i]
			if similarity := computeSimilarity(newest.fingerprint, c.edge[1].fingerprint); similarity > c.similarity {
				c.edge[0], c.similarity = newest, similarity
			}
			if c.similarity > candidates[best].similarity {
				best = i
			}
		}
		edges, newest = append(edges, candidates[best].edge), candidates[best].edge[1]
		candidates = slices.Delete(candidates, best, best+1)
	}
	return edges
}

func (x *Index) compareSources(exerciseID string, pair [2]*indexedAnswer) (answerComparison, error) {
	result := answerComparison{ExerciseID: exerciseID, SimilarityPercent: int(100 * computeSimilarity(pair[0].fingerprint, pair[1].fingerprint))}
	var features [2]map[feature][]int
	for side, member := range pair {
		source, err := x.readSource(member)
		if err != nil {
			return result, err
		}
		features[side] = extractFeatures(source)
		result.Listings[side].SubmissionName = member.submission.Name
		for text := range strings.Lines(string(source)) {
			result.Listings[side].Lines = append(result.Listings[side].Lines, sourceLine{Text: strings.TrimRight(text, "\r\n")})
		}
	}
	for side := range pair {
		for f, lineNumbers := range features[side] {
			for i := 0; features[1-side][f] == nil && i < len(lineNumbers); i++ {
				result.Listings[side].Lines[lineNumbers[i]-1].HasDifference = true
			}
		}
	}
	return result, nil
}
