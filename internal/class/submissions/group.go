package submissions

import (
	"fmt"
	"path"
	"regexp"
	"slices"
)

var (
	safeExtensionPattern         = regexp.MustCompile(`^\.[a-z0-9]{1,8}$`)
	unsupportedArchiveExtensions = []string{".7z", ".rar", ".tar", ".gz", ".tgz", ".xz", ".bz2"}
)

// mayContainAnswers reports whether n could be a student's upload, readable or not.
func mayContainAnswers(n *fileNode) bool {
	return !n.isUnsafePath && (n.isContainer() || n.isAnswerFile() || n.mode.IsRegular() && slices.Contains(unsupportedArchiveExtensions, n.getExtension()))
}

// groupEntriesByOwner combines the entries that have the same owner.
func (d *Download) groupEntriesByOwner(entries []*fileNode) (uploads []Upload) {
	d.rejectInconsistentNames(entries)
	indexByOwner := map[Origin]int{}
	for _, n := range entries {
		parsed, isFromPlatform := d.resolvePlatformName(n)
		n.uploadedName = parsed.fileName
		if !isFromPlatform {
			parsed.RawName = d.catalog.inferOwnerName(n)
		}
		switch {
		case isFromPlatform, n.isAnswerFile() && parsed.RawName != "" && parsed.RawName != n.getStem(): // 00-welcome-al.ipynb is grouped with 01-boxes-al.ipynb
		case mayContainAnswers(n), slices.Contains(documentExtensions, n.getExtension()):
			uploads = append(uploads, Upload{Origin{RawName: n.getStem()}, parsed.RawName == "", []*fileNode{n}})
			continue
		default:
			d.UnmatchedEntries = append(d.UnmatchedEntries, n.name)
			continue
		}
		owner := Origin{RawName: parsed.RawName, Platform: parsed.Platform, PlatformID: parsed.PlatformID}
		if _, exists := indexByOwner[owner]; !exists {
			indexByOwner[owner], uploads = len(uploads), append(uploads, Upload{Origin: owner})
		}
		u := &uploads[indexByOwner[owner]]
		u.nodes, u.IsLate = append(u.nodes, n), u.IsLate || parsed.IsLate
		// Canvas feedback has the attachment's file type, so prefer a type that can contain the HTML page.
		isPreferred := !slices.Contains([]string{".zip", ".html"}, u.FileExtension) && (n.isZip() || n.isAnswerFile() && u.FileExtension != ".ipynb")
		if u.AttachmentID == "" || parsed.AttachmentID != "" && isPreferred {
			u.AttachmentID, u.FileExtension = parsed.AttachmentID, safeExtensionPattern.FindString(n.getExtension())
		}
	}
	return uploads
}

// addEntries adds the uploads in entries to d. It fails if an upload may belong to several students.
func (d *Download) addEntries(entries []*fileNode) error {
	var canvasErr error
	canvasCount, ambiguousCount := 0, 0
	for _, u := range d.groupEntriesByOwner(entries) {
		if u.Platform == Canvas {
			canvasCount++
		}
		if u.Platform == Moodle || u.Platform == Canvas && len(u.nodes) == 1 || matchesAnyPattern(d.options.SingleStudentPatterns, u.RawName) {
			d.Uploads = append(d.Uploads, u)
			continue
		}
		conflict := u.ReadContent(d.catalog).conflictingOwnerPaths
		switch {
		case matchesAnyPattern(d.options.MultiStudentPatterns, u.RawName) && (conflict != nil || slices.Contains(d.options.MultiStudentPatterns, u.RawName)):
			if err := d.splitUpload(u); err != nil {
				return err
			}
			continue
		case conflict != nil && u.Platform == Canvas:
			canvasErr, ambiguousCount = newLayoutError(u.RawName, conflict[0], conflict[1]), ambiguousCount+1
		case conflict != nil:
			return newLayoutError(u.RawName, conflict[0], conflict[1])
		}
		d.Uploads = append(d.Uploads, u)
	}
	if 2*ambiguousCount >= canvasCount { // in a real Canvas download, few students upload every answer twice
		return canvasErr
	}
	return nil
}

// splitUpload adds each part of u as a separate student's upload.
func (d *Download) splitUpload(u Upload) (err error) {
	parts := u.nodes
	switch {
	case u.Platform == Canvas:
		for _, n := range parts {
			n.isFalseCanvasMatch = true
		}
	case isWrapper(parts[0]):
		if parts, err = d.reader.listChildren(parts[0]); err != nil {
			return fmt.Errorf("%s cannot be read: %w", u.RawName, err)
		}
		for _, n := range parts {
			n.parentPath = path.Join(u.nodes[0].parentPath, u.nodes[0].name)
		}
		if candidates := filterCandidates(parts); len(candidates) == 1 {
			parts, err = d.unwrapContainer(candidates[0], false, maxDirectoryDepth)
		}
	default:
		return fmt.Errorf("--several %q: the entry is not a directory or a zip archive", u.RawName)
	}
	if err != nil {
		return err
	}
	return d.addEntries(parts)
}
