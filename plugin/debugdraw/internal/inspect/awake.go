package inspect

import (
	"fmt"
	"math"
	"slices"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/frame"
	"github.com/ballast/ballast/internal/engine/query"
)

// The reasons follow the rules of package sleep: a body sleeps once it and all that it is near or joined to have rested for some ticks.

func sleepSection(store *body.Store, b *body.Body) Section {
	switch {
	case b.Kind != body.Dynamic:
		return Section{}
	case b.Asleep():
		return Section{Name: "Asleep", Summary: "at rest in its frame"}
	case store.Config.NoSleep:
		return Section{Name: "Awake", Rows: []Row{{Value: "Config.NoSleep is set"}}}
	}
	cause := restless(store, b)
	row := Row{Value: "it " + unrest(store, cause)}
	if cause != b {
		row = Row{Value: fmt.Sprintf("it rests, but with #%d, which %s", cause.ID, unrest(store, cause)), Link: components.ID(cause.ID)}
	}
	return Section{Name: "Awake", Rows: []Row{row}}
}

// restless returns the nearest body of an island that moves, or else the one that has rested least.
func restless(store *body.Store, b *body.Body) *body.Body {
	const mostBodies = 2000 // so that a frame of a huge pile stays quick
	joined := map[body.ID][]*body.Body{}
	for _, slot := range store.Joints {
		if first, second, holds := store.JointEnds(&store.Bodies[slot].Options().Joint); holds {
			joined[first.ID], joined[second.ID] = append(joined[first.ID], second), append(joined[second.ID], first)
		}
	}
	queue, seen, least := []*body.Body{b}, map[body.ID]bool{b.ID: true}, b
	for i := 0; i < len(queue) && i < mostBodies; i++ {
		at := queue[i]
		switch {
		case at.Kind == body.Kinematic && movement(store, at) != "", at.Kind == body.Dynamic && at.RestTicks == 0:
			return at
		case at.Kind != body.Dynamic:
			continue
		case at.RestTicks < least.RestTicks:
			least = at
		}
		next := slices.Clone(joined[at.ID])
		query.Near(store, store.Bounds(at).Grow(2*exact.Margin), func(other *body.Body) {
			// What happens within a ship does not keep it awake, nor its flight those within.
			if store.Meets(at, other) && store.Parent(at) != other && store.Parent(other) != at {
				next = append(next, other)
			}
		})
		slices.SortFunc(next, func(a, b *body.Body) int { return store.CompareIDs(a.Slot, b.Slot) })
		for _, other := range next {
			if !seen[other.ID] && other.Movable() && !other.Asleep() {
				seen[other.ID], queue = true, append(queue, other)
			}
		}
	}
	return least
}

// unrest returns the end of a sentence that says why a body does not sleep.
func unrest(store *body.Store, b *body.Body) string {
	switch moves := movement(store, b); {
	case moves != "":
		return moves
	case b.RestTicks == exact.RestTicks:
		return "is at rest, but some body of its island is not"
	case b.RestTicks > 1:
		return fmt.Sprintf("has rested for %d of %d ticks", b.RestTicks, exact.RestTicks)
	case b.RestTicks == 0 && b.Flags&body.Linked == 0 && !store.Last[b.Slot].Delta.IsZero():
		return "is being displaced, or pushed out of an overlap"
	}
	return "has just stopped, or was woken: by a write to a component, an impulse, or a change beside it"
}

// movement says how a body moves in its frame, or is empty if that is too slow to keep it awake.
func movement(store *body.Store, b *body.Body) string {
	vel, spin, limit := b.Vel, store.Rotation(b).Spin, exact.RestSpeed
	if in := store.FrameOf(b); in != nil && b.Kind == body.Dynamic {
		vel, spin = frame.RelativeMotion(store, b, in)
	}
	if b.Kind == body.Kinematic {
		limit = 0
	} else if slices.ContainsFunc(store.Contacts(b), func(c body.CachedContact) bool { return c.Soft }) {
		limit = exact.SoftRestSpeed
	}
	switch {
	case !exact.Within(vel, limit):
		return "moves at " + number(vel.Len()) + " px/s"
	case b.Has(body.HasSpin) && math.Abs(spin)*b.Compound.Radius > limit:
		return fmt.Sprintf("turns at %.3g rad/s", spin)
	}
	return ""
}
