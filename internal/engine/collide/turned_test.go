package collide_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/collide"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/manifold"
	"github.com/ballast/ballast/internal/engine/shape"
	"github.com/ballast/ballast/internal/engine/tiles"
	"github.com/ballast/ballast/internal/test/worldgen"
	"github.com/ballast/ballast/internal/test/worldgen/reference"
)

// solid is a body for the engine, and the same for the reference.
type solid struct {
	*collide.Compound
	pieces []reference.Piece
}

func solidOf(collider components.ColliderData, tilemap components.TilemapData) solid {
	c := &collide.Compound{Layers: shape.Layers{Member: 1, Mask: 1}}
	c.Set(shape.Collider(collider), tiles.Map(tilemap).Grids())
	return solid{c, reference.Pieces(collider, tilemap, geom.Vec2{})}
}

func shaped(collider components.ColliderData) solid {
	return solidOf(collider, components.TilemapData{})
}

func tiled(cols, rows int, at func(col, row int) components.Tile) solid {
	return solidOf(components.ColliderData{}, worldgen.Tiles(cols, rows, at))
}

func anySolid(r *worldgen.Rand, terrain bool) solid {
	switch kind := r.Int(0, 5); {
	case kind == 0 || terrain && kind == 1:
		side := 2
		if terrain {
			side = 4
		}
		return tiled(r.Int(1, side), r.Int(1, side), func(int, int) components.Tile { return worldgen.Pick(r, components.Tile{}, r.SolidTile()) })
	case terrain && kind == 2:
		return shaped(components.Polyline(r.Hills(5, 2)...))
	}
	return shaped(r.General(2, 30))
}

// turning is two bodies at any angles, the second at the origin, and how they move.
type turning struct {
	a, b           solid
	pos            geom.Vec2
	angleA, angleB float64
	collide.Motion
}

func (c *turning) pair() *collide.Pair {
	return &collide.Pair{A: c.a.Compound, B: c.b.Compound, Offset: c.pos, RotA: shape.RotOf(c.angleA), RotB: shape.RotOf(c.angleB)}
}

// placed returns the reference's pieces at a time, and where B's origin then is.
func (c *turning) placed(time float64) (a, b []reference.Convex, originB geom.Vec2) {
	place := func(s solid, center, pivot geom.Vec2, angle float64) (pieces []reference.Convex) {
		for _, p := range s.pieces {
			pieces = append(pieces, p.Moved(center.Neg()).Turned(angle).Moved(pivot))
		}
		return pieces
	}
	pivotB, angleB := c.CenterB.Rotate(c.angleB), c.angleB+c.TurnB*time
	return place(c.a, c.CenterA, c.pos.Add(c.CenterA.Rotate(c.angleA)).Add(c.Move.Scale(time)), c.angleA+c.TurnA*time),
		place(c.b, c.CenterB, pivotB, angleB), pivotB.Sub(c.CenterB.Rotate(angleB))
}

// distance returns the least distance between the pieces, or 2 if it is more.
func distance(as, bs []reference.Convex) float64 {
	least := 2.0
	for _, a := range as {
		for _, b := range bs {
			if a.Bounds().Grow(2).Touches(b.Bounds()) {
				least = min(least, reference.Distance(a, b))
			}
		}
	}
	return least
}

func (c *turning) distance(time float64) float64 {
	a, b, _ := c.placed(time)
	return distance(a, b)
}

// least samples the distance up to a time.
func (c *turning) least(until float64) float64 {
	const samples = 100
	least := math.Inf(1)
	for i := range samples + 1 {
		least = min(least, c.distance(until*float64(i)/samples))
	}
	return least
}

// offSurfaces returns how far a point, from B's origin, is outside either body.
func (c *turning) offSurfaces(point geom.Vec2, time float64) float64 {
	a, b, origin := c.placed(time)
	p := []reference.Convex{reference.Point(point.Add(origin))}
	return max(distance(p, a), distance(p, b))
}

func forTurnings(t *testing.T, seeds uint64, check func(r *worldgen.Rand, c *turning) error) {
	t.Helper()
	if testing.Short() {
		seeds /= 10
	}
	for seed := range seeds {
		r := worldgen.NewRand(seed, 0)
		c := turning{a: anySolid(r, false), b: anySolid(r, true), angleB: worldgen.Pick(r, 0, r.Angle())}
		c.angleA = worldgen.Pick(r, 0, c.angleB, r.Angle(), r.Angle())
		middle := c.b.Bounds.Center().Rotate(c.angleB)
		c.pos = exact.RoundVec(middle.Add(r.Vec(50)))
		c.Move = worldgen.Pick(r, r.Vec(100), middle.Sub(c.pos).Scale(2))
		if err := check(r, &c); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
	}
}

