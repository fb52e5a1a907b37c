package promises_test

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/test/worldgen"
	"github.com/ballast/ballast/plugin"
)

// edited is a busy world under random edits.
type edited struct {
	*worldgen.World
	*worldgen.Editor
}

func newEdited(s worldgen.Scene, seed uint64) edited {
	w := s.Build()
	return edited{w, worldgen.NewEditor(w.Physics, seed)}
}

// worldKind is how to make busy worlds, and probes for them.
type worldKind struct {
	scene  func(r *worldgen.Rand) worldgen.Scene
	edited func(s worldgen.Scene, seed uint64) edited
	probe  func(r *worldgen.Rand, entities []donburi.Entity) probe
}

func uprightAndTurning(t *testing.T, test func(*testing.T, worldKind)) {
	t.Run("upright", func(t *testing.T) { test(t, worldKind{busy, newEdited, anyProbe}) })
	t.Run("turning", func(t *testing.T) { test(t, worldKind{busyTurning, newTurningEdited, anyTurnedProbe}) })
}

// run edits and steps, until a check after a tick fails.
func (w edited) run(ticks int, check func() error) error {
	var changes []string
	w.Log = func(change string) { changes = append(changes[max(len(changes)-3, 0):], change) }
	for range ticks {
		w.Edit()
		w.Step()
		if err := check(); err != nil {
			return fmt.Errorf("tick %d: %w\nlast edits: %q", w.Tick()-1, err, changes)
		}
	}
	return nil
}

func (w edited) entry(entity donburi.Entity) *donburi.Entry { return w.ECS().World.Entry(entity) }

// surface is a piece as events know it: tiles of one value are one surface.
type surface struct {
	id           components.ID
	index        int
	value        int32
	tile, sensor bool
}

type meeting [2]surface

func meetingOf(a, b plugin.Piece) meeting {
	if a.ID > b.ID {
		a, b = b, a
	}
	return meeting{{a.ID, a.Index, a.Value, a.Tile, a.Sensor}, {b.ID, b.Index, b.Value, b.Tile, b.Sensor}}
}

// ledger counts the contacts that have begun and not ended.
type ledger map[meeting]int

func (l ledger) record(events []plugin.Event) error {
	for _, e := range events {
		key := meetingOf(e.A, e.B)
		switch e.Kind {
		case plugin.ContactBegan, plugin.SensorEntered:
			l[key]++
		case plugin.ContactEnded, plugin.SensorExited:
			if l[key]--; l[key] < 0 {
				return fmt.Errorf("an end with no beginning:%s", brief(e))
			}
			if l[key] == 0 {
				delete(l, key)
			}
		default:
			continue
		}
		if sensed := e.Kind == plugin.SensorEntered || e.Kind == plugin.SensorExited; sensed != (e.A.Sensor || e.B.Sensor) {
			return fmt.Errorf("the kind of event does not fit its pieces: %+v", e)
		}
	}
	return nil
}

// agrees checks that each open contact is listed once by each of its two bodies, and nothing else is.
func (l ledger) agrees(w edited) error {
	unlisted := ledger{}
	for key, count := range l {
		_, hasA := w.Entity(key[0].id)
		if _, hasB := w.Entity(key[1].id); hasA && hasB {
			unlisted[key] = 2 * count
		}
	}
	for _, entity := range w.Entities() {
		contacts := w.Contacts(nil, entity)
		if !slices.IsSortedFunc(contacts, func(a, b plugin.Contact) int { return cmp.Compare(a.Other.ID, b.Other.ID) }) {
			return fmt.Errorf("contacts out of order: %+v", contacts)
		}
		for _, c := range contacts {
			unlisted[meetingOf(c.Own, c.Other)]--
		}
	}
	if maps.DeleteFunc(unlisted, func(_ meeting, count int) bool { return count == 0 }); len(unlisted) > 0 {
		return fmt.Errorf("events less Contacts, counting both ends, leaves %+v", unlisted)
	}
	return nil
}

// closes removes every body, which must end every contact.
func (l ledger) closes(w edited) error {
	for _, entity := range w.Entities() {
		w.entry(entity).Remove()
	}
	w.Step()
	if err := l.record(w.Events()); err != nil || len(l) == 0 {
		return err
	}
	return fmt.Errorf("contacts that never ended: %+v", l)
}

func allFinite(w edited) error {
	for _, fault := range w.Faults() {
		if fault.Field != "Mass" && !strings.Contains(fault.Error(), "needs an Angle") { // all that an editor does wrong
			return fault
		}
	}
	return motionIsFinite(w)
}

