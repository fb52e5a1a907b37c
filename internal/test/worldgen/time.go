package worldgen

import (
	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/internal/storage/store"
	"github.com/ballast/ballast/plugin"
)

// NewTimeEditor returns a [NewJointEditor] that also changes the time scale, and freezes and thaws bodies.
func NewTimeEditor(physics *plugin.Physics, seed uint64) *Editor {
	e := NewJointEditor(physics, seed)
	e.times = true
	return e
}

// ChangeTime sets another time scale now and then, and freezes or thaws a body.
func (e *Editor) ChangeTime(r *Rand) {
	if r.OneIn(6) {
		Must(0, e.physics.SetTimeScale(Pick(r, 0, 0.0004, 0.01, 0.25, r.Float(0, 1), r.Float(0, 2), 1, 1)))
	}
	if ids := e.list(); len(ids) > 0 && r.OneIn(2) {
		id := Pick(r, ids...)
		entry := e.entry(id)
		if !entry.HasComponent(components.Frozen) {
			store.Add(entry, components.Frozen)
		}
		components.Frozen.SetValue(entry, r.OneIn(3))
		e.changed(id)
	}
}
