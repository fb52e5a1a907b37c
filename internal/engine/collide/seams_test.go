package collide_test

import (
	"math"
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/collide"
	"github.com/ballast/ballast/internal/engine/shape"
	"github.com/ballast/ballast/internal/test/worldgen"
)

func up() geom.Vec2 { return geom.V(0, -1) }

func wholeTiles(cols, rows int) solid {
	return tiled(cols, rows, func(int, int) components.Tile { return components.SolidTile() })
}

// floors returns level floors whose top runs from (0, 0) to (160, 0), each as one or more bodies.
func floors() map[string][]solid {
	var boxes []components.ColliderData
	var bodies []solid
	comb := []geom.Vec2{{X: 160}, {}}
	for x := 0.0; x < 160; x += 16 {
		boxes = append(boxes, components.Box(16, 16).Moved(geom.V(x+8, 8)))
		bodies = append(bodies, shaped(boxes[len(boxes)-1]))
		comb = append(comb, geom.V(x, 30), geom.V(x+8, 10))
	}
	return map[string][]solid{
		"tiles": {wholeTiles(10, 2)}, "parts": {shaped(components.Compound(boxes...))}, "bodies": bodies,
		"polygon": {shaped(components.Polygon(comb...))}, "polyline": {shaped(components.Polyline(geom.V(0, 9), geom.V(0, 0), geom.V(160, 0)))},
	}
}

func TestNoFloorHasSeams(t *testing.T) {
	const depth = 0.02
	for name, floor := range floors() {
		for seed := range uint64(3000) {
			r := worldgen.NewRand(seed, 0)
			body := shaped(worldgen.Pick(r, components.Box(16, 16), components.Circle(6), components.Capsule(20, 8), components.RoundedBox(16, 12, 2)))
			angle, world, sunk := worldgen.Pick(r, 0, r.Angle(), r.Float(-1e-3, 1e-3)), worldgen.Pick(r, 0, r.Angle()), worldgen.Pick(r, 0, r.Float(0, 0.01))
			bounds := body.TurnedBounds(shape.RotOf(angle))
			x := 16*r.Whole(3, 6) + worldgen.Pick(r, 0, -bounds.Max.X, r.Float(-8, 8)) + worldgen.Pick(r, 0, r.Float(-0.02, 0.02), r.Float(-1, 1))
			held, count := false, 0
			for _, b := range floor {
				c := turning{a: body, b: b, pos: geom.V(x, sunk-bounds.Max.Y).Rotate(world), angleA: angle + world, angleB: world}
				c.Move = geom.V(r.Float(-20, 20), 0).Rotate(world)
				pair := c.pair()
				for _, m := range pair.Manifolds(nil, 0.25) {
					if m.Normal.Sub(up().Rotate(world)).Len() > 1e-9 || m.Separation < -sunk-slack {
						t.Fatalf("%s, seed %d: at %v, turned by %v and sunk by %v, it has %+v", name, seed, x, angle, sunk, m)
					}
					held, count = held || m.Separation < -sunk+slack, count+1
				}
				pair.Slop = depth
				_, _, swept := pair.Sweep(c.Move, false)
				if impact, found := pair.TimeOfImpact(&c.Motion, depth, false); found || swept {
					t.Fatalf("%s, seed %d: sliding, it hits something: %+v", name, seed, impact)
				}
			}
			if !held || len(floor) == 1 && count > 1 {
				t.Fatalf("%s, seed %d: at %v, turned by %v and sunk by %v, it has %d manifolds; held: %v", name, seed, x, angle, sunk, count, held)
			}
		}
	}
}

func TestASlidingPlankKeepsItsTwoEnds(t *testing.T) {
	for name, floor := range floors() {
		if len(floor) > 1 {
			continue
		}
		var ids [2]uint32
		for x := 30.0; x < 130; x += 0.25 {
			c := turning{a: shaped(components.Box(40, 4)), b: floor[0], pos: geom.V(x, -2.01), angleA: 0.0009 * math.Sin(x)}
			m := c.pair().Manifolds(nil, 0.25)
			if len(m) != 1 || m[0].Count != 2 || math.Abs(m[0].Points[0].At.X-x+20) > 0.02 || math.Abs(m[0].Points[1].At.X-x-20) > 0.02 {
				t.Fatalf("%s: at %v it has %+v", name, x, m)
			}
			now := [2]uint32{m[0].Points[0].ID, m[0].Points[1].ID}
			if x > 30 && now != ids {
				t.Fatalf("%s: at %v its ids go from %v to %v", name, x, ids, now)
			}
			ids = now
		}
	}
}

func TestANeedleDoesNotSlipIntoASeam(t *testing.T) {
	c := turning{a: shaped(components.Polygon(geom.V(0, 0), geom.V(-0.5, -60), geom.V(0.5, -60))), b: wholeTiles(4, 1), pos: geom.V(32, -10)}
	c.Move = geom.V(0, 200)
	if impact, found := c.pair().TimeOfImpact(&c.Motion, 0.02, false); !found || impact.Normal != up() || math.Abs(impact.Time-0.05) > 1e-6 {
		t.Errorf("it hits %+v", impact)
	}
	if hit, _, found := c.pair().Sweep(c.Move, false); !found || hit.Normal != up() || math.Abs(hit.Time-0.05) > 1e-6 {
		t.Errorf("swept, it hits %+v", hit)
	}
}

