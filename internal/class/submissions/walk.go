package submissions

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/broadphase/internal/course/exercise"
)

// The resource limits for reading one upload.
const (
	maxUploadBytes    = 512 << 20 // total bytes read or extracted
	maxIndexBytes     = 16 << 20  // bytes of an archive's central directory: about 100,000 entries
	maxFileCount      = 20_000
	maxZipDepth       = 4
	maxDirectoryDepth = 40 // directory nesting levels
	maxNotebookBytes  = 32 << 20
	maxSourceBytes    = 8 * exercise.MaxSourceBytes // above the grader's limit, so that the grader reports the size to the student
	maxVersionCount   = 4                           // versions of one answer
	maxNoteCount      = 30
)

const manifestName = "submission.json"

// An uploadWalker collects the answers of one upload.
type uploadWalker struct {
	limitedNodeReader
	UploadContent
	catalog     *Catalog
	fileCount   int
	foundIDs    []string // the exercise id of each answer and stub so far
	courseDepth int      // the number of enclosing copies of the course

	hasCourseFile           bool     // an answer, a stub or a manifest was found
	skippedLocations        []string // the files and cells without an answer
	possibleAnswerLocations []string // the skippedLocations that may contain an answer
}

// ReadContent extracts the upload's answers to every exercise in catalog. Errors become notes.
func (u Upload) ReadContent(catalog *Catalog) UploadContent {
	w := &uploadWalker{limitedNodeReader: limitedNodeReader{remainingBytes: maxUploadBytes, maxIndexBytes: maxIndexBytes}, catalog: catalog, UploadContent: UploadContent{Versions: map[string][]AnswerVersion{}}}
	defer w.close()
	var roots []*fileNode
	for _, n := range u.nodes {
		root := *n
		root.name = cmp.Or(n.uploadedName, n.name)
		roots = append(roots, &root)
	}
	w.visitSiblings(roots, "", 0)
	if w.fileCount > maxFileCount {
		w.addNote(NeedsReview, "It has more than %d files, and the rest were not read.", maxFileCount)
	}
	if w.checkCompleteness(); w.MayBeIncomplete {
		w.UnreadChecksum = u.computeChecksum()
	}
	for _, e := range catalog.codeExercises {
		w.removeConflictingCells(e)
	}
	return w.UploadContent
}

// computeChecksum hashes the upload's files without their names, up to the limits of one upload.
func (u Upload) computeChecksum() string {
	r, hash, queue := limitedNodeReader{remainingBytes: maxUploadBytes}, sha256.New(), slices.Clone(u.nodes)
	for i := 0; i < min(len(queue), maxFileCount); i++ {
		// ReadContent has reported any error, and the readable part still identifies the upload.
		if n := queue[i]; n.mode.IsDir() {
			children, _ := r.listChildren(n)
			queue = append(queue, children...)
		} else if n.mode.IsRegular() && !n.isUnsafePath {
			_ = r.copyContent(hash, n, maxUploadBytes)
		}
	}
	return fmt.Sprintf("%.8x", hash.Sum(nil))
}

// documentExtensions are the unreadable file types in which students submit code.
var documentExtensions = []string{".pdf", ".doc", ".docx", ".odt", ".rtf", ".pages", ".png", ".jpg", ".jpeg", ".heic"}

// visitSiblings visits nodes, and sets conflictingOwnerPaths if two nodes appear to belong to
// different students.
func (w *uploadWalker) visitSiblings(nodes []*fileNode, prefix string, zipDepth int) {
	type claim struct{ location, owner string }
	firstClaims := map[string]claim{} // keyed by exercise id; the key "" maps to the first container with any answer
	for _, n := range nodes {
		previousCount, location := len(w.foundIDs), prefix+n.name
		w.visitNode(n, location, zipDepth)
		if len(nodes) == 1 || len(w.foundIDs) == previousCount || w.conflictingOwnerPaths != nil {
			continue
		}
		owner, ids := getBaseName(w.catalog.inferOwnerName(n)), slices.Clone(w.foundIDs[previousCount:])
		if n.isContainer() {
			ids = append(ids, "")
		}
		for _, id := range ids {
			switch first, exists := firstClaims[id]; {
			case owner == "", w.courseDepth > 0 && n.isAnswerFile():
			case !exists:
				firstClaims[id] = claim{location, owner}
			case first.owner != owner:
				w.conflictingOwnerPaths = []string{first.location, location}
			}
		}
	}
}

