package sim

// Journal names a list of the bodies whose saved state may have changed. Each has one reader.
type Journal uint8

// The journals.
const (
	ChecksumJournal Journal = iota
	ArchiveJournal          // leaves out a body that has only coasted, which an Archive foresees
	Journals
)

type journals [Journals][]Slot

// note records that a body's saved state may have changed.
func (j *journals) note(b *Body) {
	if b.marks&(inJournals|coasting) != inJournals {
		j.noteAfresh(b)
	}
}

func (j *journals) noteAfresh(b *Body) {
	for i := range j {
		if b.marks&(1<<i) == 0 {
			j[i] = append(j[i], b.slot)
		}
	}
	b.marks = b.marks&^coasting | inJournals
}

// noteCoast records that a body has repeated its last move, and done nothing else.
func (j *journals) noteCoast(b *Body) {
	if b.marks&(1<<ChecksumJournal) == 0 {
		j[ChecksumJournal], b.marks = append(j[ChecksumJournal], b.slot), b.marks|1<<ChecksumJournal
	}
}

// take empties another set of journals into j.
func (j *journals) take(other *journals) {
	for i := range j {
		j[i], other[i] = append(j[i], other[i]...), other[i][:0]
	}
}

func (w *World) note(slot Slot) { w.journals.note(&w.Bodies[slot]) }

// drain visits a journal's bodies in no fixed order, and empties it. A body
// may since have been freed, when its ID is zero, or its slot reused. The
// slots last until the next change.
func (w *World) drain(journal Journal, visit func(*Body)) []Slot {
	changed := w.journals[journal]
	w.journals[journal] = changed[:0]
	for _, slot := range changed {
		b := &w.Bodies[slot]
		b.marks &^= 1 << journal
		visit(b)
	}
	return changed
}
