package body

// DirtyLists name the bodies whose saved state may have changed, once for each of two readers.
type DirtyLists struct {
	Checksum []Slot
	History  []Slot // leaves out a body that has only repeated its last delta, which a history foresees
}

// Mark records that a body's saved state may have changed. That also ends its constant velocity.
func (d *DirtyLists) Mark(b *Body) {
	if b.Marks&(dirty|ConstantVel) != dirty {
		d.add(b)
	}
}

func (d *DirtyLists) add(b *Body) {
	d.MarkMoved(b)
	if !b.Is(DirtyForHistory) {
		d.History = append(d.History, b.Slot)
	}
	b.Marks = b.Marks&^ConstantVel | DirtyForHistory
}

// MarkMoved records that a body has repeated its last delta, and done nothing else.
func (d *DirtyLists) MarkMoved(b *Body) {
	if !b.Is(DirtyForChecksum) {
		d.Checksum, b.Marks = append(d.Checksum, b.Slot), b.Marks|DirtyForChecksum
	}
}

// Take empties a worker's lists into d.
func (d *DirtyLists) Take(other *DirtyLists) {
	d.Checksum, d.History = append(d.Checksum, other.Checksum...), append(d.History, other.History...)
	other.Checksum, other.History = other.Checksum[:0], other.History[:0]
}

// MarkDirty records that a body's saved state may have changed.
func (s *Store) MarkDirty(slot Slot) { s.Dirty.Mark(&s.Bodies[slot]) }

// DrainDirty empties the list of DirtyForChecksum or of DirtyForHistory, and visits its bodies in no fixed
// order. One may since have been freed, when its ID is zero, or its slot reused. The slots last until the next change.
func (s *Store) DrainDirty(reader Marks, visit func(*Body)) []Slot {
	list := &s.Dirty.Checksum
	if reader == DirtyForHistory {
		list = &s.Dirty.History
	}
	changed := *list
	*list = changed[:0]
	for _, slot := range changed {
		b := &s.Bodies[slot]
		b.Marks &^= reader
		visit(b)
	}
	return changed
}
