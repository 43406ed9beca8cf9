// Package scenefile reads scenes from .csv, Wavefront .obj and Broadmark
// .aabbs files. Every returned box is valid.
package scenefile

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
)

// The size limits of a scene file.
const (
	MaxBoxes  = 10_000_000
	MaxFrames = 100_000
	MaxBytes  = 2 << 30
)

var errTooManyBoxes = fmt.Errorf("more than %d boxes, which is the limit: split the scene", MaxBoxes)

// Read reads the scene file at path, in the format that its extension selects.
// An error names the file, the line or frame, and the cause.
func Read(path string) (scene.Scene, error) {
	file, err := os.Open(path)
	if err != nil {
		return scene.Scene{}, err
	}
	defer file.Close()
	info, err := file.Stat()
	switch {
	case err != nil:
		return scene.Scene{}, err
	case !info.Mode().IsRegular():
		return scene.Scene{}, fmt.Errorf("%s is not a file: name a .csv, .obj or .aabbs file", path)
	case info.Size() > MaxBytes:
		return scene.Scene{}, fmt.Errorf("%s: too large: it has %d MB, and the limit is %d MB", path, info.Size()>>20, MaxBytes>>20)
	}
	frames, err := decodeFrames(file, info.Size(), filepath.Ext(path))
	if err != nil {
		return scene.Scene{}, fmt.Errorf("%s: %w", path, err)
	}
	return scene.Scene{Name: filepath.Base(path), Frames: frames}, nil
}

func decodeFrames(r io.Reader, size int64, extension string) ([][]geom.AABB, error) {
	text := transform.NewReader(r, unicode.BOMOverride(transform.Nop))
	switch strings.ToLower(extension) {
	case ".csv":
		boxes, err := readCSV(text)
		return [][]geom.AABB{boxes}, err
	case ".obj":
		boxes, err := readOBJ(text)
		return [][]geom.AABB{boxes}, err
	case ".aabbs":
		return readAABBs(r, size)
	}
	return nil, fmt.Errorf("cannot read %q files: the extension must be .csv, .obj or .aabbs", extension)
}

func wrapWithLine(line int, err error) error { return fmt.Errorf("line %d: %w", line, err) }

// parseCoordinate parses text as a float32. It accepts NaN and infinity, which [geom.AABB.Check]
// reports later.
func parseCoordinate(text string) (float32, error) {
	x, err := strconv.ParseFloat(text, 32)
	switch {
	case err == nil && !strings.ContainsAny(text, "_xX"): // rejects Go's underscore and hexadecimal syntax
		return float32(x), nil
	case err != nil && x != 0:
		return 0, fmt.Errorf("%.40s is too large for a float32", text)
	}
	return 0, fmt.Errorf("%.40q is not a number", text)
}
