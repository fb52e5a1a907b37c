package plugin_test

import (
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

func (s *scene) expectAsleep(bodies ...body) {
	s.Helper()
	for _, b := range bodies {
		s.expect(b.asleep(), "body %d is awake, moving at %v", b.id(), b.vel())
	}
}

func TestSleepersFallOnTheTickAfterTheirSupportGoes(t *testing.T) {
	type change struct {
		tiled bool
		apply func(support body)
	}
	changes := map[string]change{
		"tile cleared":    {true, func(b body) { b.setTile(0, 0, components.Tile{}) }},
		"tile now sensor": {true, func(b body) { b.setTile(0, 0, components.SolidTile().AsSensor()) }},
		"level removed":   {true, func(b body) { b.Remove() }},
		"shrunk":          {false, func(b body) { set(b, components.Collider, box(1, 1)) }},
		"moved":           {false, func(b body) { b.teleport(geom.V(100, 0)) }},
		"removed":         {false, func(b body) { b.Remove() }},
		"disabled":        {false, func(b body) { b.with(components.Disabled) }},
		"another layer":   {false, func(b body) { b.on(2, 2) }},
		"turned round":    {false, func(b body) { b.oneWay(components.Down) }},
		"made dynamic": {false, func(b body) {
			b.RemoveComponent(components.Mount)
			b.RemoveComponent(components.Kinematic)
			b.moving(zero)
		}},
	}
	eachCase(t, changes, func(t *testing.T, c change) {
		inViews(t, framedViews, sideOn, func(s *scene) {
			var support body
			if c.tiled {
				support = s.tiles(-8, floorY, "##")
			} else {
				support = s.fixed(box, geom.R(-8, floorY, 8, floorY+16))
			}
			crates := s.stack(0, 3)
			s.run(10)
			s.expectAsleep(crates...)
			c.apply(support)
			s.run(1)
			for i, crate := range crates {
				s.near("a crate's feet", crate.feet(), floorY-16*float64(i)+0.25)
			}
		})
	})
}

func TestWhateverAffectsASleeperWakesIt(t *testing.T) {
	pokes := map[string]func(top, floor body){
		"velocity":       func(top, _ body) { top.walk(60) },
		"impulse":        func(top, _ body) { top.impulse(geom.V(60, 0)) },
		"step":           func(top, _ body) { top.displace(geom.V(1, 0)) },
		"force":          func(top, _ body) { top.force(geom.V(0, -9000)) },
		"gravity scale":  func(top, _ body) { set(top, components.GravityScale, -1) },
		"a blow":         func(top, _ body) { top.s.crate(-20, floorY-33).moving(geom.V(900, 0)) },
		"a pusher":       func(top, _ body) { top.s.fixed(box, standing(-20, floorY-33, 16, 8)).driven(geom.V(900, 0)) },
		"a wall on it":   func(top, _ body) { top.s.fixed(box, standing(-14, floorY-33, 16, 14)) },
		"a moving floor": func(_, floor body) { floor.driven(geom.V(0, -60)) },
		"a conveyor":     func(_, floor body) { set(floor, components.SurfaceVel, geom.V(60, 0)) },
		"a rope": func(top, _ body) {
			join(top, top.s.fixed(box, square(0, 0, 4)), components.JointData{Kind: components.RopeJoint, Length: 10})
		},
	}
	eachCase(t, pokes, func(t *testing.T, poke func(top, floor body)) {
		inViews(t, framedViews, sideOn, func(s *scene) {
			floor, crates := s.floor(), s.stack(0, 3)
			s.run(10)
			s.expectAsleep(crates...)
			poke(crates[2], floor)
			s.run(1)
			s.expect(crates[2].pos().Sub(geom.V(0, floorY-40)).Len() > 2*tolerance, "the top crate has not moved")
		})
	})
}

func TestABodyNeverSleepsAtTheTopOfAThrow(t *testing.T) {
	// So weak a gravity keeps it slower than any threshold for many ticks.
	inViews(t, framedViews, plugin.Config{Gravity: geom.V(0, 0.01)}, func(s *scene) {
		ball := s.dynamic(round, square(0, 0, 8)).moving(geom.V(0, -0.01))
		s.run(120, func() { s.expect(!ball.asleep(), "it sleeps in the air") })
	})
}

func TestASlowDrifterStaysAwake(t *testing.T) {
	inViews(t, framedViews, topDown, func(s *scene) {
		drifter, idler := s.dynamic(box, square(0, 0, 8)).moving(geom.V(0.1, 0)), s.dynamic(box, square(0, 50, 8))
		s.run(600)
		s.nearVec("the drifter", drifter.pos(), geom.V(1, 0))
		s.expectAsleep(idler)
	})
}

func TestABodySleepsWithinAFewTicksOfStopping(t *testing.T) {
	inViews(t, framedViews, sideOn, func(s *scene) {
		s.floor()
		crate := s.crate(0, floorY).moving(geom.V(75, 0))
		s.run(9)
		s.expect(!crate.asleep(), "it sleeps while it slides")
		s.run(8)
		s.expectAsleep(crate)
	})
}

func TestOneIslandWakesWithoutAnother(t *testing.T) {
	inViews(t, framedViews, sideOn, func(s *scene) {
		s.tiles(-16, floorY, solid(40))
		near, far := s.stack(0, 3), s.stack(400, 3)
		s.run(10)
		near[2].jump(100)
		s.run(5)
		s.expectAsleep(far...)
	})
}

func TestNoSleepKeepsBodiesAwake(t *testing.T) {
	s := newScene(t, sleepless)
	s.floor()
	crate := s.crate(0, floorY)
	s.run(60, func() { s.expect(!crate.asleep(), "it sleeps") })
}

func TestManualChangesNoticesASleeperOnlyWhenTold(t *testing.T) {
	s := newScene(t, plugin.Config{Gravity: sideOn.Gravity, ManualChanges: true})
	level, crate := s.tiles(-8, floorY, "#"), s.crate(0, floorY)
	s.run(10)
	level.setTile(0, 0, components.Tile{})
	s.run(10)
	s.expectAsleep(crate)
	s.physics.Changed(level.entity)
	s.run(1)
	s.near("the feet", crate.feet(), floorY+0.25)

	crate.moving(geom.V(60, 0))
	s.run(1)
	s.near("the x of an awake body that was written to", crate.pos().X, 1)
}

func TestManualChangesNoticesCreationAndRemoval(t *testing.T) {
	s := newScene(t, plugin.Config{Gravity: sideOn.Gravity, ManualChanges: true})
	floor, crate := s.floor(), s.crate(0, floorY)
	s.run(10)
	floor.Remove()
	s.tiles(-8, floorY+32, "#")
	s.run(30)
	s.near("the feet", crate.feet(), floorY+32)

	crate.with(components.Disabled)
	s.physics.Changed(crate.entity)
	s.run(1)
	_, present := s.physics.Body(crate.entity)
	s.expect(!present, "a disabled body is present")
}
