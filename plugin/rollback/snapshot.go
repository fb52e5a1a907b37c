package rollback

import (
	"fmt"
	"strings"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/internal/storage/snapshot"
)

// Snapshot returns the whole world as it is now, in a form that any platform
// can load. It changes nothing, and needs no save.
//
// During a tick it holds only what has run so far: see [Config.Strict].
func (h *History) Snapshot() []byte {
	if h.refusesMidTick() {
		misuseMidTick("Snapshot")
	}
	return h.world.Snapshot()
}

// SnapshotAt is [History.Snapshot] for a saved tick, confirmed or not.
func (h *History) SnapshotAt(tick uint64) ([]byte, error) {
	h.mustBeCurrent()
	i, err := h.find(tick)
	if err != nil {
		return nil, err
	}
	return h.past.SnapshotAt(*h.saves.At(i)), nil
}

// Load replaces the world with a snapshot, which becomes the only save and is
// confirmed. The world needs the same settings as the one that made it, and to have registered
// its components. Their fields are matched by name: a new one takes the component's default, and
// any other change needs [Migrate]. The snapshot is checked whole: after an error nothing has changed.
//
// An entity is kept, with its unregistered components, if the snapshot has one
// with the same id and the same set of registered ones. Other entities with an
// id are removed or created, and those with none are left alone. Only in a game that uses [OnRebuild],
// and so can make them again, do children with no id go with a parent that is removed.
func (h *History) Load(data []byte) error { return h.load(data, false) }

// LoadExact is [History.Load] for a snapshot that must come from this version of the game,
// as a peer's must. It refuses a component whose fields differ at all, and runs no migration.
func (h *History) LoadExact(data []byte) error { return h.load(data, true) }

func (h *History) load(data []byte, exact bool) error {
	h.mustBeBetweenTicks("Load")
	if err := h.past.Load(data, exact); err != nil {
		return fmt.Errorf("ballast: cannot load the snapshot: %w", err)
	}
	h.saves.DropOldest(h.saves.Len())
	h.reached, h.confirmed, h.loads = 0, 0, h.loads+1
	h.world.Announce(true)
	h.outbox.letters.DropOldest(h.outbox.letters.Len())
	h.Save()
	return nil
}

// Difference is a field that has two values in two snapshots.
type Difference struct {
	ID        components.ID // of the entity, or 0 for the world itself
	Component string        // a name that starts with @ is the simulation's hidden state
	Field     string        // such as "Aim.X"; empty if the component is one number, or only one side has it
	A, B      string
}

// String returns a line such as "entity 7: Health.Left: 3 != 2".
func (d Difference) String() string {
	path := d.Component
	if d.Field != "" && !strings.HasPrefix(d.Field, "[") {
		path += "."
	}
	return fmt.Sprintf("entity %d: %s%s: %s != %s", d.ID, path, d.Field, d.A, d.B)
}

// Diff returns the first 1,000 differences between two snapshots: by entity,
// and with components before hidden state. Like the checksum, it leaves out
// PrevPos, Aabb and Rollback. It needs no world, so a tool can call it.
func Diff(a, b []byte) ([]Difference, error) {
	first, err := snapshot.Decode(a)
	if err != nil {
		return nil, fmt.Errorf("ballast: the first snapshot: %w", err)
	}
	second, err := snapshot.Decode(b)
	if err != nil {
		return nil, fmt.Errorf("ballast: the second snapshot: %w", err)
	}
	found, err := snapshot.Diff(first, second)
	if err != nil {
		return nil, fmt.Errorf("ballast: cannot compare the snapshots: %w", err)
	}
	var differences []Difference
	for _, d := range found {
		differences = append(differences, Difference{components.ID(d.ID), d.Component, d.Field, d.A, d.B})
	}
	return differences, nil
}
