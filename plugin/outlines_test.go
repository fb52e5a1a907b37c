package plugin_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/test/worldgen"
	"github.com/ballast/ballast/internal/test/worldgen/reference"
	"github.com/ballast/ballast/plugin"
)

// yard is a world with gravity, and one static body at the origin.
type yard struct {
	*ecs.ECS
	physics *plugin.Physics
	ground  components.ColliderData
}

func newYard(ground components.ColliderData) yard {
	world := ecs.NewECS(donburi.NewWorld())
	y := yard{world, plugin.Add(world, plugin.Config{Gravity: geom.V(0, 900)}), ground}
	components.SpawnStatic(world.World, geom.Vec2{}, ground)
	return y
}

func levelGround() components.ColliderData { return components.Box(1000, 16).Moved(geom.V(0, 8)) }

func (y yard) drop(collider components.ColliderData, pos geom.Vec2) *donburi.Entry {
	return components.SpawnDynamic(y.World, pos, collider, components.Material)
}

func (y yard) run(ticks int) {
	for range ticks {
		y.Update()
	}
}

func (y yard) state(body *donburi.Entry) plugin.Body {
	state, _ := y.physics.Body(body.Entity())
	return state
}

// clearance returns how far a body is from the ground, by the reference.
func (y yard) clearance(body *donburi.Entry) float64 {
	least, ground := 1000.0, reference.Pieces(y.ground, components.TilemapData{}, geom.Vec2{})
	for _, a := range reference.Pieces(components.Collider.GetValue(body), components.TilemapData{}, components.Pos.GetValue(body)) {
		for _, b := range ground {
			if a.Bounds().Grow(1).Touches(b.Bounds()) {
				least = min(least, reference.Distance(a.Convex, b.Convex))
			}
		}
	}
	return least
}

func outline(coordinates ...float64) (points []geom.Vec2) {
	for pair := range slices.Chunk(coordinates, 2) {
		points = append(points, geom.V(pair[0], pair[1]))
	}
	return points
}

func TestATriangleLandsAlikeHoweverItIsGiven(t *testing.T) {
	for _, points := range [][]geom.Vec2{
		outline(0, 0, 48, 0, 0, 32), outline(0, 32, 48, 0, 0, 0), outline(0, 0, 48, 0, 48, 0, 0, 32), outline(0, 0, 24, 0, 48, 0, 0, 32),
	} {
		y := newYard(levelGround())
		triangle := y.drop(components.Polygon(points...), geom.V(0, -100))
		y.run(60)
		if pos, state := components.Pos.GetValue(triangle), y.state(triangle); pos != geom.V(0, -32) || state.Mass != 3 || !state.Asleep {
			t.Errorf("%v is at %v: %+v", points, pos, state)
		}
	}
}

func TestABadOutlineIsReportedWithItsReason(t *testing.T) {
	many := worldgen.NewRand(1, 0).Star(1<<20, 50, 60)
	for reason, colliders := range map[string][]components.ColliderData{
		"no area": {components.Polygon(), components.Polygon(outline(0, 0, 8, 8, 16, 16)...), components.Polygon(outline(0, 0, 100, 0, 50, 0.001)...)},
		"crosses or touches": {
			components.Polygon(outline(0, 0, 16, 16, 16, 0, 0, 16)...), components.Polygon(outline(0, 0, 16, 0, 16, 16, 8, 0, 0, 16)...),
			components.Polygon(outline(0, 0, 16, 0, 32, 0, 16, 0, 16, 16)...),
		},
		"within 2^26":   {components.Polygon(outline(0, 0, 16, 0, math.NaN(), 8)...), components.Polyline(outline(0, 0, 1e30, 0)...)},
		"at most 256":   {components.Polygon(many[:257]...), components.Polygon(many...)},
		"at most 16384": {components.Polyline(many...)},
		"two different": {components.Polyline(), components.Polyline(outline(3, 3, 3, 3)...)},
		"its angle":     {components.Box(8, 8).Turned(math.Inf(1)), components.Circle(8).Turned(1e16)},
	} {
		for i, collider := range colliders {
			y := newYard(levelGround())
			body := y.drop(collider, geom.V(0, -100))
			y.run(3)
			faults := y.physics.Faults()
			if len(faults) != 1 || !strings.Contains(faults[0].Error(), reason) || components.Pos.GetValue(body) != geom.V(0, -100) {
				t.Errorf("%s, %d: the faults are %v, and it is at %v", reason, i, faults, components.Pos.GetValue(body))
			}
		}
	}
}

func TestACupIsHollow(t *testing.T) {
	y := newYard(levelGround())
	cup := y.drop(components.Polygon(outline(0, 0, 8, 0, 8, 40, 56, 40, 56, 0, 64, 0, 64, 48, 0, 48)...), geom.V(0, -48))
	crate := y.drop(components.Box(16, 16), geom.V(32, -28))
	y.run(60)
	if pos := components.Pos.GetValue(crate); pos != geom.V(32, -16) || y.state(cup).Mass != 4.5 || !y.state(crate).Asleep {
		t.Errorf("the crate is at %v, and the cup is %+v", pos, y.state(cup))
	}
	hits := y.physics.InBox(nil, geom.R(-5, -40, 70, -4), plugin.Filter{Exclude: []donburi.Entity{crate.Entity()}})
	if len(hits) != 1 || hits[0].Index != 0 || hits[0].Col != 0 || len(y.physics.AtPoint(nil, geom.V(16, -40), plugin.Filter{})) != 0 {
		t.Errorf("a box across the cup finds %+v", hits)
	}
}

