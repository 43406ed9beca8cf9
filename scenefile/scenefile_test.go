package scenefile

import (
	"bytes"
	"encoding/binary"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"example.com/broadphase/reference/geom"
)

const (
	commaHeader     = "minx,miny,minz,maxx,maxy,maxz\n"
	semicolonHeader = "minx;miny;minz;maxx;maxy;maxz\n"
	cleanCSV        = commaHeader + "0,0,0,1.5,1,1\n-2,0,0,0,3,1\n"
	vertices        = "v 0 0 0\nv 1.5 1 1\nv 0 1 0\nv -2 3 1\n"
)

var twoBoxes = []geom.AABB{geom.Box(0, 0, 0, 1.5, 1, 1), geom.Box(-2, 0, 0, 0, 3, 1)}

func encodeAABBs(boxCount, laterFrameCount int32, frames ...[]geom.AABB) string {
	raw, _ := binary.Append(nil, binary.LittleEndian, aabbsHeader{BoxCount: boxCount, LaterFrameCount: laterFrameCount})
	for _, frame := range frames {
		for _, b := range frame {
			raw, _ = binary.Append(raw, binary.LittleEndian, []float32{b.Min[0], b.Min[1], b.Min[2], 0, b.Max[0], b.Max[1], b.Max[2], 0})
		}
	}
	return string(raw)
}

func writeTempFile(t *testing.T, name, content string) string {
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(content), 0o644))
	return path
}

func buildValidFiles() map[string]string {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(cleanCSV, ",", "\t"))
	return map[string]string{
		"clean.csv":            cleanCSV,
		"SHOUTED.CSV":          strings.ToUpper(cleanCSV),
		"no final newline.csv": strings.TrimSpace(cleanCSV),
		"windows.csv":          "\uFEFF" + strings.ReplaceAll(cleanCSV, "\n", "\r\n"),
		"macintosh.csv":        strings.ReplaceAll(cleanCSV, "\n", "\r"),
		"utf-16 tabs.csv":      utf16,
		"german.csv":           "Kisten, Stand \"Mai\";;;;;\n;;;;;\n" + semicolonHeader + "0;0;0;1,5;1;1\n;;;;;\n\n-2;0;0;0;3;1\n",
		"semicolon points.csv": strings.ReplaceAll(cleanCSV, ",", ";"),
		"quoted commas.csv":    commaHeader + "0,0,0,\"1,5\",1,1\n−2,0,0,0,3,1\n",
		"other columns.csv":    "name, Max_X, max y, MaxZ, minz, miny, minx\n\"a, \"\"b\"\"\", 1.5, 1, 1, 0, 0, 0\nc, 0, 3, 1, 0, 0, -2e0,\n",
		"plain.obj":            vertices + "f 1 2 3\nf 1 3 4",
		"rich.obj":             "# a mesh\r\no thing\r\nv 0 0 0 1\r\nv 1.5 1 1 0.2 0.3 0.4\r\nv 0 1 0\r\nvt 0 0\r\nf -3/1 -2/1/1 -1//1 # one\r\nf 1 3 \\\r\n 4 1 3\r\nv\t-2 3 1\r\n",
		"windows paths.obj":    "# C:\\meshes\\\nv 0 0 0 # D:\\\nmtllib C:\\a b\\\r\nv 1.5 1 1\no x \\\nv 0 1 0\ng a \\\n b\nv -2 \\\n3 1\nusemtl C:\\m\\\nf 1 2 3\nf 1 3 4\nusemtl \\",
		"two frames.aabbs":     encodeAABBs(2, 1, []geom.AABB{{}, {}}, twoBoxes),
	}
}

func TestReadAcceptsFormatVariants(t *testing.T) {
	for name, content := range buildValidFiles() {
		s, err := Read(writeTempFile(t, name, content))
		require.NoError(t, err, name)
		assert.Equal(t, twoBoxes, s.Frames[len(s.Frames)-1], name)
	}
}