func (c *turning) spin(r *worldgen.Rand) {
	c.CenterA, c.CenterB = worldgen.Pick(r, geom.Vec2{}, r.Vec(8)), c.b.Bounds.Center()
	c.TurnA, c.TurnB = worldgen.Pick(r, 0, r.Float(-0.3, 0.3), r.Float(-8, 8)), worldgen.Pick(r, 0, 0, r.Float(-0.3, 0.3), r.Float(-3, 3))
	c.Move = worldgen.Pick(r, c.Move, c.Move, geom.Vec2{})
}

func TestTurnedPairsFindAWayOutOfEveryOverlapAndNothingThatIsApart(t *testing.T) {
	const margin = 0.25
	forTurnings(t, 5000, func(_ *worldgen.Rand, c *turning) error {
		contacts, manifolds, gap := c.pair().Touching(nil), c.pair().Manifolds(nil, margin), c.distance(0)
		switch {
		case len(contacts) > 0 && gap > exact.BreakingThreshold+slack, len(manifolds) > 0 && gap > margin+slack:
			return fmt.Errorf("they are %v apart, but have %+v and %+v", gap, contacts, manifolds)
		case gap < -2*slack && !slices.ContainsFunc(contacts, func(c collide.Contact) bool { return c.Separation < 0 }),
			gap < -0.05 && !slices.ContainsFunc(manifolds, func(m collide.Manifold) bool { return m.Separation < 0 }):
			return fmt.Errorf("they overlap by %v, but have only %+v and %+v", -gap, contacts, manifolds)
		}
		a, _, _ := c.placed(0)
		bounds, reach := c.a.TurnedBounds(shape.RotOf(c.angleA)).Add(c.pos).Grow(exact.Noise), c.a.Reach(geom.Vec2{})
		for _, piece := range a {
			if box := piece.Bounds(); bounds.Union(box) != bounds || piece.Vertices[0].Sub(c.pos).Len()+piece.Radius > reach+exact.Noise {
				return fmt.Errorf("%v is outside the bounds %v, or the reach %v", piece, bounds, reach)
			}
		}
		return nil
	})
}

// Each sweep after the first slides along the last surface, so it starts from a touch.
func TestTurnedSweepsStopAtATouchAndGoIntoNothing(t *testing.T) {
	forTurnings(t, 1000, func(_ *worldgen.Rand, c *turning) error {
		if c.distance(0) < 0 {
			return nil
		}
		for leg := range 3 {
			hit, contact, found := c.pair().Sweep(c.Move, false)
			if !found {
				hit.Time = 1
			}
			if least := c.least(hit.Time); least < -2*slack {
				return fmt.Errorf("leg %d goes %v deep, and hits %+v", leg, -least, hit)
			}
			if !found {
				return nil
			}
			c.pos = exact.RoundVec(c.pos.Add(c.Move.Scale(hit.Time)))
			point, _ := c.pair().ContactPoint(contact.A, contact.B, hit.Normal)
			if c.distance(0) > slack || c.Move.Dot(hit.Normal) >= 0 || c.offSurfaces(point, 0) > 0.1 {
				return fmt.Errorf("leg %d touches nothing at %v, or is leaving, but hits %+v", leg, point, hit)
			}
			if leg == 0 {
				if err := c.checkManifolds(hit.Normal); err != nil {
					return err
				}
			}
			c.Move = c.Move.Sub(hit.Normal.Scale(c.Move.Dot(hit.Normal)))
		}
		return nil
	})
}

