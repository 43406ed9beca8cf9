package scenefile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"example.com/broadphase/reference/geom"
)

const maxLineBytes = 16 << 20

// A mesh stores the vertices and faces parsed from an .obj file. A face may reference later vertices,
// so its bounds are computed after parsing.
type mesh struct {
	vertices      []geom.Vec3
	vertexIndices []int32 // indices into vertices, concatenated for all faces
	faces         []face
}

type face struct{ lineNumber, endIndex int } // endIndex is an exclusive index into mesh.vertexIndices

// readOBJ parses the Wavefront OBJ mesh in r, and returns the AABB of each face.
func readOBJ(r io.Reader) ([]geom.AABB, error) {
	var m mesh
	lines := bufio.NewScanner(r)
	lines.Buffer(make([]byte, 1<<16), maxLineBytes)
	var tokens []string
	line := 0
	for lines.Scan() {
		line++
		if bytes.IndexByte(bytes.TrimSpace(lines.Bytes()), '\r') >= 0 {
			return nil, wrapWithLine(line, errors.New("lines end in a carriage return alone: save the file with Unix or Windows line ends"))
		}
		text, _, _ := strings.Cut(lines.Text(), "#")
		text, continues := strings.CutSuffix(strings.TrimSpace(text), `\`)
		if tokens = slices.AppendSeq(tokens, strings.FieldsSeq(text)); len(tokens) == 0 {
			continue
		}
		// Line continuation applies only to vertices and faces. In other statements a backslash may end a
		// Windows path, and their continuation lines are also ignored.
		if continues && isGeometry(tokens[0]) {
			continue
		}
		if err := m.parseStatement(tokens, line); err != nil {
			return nil, wrapWithLine(line, err)
		}
		tokens = tokens[:0]
	}
	switch err := lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return nil, wrapWithLine(line+1, fmt.Errorf("longer than %d MB: is this an .obj file?", maxLineBytes>>20))
	case err != nil:
		return nil, err
	case len(tokens) > 0:
		return nil, wrapWithLine(line, errors.New(`truncated after a \`))
	case len(m.faces) == 0:
		return nil, wrapWithLine(max(line, 1), errors.New("the file ends without any face (`f` line): is it truncated, or not a mesh?"))
	}
	return m.computeFaceBounds()
}

func isGeometry(keyword string) bool {
	return strings.EqualFold(keyword, "v") || strings.EqualFold(keyword, "f")
}

func (m *mesh) parseStatement(tokens []string, line int) error {
	if slices.ContainsFunc(tokens, func(w string) bool { return strings.IndexByte(w, 0) >= 0 }) {
		return errors.New("binary data: the file is damaged, or not a text .obj")
	}
	switch tokens[0] {
	case "v", "V":
		return m.addVertex(tokens[1:])
	case "f", "F":
		return m.addFace(tokens[1:], line)
	}
	return nil // normals, textures, groups and other statements are ignored
}

func (m *mesh) addVertex(numbers []string) (err error) {
	if len(numbers) < 3 {
		return fmt.Errorf("a vertex needs 3 coordinates, and this has %d", len(numbers))
	}
	if slices.ContainsFunc(numbers, isGeometry) {
		return errors.New(`another statement appears inside this vertex: is there a stray \ or a missing line end?`)
	}
	var v geom.Vec3
	for axis := range v {
		if v[axis], err = parseCoordinate(numbers[axis]); err != nil {
			return err
		}
	}
	m.vertices = append(m.vertices, v)
	return geom.AABB{Min: v, Max: v}.Check()
}

func (m *mesh) addFace(corners []string, line int) error {
	if len(corners) < 3 {
		return fmt.Errorf("a face needs at least 3 vertices, and this has %d", len(corners))
	}
	if len(m.faces) == MaxBoxes {
		return errTooManyBoxes
	}
	for _, corner := range corners {
		vertex, _, _ := strings.Cut(corner, "/")
		number, err := strconv.ParseInt(vertex, 10, 32)
		index := number - 1
		if number < 0 {
			index = int64(len(m.vertices)) + number
		}
		if err != nil || index < 0 {
			return fmt.Errorf("%.40q names no vertex: they count from 1, or back from -1, and there are %d so far", corner, len(m.vertices))
		}
		m.vertexIndices = append(m.vertexIndices, int32(index))
	}
	m.faces = append(m.faces, face{line, len(m.vertexIndices)})
	return nil
}

func (m *mesh) computeFaceBounds() ([]geom.AABB, error) {
	boxes := make([]geom.AABB, len(m.faces))
	start := 0
	for i, f := range m.faces {
		corners := m.vertexIndices[start:f.endIndex]
		if last := int(slices.Max(corners)); last >= len(m.vertices) {
			return nil, wrapWithLine(f.lineNumber, fmt.Errorf("the face names vertex %d, and the file has only %d", last+1, len(m.vertices)))
		}
		lo, hi := m.vertices[corners[0]], m.vertices[corners[0]]
		for _, c := range corners[1:] {
			lo, hi = lo.Min(m.vertices[c]), hi.Max(m.vertices[c])
		}
		boxes[i], start = geom.AABB{Min: lo, Max: hi}, f.endIndex
	}
	return boxes, nil
}
