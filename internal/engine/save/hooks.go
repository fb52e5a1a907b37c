package save

import (
	"cmp"
	"math"
	"slices"

	"github.com/yohamta/donburi"
)

// Cause is why an entity needs what does not roll back to be rebuilt.
type Cause uint8

// The causes.
const (
	BroughtBack Cause = iota + 1
	Loaded
	Overwritten
)

// Hooks is callbacks for restores, loads and ticks. They belong to the world, and so outlast any one history.
type Hooks struct {
	OnRebuild    []func(entry *donburi.Entry, cause Cause)
	AfterRestore []func(loaded bool)
	AfterTick    []func() // they come after a save by the tick's last system, so they must not change what rolls back

	arrivals []arrival // of the restore or the load that is under way
}

type arrival struct {
	entity donburi.Entity
	cause  Cause
	id     uint64
}

// Announce calls the hooks, once a restore or a load is complete.
func (w *World) Announce(loaded bool) {
	arrivals := w.arrivals
	w.arrivals = nil // in case a hook panics
	if len(w.OnRebuild) > 0 {
		for i := range arrivals {
			arrivals[i].id = math.MaxUint64
			if as, ok := w.history.entities.IdentityOf(arrivals[i].entity); ok {
				arrivals[i].id = as.ID
			}
		}
		slices.SortStableFunc(arrivals, func(a, b arrival) int { return cmp.Compare(a.id, b.id) })
	}
	for _, a := range arrivals {
		for _, hook := range w.OnRebuild {
			if w.Entities.Valid(a.entity) {
				hook(w.Entities.Entry(a.entity), a.cause)
			}
		}
	}
	w.arrivals = arrivals[:0]
	for _, hook := range w.AfterRestore {
		hook(loaded)
	}
}