func TestAFlipperStrikesABallThatItOverlapsAtNeitherEnd(t *testing.T) {
	for _, ahead := range []float64{0, 0.25} {
		c := turning{a: shaped(components.Circle(3)), b: shaped(components.Box(48, 4).Moved(geom.V(24, 0))), pos: geom.V(40, 5).Rotate(ahead)}
		c.TurnB = 0.5
		impact, found := c.pair().TimeOfImpact(&c.Motion, 0.02, false)
		if !found || math.Abs(impact.Time-2*ahead) > 1e-6 || impact.Normal.Sub(geom.V(0, 1).Rotate(ahead)).Len() > 1e-6 ||
			impact.Point.Sub(geom.V(40, 2).Rotate(ahead)).Len() > 1e-4 {
			t.Errorf("%v rad ahead: got %+v", ahead, impact)
		}
	}
}

func TestAThinSpinnerStrikesWithItsCorner(t *testing.T) {
	c := turning{a: shaped(components.Box(64, 2)), b: shaped(components.Box(400, 2)), pos: geom.V(0, -25)}
	for _, c.TurnA = range []float64{2, 4 * math.Pi, 1e6} {
		impact, found := c.pair().TimeOfImpact(&c.Motion, 0.02, false)
		if !found || impact.Stalled || impact.Normal != up() || impact.Point.Sub(geom.V(21.19, -1)).Len() > 0.01 {
			t.Errorf("turning by %v: got %+v", c.TurnA, impact)
		}
	}
	c.pos.Y = -33.1
	if impact, found := c.pair().TimeOfImpact(&c.Motion, 0.02, false); found {
		t.Errorf("out of reach it hits %+v", impact)
	}
}

func TestARestingPlankIsSweptForItsOtherEnd(t *testing.T) {
	c := turning{a: shaped(components.Box(40, 4)), b: shaped(components.Box(400, 16).Moved(geom.V(0, 8))), angleA: -0.3}
	c.CenterA, c.TurnA = geom.V(-20, 2), 0.6 // it pivots on the corner that is down
	c.pos = geom.V(0, 0.005).Sub(c.CenterA.Rotate(c.angleA))
	if impact, found := c.pair().TimeOfImpact(&c.Motion, 0.02, false); !found || math.Abs(impact.Time-0.5) > 0.001 || math.Abs(impact.Point.X-40) > 0.01 {
		t.Errorf("got %+v", impact)
	}
}

func TestARollingBallHitsNothingHoweverFastItSpins(t *testing.T) {
	c := turning{a: shaped(components.Circle(4)), b: wholeTiles(10, 1), pos: geom.V(20, -3.99)}
	c.Move, c.TurnA = geom.V(100, 0), 1e9
	if impact, found := c.pair().TimeOfImpact(&c.Motion, 0.02, false); found {
		t.Errorf("it hits %+v", impact)
	}
}

func TestOneWayFacesTurnWithTheirBody(t *testing.T) {
	platform := shaped(components.Box(64, 4))
	platform.Blocks = shape.Up
	for _, angle := range []float64{0, 1, math.Pi, 4} {
		for _, side := range []float64{-1, 1} {
			c := turning{a: shaped(components.Box(8, 8)), b: platform, pos: geom.V(0, 20*side).Rotate(angle), angleA: 0.3, angleB: angle}
			c.Move, c.TurnA = c.pos.Scale(-2), 1
			pair := c.pair()
			pair.OneWayB = true
			_, _, swept := pair.Sweep(c.Move, false)
			impact, found := pair.TimeOfImpact(&c.Motion, 0.02, false)
			pair.OneWayB = false
			solid, _ := pair.TimeOfImpact(&c.Motion, 0.02, false)
			touching := pair.After(&c.Motion, solid.Time)
			touching.OneWayB = true
			if above := side < 0; swept != above || found != above || impact.OneWay != above ||
				(len(touching.Touching(nil)) > 0) != above || (len(touching.Manifolds(nil, 0.25)) > 0) != above {
				t.Errorf("at %v rad from side %v: swept %v, impact %+v", angle, side, swept, impact)
			}
		}
	}
}

func crateOn(floor solid) *turning {
	return &turning{
		a: shaped(components.Box(16, 16)), b: floor, pos: geom.V(40, -8.005), angleA: 0.001,
		Motion: collide.Motion{Move: geom.V(5, 1), TurnA: 0.1},
	}
}

func TestTurnedPairsAllocateNothing(t *testing.T) {
	for name, floor := range floors() {
		c := crateOn(floor[len(floor)/4])
		pair, contacts, manifolds := c.pair(), make([]collide.Contact, 0, 8), make([]collide.Manifold, 0, 8)
		if n := testing.AllocsPerRun(10, func() {
			pair.SensingAlong(pair.Touching(contacts), &c.Motion)
			pair.Manifolds(manifolds, 0.25)
			pair.Sweep(c.Move, false)
			pair.TimeOfImpact(&c.Motion, 0.02, false)
			pair.B.Reach(pair.B.TurnedBounds(pair.RotA).Min)
		}); n != 0 {
			t.Errorf("%s: %v allocations", name, n)
		}
	}
}

func BenchmarkTurnedCrate(b *testing.B) {
	for name, floor := range map[string]solid{"box": floors()["bodies"][2], "tiles": wholeTiles(10, 2)} {
		c := crateOn(floor)
		pair, manifolds := c.pair(), make([]collide.Manifold, 0, 8)
		b.Run(name+"/manifolds", func(b *testing.B) {
			for b.Loop() {
				pair.Manifolds(manifolds, 0.25)
			}
		})
		b.Run(name+"/impact", func(b *testing.B) {
			for b.Loop() {
				pair.TimeOfImpact(&c.Motion, 0.02, false)
			}
		})
	}
}
