package promises_test

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"sync"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/test/worldgen"
	"github.com/ballast/ballast/internal/test/worldgen/reference"
	"github.com/ballast/ballast/plugin"
)

// slack, in px, is what the engine's tolerance of touching may cost at a corner, where it counts on two axes.
const slack = 2 * exact.Touch

// probe is the arguments of a query of any kind.
type probe struct {
	pos, move geom.Vec2
	collider  components.ColliderData
	within    float64
	filter    plugin.Filter
	entity    donburi.Entity
}

func anyProbe(r *worldgen.Rand, entities []donburi.Entity) probe {
	p := probe{
		pos: r.Point(geom.R(-2, -2, 30, 20)).Scale(tile), move: r.Vec(worldgen.Pick(r, 30, 300, 1<<20)), collider: r.Collider(2, 40),
		within: worldgen.Pick(r, 0, 10, 60, math.Inf(1)), entity: worldgen.Pick(r, entities...),
	}
	if r.OneIn(2) {
		p.filter = plugin.Filter{
			Mask: uint64(r.Int(0, 7)), Exclude: []donburi.Entity{worldgen.Pick(r, entities...)}, As: worldgen.Pick(r, donburi.Null, p.entity),
			Sensors: r.OneIn(2), SkipSolids: r.OneIn(8), SkipOneWay: r.OneIn(2),
		}
	}
	return p
}

// anyTurnedProbe is anyProbe, with a collider that may be a polygon or a polyline, and at any angle.
func anyTurnedProbe(r *worldgen.Rand, entities []donburi.Entity) probe {
	p := anyProbe(r, entities)
	if p.collider = r.General(2, 40); r.OneIn(8) {
		p.collider = components.Polyline(r.Hills(r.Int(2, 4), 2)...).Turned(r.Angle())
	}
	return p
}

func (p probe) parts() []reference.Piece {
	return reference.Pieces(p.collider, components.TilemapData{}, p.pos)
}

// answers holds the result of every kind of query.
type answers struct {
	overlaps           []plugin.Hit
	contacts           []plugin.Contact
	ray, cast, nearest plugin.Hit
}

func (p probe) ask(physics *plugin.Physics, a *answers) {
	a.overlaps = physics.AtPoint(a.overlaps[:0], p.pos, p.filter)
	a.overlaps = physics.InBox(a.overlaps, p.collider.Bounds().Add(p.pos), p.filter)
	a.overlaps = physics.Overlap(a.overlaps, p.collider, p.pos, p.filter)
	a.contacts = physics.Contacts(a.contacts[:0], p.entity)
	a.ray, _ = physics.RayCast(p.pos, p.move, p.filter)
	a.cast, _ = physics.ShapeCast(p.collider, p.pos, p.move, p.filter)
	a.nearest, _ = physics.Nearest(p.pos, p.within, p.filter)
}

// passing returns the pieces that a filter lets through.
func (ps pieces) passing(w edited, f plugin.Filter) pieces {
	as := components.LayersData{Member: components.AllLayers, Mask: components.AllLayers}
	if f.As != donburi.Null && takesPart(w.entry(f.As)) {
		as = layersOf(w.entry(f.As))
		for i, p := range ps.of(f.As) { // a body meets what any of its pieces does
			if i == 0 {
				as = p.layers
			}
			as.Member, as.Mask = as.Member|p.layers.Member, as.Mask|p.layers.Mask
		}
	}
	return slices.DeleteFunc(slices.Clone(ps), func(p placed) bool {
		return p.name.Entity == f.As || slices.Contains(f.Exclude, p.name.Entity) ||
			f.Mask != 0 && p.layers.Member&f.Mask == 0 || p.layers.Member&as.Mask == 0 || as.Member&p.layers.Mask == 0 ||
			p.name.Sensor && !f.Sensors || !p.name.Sensor && (f.SkipSolids || f.SkipOneWay && p.oneWay != 0)
	})
}

