package snapshot

import (
	"reflect"

	"github.com/ballast/ballast/internal/storage/plain"
)

// MaxID keeps ids and ticks far from wrapping around.
const MaxID = 1 << 62

// Decode checks a snapshot's structure, but not what its values mean. The result refers to data.
func Decode(data []byte) (*Snapshot, error) {
	r, err := envelope().Open(data)
	if err != nil {
		return nil, err
	}
	d := decoder{Reader: r, fields: MaxFields, entries: MaxEntries, bytes: MaxBytes}
	for i := range r.Count("the number of columns", 1, MaxColumns) {
		c := &Column{Schema: r.Schema()}
		if i > 0 && c.Name <= d.Columns[i-1].Name {
			r.Fail("it is corrupt: the column %q is out of order", c.Name)
		}
		d.fields -= len(c.Fields)
		if d.fields < 0 {
			r.Fail("it is too large: its columns have more than %d fields", MaxFields)
		}
		d.readEntries(c)
		d.Columns = append(d.Columns, c)
	}
	if err := r.Close(); err != nil {
		return nil, err
	}
	return &d.Snapshot, d.joinAnnexes()
}

type decoder struct {
	*Reader
	Snapshot
	fields, entries, bytes int // what is left of the limits
}

func (d *decoder) readEntries(c *Column) {
	c.Entries = make([]Entry, d.Count("the number of entries", 2, d.entries))
	d.entries -= len(c.Entries)
	next, size := uint64(0), c.size()
	for i := range c.Entries {
		skip, number := d.Uint(), d.Int("a value's number", len(d.values))
		if number == 0 {
			d.values = append(d.values, d.Bytes("a value's length", MaxBytes))
			number = len(d.values)
		}
		length := len(d.values[number-1])
		d.bytes -= length
		switch {
		case skip > MaxID || next+skip > MaxID:
			d.Fail("it is corrupt: %s has an id beyond 2^62", c.Name)
		case c.Form == Record && length != size, c.Form == List && (size == 0 || length%size != 0):
			d.Fail("it is corrupt: %s has a value of %d bytes, but fields of %d", c.Name, length, size)
		case d.bytes < 0:
			d.Fail("it is too large: its values come to more than %d bytes", MaxBytes)
		}
		if d.err != nil {
			return
		}
		c.Entries[i], next = Entry{next + skip, Ref(number - 1)}, next+skip+1
	}
}

// Schema reads what Schema.Append wrote.
func (r *Reader) Schema() Schema {
	s := Schema{
		Name:   string(r.Bytes("a name's length", MaxName)),
		Form:   Form(r.Int("a column's form", int(Tilemap))),
		Output: r.Int("a column's output flag", 1) == 1,
	}
	for range r.Count("the number of fields", 2, plain.MaxFields) {
		f := plain.Field{Path: string(r.Bytes("a name's length", MaxName)), Offset: s.size()}
		f.Kind = reflect.Kind(r.Int("a field's type", int(reflect.Float64)))
		f.Size = plain.SizeOf(f.Kind)
		if f.Size == 0 {
			r.Fail("it is corrupt: a field of %s has the unknown type %d", s.Name, f.Kind)
			break
		}
		s.Fields = append(s.Fields, f)
	}
	return s
}