// checkManifolds checks the points of a pair that has just touched.
func (c *turning) checkManifolds(normal geom.Vec2) error {
	const margin = 0.25
	manifolds := c.pair().Manifolds(nil, margin)
	for _, m := range manifolds {
		// A face stands in for a corner that is within CornerReach of it, which is this far sideways.
		sideways := math.Sqrt(2 * manifold.CornerReach * (m.PartA.Radius + m.PartB.Radius + margin))
		for _, p := range m.Points[:m.Count] {
			if p.Separation < -0.02 || p.Separation > margin || c.offSurfaces(p.At, 0) > max(p.Separation/2, 0)+sideways {
				return fmt.Errorf("on touching along %v it has %+v", normal, m)
			}
		}
		if m.Count == 2 && m.Points[0].ID == m.Points[1].ID {
			return fmt.Errorf("two points have one id in %+v", m)
		}
	}
	pressed := *c
	pressed.pos = c.pos.Sub(normal.Scale(0.05))
	if pressed.distance(0) < -0.04 && !slices.ContainsFunc(pressed.pair().Manifolds(nil, margin), func(m collide.Manifold) bool {
		return m.Separation < 0 && m.Separation > -0.2 && m.Normal.Dot(normal) >= 0
	}) {
		return fmt.Errorf("pressed against %v it has %+v", normal, pressed.pair().Manifolds(nil, margin))
	}
	return nil
}

func TestTimeOfImpactAgreesWithSampling(t *testing.T) {
	const depth = 0.02
	hits := 0
	forTurnings(t, 1500, func(r *worldgen.Rand, c *turning) error {
		c.spin(r)
		if c.distance(0) < 0 {
			return nil
		}
		impact, found := c.pair().TimeOfImpact(&c.Motion, depth, false)
		if !found {
			impact.Limit = 1
		}
		if least := c.least(impact.Limit); least < -depth-2*slack {
			return fmt.Errorf("it goes %v deep, and hits %+v", -least, impact)
		}
		if !found {
			return nil
		}
		hits++
		if impact.Stalled || c.distance(impact.Limit) > -depth+2*slack || c.distance(impact.Time) > slack || impact.Time > impact.Limit ||
			c.offSurfaces(impact.Point, impact.Time) > 0.1 {
			return fmt.Errorf("it hits %+v, where the gaps are %v and %v", impact, c.distance(impact.Time), c.distance(impact.Limit))
		}
		return nil
	})
	if hits < 30 {
		t.Errorf("only %d pairs hit", hits)
	}
}

func TestSensingAlongATurnAgreesWithSampling(t *testing.T) {
	forTurnings(t, 500, func(r *worldgen.Rand, c *turning) error {
		c.spin(r)
		c.a = shaped(r.General(2, 30).AsSensor())
		overlaps, least, end := c.pair().SensingAlong(nil, &c.Motion), c.least(1), c.distance(1)
		holds := slices.ContainsFunc(overlaps, func(c collide.Contact) bool { return !c.Marginal })
		if len(overlaps) == 0 && least < -2*slack || len(overlaps) > 0 && least >= 2 || !holds && end < -2*slack || holds && end > 0 {
			return fmt.Errorf("it comes within %v and ends %v away, but senses %+v", least, end, overlaps)
		}
		return nil
	})
}

func TestAShipWeighsAsItsTilesDoWhateverItsPast(t *testing.T) {
	corner := tiled(2, 2, func(col, row int) components.Tile {
		return map[bool]components.Tile{true: components.SolidTile()}[col <= row]
	}).Mass(shape.Material{}, new([]tiles.Use))
	if corner.Mass != 3 || corner.Center.Sub(geom.V(40.0/3, 56.0/3)).Len() > 1e-9 || math.Abs(corner.Inertia-1408.0/3) > 1e-9 {
		t.Errorf("three tiles have %+v", corner)
	}
	r, edited := worldgen.NewRand(1, 0), worldgen.Tiles(20, 20, nil)
	for range 1000 {
		if err := edited.SetTile(r.Int(0, 19), r.Int(0, 19), worldgen.Pick(r, components.Tile{}, r.SolidTile(), r.SolidTile().WithMaterial(components.Steel()))); err != nil {
			t.Fatal(err)
		}
	}
	ship := solidOf(components.ColliderData{}, edited)
	var want shape.Mass
	ship.Walk(ship.Bounds, geom.Vec2{}, collide.Tiles, func(child collide.Child) float64 {
		part := *child.Part
		part.Offset = child.Center
		want = want.Add(part.Mass(shape.Material{}))
		return 1
	})
	got, fresh := ship.Mass(shape.Material{}, new([]tiles.Use)), tiled(20, 20, edited.Grid(0).Tile).Mass(shape.Material{}, new([]tiles.Use))
	if got != fresh || math.Abs(got.Mass/want.Mass-1)+math.Abs(got.Inertia/want.Inertia-1)+got.Center.Sub(want.Center).Len() > 1e-9 {
		t.Errorf("edited it has %+v, made afresh %+v, and tile by tile %+v", got, fresh, want)
	}
}