// testQuery checks probes against the pieces that their filters let through, as busy worlds go on.
func testQuery(t *testing.T, check func(physics *plugin.Physics, p probe, visible pieces) error) {
	uprightAndTurning(t, func(t *testing.T, kind worldKind) {
		property{seeds: 10, keep: 1, scene: kind.scene, check: func(s worldgen.Scene, r *worldgen.Rand) error {
			w, probes := kind.edited(s, anySeed(r)), anySeed(r)
			return w.run(60, func() error {
				if w.Tick()%20 != 0 {
					return nil
				}
				all, entities := survey(w), w.Entities()
				for i := range uint64(30) {
					p := kind.probe(worldgen.NewRand(probes+i, w.Tick()), entities)
					if err := check(w.Physics, p, all.passing(w, p.filter)); err != nil {
						return fmt.Errorf("%s at %v by %v, with %+v: %w", worldgen.Describe(p.collider), p.pos, p.move, p.filter, err)
					}
				}
				return nil
			})
		}}.test(t)
	})
}

// checkOverlaps wants every piece that is deeper than sure, none that is shallower than maybe, and all in order.
func checkOverlaps(hits []plugin.Hit, parts []reference.Piece, visible pieces, sure, maybe float64) error {
	for len(visible) > 0 {
		piece, gap := visible[0], math.Inf(1)
		for ; len(visible) > 0 && visible[0].name == piece.name; visible = visible[1:] {
			gap = min(gap, gapTo(visible[0].Convex, parts))
		}
		if len(hits) == 0 || hits[0].Piece != piece.name {
			if gap <= sure {
				return fmt.Errorf("%s, at %v, is missing or out of order", named(piece.name), gap)
			}
			continue
		}
		if hit := hits[0]; gap > maybe || exceeds(math.Abs(hit.Distance-gap), slack) || hit.OneWay != (piece.oneWay != 0) {
			return fmt.Errorf("got %+v, but the gap is %v", hit, gap)
		}
		hits = hits[1:]
	}
	if len(hits) > 0 {
		return fmt.Errorf("%+v is not wanted, or out of order", hits[0])
	}
	return nil
}

func TestOverlapMatchesBruteForce(t *testing.T) {
	testQuery(t, func(physics *plugin.Physics, p probe, visible pieces) error {
		return checkOverlaps(physics.Overlap(nil, p.collider, p.pos, p.filter), p.parts(), visible, -slack, -exact.Noise)
	})
}

func TestInBoxMatchesBruteForce(t *testing.T) {
	testQuery(t, func(physics *plugin.Physics, p probe, visible pieces) error {
		box := p.collider.Bounds().Add(p.pos)
		return checkOverlaps(physics.InBox(nil, box, p.filter), block(box).Pieces(box.Center()), visible, -slack, -exact.Noise)
	})
}

func TestAtPointMatchesBruteForce(t *testing.T) {
	testQuery(t, func(physics *plugin.Physics, p probe, visible pieces) error {
		return checkOverlaps(physics.AtPoint(nil, p.pos, p.filter), []reference.Piece{{Convex: reference.Point(p.pos)}}, visible, 0, slack)
	})
}

func TestNearestMatchesBruteForce(t *testing.T) {
	testQuery(t, func(physics *plugin.Physics, p probe, visible pieces) error {
		distance := func(from geom.Vec2, to pieces) float64 { return max(to.distance(reference.Point(from)), 0) }
		least, first := math.Inf(1), plugin.Piece{}
		for _, piece := range visible {
			if d := distance(p.pos, pieces{piece}); d < least {
				least, first = d, piece.name
			}
		}
		hit, ok := physics.Nearest(p.pos, p.within, p.filter)
		switch piece := visible.find(hit.Piece); {
		case !ok && len(visible) > 0 && least <= max(p.within-exact.Noise, 0):
			return fmt.Errorf("nothing found within %v, but %s is at %v", p.within, named(first), least)
		case ok && (piece == nil || hit.Distance > p.within || least == 0 && hit.Piece != first ||
			exceeds(math.Abs(hit.Distance-least), exact.Noise) || distance(p.pos, piece) > least+exact.Noise || !finite(hit.Point) || distance(hit.Point, piece) > exact.Noise):
			return fmt.Errorf("got %+v, but %s is at %v", hit, named(first), least)
		}
		return nil
	})
}