func TestReadRejectsMalformedFiles(t *testing.T) {
	nan := geom.Box(float32(math.NaN()), 0, 0, 1, 1, 1)
	for _, test := range []struct{ name, content, expected string }{
		{"a.txt", cleanCSV, "must be .csv, .obj or .aabbs"},
		{"a.csv", "", "line 1: no header"},
		{"a.csv", "0,0,0,1,1,1\n", "line 1: no header"},
		{"a.csv", "title\nminx,miny,minz,maxx,maxy\n", "line 2: the header has no column maxz"},
		{"a.csv", "minx," + commaHeader, "two columns called minx"},
		{"a.csv", cleanCSV + "NaN,0,0,1,1,1", "line 4: bad box: NaN"},
		{"a.csv", cleanCSV + "0,0,0,1,inf,1", "line 4: bad box: infinite on the y axis"},
		{"a.csv", cleanCSV + "\n5,0,0,3,1,1", "line 5: bad box: inverted, minx 5"},
		{"a.csv", cleanCSV + "0,0,0,1e39,1,1", "line 4: maxx: 1e39 is too large"},
		{"a.csv", cleanCSV + "0,0,0,1_0,1,1", `line 4: maxx: "1_0" is not a number`},
		{"a.csv", cleanCSV + "0,0,0,1", "line 4: maxy has no value"},
		{"a.csv", cleanCSV + "0,0,0,1,5,2,2", "line 4: 7 values under a header of 6"},
		{"a.csv", commaHeader[:len(commaHeader)-1] + ",note\n0,0,0,1,1,1,\"open\n0,0,0,1,1,1,x\n", "line 2: extraneous or missing"},
		{"a.csv", commaHeader + "0,0,0,\"1,250\",1,1", `line 2: "1,250" is ambiguous`},
		{"a.csv", semicolonHeader + "0;0;0;1,5;1;1\n0;0;0;1.250;1;1", `line 3: maxx: "1.250" has a different decimal separator from "1,5" on line 2`},
		{"a.csv", semicolonHeader + "0;0;0;1.250,5;1;1", "more than one point or comma"},
		{"a.obj", vertices, "line 4: the file ends without any face"},
		{"a.obj", "v 1 2 3\rv 4 5 6\r", "line 1: lines end in a carriage return"},
		{"a.obj", "v 1 2", "line 1: a vertex needs 3"},
		{"a.obj", "v 1 2 3 \\\nv 4 5 6", "line 2: another statement appears inside this vertex"},
		{"a.obj", "v 1 2 nan", "line 1: bad box: NaN"},
		{"a.obj", vertices + "f 1 2", "line 5: a face needs at least 3"},
		{"a.obj", vertices + "f 1 2 0", `line 5: "0" names no vertex`},
		{"a.obj", vertices + "f 1 2 -5", `line 5: "-5" names no vertex`},
		{"a.obj", vertices + "f 1 2 5\n", "line 5: the face names vertex 5"},
		{"a.obj", vertices + "f 1 2 3\n\x00\x00", "line 6: binary data"},
		{"a.aabbs", "short", "truncated: the header takes 304 bytes"},
		{"a.aabbs", encodeAABBs(2, 3, twoBoxes, twoBoxes[:1]), "truncated in frame 1"},
		{"a.aabbs", encodeAABBs(MaxBoxes, MaxFrames-1), "truncated in frame 0"},
		{"a.aabbs", encodeAABBs(math.MaxInt32, math.MaxInt32), "too large"},
		{"a.aabbs", encodeAABBs(0, math.MaxInt32), "too large"},
		{"a.aabbs", encodeAABBs(-1, 0), "damaged"},
		{"a.aabbs", encodeAABBs(1, 0, twoBoxes), "32 more bytes"},
		{"a.aabbs", encodeAABBs(1, 1, twoBoxes[:1], []geom.AABB{nan}), "frame 1, box 0: bad box: NaN"},
	} {
		path := writeTempFile(t, test.name, test.content)
		_, err := Read(path)
		assert.ErrorContains(t, err, test.expected)
		assert.ErrorContains(t, err, path)
	}
}

func TestReadRejectsOversizedFile(t *testing.T) {
	path := writeTempFile(t, "vast.csv", cleanCSV)
	require.NoError(t, os.Truncate(path, MaxBytes+1))
	_, err := Read(path)
	assert.ErrorContains(t, err, "too large")
}

// FuzzDecode checks that any input yields an error or a valid scene.
func FuzzDecode(f *testing.F) {
	for name, content := range buildValidFiles() {
		f.Add(filepath.Ext(name), []byte(content))
	}
	f.Fuzz(func(t *testing.T, extension string, content []byte) {
		frames, err := decodeFrames(bytes.NewReader(content), int64(len(content)), extension)
		if err != nil {
			require.NotErrorIs(t, err, io.EOF, "an error must name its cause")
			return
		}
		require.NotEmpty(t, frames)
		for _, frame := range frames {
			require.Len(t, frame, len(frames[0]))
			for _, box := range frame {
				require.NoError(t, box.Check())
			}
		}
	})
}
