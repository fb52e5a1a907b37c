package plugin_test

import (
	"math"
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/test/worldgen"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/rollback"
)

// explode sets off an explosion that is given in the scene's coordinates, and runs a tick.
func (s *scene) explode(e plugin.Explosion) map[donburi.Entity]plugin.Blow {
	s.run(1)
	e.Pos, e.Radius, e.Core, e.Impulse = s.toWorld(e.Pos), e.Radius*s.zoom(), e.Core*s.zoom(), e.Impulse*s.zoom()
	if s.aboard {
		e.Aboard = s.carrier.Entity()
		e.Filter.Exclude = append(e.Filter.Exclude, e.Aboard)
	}
	blows := map[donburi.Entity]plugin.Blow{}
	for _, blow := range s.physics.Explode(nil, e) {
		_, twice := blows[blow.Entity]
		s.expect(!twice, "body %d has two blows", blow.ID)
		blows[blow.Entity] = blow
	}
	s.run(1)
	return blows
}

func TestABlastPushesABodyOfManyPiecesOnceFromTheRightSide(t *testing.T) {
	var squares []components.ColliderData
	for i := range 20 {
		squares = append(squares, box(16, 16).Moved(geom.V(8+16*float64(i), 8)))
	}
	ships := map[string]func(*scene) body{
		"tiles": func(s *scene) body { return s.tilemap(nil, 0, 0, solid(20)).moving(zero).weighing(10) },
		"parts": func(s *scene) body {
			b := s.dynamic(box, square(0, 0, 1)).weighing(10)
			set(b, components.Collider, components.Compound(squares...))
			return b
		},
		"welded": func(s *scene) body {
			a, b := s.dynamic(box, geom.R(0, 0, 150, 16)).weighing(5), s.dynamic(box, geom.R(150, 0, 320, 16)).weighing(5)
			s.adopt(a.joiner(b).Fixed())
			return a
		},
		"mounted": func(s *scene) body {
			b := s.dynamic(box, geom.R(0, 0, 100, 16)).weighing(10)
			set(s.spawn(box, geom.R(100, 0, 320, 16)), components.Mount, b.id())
			return b
		},
	}
	eachCase(t, ships, func(t *testing.T, build func(*scene) body) {
		each(t, []float64{-20, 0, 1}, func(t *testing.T, y float64) { // above it, on it, and just in it
			s := newScene(t, topDown)
			ship := build(s)
			s.explode(plugin.Explosion{Pos: geom.V(160, y), Radius: 200, Core: 20, Impulse: 300})
			s.nearVec("its velocity", ship.vel(), geom.V(0, 30))
		})
	})
}

func TestABlastFadesWithDistanceToTheSurface(t *testing.T) {
	inViews(t, framedViews, topDown, func(s *scene) {
		core, half := s.dynamic(box, square(-18, 0, 16)).weighing(2), s.dynamic(round, square(0, 68, 16)).weighing(1)
		far, excluded := s.dynamic(box, square(0, -110, 16)), s.dynamic(box, square(30, 0, 16))
		blows := s.explode(plugin.Explosion{Radius: 100, Core: 20, Impulse: 60, Filter: plugin.Filter{Exclude: []donburi.Entity{excluded.entity}}})
		s.expect(len(blows) == 2, "the blows: %v", blows)
		s.near("the strength half way out", blows[half.entity].Strength, 0.5)
		s.nearVec("in the core", core.vel(), geom.V(-30, 0))
		s.nearVec("half way out", half.vel(), geom.V(0, 30))
		s.nearVec("beyond", far.vel(), zero)
		s.nearVec("excluded", excluded.vel(), zero)
	})
}

func TestABlastOffCentreSpinsWhatCanTurn(t *testing.T) {
	s := newScene(t, topDown)
	plank := s.dynamic(box, geom.R(-50, 0, 50, 10)).weighing(1).spinning(0)
	s.explode(plugin.Explosion{Pos: geom.V(30, -10), Radius: 40, Core: 40, Impulse: 20})
	s.nearVec("its velocity", plank.vel(), geom.V(0, 20))
	s.near("its spin", plank.spin(), 30*20/plank.inertia())
}

func TestWallsShelterWhatIsWhollyBehindThem(t *testing.T) {
	// In the open, on the floor, in the corner, on a seam of the wall, and just in the wall.
	each(t, []geom.Vec2{{X: 60, Y: 150}, {X: 60, Y: 160}, {X: 96, Y: 160}, {X: 96, Y: 144}, {X: 97, Y: 150}}, func(t *testing.T, at geom.Vec2) {
		atAnyAngle(t, sideOn, func(s *scene) {
			s.tiles(0, 112, "......#.....", "......#.....", "......#.....", solid(12))
			first, second, behind := s.crate(40, floorY), s.crate(10, floorY), s.crate(130, floorY)
			below := s.fixed(box, square(60, 190, 8))
			blows := s.explode(plugin.Explosion{Pos: at, Radius: 200, Shelter: true})
			for b, want := range map[body]bool{first: true, second: true, behind: false, below: false} {
				_, hit := blows[b.entity]
				s.expect(hit == want, "the body at %v: hit is %v", b.pos(), hit)
			}
		})
	})
}

