package plugin

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/query"
)

// Explosion describes a blast for [Physics.Explode].
type Explosion struct {
	Pos     geom.Vec2 // in the world, unless the filter has an In
	Radius  float64   // px
	Core    float64   // px: it has its full strength so far, and fades evenly from there to nothing at Radius
	Impulse float64   // mass·px/s at full strength; under 0 it pulls, and 0 only reports

	// Filter chooses what can be hit.
	Filter Filter

	// With Shelter, what is wholly behind a wall is spared. Walls are tilemaps, and bodies that are not dynamic,
	// on the layers of Walls, where 0 is all. One-way surfaces are none, nor are the filter's As and Exclude.
	Shelter bool
	Walls   uint64

	// Aboard is the ship inside which it goes off, such as the bomb's [Body.Carrier]. That ship is hit but
	// not pushed, and its passengers are thrown as by [Physics.PushOff], so the blast does not propel it.
	Aboard donburi.Entity
}

// Blow is what an explosion did to one body.
type Blow struct {
	Hit                // the nearest point that it reached; Normal points back at the explosion
	Strength float64   // from 1 in the core towards 0 at the radius: scale damage by it
	Impulse  geom.Vec2 // given at Point; zero if the body is not dynamic, or its group was pushed elsewhere
}

// Explode pushes what is near a point, and appends a Blow for each body that it reaches, by id.
//
// A body is pushed once, at its nearest point and straight away from the explosion, so one that has a Spin
// may turn. Bodies that fixed joints or mounts hold together share one push, at the nearest of them.
// It sees the world as a query does, and acts on the next tick. A bad value is refused, and listed by [Physics.Faults].
func (p *Physics) Explode(dst []Blow, explosion Explosion) []Blow {
	if err := explosion.check(); err != nil {
		p.Report(donburi.Null, "Explode", err)
		return dst
	}
	start := len(dst)
	dst = explosion.reach(&p.queries, dst)
	blows := dst[start:]
	slices.SortFunc(blows, func(a, b Blow) int { return cmp.Or(cmp.Compare(a.Distance, b.Distance), cmp.Compare(a.ID, b.ID)) })
	explosion.push(p, blows)
	slices.SortFunc(blows, func(a, b Blow) int { return cmp.Compare(a.ID, b.ID) })
	return dst
}

var (
	errBlastRadius  = errors.New("the Radius must be from 0 to 2^26 px, and the Core from 0 to the Radius")
	errBlastImpulse = errors.New("the Impulse must be a number within 1e24")
)

func (e *Explosion) check() error {
	switch {
	case !inRange(e.Pos):
		return errPoint
	case !exact.Between(e.Radius, 0, exact.MaxPos/2) || !exact.Between(e.Core, 0, e.Radius):
		return errBlastRadius
	case !exact.Between(e.Impulse, -exact.MaxValue, exact.MaxValue):
		return errBlastImpulse
	}
	return nil
}

// reach appends a blow with no impulse for each body that is hit, in no fixed order.
func (e *Explosion) reach(p *queries, dst []Blow) []Blow {
	targets := e.Filter.search(p)
	targets.Accept = func(b *body.Body) bool { return e.Filter.accepts(p, b) }
	isWall := func(b *body.Body) bool {
		return (b.Kind != body.Dynamic || b.HasTiles()) && !e.Filter.excludes(b)
	}
	var walls *query.Search
	if e.Shelter {
		walls = &query.Search{Mask: cmp.Or(e.Walls, math.MaxUint64), Accept: isWall, Solids: true, IgnoreOneWay: true, In: targets.In}
	}
	query.Blast(p.world.Store, body.OnGrid(e.Pos), e.Radius, &targets, walls, func(found query.Found) {
		blow := Blow{Hit: hitOf(&found), Strength: 1}
		blow.Distance = max(blow.Distance, 0)
		if blow.Distance > e.Core {
			blow.Strength = (e.Radius - blow.Distance) / (e.Radius - e.Core)
		}
		dst = append(dst, blow)
	})
	return dst
}

// push gives each rigid group the first of its blows.
func (e *Explosion) push(p *Physics, blows []Blow) {
	store, groups := p.world.Store, &p.blasted
	groups.reset(store)
	ship := p.world.Body(e.Aboard)
	if ship.Present() {
		ship = store.Base(ship)
		groups.take(ship)
	}
	var axes body.Stance
	if in := p.world.Body(e.Filter.In); in.Present() {
		axes = store.Stance(in)
	}
	for i := range blows {
		blow := &blows[i]
		b := store.Base(p.world.Body(blow.Entity))
		if b.Kind != body.Dynamic || e.Filter.excludes(b) || !groups.take(b) {
			continue
		}
		blow.Impulse = geom.Vec2{}.Sub(blow.Normal.Scale(float64(e.Impulse * blow.Strength))) // the difference has no −0
		impulse, point := axes.Rot.Apply(blow.Impulse), axes.ToWorld(blow.Point).Sub(b.Pos)
		if frame := store.FrameOf(b); frame != nil && store.Base(frame) == ship {
			p.PushOff(donburi.Entity(b.Key), impulse)
		} else {
			store.Push(b.Slot, impulse, geom.Vec2{})
		}
		// An impulse at a point is the same at the centre of mass, and a couple.
		if b.Has(body.HasSpin) {
			store.PushAt(b.Slot, impulse, point)
			store.PushAt(b.Slot, impulse.Neg(), store.Center(b))
		}
	}
}

// rigidGroups is scratch: the sets of dynamic bodies that fixed joints hold together, as a union-find.
type rigidGroups struct {
	parent map[body.ID]body.ID // a root has no entry
	taken  map[body.ID]bool    // by root
}

func (g *rigidGroups) reset(store *body.Store) {
	if g.parent == nil {
		g.parent, g.taken = map[body.ID]body.ID{}, map[body.ID]bool{}
	}
	clear(g.parent)
	clear(g.taken)
	for _, slot := range store.Joints {
		joint := &store.Bodies[slot].Options().Joint
		if joint.Kind != body.FixedJoint {
			continue
		}
		if a, b, holds := store.JointEnds(joint); holds && a.Kind == body.Dynamic && b.Kind == body.Dynamic && g.root(a) != g.root(b) {
			g.parent[g.root(b)] = g.root(a)
		}
	}
}

// root halves the path as it goes, so that a long chain of welds stays cheap.
func (g *rigidGroups) root(b *body.Body) body.ID {
	id := b.ID
	for g.parent[id] != 0 {
		g.parent[id] = cmp.Or(g.parent[g.parent[id]], g.parent[id])
		id = g.parent[id]
	}
	return id
}

// take reports whether this is the first call for a body's group.
func (g *rigidGroups) take(b *body.Body) bool {
	root := g.root(b)
	first := !g.taken[root]
	g.taken[root] = true
	return first
}