// checkCast wants a hit to be a true touch, and the way there to go into nothing that blocks.
func checkCast(hit plugin.Hit, ok bool, parts []reference.Piece, move geom.Vec2, visible pieces) error {
	if !finite(hit.Point, hit.Normal, geom.V(hit.Distance, 0)) {
		return fmt.Errorf("got %+v", hit)
	}
	touched := 0
	for _, piece := range visible {
		if gap := gapTo(piece.Convex, parts); (piece.joined || parts[0].Part.Outline.Exists()) && gap <= 0 {
			if touched++; gap < 0 || touched > 1 {
				return nil // from inside a tile, an outline or a seam, its neighbours have no faces
			}
		}
	}
	if ok {
		move = move.Unit().Scale(hit.Distance)
		if err := checkTouch(hit, parts, move, visible.find(hit.Piece)); err != nil {
			return fmt.Errorf("got %+v: %w", hit, err)
		}
	}
	for _, piece := range visible {
		for _, part := range parts {
			if mustStop(part.Convex, move, &piece) {
				return fmt.Errorf("it went into %s, and got %+v", named(piece.name), hit)
			}
		}
	}
	return nil
}

func checkTouch(hit plugin.Hit, parts []reference.Piece, travel geom.Vec2, piece pieces) error {
	switch {
	case piece == nil:
		return errors.New("the filter should have passed over it")
	case hit.Normal.Dot(travel) > 0:
		return errors.New("it faces away")
	case piece[0].oneWay != 0 && !slices.ContainsFunc(piece[0].faces(), func(n geom.Vec2) bool { return n.Dot(hit.Normal) > 0.7 }):
		return errors.New("it does not block that way")
	case !slices.ContainsFunc(parts, func(part reference.Piece) bool {
		there := part.Moved(travel)
		return slices.ContainsFunc(piece, func(p placed) bool {
			return math.Abs(reference.GapAlong(there, p.Convex, hit.Normal)) <= slack && reference.Distance(there, p.Convex) <= slack
		})
	}):
		return errors.New("they do not touch there, along that normal")
	case piece.distance(reference.Point(hit.Point)) > tolerance:
		return errors.New("the point is not on it")
	}
	return nil
}

// faces returns the normals along which a one-way piece blocks.
func (p *placed) faces() (normals []geom.Vec2) {
	for i, direction := range [...]components.Direction{components.Up, components.Down, components.Left, components.Right} {
		if p.oneWay&direction != 0 {
			normals = append(normals, [...]geom.Vec2{{Y: -1}, {Y: 1}, {X: -1}, {X: 1}}[i].Rotate(p.angle))
		}
	}
	return normals
}

// mustStop is sure of a one-way piece only when the flat of one face comes squarely onto the other's.
func mustStop(part reference.Convex, move geom.Vec2, piece *placed) bool {
	if _, enters := reference.Reaches(part, piece.Convex, move, -slack); !enters || reference.Distance(part, piece.Convex) < 0 {
		return false
	}
	return piece.oneWay == 0 || slices.ContainsFunc(piece.faces(), func(n geom.Vec2) bool {
		gap, closing := reference.GapAlong(part, piece.Convex, n), -move.Dot(n)
		if gap < 0 || gap >= closing {
			return false
		}
		there, margin := part.Moved(move.Scale(gap/closing)), -part.Radius-piece.Radius-tolerance
		return reference.Distance(there, piece.Convex) <= exact.Noise &&
			reference.GapAlong(there, piece.Convex, n.Perp()) < margin && reference.GapAlong(there, piece.Convex, n.Perp().Neg()) < margin
	})
}

