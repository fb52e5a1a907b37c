package snapshot

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/ballast/ballast/internal/base/branchless"
)

func envelope() Envelope { return Envelope{Magic: "BALLASTS", Version: 1, Limit: MaxBytes} }

// Encode returns the snapshot's bytes. They do not depend on the order in which it was filled.
func (s *Snapshot) Encode() []byte {
	columns := slices.DeleteFunc(s.splitAnnexes(), func(c *Column) bool { return len(c.Entries) == 0 })
	slices.SortFunc(columns, func(a, b *Column) int { return cmp.Compare(a.Name, b.Name) })
	body := appendInt(nil, len(columns))
	numbers, written := make([]int, len(s.values)), 0 // values count from 1, in order of first use
	for _, c := range columns {
		slices.SortFunc(c.Entries, func(a, b Entry) int { return cmp.Compare(a.ID, b.ID) })
		body = appendInt(c.Append(body), len(c.Entries))
		next := uint64(0)
		for _, e := range c.Entries {
			body, next = appendInt(binary.AppendUvarint(body, e.ID-next), numbers[e.Value]), e.ID+1
			if numbers[e.Value] == 0 {
				written++
				body, numbers[e.Value] = AppendBytes(body, s.values[e.Value]), written
			}
		}
	}
	return envelope().Seal(body)
}

// Append adds the schema's encoding to dst.
func (s *Schema) Append(dst []byte) []byte {
	dst = appendInt(AppendBytes(dst, s.Name), int(s.Form))
	dst = appendInt(appendInt(dst, branchless.Count(s.Output)), len(s.Fields))
	for _, f := range s.Fields {
		dst = appendInt(AppendBytes(dst, f.Path), int(f.Kind))
	}
	return dst
}
