package plugin_test

import (
	"math"
	"strings"
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

func (b body) group() plugin.Group {
	g, ok := b.s.physics.Group(b.entity)
	b.s.expect(ok, "entity %v has no group", b.entity)
	return g
}

// seated fixes a crate 80 px from the axis of a kinematic ship that has no frame, and moves and turns.
func (s *scene) seated(spin, breakForce float64) (ship, crate, joint body) {
	ship = s.spawn(box, square(0, 0, 32)).driven(geom.V(100, 0)).spinning(spin)
	crate = s.crate(80, 8).spinning(spin).moving(geom.V(100, 80*spin))
	return ship, crate, join(ship, crate, components.JointData{Kind: components.FixedJoint, BreakForce: breakForce})
}

func TestASeatHoldsItsCrateInASpinningShipUpToItsBreakForce(t *testing.T) {
	inViews(t, stillViews, topDown, func(s *scene) {
		ship, crate, seat := s.seated(2, 400)
		s.run(600, func() {
			s.nearVec("its place in the ship", crate.pos(), ship.onShip(geom.V(80, 0)))
			s.about("its speed about the axis", crate.vel().Sub(ship.vel()).Len(), 160, 1e-6)
			joint, _ := s.physics.Joint(seat.entity)
			s.about("the load", joint.Force.Len()/s.zoom(), 320, 0.01)
		})
	})
	inViews(t, stillViews, topDown, func(s *scene) {
		s.seated(2.5, 400)
		s.run(600)
		breaks := 0
		for _, e := range s.log {
			if e.Kind == plugin.JointBroke {
				breaks++
			}
		}
		s.expect(breaks == 1, "it broke %d times", breaks)
	})
}

func TestACrateThatASpinningShipLetsGoFliesStraight(t *testing.T) {
	inViews(t, stillViews, topDown, func(s *scene) {
		ship, crate, seat := s.seated(2, 0)
		s.run(47)
		want := geom.V(100, 0).Add(geom.V(0, 160).Rotate(ship.angle()))
		seat.Remove()
		s.run(30, func() { s.nearVec("its velocity", crate.vel(), want) })
		s.near("its distance from the axis", crate.pos().Sub(ship.pos()).Len(), 80*math.Sqrt2)
		s.near("its spin", crate.spin(), 2)
	})
}

func TestAFixedGroupHasOneMassCentreAndInertia(t *testing.T) {
	each(t, []bool{false, true}, func(t *testing.T, turning bool) {
		inViews(t, stillViews, topDown, func(s *scene) {
			a, b, c, towed := s.crate(0, 8), s.crate(32, 8).weighing(2), s.crate(32, 40), s.crate(100, 8)
			if turning {
				a, b, c = a.spinning(0), b.spinning(0), c.spinning(0)
			}
			weld(a, b)
			weld(c, b)
			join(b, towed, components.JointData{Kind: components.RopeJoint, Length: 1000})
			s.physics.Sync()
			inertia := 4*256.0/6 + (24*24 + 8*8) + 2*(8*8+8*8) + (8*8 + 24*24)
			for _, member := range []body{a, b, c} {
				g := member.group()
				s.near("the mass", g.Mass, 4)
				s.nearVec("the centre", s.fromWorld(g.CenterOfMass), geom.V(24, 8))
				s.near("the inertia", g.Inertia/(s.zoom()*s.zoom()), inertia)
				s.expect(!g.Anchored, "it is anchored")
			}
			a.impulseAt(geom.V(40, 0), geom.V(24, 0))
			s.run(1)
			s.nearVec("the velocity", s.unscaled(c.group().Vel), geom.V(10, 0))
			if turning {
				s.about("the spin", c.spin(), 320/inertia, 1e-6)
			}
			weld(c, s.fixed(box, square(200, 0, 4)))
			s.physics.Sync()
			s.expect(a.group().Anchored && a.group().Mass == 4 && towed.group().Mass == 1, "the groups are %+v and %+v", a.group(), towed.group())
		})
	})
}

func TestATeleportTakesAFixedGroupAlong(t *testing.T) {
	inViews(t, stillViews, topDown, func(s *scene) {
		a, b, post := s.crate(0, 8).spinning(2), s.crate(32, 8).angled(0.3).spinning(2), s.fixed(box, square(-90, 0, 4))
		weld(a.moving(geom.V(10, -32)), b.moving(geom.V(10, 32)))
		s.run(10)
		s.physics.Teleport(a.entity, s.toWorld(geom.V(500, 300)), 2*s.clockwise())
		s.nearVec("the body", s.fromWorld(a.state().Pos), geom.V(500, 300))
		s.near("its angle", a.angle(), 2)
		s.run(30, func() {
			s.nearVec("its partner", b.pos(), a.onShip(geom.V(32, 0)))
			s.near("the angle between them", b.angle()-a.angle(), 0.3)
			s.near("their spin", a.spin(), 2)
			s.nearVec("their velocity", s.unscaled(a.group().Vel), geom.V(10, 0))
		})

		weld(a, post)
		s.physics.Teleport(a.entity, s.toWorld(geom.V(0, 100)), 0)
		s.nearVec("its partner", b.pos(), geom.V(32, 100))
		s.nearVec("the post", post.pos(), geom.V(-90, 0))

		a.teleport(geom.V(0, 200))
		s.run(1)
		s.nearVec("its partner after a write to Pos", b.pos(), geom.V(32, 100))
	})
}

func TestATeleportTakesDockedShipsWithTheirCargo(t *testing.T) {
	inViews(t, stillViews, topDown, func(s *scene) {
		tug, barge := s.turningShip(0, 0), s.ship(320, 0).spinning(0)
		s.physics.Sync()
		crate := barge.stowed(geom.V(40, 104)).slippery()
		weld(tug, barge)
		s.run(20)
		s.physics.Teleport(tug.entity, s.toWorld(geom.V(-3000, 700)), s.clockwise())
		s.run(20, func() { s.nearVec("the crate", crate.pos(), tug.onShip(geom.V(360, 104))) })
	})
}

func TestATeleportTurnsWhatHasNoAngleOfItsOwn(t *testing.T) {
	s := newScene(t, topDown)
	arm, crate := s.spawn(box, square(0, 0, 4)).driven(zero).spinning(1), s.crate(40, 8)
	weld(arm, crate)
	s.run(5)
	s.physics.Teleport(arm.entity, geom.V(0, 90), 2)
	s.run(1)
	s.near("the crate's angle", crate.state().Angle, arm.angle())
	s.nearVec("its place", crate.pos(), arm.onShip(geom.V(40, 0)))
}

func TestABadTeleportIsRefusedAndNamed(t *testing.T) {
	type call struct {
		pos     geom.Vec2
		angle   float64
		nothing bool
	}
	eachCase(t, map[string]call{"point": {pos: geom.V(math.NaN(), 0)}, "angle": {angle: math.Inf(1)}, "not a body": {nothing: true}}, func(t *testing.T, c call) {
		s := newScene(t, topDown)
		crate := s.crate(40, 8).spinning(0)
		entity := crate.entity
		if c.nothing {
			entity = s.world.Create(components.Pos)
		}
		s.physics.Teleport(entity, c.pos, c.angle)
		faults, cause := s.physics.Faults(), strings.ReplaceAll(t.Name()[strings.Index(t.Name(), "/")+1:], "_", " ")
		s.expect(len(faults) == 1 && strings.Contains(faults[0].Error(), cause), "the faults are %v", faults)
		s.nearVec("the crate", crate.pos(), geom.V(40, 0))
	})
}
