package snapshot

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
)

// Envelope is the frame round a file: a magic string, a version and a length
// in front, and a CRC behind.
type Envelope struct {
	Magic   string // eight bytes
	Version uint32
	Limit   int // bytes in the whole
}

const (
	headerSize = 8 + 4 + 8
	crcSize    = 4
)

// Seal returns body in the envelope.
func (e Envelope) Seal(body []byte) []byte {
	size := headerSize + len(body) + crcSize
	data := append(make([]byte, 0, size), e.Magic...)
	data = binary.LittleEndian.AppendUint32(data, e.Version)
	data = append(binary.LittleEndian.AppendUint64(data, uint64(size)), body...)
	return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
}

// Open returns a reader of the body.
func (e Envelope) Open(data []byte) (*Reader, error) {
	if start := min(len(data), len(e.Magic)); string(data[:start]) != e.Magic[:start] {
		return nil, fmt.Errorf("it does not start with %q", e.Magic)
	}
	if len(data) < headerSize+crcSize {
		return nil, fmt.Errorf("it is cut short at %d bytes", len(data))
	}
	version, size, end := binary.LittleEndian.Uint32(data[8:]), binary.LittleEndian.Uint64(data[12:]), len(data)-crcSize
	switch {
	case version > e.Version:
		return nil, fmt.Errorf("its format is version %d, newer than this release's %d", version, e.Version)
	case max(size, uint64(len(data))) > uint64(e.Limit):
		return nil, fmt.Errorf("it is too large: %d bytes, and the limit is %d", max(size, uint64(len(data))), e.Limit)
	case size > uint64(len(data)):
		return nil, fmt.Errorf("it is cut short at %d of %d bytes", len(data), size)
	case size < uint64(len(data)):
		return nil, fmt.Errorf("it is corrupt: it has %d bytes, but says %d", len(data), size)
	case version == 0 || crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]):
		return nil, errors.New("it is corrupt: its CRC does not match")
	}
	return &Reader{data: data[headerSize:end]}, nil
}
