package promises_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/storage/store"
	"github.com/ballast/ballast/internal/test/worldgen"
	"github.com/ballast/ballast/internal/test/worldgen/reference"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/rollback"
)

// of returns the pieces of one body.
func (ps pieces) of(entity donburi.Entity) pieces {
	return ps.run(func(p placed) bool { return p.name.Entity == entity })
}

func TestAabbFitsATurnedCollider(t *testing.T) {
	checked := counter(t, "collider")
	property{seeds: 6, keep: 1, scene: busyTurning, check: func(s worldgen.Scene, r *worldgen.Rand) error {
		w := newTurningEdited(s, anySeed(r))
		for _, entry := range w.Entries {
			store.Add(entry, components.Aabb)
		}
		return w.run(40, func() error {
			all := survey(w)
			for _, entity := range w.Entities() {
				own, entry := all.of(entity), w.entry(entity)
				if len(own) == 0 || !entry.HasComponent(components.Aabb) {
					continue
				}
				*checked++
				got, want := components.Aabb.GetValue(entry), own[0].bounds
				for _, p := range own {
					want = want.Union(p.bounds)
				}
				holds, fits := got.Grow(exact.Noise).Union(want) == got.Grow(exact.Noise), near(got.Min, want.Min, slack) && near(got.Max, want.Max, slack)
				if !holds || !fits && !entry.HasComponent(components.Tilemap) { // a tilemap counts its empty cells
					return fmt.Errorf("id %d has the Aabb %v, and its pieces %v", w.ID(entity), got, want)
				}
			}
			return nil
		})
	}}.test(t)
}

// checkSensorPoint wants the point in both pieces if either is turned. Between upright ones it is the middle of what their bounds share.
func checkSensorPoint(own, other pieces, c plugin.Contact) error {
	at := reference.Point(c.Point)
	if off := max(own.distance(at), other.distance(at)); c.PointCount != 0 || (own[0].angle != 0 || other[0].angle != 0) && exceeds(off, exact.ManifoldMargin) {
		return fmt.Errorf("its point is %v px off", off)
	}
	return nil
}

// checkPoints wants each point of a contact on both bodies, as nearly as they touch, and moving with them.
func checkPoints(w edited, all pieces, c plugin.Contact) error {
	own, other := all.find(c.Own), all.find(c.Other)
	if own == nil || other == nil {
		return nil // a hull
	}
	if c.IsSensor() {
		return checkSensorPoint(own, other, c)
	}
	if c.PointCount < 1 || c.PointCount > 2 || c.PointCount == 1 && c.Points[1] != (plugin.ContactPoint{}) || !(c.Impulse >= 0) {
		return fmt.Errorf("it has %d points, and the impulse %v", c.PointCount, c.Impulse)
	}
	within := exact.ManifoldMargin + math.Abs(own.gap(other)) + c.Depth
	for _, point := range c.Points[:c.PointCount] {
		for _, side := range [...]struct {
			entity donburi.Entity
			vel    geom.Vec2
		}{{c.Own.Entity, point.OwnVel}, {c.Other.Entity, point.Vel}} {
			if off := all.of(side.entity).distance(reference.Point(point.Pos)); exceeds(off, within) {
				return fmt.Errorf("%v is %v px off id %d, and the gap is %v", point.Pos, off, w.ID(side.entity), own.gap(other))
			}
			b, _ := w.Body(side.entity)
			entry := w.entry(side.entity)
			run := valueOr(entry, components.SurfaceVel, geom.Vec2{}).Rotate(b.Angle)
			want := b.Vel.Add(point.Pos.Sub(b.CenterOfMass).Perp().Scale(b.Spin)).Add(run)
			if !entry.HasComponent(components.Tilemap) && !near(side.vel, want, tolerance) { // a tile may have a run of its own
				return fmt.Errorf("id %d moves at %v there, not %v", w.ID(side.entity), want, side.vel)
			}
		}
	}
	return nil
}

func TestContactPointsLieOnBothBodiesAndMoveWithThem(t *testing.T) {
	uprightAndTurning(t, func(t *testing.T, kind worldKind) {
		checked := counter(t, "contact with two points")
		property{seeds: 8, keep: 1, scene: kind.scene, check: func(s worldgen.Scene, r *worldgen.Rand) error {
			w := kind.edited(s, anySeed(r))
			return w.run(100, func() error {
				if w.Tick()%10 != 0 {
					return nil
				}
				all := survey(w)
				for _, entity := range w.Entities() {
					for _, c := range w.Contacts(nil, entity) {
						*checked += c.PointCount / 2
						if err := checkPoints(w, all, c); err != nil {
							return fmt.Errorf("%w: %+v", err, c)
						}
					}
				}
				return nil
			})
		}}.test(t)
	})
}

func TestABeginningHasThePointsOfItsContact(t *testing.T) {
	checked := counter(t, "contact that began and lasted")
	property{seeds: 6, keep: 1, scene: busyOrHeap, check: func(s worldgen.Scene, r *worldgen.Rand) error {
		w := newTurningEdited(s, anySeed(r))
		return w.run(60, func() error {
			for _, e := range w.Events() {
				if began := e.Kind == plugin.ContactBegan; began != (e.PointCount > 0) || !(e.Impulse >= 0) || !began && e.Impulse != 0 {
					return fmt.Errorf("got %+v", e)
				}
				same := slices.DeleteFunc(w.Contacts(nil, e.A.Entity), func(c plugin.Contact) bool {
					return e.Kind != plugin.ContactBegan || c.Own != e.A || c.Other != e.B || c.Normal != e.Normal
				})
				*checked += len(same)
				if len(same) > 0 && !slices.ContainsFunc(same, func(c plugin.Contact) bool { return c.Points == e.Points }) {
					return fmt.Errorf("%+v began as %+v", same, e)
				}
			}
			return nil
		})
	}}.test(t)
}

// allContacts lists every body's contacts, less the entities, which a restore may replace.
func allContacts(w edited) (all []plugin.Contact) {
	for _, entity := range w.Entities() {
		all = w.Contacts(all, entity)
	}
	for i := range all {
		all[i].Own.Entity, all[i].Other.Entity = donburi.Null, donburi.Null
	}
	return all
}

func TestContactsAreTheSameAfterARollback(t *testing.T) {
	checked := counter(t, "contact")
	property{seeds: 6, keep: 1, scene: busyOrHeap, check: func(s worldgen.Scene, r *worldgen.Rand) error {
		w := newTurningEdited(s, anySeed(r))
		history := rollback.New(w.Physics, rollback.Config{})
		return w.run(40, func() error {
			tick, want := w.Tick(), allContacts(w)
			*checked += len(want)
			history.Save()
			for range r.Int(0, 3) {
				w.Edit()
				w.Step()
			}
			if err := history.Restore(tick); err != nil {
				return err
			}
			if got := allContacts(w); !slices.Equal(got, want) {
				return fmt.Errorf("got  %+v\nwant %+v", got, want)
			}
			return nil
		})
	}}.test(t)
}
