package wire

import (
	"encoding/binary"
	"math"
	"time"
)

// A coder either writes values to bytes or reads them back, so that each format is spelled out once.
// After a bad read it is failed, and reads only zeros.
type coder struct {
	bytes   []byte // written so far, or left to read
	reading bool
	failed  bool
}

func (c *coder) require(ok bool) {
	if c.reading && !ok {
		c.failed, c.bytes = true, nil
	}
}

// raw codes exactly len(b) bytes.
func (c *coder) raw(b []byte) {
	if !c.reading {
		c.bytes = append(c.bytes, b...)
		return
	}
	c.require(len(c.bytes) >= len(b))
	clear(b)
	c.bytes = c.bytes[copy(b, c.bytes):]
}

// fixed codes the low bytes of a number.
func fixed[T ~uint8 | ~uint32 | ~uint64](c *coder, v *T, size int) {
	var b [8]byte
	binary.LittleEndian.PutUint64(b[:], uint64(*v))
	c.raw(b[:size])
	*v = T(binary.LittleEndian.Uint64(b[:]))
}

// number codes a value from 0 to most in as few bytes as it needs.
func number[T ~int | ~int64 | ~uint64](c *coder, v *T, most T) {
	if !c.reading {
		c.bytes = binary.AppendUvarint(c.bytes, uint64(*v))
		return
	}
	x, size := binary.Uvarint(c.bytes)
	c.require(size > 0 && x <= uint64(most))
	if *v = 0; !c.failed {
		*v, c.bytes = T(x), c.bytes[size:]
	}
}

// list codes the length of a slice. The caller codes the elements.
func list[T any](c *coder, s *[]T, most int) {
	n := len(*s)
	number(c, &n, most)
	if n > cap(*s) {
		*s = make([]T, most)
	}
	*s = (*s)[:n]
}

func (c *coder) tick(t *Tick) { number(c, t, Forever-1) }

func (c *coder) serial(n *uint64) { number(c, n, math.MaxInt64) }

func (c *coder) flag(b *bool) {
	n := 0
	if *b {
		n = 1
	}
	number(c, &n, 1)
	*b = n == 1
}

func (c *coder) signed(v *int) {
	n := uint32(int32(*v))
	fixed(c, &n, 4)
	*v = int(int32(n))
}

func (c *coder) time(d *time.Duration) {
	micros := d.Microseconds()
	number(c, &micros, 1<<50)
	*d = time.Duration(micros) * time.Microsecond
}