var testFilePattern = regexp.MustCompile(`(?i)_test([-_ (][^.]*)?\.go`)

func (w *uploadWalker) visitNode(n *fileNode, location string, zipDepth int) {
	if w.fileCount++; w.fileCount > maxFileCount {
		return
	}
	question, isWrittenAnswer := w.catalog.findQuestion(n)
	switch extension := n.getExtension(); {
	case n.isUnsafePath:
		w.addNote(NeedsReview, "%s was rejected: its path leads out of its zip archive, or is too deep.", location)
	case n.mode.IsDir():
		w.visitContainer(n, location, zipDepth)
	case !n.mode.IsRegular():
		w.addNote(NeedsReview, "%s was rejected: it is a link or a device, not a file.", location)
	case n.isZip() && zipDepth == maxZipDepth:
		w.addNote(NeedsReview, "%s is nested inside %d zip archives, and was not read.", location, maxZipDepth)
	case n.isZip():
		w.visitContainer(n, location, zipDepth+1)
	case slices.Contains(unsupportedArchiveExtensions, extension):
		w.addNote(NeedsReview, "%s is not a zip archive, and was not read: extract it.", location)
	case n.isNotebook():
		w.readNotebook(n, location)
	case n.name == manifestName:
		w.readManifest(n, location)
	case isWrittenAnswer:
		w.readWrittenAnswer(n, location, question)
	case testFilePattern.MatchString(n.name), w.catalog.isQuestionDocFile(location):
	case w.courseDepth > 0 && (extension == ".md" || extension == ".json"): // the course's statements and manifests
	case slices.Contains(documentExtensions, extension):
		w.addSkippedLocation(location, true)
	default:
		w.readSource(n, location)
	}
}

var (
	supportDirectories = []string{"testdata", "cases", "given", "racer"}                   // skipped at any depth
	courseDirectories  = []string{"reference", "internal", "figures", "scenefile", "docs"} // skipped in the root of a copy of the course
	chapterPattern     = regexp.MustCompile(`^\d\d-`)
)

func (w *uploadWalker) visitContainer(n *fileNode, location string, zipDepth int) {
	children, err := w.listChildren(n)
	if err != nil {
		w.addReadError(location, err)
	}
	hasChild := func(name string) bool {
		return slices.ContainsFunc(children, func(c *fileNode) bool { return c.name == name })
	}
	if hasChild("pyvenv.cfg") { // a Python virtual environment, with thousands of files and links
		return
	}
	isCourseRoot := hasChild("exercises") || hasChild("go.mod")
	if isCourseRoot {
		w.courseDepth++
		defer func() { w.courseDepth-- }()
	}
	hasModelSolutions := false
	studentFiles := slices.DeleteFunc(slices.Clone(children), func(c *fileNode) bool {
		if n.name == "solutions" && c.mode.IsDir() && chapterPattern.MatchString(c.name) {
			hasModelSolutions = true
			return true
		}
		return slices.Contains(supportDirectories, c.name) || isCourseRoot && slices.Contains(courseDirectories, c.name) || c.name == "main.go" && hasChild("exercises")
	})
	w.visitSiblings(studentFiles, location+"/", zipDepth)
	if hasModelSolutions {
		w.addNote(Info, "%s is laid out as the course's own solutions, and was not graded.", location)
	}
}

// readText returns n's content in UTF-8, decoded as its byte order mark specifies.
func (w *uploadWalker) readText(n *fileNode, limit int64) ([]byte, error) {
	var raw bytes.Buffer
	if err := w.copyContent(&raw, n, limit); err != nil {
		return nil, err
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), raw.Bytes())
	return text, err
}

func (w *uploadWalker) readManifest(n *fileNode, location string) {
	w.hasCourseFile = true
	var manifest struct{ Format int }
	if text, err := w.readText(n, maxSourceBytes); err == nil && json.Unmarshal(text, &manifest) == nil && manifest.Format > 1 {
		w.addNote(NeedsReview, "%s has format %d, and this program reads format 1: use a newer copy of the course.", location, manifest.Format)
	}
}
