package ldtk

import (
	"encoding/binary"
	"errors"
	"math"

	"github.com/ballast/ballast/components"
)

// The format is in docs/snapshot-format.md. Saved games hold it, so a change needs a new version.
const ledgerVersion = 1

var errCorruptLedger = errors.New("its record of levels is corrupt")

// encodeLedger runs on every save, so it keeps its result until the ledger changes.
func encodeLedger(dst []byte, g *ledger) []byte {
	if g.encoded == nil {
		g.encoded = g.encode()
	}
	return append(dst, g.encoded...)
}

func (g *ledger) encode() []byte {
	var head, body ledgerWriter
	numbers := map[*Level]uint64{}
	number := func(level *Level) uint64 {
		if level != nil && numbers[level] == 0 {
			numbers[level] = uint64(len(numbers) + 1)
			head.text(level.IID)
			head.text(level.String())
		}
		return numbers[level]
	}
	body.numbers(uint64(len(g.places)))
	for _, p := range g.places {
		body.numbers(uint64(p.body), number(p.level), flags(p.streamed, p.dormant))
	}
	body.numbers(uint64(len(g.anchors)))
	for _, a := range g.anchors {
		body.numbers(uint64(a.follower), number(a.level))
	}
	body.numbers(uint64(len(g.members)))
	for _, m := range g.members {
		body.numbers(uint64(m.id), uint64(m.owner), flags(m.paused, m.culled), number(m.origin.level))
		if m.origin.level != nil {
			body.numbers(uint64(m.origin.home), uint64(m.origin.entity.nth))
			body.text(m.origin.entity.name)
		}
	}
	var all ledgerWriter
	all.numbers(ledgerVersion, uint64(len(numbers)))
	return append(append(all, head...), body...)
}

func flags(first, second bool) (bits uint64) {
	if first {
		bits |= 1
	}
	if second {
		bits |= 2
	}
	return bits
}

type ledgerWriter []byte

func (w *ledgerWriter) numbers(numbers ...uint64) {
	for _, n := range numbers {
		*w = binary.AppendUvarint(*w, n)
	}
}

func (w *ledgerWriter) text(text string) {
	w.numbers(uint64(len(text)))
	*w = append(*w, text...)
}

// decode reads a ledger. A load runs it before it changes anything, so this is where a save is refused if one of
// its levels is gone or cannot be read.
func (c *catalogue) decode(src []byte, g *ledger) error {
	r := ledgerReader{rest: src}
	if r.number() > ledgerVersion {
		return errors.New("its record of levels is from a later release")
	}
	r.each(func() {
		iid, name := r.text(), r.text()
		if r.err == nil {
			var level *Level
			if level, r.err = c.find(iid, name); r.err == nil {
				_, r.err = level.Layers()
			}
			r.levels = append(r.levels, level)
		}
	})
	r.each(func() {
		p := place{body: r.id(), level: r.level()}
		p.streamed, p.dormant = r.flags()
		r.require(p.body != 0 && p.level != nil)
		g.places = append(g.places, p)
	})
	r.each(func() {
		a := anchor{follower: r.id(), level: r.level()}
		r.require(a.level != nil && (len(g.anchors) == 0 || g.anchors[len(g.anchors)-1].follower < a.follower))
		g.anchors = append(g.anchors, a)
	})
	r.each(func() {
		m := member{id: r.id(), owner: r.id()}
		m.paused, m.culled = r.flags()
		if level := r.level(); level != nil {
			m.origin = origin{level, r.id(), entityKey{nth: int(min(r.number(), math.MaxInt32)), name: r.text()}}
		}
		g.members = append(g.members, m)
	})
	r.require(len(r.rest) == 0 && g.consistent())
	for _, p := range g.places {
		if r.err == nil {
			_, r.err = c.collision(p.level)
		}
	}
	g.encoded = src
	return r.err
}

// consistent reports whether each id is listed once, each level is streamed once, and each owner is a place.
func (g *ledger) consistent() bool {
	isPlace, streamed := map[components.ID]bool{}, map[*Level]bool{}
	for _, p := range g.places {
		if isPlace[p.body] || p.streamed && streamed[p.level] {
			return false
		}
		isPlace[p.body], streamed[p.level] = true, streamed[p.level] || p.streamed
	}
	for _, m := range g.members {
		if m.id == 0 || m.owner != 0 && !isPlace[m.owner] {
			return false
		}
	}
	g.index()
	return len(g.byID) == len(g.members)
}

// ledgerReader keeps its first error, and reads zeros from then on.
type ledgerReader struct {
	rest   []byte
	levels []*Level
	err    error
}

func (r *ledgerReader) require(ok bool) bool {
	if !ok && r.err == nil {
		r.err = errCorruptLedger
	}
	return r.err == nil
}

func (r *ledgerReader) number() uint64 {
	n, size := binary.Uvarint(r.rest)
	if !r.require(size > 0) {
		return 0
	}
	r.rest = r.rest[size:]
	return n
}

func (r *ledgerReader) id() components.ID { return components.ID(r.number()) }

func (r *ledgerReader) flags() (first, second bool) {
	bits := r.number()
	r.require(bits < 4)
	return bits&1 != 0, bits&2 != 0
}

func (r *ledgerReader) text() string {
	n := r.number()
	if !r.require(n <= uint64(len(r.rest))) {
		return ""
	}
	text := string(r.rest[:n])
	r.rest = r.rest[n:]
	return text
}

// level returns nil for the number 0.
func (r *ledgerReader) level() *Level {
	n := r.number()
	if !r.require(n <= uint64(len(r.levels))) || n == 0 {
		return nil
	}
	return r.levels[n-1]
}

// each reads a count, and then that many items.
func (r *ledgerReader) each(read func()) {
	for n := r.number(); n > 0 && r.err == nil; n-- {
		read()
	}
}
