package snapshot

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ballast/ballast/internal/storage/format1"
)

// annex is the part of a collider or a tilemap that its frozen record cannot hold. In a file it is
// in sparse columns beside their own. In memory the whole has one Ref, as any value
// does, so only Encode and Decode know of those columns.
type annex [annexCount]optionalRef

const (
	anglesAnnex = iota
	outlinesAnnex
	fluidsAnnex
	ownEventsAnnex
	annexCount
)

type optionalRef struct {
	Ref
	present bool
}

// annexed is a whole value.
type annexed struct {
	base  Ref
	annex annex
}

func annexNames() [annexCount]string {
	return [...]string{
		anglesAnnex: format1.AnglesAnnex, outlinesAnnex: format1.OutlinesAnnex,
		fluidsAnnex: format1.FluidsAnnex, ownEventsAnnex: format1.OwnEventsAnnex,
	}
}

func annexPrefix(i int) string { return Reserved + annexNames()[i] + ":" }

func annexSchemas(column string) [annexCount]Schema {
	return [...]Schema{
		anglesAnnex:    {Name: annexPrefix(anglesAnnex) + column, Form: List, Fields: Fields[format1.PartAngle]().Fields()},
		outlinesAnnex:  {Name: annexPrefix(outlinesAnnex) + column, Form: List, Fields: Fields[format1.OutlinePoint]().Fields()},
		fluidsAnnex:    {Name: annexPrefix(fluidsAnnex) + column, Form: List, Fields: Fields[format1.PartFluid]().Fields()},
		ownEventsAnnex: {Name: annexPrefix(ownEventsAnnex) + column, Form: List, Fields: Fields[format1.PartNumber]().Fields()},
	}
}

func (a *annex) value(s *Snapshot, i int) []byte {
	if !a[i].present {
		return nil
	}
	return s.Value(a[i].Ref)
}

// withAnnex returns the Ref of a value together with an annex. Its Value is still the base's.
func (s *Snapshot) withAnnex(base Ref, a annex) Ref {
	if a == (annex{}) {
		return base
	}
	return remembered(&s.annexed, annexed{base, a}, func() Ref {
		ref := Ref(len(s.values))
		s.values = append(s.values, s.values[base])
		remembered(&s.annexes, ref, func() annex { return a })
		return ref
	})
}

// splitAnnexes returns the columns of the file: the snapshot's own, and those of their values' annexes.
func (s *Snapshot) splitAnnexes() []*Column {
	columns := slices.Clone(s.Columns)
	if len(s.annexes) == 0 {
		return columns
	}
	for _, c := range s.Columns {
		for i, schema := range annexSchemas(c.Name) {
			beside := &Column{Schema: schema}
			for _, e := range c.Entries {
				if ref := s.annexes[e.Value][i]; ref.present {
					beside.Add(e.ID, ref.Ref)
				}
			}
			columns = append(columns, beside)
		}
	}
	return columns
}

// joinAnnexes takes the columns of annexes out of a snapshot that was decoded, and gives their values to their owners.
func (s *Snapshot) joinAnnexes() error {
	bases := map[Ref]Ref{}
	for i := range len(annex{}) {
		for _, beside := range slices.Clone(s.Columns) {
			name, ok := strings.CutPrefix(beside.Name, annexPrefix(i))
			if !ok {
				continue
			}
			s.Columns = slices.DeleteFunc(s.Columns, func(c *Column) bool { return c == beside })
			owner := s.Find(name)
			if owner == nil || !takesAnnex(owner, i) {
				return fmt.Errorf("it is corrupt: %s is beside no column of colliders or tilemaps that can have it", beside.Name)
			}
			if err := beside.Matches(&Schema{Form: List, Fields: annexSchemas(name)[i].Fields}); err != nil {
				return err
			}
			if err := s.join(owner, beside, i, bases); err != nil {
				return err
			}
		}
	}
	return nil
}

// takesAnnex reports whether a column's values may have an annex.
func takesAnnex(c *Column, i int) bool {
	if c.Matches(&Tilemaps(c.Name).Schema) == nil {
		return i == fluidsAnnex || i == ownEventsAnnex
	}
	return c.Matches(&Colliders(c.Name).Schema) == nil && i != ownEventsAnnex
}

// join adds one column of an annex to its owner's values. bases holds what each joined value was in the file.
func (s *Snapshot) join(owner, beside *Column, i int, bases map[Ref]Ref) error {
	for _, e := range beside.Entries {
		at, found := slices.BinarySearchFunc(owner.Entries, e.ID, func(e Entry, id uint64) int { return cmp.Compare(e.ID, id) })
		if !found {
			return fmt.Errorf("it is corrupt: %s has a value for entity %d, which has no collider or tilemap", beside.Name, e.ID)
		}
		value := &owner.Entries[at].Value
		base, a := *value, s.annexes[*value]
		if a != (annex{}) {
			base = bases[base]
		}
		a[i] = optionalRef{e.Value, true}
		*value = s.withAnnex(base, a)
		bases[*value] = base
	}
	return nil
}