func TestRayCastMatchesBruteForce(t *testing.T) {
	testQuery(t, func(physics *plugin.Physics, p probe, visible pieces) error {
		hit, ok := physics.RayCast(p.pos, p.move, p.filter)
		if want := p.pos.Add(p.move.Unit().Scale(hit.Distance)); ok && !near(hit.Point, want, exact.Noise) {
			return fmt.Errorf("got %+v, which is not at %v", hit, want)
		}
		return checkCast(hit, ok, []reference.Piece{{Convex: reference.Point(p.pos)}}, p.move, visible)
	})
}

func TestShapeCastMatchesBruteForce(t *testing.T) {
	testQuery(t, func(physics *plugin.Physics, p probe, visible pieces) error {
		hit, ok := physics.ShapeCast(p.collider, p.pos, p.move, p.filter)
		return checkCast(hit, ok, p.parts(), p.move, visible)
	})
}

// An index that is brought up to date on every tick has another shape than one that is built at the end.
func TestAnswersDoNotDependOnEarlierQueries(t *testing.T) {
	property{seeds: 10, keep: 1, scene: busy, check: func(s worldgen.Scene, r *worldgen.Rand) error {
		seed := anySeed(r)
		plain, asked := newEdited(s, seed), newEdited(s, seed)
		if err := sameBits(plain, asked, func() { asked.AtPoint(nil, geom.Vec2{}, plugin.Filter{}) }); err != nil {
			return err
		}
		for range 100 {
			var want, got answers
			p := anyProbe(r, plain.Entities())
			p.ask(plain.Physics, &want)
			if p.ask(asked.Physics, &got); !reflect.DeepEqual(got, want) {
				return fmt.Errorf("%+v\ngot  %+v\nwant %+v", p, got, want)
			}
		}
		return nil
	}}.test(t)
}

func TestQueriesMayRunSideBySide(t *testing.T) {
	w, r := newEdited(worldgen.Busy(1), 1), worldgen.NewRand(1, 0)
	err := w.run(100, func() error {
		var got [4]answers
		var group sync.WaitGroup
		p := anyProbe(r, w.Entities())
		for i := range got {
			group.Go(func() { p.ask(w.Physics, &got[i]) }) // the first to arrive refreshes the index
		}
		group.Wait()
		var want answers
		if p.ask(w.Physics, &want); slices.ContainsFunc(got[:], func(a answers) bool { return !reflect.DeepEqual(a, want) }) {
			return fmt.Errorf("got %+v, want %+v from each", got, want)
		}
		return nil
	})
	if err != nil {
		t.Error(err)
	}
}

// With Filter.As, the game's own filter is asked about each body that a query visits.
func TestNearestDoesNotVisitOtherLayers(t *testing.T) {
	const enemies, scenery = 2, 4
	visited := map[donburi.Entity]bool{}
	s, r := worldgen.Scene{}, worldgen.NewRand(1, 0)
	s.Config.Filter = func(_, b donburi.Entity) bool { visited[b] = true; return true }
	s.Add(worldgen.Body{Collider: components.Circle(4)})
	for i := range 2000 {
		body, layer := worldgen.Body{Kind: worldgen.Kind(r.Int(0, 2)), Pos: r.Vec(500), Collider: r.Collider(2, 8)}, uint64(scenery)
		if i%200 == 0 {
			body.Pos, layer = body.Pos.Add(geom.V(1000, 0)), enemies
		}
		s.Add(body.With(worldgen.Set(components.Layers, components.LayersData{Member: layer, Mask: components.AllLayers})))
	}
	w := s.Build()
	w.Sync()
	hit, ok := w.Nearest(geom.Vec2{}, math.Inf(1), plugin.Filter{Mask: enemies, As: w.Entries[0].Entity()})
	if !ok || !visited[hit.Entity] {
		t.Fatalf("got %+v after %d visits", hit, len(visited))
	}
	for entity := range visited {
		if layersOf(w.ECS().World.Entry(entity)).Member != enemies {
			t.Fatalf("it visited id %d, which is scenery", w.ID(entity))
		}
	}
}
