package snapshot

import (
	"bytes"
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/ballast/ballast/internal/engine/tiles"
	"github.com/ballast/ballast/internal/storage/format1"
	"github.com/ballast/ballast/internal/storage/plain"
)

// Difference is a field that has two values.
type Difference struct {
	ID                     uint64
	Component, Field, A, B string
}

// MaxDifferences is the most that Diff returns.
const MaxDifferences = 1000

// Bits returns a field of an encoding as a number, with both zeros alike.
func Bits(f *plain.Field, encoding []byte) uint64 {
	bits := f.Bits(encoding)
	if f.Kind == reflect.Float64 && bits == 1<<63 || f.Kind == reflect.Float32 && bits == 1<<31 {
		return 0
	}
	return bits
}

// Diff compares two decoded snapshots, entity by entity, with components before hidden state.
func Diff(a, b *Snapshot) ([]Difference, error) {
	cursors, err := pairColumns(a, b)
	d := differ{a: a, b: b, err: err, same: map[[2]Ref]bool{}}
	for d.going() {
		d.at.ID = MaxID + 1
		for i := range cursors {
			for _, left := range cursors[i].entries {
				if len(left) > 0 {
					d.at.ID = min(d.at.ID, left[0].ID)
				}
			}
		}
		if d.at.ID > MaxID {
			break
		}
		for i := range cursors {
			d.step(&cursors[i])
		}
	}
	return d.found, d.err
}

// cursor is what is left of one column in each snapshot.
type cursor struct {
	*Schema
	entries [2][]Entry
}

func pairColumns(a, b *Snapshot) ([]cursor, error) {
	var cursors []cursor
	for _, c := range a.Columns {
		pair := cursor{&c.Schema, [2][]Entry{c.Entries}}
		if other := b.Find(c.Name); other != nil {
			if err := other.Matches(&c.Schema); err != nil {
				return nil, fmt.Errorf("they come from different programs: %w", err)
			}
			pair.entries[1] = other.Entries
		}
		cursors = append(cursors, pair)
	}
	for _, c := range b.Columns {
		if a.Find(c.Name) == nil {
			cursors = append(cursors, cursor{&c.Schema, [2][]Entry{nil, c.Entries}})
		}
	}
	key := func(c cursor) string { return fmt.Sprint(strings.HasPrefix(c.Name, Reserved), c.Name) }
	slices.SortFunc(cursors, func(x, y cursor) int { return cmp.Compare(key(x), key(y)) })
	return slices.DeleteFunc(cursors, func(c cursor) bool { return c.Output }), nil
}

type differ struct {
	a, b  *Snapshot
	at    Difference
	found []Difference
	same  map[[2]Ref]bool // tilemaps found equal
	err   error
}

func (d *differ) going() bool { return d.err == nil && len(d.found) < MaxDifferences }

func (d *differ) report(field string, a, b any) {
	if d.going() {
		d.found = append(d.found, Difference{d.at.ID, d.at.Component, field, fmt.Sprint(a), fmt.Sprint(b)})
	}
}

func (d *differ) step(c *cursor) {
	var refs [2]Ref
	states := [2]string{"absent", "absent"}
	for side, left := range c.entries {
		if len(left) > 0 && left[0].ID == d.at.ID {
			refs[side], states[side], c.entries[side] = left[0].Value, "present", left[1:]
		}
	}
	d.at.Component = c.Name
	switch {
	case states[0] != states[1]:
		d.report("", states[0], states[1])
	case states[0] == "absent":
	case c.Form == Tilemap:
		d.tilemaps(refs)
	default:
		d.values(c.Schema, d.a.Value(refs[0]), d.b.Value(refs[1]))
		d.annexes(c.Name, d.a.annexes[refs[0]], d.b.annexes[refs[1]])
	}
}