func TestATipSleepsInAValley(t *testing.T) {
	y := newYard(components.Polyline(outline(-100, -30, 0, 0, 100, -30)...))
	top := y.drop(components.Box(16, 16).Turned(math.Pi/4), geom.V(0, -40))
	y.run(60)
	if !y.state(top).Asleep || math.Abs(y.clearance(top)) > exact.Touch {
		t.Errorf("it is %v from the ground: %+v", y.clearance(top), y.state(top))
	}
}

func hillsOf(r *worldgen.Rand, steepest float64) components.ColliderData {
	hills := r.Hills(40, steepest)
	if r.OneIn(2) {
		return components.Polyline(hills...)
	}
	return components.Polygon(append(hills, geom.V(hills[39].X, 2000), geom.V(0, 2000))...)
}

// With no friction, a corner of 2θ costs a share of 1 − cos 2θ of the speed, and a ghost would cost most of it.
func TestNothingCatchesOnGentleHills(t *testing.T) {
	for seed := range uint64(100) {
		r := worldgen.NewRand(seed, 0)
		y := newYard(hillsOf(r, 0.05))
		body := y.drop(r.General(4, 24), geom.V(30, -30))
		components.Material.SetValue(body, components.MaterialData{})
		y.run(15)
		components.Vel.Get(body).X = r.Float(200, 400)
		for tick := range 60 {
			before := components.Vel.GetValue(body).X
			y.run(1)
			if after := components.Vel.GetValue(body).X; after < 0.9*before || y.clearance(body) < -2*exact.Touch {
				t.Fatalf("seed %d, tick %d: its speed goes from %v to %v, %v from the ground", seed, tick, before, after, y.clearance(body))
			}
		}
	}
}

func TestNothingLeavesAnOutlinedPen(t *testing.T) {
	for seed := range uint64(100) {
		r := worldgen.NewRand(seed, 0)
		pen := r.Star(r.Int(8, 20), 70, 150)
		angle := r.Angle()
		y := newYard(components.Polyline(append(pen, pen[0])...).Turned(angle))
		body := y.drop(r.General(2, 24), geom.Vec2{})
		components.Material.SetValue(body, r.Material())
		for tick := range 100 {
			if tick%20 == 0 {
				components.Vel.SetValue(body, r.Vec(worldgen.Pick(r, 300, 3000, 100000)))
			}
			y.run(1)
			corner := components.Pos.GetValue(body).Add(components.Collider.GetValue(body).Outline()[0])
			if y.clearance(body) < -4*exact.Touch || !reference.Inside(pen, corner.Rotate(-angle).Scale(0.999)) {
				t.Fatalf("seed %d, tick %d: it is at %v, %v from the wall", seed, tick, components.Pos.GetValue(body), y.clearance(body))
			}
		}
	}
}

func TestABodyThatIsMadeInsideAPolygonComesOut(t *testing.T) {
	for seed := range uint64(50) {
		r := worldgen.NewRand(seed, 0)
		y := newYard(components.Polygon(r.Star(r.Int(9, 30), 60, 70)...))
		body := y.drop(r.General(4, 16), r.Vec(30))
		y.run(90)
		if y.clearance(body) < -2*exact.Touch {
			t.Errorf("seed %d: it is still %v deep", seed, -y.clearance(body))
		}
	}
}

func TestQueriesTakeOutlinesAndAnglesWithoutAllocating(t *testing.T) {
	y := newYard(components.Polyline(outline(-100, 0, 0, 0, 100, -100)...))
	y.run(1)
	diamond, arrow := components.Box(16, 16).Turned(math.Pi/4), components.Polygon(outline(0, 0, -8, -16, 0, -12, 8, -16)...)
	var ray, cast, tip, nearest plugin.Hit
	hits := make([]plugin.Hit, 0, 8)
	allocations := testing.AllocsPerRun(10, func() {
		ray, _ = y.physics.RayCast(geom.V(50, -100), geom.V(0, 100), plugin.Filter{})
		cast, _ = y.physics.ShapeCast(diamond, geom.V(-50, -50), geom.V(0, 100), plugin.Filter{})
		tip, _ = y.physics.ShapeCast(arrow, geom.V(-50, -50), geom.V(0, 100), plugin.Filter{})
		nearest, _ = y.physics.Nearest(geom.V(20, 0), 100, plugin.Filter{})
		hits = y.physics.Overlap(hits[:0], arrow, geom.V(0, 10), plugin.Filter{})
	})
	off := ray.Point.Sub(geom.V(50, -50)).Len() + ray.Normal.Sub(geom.V(-1, -1).Unit()).Len() + math.Abs(cast.Distance-50+8*math.Sqrt2) +
		tip.Point.Sub(geom.V(-50, 0)).Len() + nearest.Point.Sub(geom.V(10, -10)).Len()
	if off > exact.Touch || len(hits) != 1 || allocations != 0 {
		t.Errorf("got %+v, %+v, %+v, %+v and %+v, with %v allocations", ray, cast, tip, nearest, hits, allocations)
	}
}
