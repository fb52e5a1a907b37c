package shadow

import (
	"fmt"
	"slices"

	"github.com/ballast/ballast/internal/storage/plain"
	"github.com/ballast/ballast/internal/storage/snapshot"
)

// Upgrade rewrites the columns of the game's components as this version of it would have
// written them. It leaves any other column for Read to judge.
func (k *Kinds) Upgrade(s *snapshot.Snapshot) error {
	if err := k.rename(s); err != nil {
		return err
	}
	budget := snapshot.MaxBytes
	for _, column := range s.Columns {
		i := k.named(column.Name)
		if i < 0 || k.List[i].versions == nil || column.Output || column.Matches(k.List[i].Schema) == nil {
			continue
		}
		p, err := planFor(&column.Schema, k.List[i])
		if err != nil {
			return err
		}
		if err := p.rewrite(s, column, &budget); err != nil {
			return err
		}
		column.Schema = *k.List[i].Schema
	}
	return nil
}

func (k *Kinds) rename(s *snapshot.Snapshot) error {
	for _, column := range slices.Clone(s.Columns) {
		switch heir, former := k.former[column.Name]; {
		case !former:
		case heir == nil:
			s.Columns = slices.DeleteFunc(s.Columns, func(c *snapshot.Column) bool { return c == column })
		case s.Find(heir.Name) != nil:
			return fmt.Errorf("it holds %s under two names, of which one is %q", heir.Name, column.Name)
		default:
			column.Name = heir.Name
		}
	}
	return nil
}

// plan turns a stored value into a current one: the default, then the fields that are kept, then the migrations.
type plan struct {
	defaults []byte
	kept     []transfer
	steps    []step
}

// transfer copies a field from one encoding to another.
type transfer struct{ from, to *plain.Field }

type step struct {
	*migration
	inputs []transfer // in the order of its fields
}

// byPath finds a schema's fields.
type byPath map[string]*plain.Field

func index(s *snapshot.Schema) byPath {
	fields := make(byPath, len(s.Fields))
	for i := range s.Fields {
		fields[s.Fields[i].Path] = &s.Fields[i]
	}
	return fields
}

// transfers returns the way to those of a schema's fields that are here, with the same name and type.
func (fields byPath) transfers(to *snapshot.Schema) (found []transfer) {
	for i := range to.Fields {
		if from := fields[to.Fields[i].Path]; from != nil && from.Kind == to.Fields[i].Kind {
			found = append(found, transfer{from, &to.Fields[i]})
		}
	}
	return found
}

// sameFields reports whether two schemas differ in no more than their names and the order of their fields.
func sameFields(a, b *snapshot.Schema) bool {
	return a.Form == b.Form && len(a.Fields) == len(b.Fields) && len(index(a).transfers(b)) == len(b.Fields)
}

// planFor returns a plan that leaves no stored field unread, or else names one.
func planFor(stored *snapshot.Schema, kind *Kind) (*plan, error) {
	fields := index(stored)
	if len(fields) != len(stored.Fields) || stored.Form == snapshot.Opaque && len(fields) > 0 {
		return nil, fmt.Errorf("it is corrupt: %s has fields that no component could", stored.Name)
	}
	p := &plan{defaults: kind.versions.defaults(), kept: fields.transfers(kind.Schema)}
	read := map[*plain.Field]bool{}
	for _, t := range p.kept {
		read[t.from] = true
	}
	for i := range kind.versions.migrations {
		m := &kind.versions.migrations[i]
		next := step{m, fields.transfers(&m.old)}
		if sameFields(stored, &m.old) {
			p.steps = []step{next}
			return p, nil
		}
		if len(next.inputs) == len(m.old.Fields) && slices.ContainsFunc(next.inputs, func(t transfer) bool { return !read[t.from] }) {
			p.steps = append(p.steps, next)
		}
	}
	if stored.Form != snapshot.Record {
		return nil, fmt.Errorf("%s is encoded in another way in this program, and no migration reads it", stored.Name)
	}
	for _, s := range p.steps {
		for _, t := range s.inputs {
			read[t.from] = true
		}
	}
	for i := range stored.Fields {
		if f := &stored.Fields[i]; !read[f] {
			return nil, unread(kind, f)
		}
	}
	return p, nil
}

func unread(kind *Kind, f *plain.Field) error {
	what, fate := fmt.Sprintf("has the field %q (%v)", f.Path, f.Kind), "lacks"
	if f.Path == "" {
		what = fmt.Sprintf("is one value (%v)", f.Kind)
	}
	if own := index(kind.Schema)[f.Path]; own != nil {
		fate = fmt.Sprintf("has as %v", own.Kind)
	}
	return fmt.Errorf("%s %s, which this program %s, and no migration reads it", kind.Name, what, fate)
}

// rewrite converts a column's values, each distinct one once. New fields make them larger, so they are counted again.
func (p *plan) rewrite(s *snapshot.Snapshot, column *snapshot.Column, budget *int) error {
	done := map[snapshot.Ref]snapshot.Ref{}
	for i, e := range column.Entries {
		ref, ok := done[e.Value]
		if !ok {
			value, err := p.convert(s.Value(e.Value))
			if err != nil {
				return fmt.Errorf("entity %d: %s: %w", e.ID, column.Name, err)
			}
			ref = s.Put(value)
			done[e.Value] = ref
		}
		column.Entries[i].Value = ref
		if *budget -= len(s.Value(ref)); *budget < 0 {
			return fmt.Errorf("it is too large: with this program's fields, its values come to more than %d bytes", snapshot.MaxBytes)
		}
	}
	return nil
}

func (p *plan) convert(stored []byte) (value []byte, err error) {
	value = slices.Clone(p.defaults)
	for _, t := range p.kept {
		copy(t.to.Bytes(value), t.from.Bytes(stored))
	}
	for _, s := range p.steps {
		var old []byte
		if s.old.Form == snapshot.Opaque {
			old = stored
		}
		for _, t := range s.inputs {
			old = append(old, t.from.Bytes(stored)...)
		}
		if value, err = s.run(old, value); err != nil {
			return nil, err
		}
	}
	return value, nil
}
