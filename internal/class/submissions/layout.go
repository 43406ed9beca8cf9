package submissions

import (
	"fmt"
	"path"
	"slices"
	"strings"
)

// A Layout resolves the entries that could belong to one student or to several.
// Each element is an entry's name, or a glob pattern such as "*".
type Layout struct{ SingleStudentPatterns, MultiStudentPatterns []string }

func matchesAnyPattern(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		matches, _ := path.Match(pattern, name) // a malformed pattern can still be a literal name
		return matches || normalizeName(strings.TrimRight(pattern, `/\`)) == name
	})
}

func newLayoutError(parent, firstChild, secondChild string) error {
	return fmt.Errorf("%s contains %s and %s, which could belong to one student or to several, so nothing was graded. "+
		"Add `--one %[4]q` or `--several %[4]q`. Both can be repeated, and take patterns such as \"*\"", parent, firstChild, secondChild, parent)
}

func isWrapper(n *fileNode) bool { return n.isContainer() && !hasPlatformName(n) }

// unwrapContainer returns the students' entries in the container n, or n itself if it is one student's upload.
// The root, which the instructor named, is assumed to be a class unless its content shows otherwise.
func (d *Download) unwrapContainer(n *fileNode, isRoot bool, remainingDepth int) ([]*fileNode, error) {
	single := []*fileNode{n}
	if remainingDepth == 0 || !isWrapper(n) || slices.Contains(d.options.SingleStudentPatterns, n.getStem()) {
		return single, nil
	}
	children, err := d.reader.listChildren(n)
	if err != nil && isRoot {
		return nil, fmt.Errorf("%s cannot be read (%w): download it again", n.name, err)
	} else if err != nil {
		return single, nil // Upload.ReadContent reports the error
	}
	if !matchesAnyPattern(d.options.MultiStudentPatterns, n.getStem()) {
		if isSingle, err := d.isSingleUpload(n, children); isSingle || err != nil {
			return single, err
		}
	}
	if candidates := filterCandidates(children); len(candidates) == 1 {
		nested, err := d.unwrapContainer(candidates[0], false, remainingDepth-1)
		if err != nil {
			return nil, err
		}
		children = append(nested, slices.DeleteFunc(children, func(n *fileNode) bool { return n == candidates[0] })...)
	}
	owners := map[string]bool{}
	for _, n := range filterCandidates(children) {
		owners[d.catalog.inferOwnerName(n)] = true
	}
	delete(owners, "")
	if isRoot || len(owners) > 1 || slices.ContainsFunc(children, hasPlatformName) {
		return children, nil
	}
	return single, nil
}

// filterCandidates returns the elements of entries that could be uploads.
func filterCandidates(entries []*fileNode) []*fileNode {
	return slices.DeleteFunc(slices.Clone(entries), func(n *fileNode) bool { return !mayContainAnswers(n) && !hasPlatformName(n) })
}

// isSingleUpload reports whether parent's children are one student's files, rather than one entry for each student.
func (d *Download) isSingleUpload(parent *fileNode, children []*fileNode) (bool, error) {
	var generic, owned []*fileNode
	for _, n := range filterCandidates(children) {
		if d.catalog.inferOwnerName(n) == "" && !hasPlatformName(n) {
			generic = append(generic, n)
		} else {
			owned = append(owned, n)
		}
	}
	switch {
	case slices.ContainsFunc(children, func(n *fileNode) bool { return n.name == manifestName || n.name == "exercises" && n.mode.IsDir() }):
		return true, nil
	case len(generic) == 0, len(owned) > len(generic) && len(owned) > 2:
		return false, nil
	case matchesAnyPattern(d.options.SingleStudentPatterns, parent.getStem()):
		return true, nil
	}
	if i := slices.IndexFunc(owned, func(n *fileNode) bool { return n.getExtension() != ".go" || len(owned) > 1 }); i >= 0 {
		return false, newLayoutError(parent.getStem(), generic[0].name, owned[i].name)
	}
	byBaseName := map[string]*fileNode{}
	for _, n := range generic {
		baseName := getBaseName(n.getStem())
		if duplicate := byBaseName[baseName]; duplicate != nil { // a browser numbers many students' attachments in this way
			return false, newLayoutError(parent.getStem(), duplicate.name, n.name)
		}
		byBaseName[baseName] = n
	}
	return true, nil
}