func TestWhatSticksOutOfCoverIsHit(t *testing.T) {
	everyShape(t, topDown, func(s *scene, form shape) {
		s.fixed(box, geom.R(40, -10, 44, 50))
		s.fixed(box, geom.R(-44, -50, -40, 50)).on(2, 2)
		s.fixed(box, geom.R(-30, 30, 30, 34)).oneWay(components.Up)
		tall, short := s.dynamic(form, geom.R(50, -24, 60, 20)), s.dynamic(form, geom.R(70, -10, 80, 20))
		fenced, under := s.dynamic(form, square(-60, 0, 8)), s.dynamic(form, square(0, 60, 8))
		blows := s.explode(plugin.Explosion{Radius: 100, Impulse: 1, Shelter: true, Walls: 1})
		s.expect(blows[tall.entity].Strength > 0 && tall.vel().X > 0 && tall.vel().Y < 0, "the tall one goes at %v", tall.vel())
		s.expect(blows[short.entity].Strength == 0, "the short one was hit")
		s.expect(blows[fenced.entity].Strength > 0 && blows[under.entity].Strength > 0, "a fence or a one-way floor gave cover")
	})
}

func TestABuriedBlastIsMuffled(t *testing.T) {
	s := newScene(t, topDown)
	rock := s.tiles(0, 0, repeat(solid(5), 5)...)
	s.dynamic(box, square(40, -20, 8))
	blows := s.explode(plugin.Explosion{Pos: geom.V(40, 40), Radius: 100, Impulse: 1, Shelter: true})
	s.expect(len(blows) == 1 && blows[rock.entity].Strength == 1, "the blows: %v", blows)
}

func TestABlastAboardThrowsTheCargoAndDoesNotPropelTheShip(t *testing.T) {
	each(t, []float64{0, 1}, func(t *testing.T, angle float64) {
		s := newScene(t, topDown)
		ship := s.tilemap(nil, 0, 0, room(10, 6)...).moving(geom.V(200, 0)).weighing(20).angled(angle)
		set(ship, components.Frame, components.FrameData{Area: geom.R(0, 0, 160, 96)})
		at := geom.V(100, 48).Rotate(angle)
		crate := s.dynamic(round, square(at.X, at.Y, 8)).weighing(1).moving(geom.V(200, 0))
		s.run(5)
		e := plugin.Explosion{Pos: geom.V(80, 48), Radius: 50, Core: 50, Impulse: 100, Aboard: crate.state().Carrier, Filter: plugin.Filter{In: ship.entity}}
		blows := s.physics.Explode(nil, e)
		s.expect(len(blows) == 2 && blows[0].Impulse.IsZero(), "the blows: %v", blows)
		s.nearVec("the crate's blow, in the ship's axes", blows[1].Impulse, geom.V(100, 0))
		s.run(1)
		s.within("the crate's speed in the ship", crate.state().LocalVel.X, 100, 6)
		s.run(90)
		s.nearVec("the momentum, over the mass", ship.vel().Scale(20).Add(crate.vel()).Scale(1.0/21), geom.V(200, 0))
	})
}

func TestABadExplosionIsRefused(t *testing.T) {
	nan := math.NaN()
	for _, e := range []plugin.Explosion{{Pos: geom.V(nan, 0), Radius: 50}, {Radius: nan}, {Radius: -1}, {Radius: math.Inf(1)}, {Radius: 50, Core: 51}, {Radius: 50, Impulse: nan}} {
		s := newScene(t, topDown)
		s.crate(10, 0)
		s.run(1)
		before := s.physics.Checksum()
		s.expect(len(s.physics.Explode(nil, e)) == 0 && len(s.physics.Faults()) == 1 && s.physics.Checksum() == before, "%+v: %v", e, s.physics.Faults())
	}
}

func TestExplodingAllocatesNothing(t *testing.T) {
	s := newScene(t, sideOn)
	s.tiles(0, 112, "......#.....", "......#.....", "......#.....", solid(12))
	s.crate(130, floorY).joiner(s.crate(150, floorY)).Fixed()
	s.stack(20, 4)
	s.run(1)
	blows := make([]plugin.Blow, 0, 16)
	s.near("the allocations", testing.AllocsPerRun(10, func() {
		s.physics.Explode(blows, plugin.Explosion{Pos: geom.V(60, 150), Radius: 200, Impulse: 1, Shelter: true})
	}), 0)
}

// A world that is loaded has other slots and other trees.
func TestExplosionsAreTheSameInALoadedWorld(t *testing.T) {
	pushes := 0
	for seed := range uint64(6) {
		scene, r := worldgen.BusyJointed(seed), worldgen.NewRand(seed, 2)
		first, second := scene.Build(), worldgen.Scene{Config: scene.Config}.Build()
		first.Run(10)
		if err := rollback.New(second.Physics, rollback.Config{}).Load(rollback.New(first.Physics, rollback.Config{}).Snapshot()); err != nil {
			t.Fatal(err)
		}
		for tick := range 20 {
			near, _ := first.Body(first.Entries[r.Int(0, len(first.Entries)-1)].Entity())
			e := plugin.Explosion{Pos: near.Pos.Add(r.Vec(30)), Radius: 120, Impulse: 50, Shelter: r.OneIn(2)}
			a, b := first.Explode(nil, e), second.Explode(nil, e)
			first.Run(1)
			second.Run(1)
			same := slices.EqualFunc(a, b, func(a, b plugin.Blow) bool {
				a.Entity = b.Entity
				return a == b
			})
			if !same || first.Checksum() != second.Checksum() {
				t.Fatalf("seed %d, tick %d: %v and %v", seed, tick, a, b)
			}
			pushes += len(a)
		}
	}
	if pushes < 200 {
		t.Errorf("only %d blows", pushes)
	}
}