func motionIsFinite(w edited) error {
	for _, e := range w.Events() {
		if !finite(e.Point, e.Normal, geom.V(e.Speed, 0)) {
			return fmt.Errorf("event %+v", e)
		}
	}
	for _, entity := range w.Entities() {
		if b, _ := w.Body(entity); !finite(b.Pos, b.Vel, b.FrameVel, components.Pos.GetValue(w.entry(entity))) {
			return fmt.Errorf("id %d is %+v", w.ID(entity), b)
		}
		for _, c := range w.Contacts(nil, entity) {
			if !finite(c.Point, c.Normal, c.Vel, geom.V(c.Depth, 0)) {
				return fmt.Errorf("contact %+v", c)
			}
		}
	}
	return nil
}

func TestEveryBeginningHasOneEnd(t *testing.T) {
	checked := counter(t, "open contact")
	property{seeds: 10, keep: 1, scene: busy, check: func(s worldgen.Scene, r *worldgen.Rand) error {
		w, open := newEdited(s, anySeed(r)), ledger{}
		return errors.Join(w.run(300, func() error {
			*checked += len(open)
			return open.record(w.Events())
		}), open.closes(w))
	}}.test(t)
}

func TestContactsAgreeWithEvents(t *testing.T) {
	property{seeds: 10, keep: 1, scene: busy, check: func(s worldgen.Scene, r *worldgen.Rand) error {
		w, open := newEdited(s, anySeed(r)), ledger{}
		return w.run(200, func() error { return errors.Join(open.record(w.Events()), open.agrees(w)) })
	}}.test(t)
}

func TestEditsLeaveEverythingFinite(t *testing.T) {
	property{seeds: 10, keep: 1, scene: busy, check: func(s worldgen.Scene, r *worldgen.Rand) error {
		w := newEdited(s, anySeed(r))
		return w.run(200, func() error { return allFinite(w) })
	}}.test(t)
}

func TestContactsAreBetweenPiecesThatTouch(t *testing.T) {
	checked := counter(t, "contact")
	property{seeds: 10, keep: 1, scene: busy, check: func(s worldgen.Scene, r *worldgen.Rand) error {
		w := newEdited(s, anySeed(r))
		return w.run(200, func() error {
			if w.Tick()%10 != 0 {
				return nil
			}
			pieces := survey(w)
			for _, entity := range w.Entities() {
				for _, c := range w.Contacts(nil, entity) {
					own, other := pieces.find(c.Own), pieces.find(c.Other)
					if own == nil || other == nil {
						continue // a hull
					}
					*checked++
					if gap := own.gap(other); exceeds(gap, exact.BreakingThreshold+tolerance) {
						return fmt.Errorf("%v px apart: %+v", gap, c)
					}
				}
			}
			return nil
		})
	}}.test(t)
}

// isLoose reports whether a body is dynamic and has no ties that would make it one thing with another.
func isLoose(w edited, entity donburi.Entity) bool {
	b, _ := w.Body(entity)
	return b.Dynamic && !w.entry(entity).HasComponent(components.Tilemap) && !isWelded(w, w.ID(entity))
}

func TestEveryOverlapWithASensorIsListed(t *testing.T) {
	uprightAndTurning(t, everyOverlapWithASensorIsListed)
}

func everyOverlapWithASensorIsListed(t *testing.T, kind worldKind) {
	checked := counter(t, "overlap with a sensor")
	property{seeds: 10, keep: 1, scene: kind.scene, check: func(s worldgen.Scene, r *worldgen.Rand) error {
		w := kind.edited(s, anySeed(r))
		return w.run(100, func() error {
			if w.Tick()%4 != 0 {
				return nil
			}
			all := survey(w)
			for _, own := range all {
				if own.name.Tile || !isLoose(w, own.name.Entity) {
					continue
				}
				contacts := w.Contacts(nil, own.name.Entity)
				for _, other := range all {
					if !own.name.Sensor && !other.name.Sensor || own.name.ID == other.name.ID || !own.overlaps(&other, slack) ||
						valueOr(w.entry(other.name.Entity), components.Mount, 0) == own.name.ID {
						continue
					}
					*checked++
					if !slices.ContainsFunc(contacts, func(c plugin.Contact) bool { return meetingOf(c.Own, c.Other) == meetingOf(own.name, other.name) }) {
						return fmt.Errorf("%s overlaps %s, unlisted", named(own.name), named(other.name))
					}
				}
			}
			return nil
		})
	}}.test(t)
}