// annexes reports differences in a value's annex as those of its own column, with fields such as Outlines[2].At.X.
func (d *differ) annexes(column string, a, b annex) {
	if a == (annex{}) && b == (annex{}) {
		return
	}
	for i, schema := range annexSchemas(column) {
		before := len(d.found)
		d.values(&schema, a.value(d.a, i), b.value(d.b, i))
		for j := before; j < len(d.found); j++ {
			field, name := &d.found[j].Field, annexNames()[i]
			if *field == "len" {
				name += "."
			}
			*field = name + *field
		}
	}
}

func (d *differ) values(s *Schema, a, b []byte) {
	switch size := s.size(); {
	case bytes.Equal(a, b):
	case s.Form == Record:
		d.fields("", s.Fields, a, b)
	case s.Form == Opaque:
		at := 0
		for at < min(len(a), len(b)) && a[at] == b[at] {
			at++
		}
		const shown = 16
		d.report(fmt.Sprintf("bytes[%d:]", at), fmt.Sprintf("[% .*x]", shown, a[at:]), fmt.Sprintf("[% .*x]", shown, b[at:]))
	case len(a) != len(b):
		d.report("len", len(a)/size, len(b)/size)
	default:
		for at := 0; at < len(a) && d.going(); at += size {
			d.fields(fmt.Sprintf("[%d].", at/size), s.Fields, a[at:], b[at:])
		}
	}
}

func (d *differ) fields(prefix string, fields []plain.Field, a, b []byte) {
	for i := range fields {
		if f := &fields[i]; Bits(f, a) != Bits(f, b) {
			d.report(prefix+f.Path, f.Format(a), f.Format(b))
		}
	}
}

func (d *differ) tilemaps(refs [2]Ref) {
	if d.same[refs] || !d.going() {
		return
	}
	if bytes.Equal(d.a.Value(refs[0]), d.b.Value(refs[1])) && d.sameAnnexes(refs) {
		d.same[refs] = true
		return
	}
	var a, b tiles.Map
	codec, before := Tilemaps(""), len(d.found)
	d.err = cmp.Or(codec.Get(d.a, refs[0], &a), codec.Get(d.b, refs[1], &b))
	if d.err != nil {
		return
	}
	if len(a.Grids()) != len(b.Grids()) {
		d.report("len", len(a.Grids()), len(b.Grids()))
		return
	}
	for i, grid := range a.Grids() {
		d.grids(fmt.Sprintf("[%d].", i), grid, b.Grids()[i])
	}
	d.same[refs] = len(d.found) == before
}

func (d *differ) sameAnnexes(refs [2]Ref) bool {
	a, b := d.a.annexes[refs[0]], d.b.annexes[refs[1]]
	for i := range annexCount {
		if !bytes.Equal(a.value(d.a, i), b.value(d.b, i)) {
			return false
		}
	}
	return true
}

func (d *differ) grids(prefix string, a, b *tiles.Grid) {
	headers, parts, traits, before := Fields[format1.Grid](), Fields[format1.Part](), Fields[traitFields](), len(d.found)
	d.fields(prefix, headers.Fields(), headers.Append(nil, headerOf(a)), headers.Append(nil, headerOf(b)))
	if len(d.found) > before {
		return
	}
	for cell := 0; cell < a.Cols*a.Rows && d.going(); cell++ {
		col, row := cell%a.Cols, cell/a.Cols
		x, y := a.Kind(col, row), b.Kind(col, row)
		if x == y || x != nil && y != nil && x.Hash == y.Hash {
			continue
		}
		name := fmt.Sprintf("%sTile(%d, %d)", prefix, col, row)
		switch {
		case x == nil:
			d.report(name, "empty", "filled")
		case y == nil:
			d.report(name, "filled", "empty")
		default:
			d.fields(name+".", parts.Fields(), parts.Append(nil, partOf(x.Tile)), parts.Append(nil, partOf(y.Tile)))
			d.fields(name+".", traits.Fields(), traits.Append(nil, traitFieldsOf(&x.Part)), traits.Append(nil, traitFieldsOf(&y.Part)))
		}
	}
}
