package scenefile

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"
	"math"

	"example.com/broadphase/reference/geom"
)

// The format is that of Serpa and Rodrigues, "Broadmark". It is little-endian.
// The header is followed by the boxes of each frame, in frame order.
type aabbsHeader struct {
	SceneName, ShapeName      [128]byte
	BoxCount, LaterFrameCount int32
	_                         [2]int32
	WorldBounds               [boxBytes]byte
}

// boxBytes is the size in bytes of one encoded box: eight float32 values (three minima,
// 0, three maxima, 0).
const boxBytes = 32

// readAABBs decodes a Broadmark file of size bytes. It allocates only after validating the header's
// counts against size.
func readAABBs(r io.Reader, size int64) ([][]geom.AABB, error) {
	in := bufio.NewReaderSize(r, 1<<16)
	var header aabbsHeader
	headerBytes := int64(binary.Size(header))
	if size < headerBytes {
		return nil, fmt.Errorf("truncated: the header takes %d bytes, and the file has %d", headerBytes, size)
	}
	if err := binary.Read(in, binary.LittleEndian, &header); err != nil {
		return nil, err
	}
	if err := header.validate(size - headerBytes); err != nil {
		return nil, err
	}
	frames := make([][]geom.AABB, header.LaterFrameCount+1)
	var raw [boxBytes]byte
	for f := range frames {
		frames[f] = make([]geom.AABB, header.BoxCount)
		for i := range frames[f] {
			if _, err := io.ReadFull(in, raw[:]); err != nil {
				return nil, err
			}
			frames[f][i] = geom.AABB{Min: decodeVec3(raw[:16]), Max: decodeVec3(raw[16:])}
			if err := frames[f][i].Check(); err != nil {
				return nil, fmt.Errorf("frame %d, box %d: %w", f, i, err)
			}
		}
	}
	return frames, nil
}

func (h aabbsHeader) validate(bodyBytes int64) error {
	boxCount, frameCount := int64(h.BoxCount), int64(h.LaterFrameCount)+1
	description := fmt.Sprintf("the header declares %d boxes in %d frames", boxCount, frameCount)
	switch expectedBytes := boxCount * frameCount * boxBytes; {
	case boxCount < 0 || frameCount < 1:
		return fmt.Errorf("damaged, or not an .aabbs file: %s", description)
	case boxCount > MaxBoxes || frameCount > MaxFrames:
		return fmt.Errorf("damaged or too large: %s, and the limits are %d and %d", description, MaxBoxes, MaxFrames)
	case bodyBytes < expectedBytes:
		return fmt.Errorf("truncated in frame %d: %s", bodyBytes/(boxCount*boxBytes), description)
	case bodyBytes > expectedBytes:
		return fmt.Errorf("damaged: %s, but %d more bytes follow them", description, bodyBytes-expectedBytes)
	}
	return nil
}

func decodeVec3(raw []byte) (v geom.Vec3) {
	for axis := range v {
		v[axis] = math.Float32frombits(binary.LittleEndian.Uint32(raw[4*axis:]))
	}
	return v
}
