package snapshot

import (
	"encoding/binary"
	"fmt"
)

// Reader takes untrusted bytes apart. After its first error it returns only zeros.
type Reader struct {
	data []byte
	err  error
}

// Fail records an error, unless there is one already.
func (r *Reader) Fail(format string, values ...any) {
	if r.err == nil {
		r.data, r.err = nil, fmt.Errorf(format, values...)
	}
}

// Close returns the first error. Bytes left over are one.
func (r *Reader) Close() error {
	if len(r.data) > 0 {
		r.Fail("it is corrupt: %d bytes are left over", len(r.data))
	}
	return r.err
}

// Uint reads a varint.
func (r *Reader) Uint() uint64 {
	x, n := binary.Uvarint(r.data)
	if n <= 0 {
		r.Fail("it is corrupt: a number is missing or too long")
		return 0
	}
	r.data = r.data[n:]
	return x
}

// Int reads a varint that has a limit.
func (r *Reader) Int(what string, limit int) int {
	x := r.Uint()
	if limit < 0 || x > uint64(limit) {
		r.Fail("%s is %d, and the limit is %d", what, x, limit)
		return 0
	}
	return int(x)
}

// Count reads the number of some things that each take at least size of the bytes to come.
func (r *Reader) Count(what string, size, limit int) int {
	n := r.Int(what, limit)
	if size > 0 && n > len(r.data)/size {
		r.Fail("it is corrupt: %s is %d, but only %d bytes are left", what, n, len(r.data))
		return 0
	}
	return n
}

// Take reads n bytes, without copying them.
func (r *Reader) Take(n int) []byte {
	if n > len(r.data) {
		r.Fail("it is corrupt: %d bytes are missing", n-len(r.data))
		return nil
	}
	taken := r.data[:n:n]
	r.data = r.data[n:]
	return taken
}

// Bytes reads what AppendBytes wrote.
func (r *Reader) Bytes(what string, limit int) []byte { return r.Take(r.Count(what, 1, limit)) }

// AppendBytes appends a length, then the bytes.
func AppendBytes[B string | []byte](dst []byte, b B) []byte {
	return append(appendInt(dst, len(b)), b...)
}

func appendInt(dst []byte, n int) []byte { return binary.AppendUvarint(dst, uint64(n)) }
