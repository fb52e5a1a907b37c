package plugin_test

import (
	"math"
	"strings"
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

type car struct {
	parts []body // the chassis, then the wheels
	axles []joint
}

// car adds one whose wheels stand at a place, with its springs at rest.
func (s *scene) car(x, ground float64) (c car) {
	chassis := s.dynamic(box, standing(x, ground-20, 48, 12)).weighing(4).spinning(0)
	c.parts = []body{chassis}
	for _, side := range []float64{-16, 16} {
		tyre := s.ball(x+side, ground-8, 8).madeOf(components.MaterialData{Friction: 1})
		c.parts, c.axles = append(c.parts, tyre), append(c.axles, wheel(chassis, tyre, 200, 20))
	}
	return c
}

func (c car) drive(spin, torque float64) {
	for _, axle := range c.axles {
		axle.motor(components.MotorData{Speed: spin, MaxForce: torque})
	}
}

func (c car) energy() float64 {
	energy := energyOf(c.parts...)
	for _, axle := range c.axles {
		energy += 100 * axle.read().Travel * axle.read().Travel
	}
	return energy
}

func TestACarSettlesOnItsSpringsAndRuns(t *testing.T) {
	everywhere(t, sideOn, func(s *scene) {
		s.floor()
		car := s.car(0, floorY)
		s.run(180)
		for _, axle := range car.axles {
			s.near("a spring's sag", axle.read().Travel, -9)
		}
		car.drive(15, 3000)
		s.run(240, expectClosed(car.axles...))
		s.about("the speed", car.parts[0].vel().X, 120, 0.01)
	})
}

func TestACarThatCrashesKeepsItsWheelsAndGainsNoEnergy(t *testing.T) {
	everywhere(t, sideOn, func(s *scene) {
		s.floor()
		car, pivot := s.car(0, floorY), geom.V(16, floorY-8)
		for _, part := range car.parts {
			part.angled(60 * degree).teleport(pivot.Add(part.pos().Sub(pivot).Rotate(60 * degree)).Sub(geom.V(0, 64)))
		}
		s.physics.Sync()
		start := car.energy()
		s.run(240, expectClosed(car.axles...), func() { s.expect(car.energy() <= start+1, "it has gained %v", car.energy()-start) })
		s.expect(car.parts[0].pos().Y > floorY-40, "it is at %v", car.parts[0].pos())
	})
}

func TestACarDrivesOverHillsAndABridge(t *testing.T) {
	inViews(t, framedViews, sideOn, func(s *scene) {
		hills := []geom.Vec2{geom.V(-100, 0)}
		for x := 60.0; x <= 460; x += 10 {
			hills = append(hills, geom.V(x, 10*math.Cos((x-60)*math.Pi/100)-10))
		}
		hills = append(hills, geom.V(500, 0))
		set(s.fixed(box, square(0, 0, 1)), components.Collider, components.Polyline(s.scaled(hills)...))
		s.fixed(box, geom.R(662, 0, 2000, 16))
		_, hinges := s.chain(s.post(geom.V(501, 2)), s.post(geom.V(661, 2)), plugin.ChainConfig{Links: 10, Length: 161, Width: 4, Mass: 0.5})
		car, lowest := s.car(0, 0), 0.0
		for _, axle := range car.axles {
			axle.limited(-10, 2)
		}
		car.drive(15, 12000)
		s.run(480, expectClosed(car.axles...), expectClosed(hinges...), func() {
			s.within("its tilt", car.parts[0].angle(), 0, 0.7)
			lowest = max(lowest, car.parts[1].feet())
		})
		s.expect(car.parts[0].pos().X > 800, "it has only reached %v", car.parts[0].pos())
		s.within("the bridge's sag", lowest, 8, 4)
	})
}

// ragdoll adds one of ten parts with its hips at a place.
func (s *scene) ragdoll(hips geom.Vec2) (parts []body, hinges []joint) {
	part := func(x, top, width, length float64) body {
		b := s.dynamic(round, standing(hips.X+x, hips.Y+top+length, width, length)).spinning(0).on(4, 1)
		set(b, components.RollingResistance, 0.1)
		parts = append(parts, b)
		return b
	}
	limb := func(parent body, x, top, width, length, low, high float64) body {
		b := part(x, top-width/2, width, length+width)
		hinges = append(hinges, hinge(parent, b, hips.Add(geom.V(x, top))).limited(low, high).motor(components.MotorData{MaxForce: 20}))
		return b
	}
	torso := part(0, -20, 8, 22)
	hinges = append(hinges, hinge(torso, part(0, -28, 8, 8), hips.Add(geom.V(0, -20))).limited(-0.5, 0.5))
	for _, side := range []float64{-1, 1} {
		limb(limb(torso, 3*side, -17, 3, 9, -2.5, 1), 3*side, -8, 3, 9, -2.4, 0)
		limb(limb(torso, 2*side, 0, 4, 11, -1.8, 0.4), 2*side, 11, 4, 11, 0, 2.2)
	}
	return parts, hinges
}

func TestARagdollFallsDownStairsAndSleeps(t *testing.T) {
	inViews(t, framedViews, sideOn, func(s *scene) {
		var stairs []string
		for row := range 8 {
			stairs = append(stairs, solid(row+2)+strings.Repeat(".", 38-row))
		}
		s.tiles(0, 0, append(stairs, solid(40))...)
		parts, hinges := s.ragdoll(geom.V(28, -25))
		for _, part := range parts {
			part.moving(geom.V(130, 0))
		}
		s.run(600, expectClosed(hinges...), func() {
			for _, j := range hinges {
				limit, angle := components.JointLimit.Get(j.Entry), j.read().Angle*s.clockwise()
				s.within("a hinge's angle", angle, min(max(angle, limit.Min), limit.Max), 0.01)
			}
		})
		s.expect(parts[0].pos().Y > 48 && parts[0].pos().Y < 128, "it lies at %v", parts[0].pos())
		s.expectAsleep(parts...)
	})
}

// starfish adds a ragdoll with its arms out, whose parts collide, and returns its hinges.
func (s *scene) starfish(at geom.Vec2) (hinges []joint) {
	part := func(parent body, pin, centre geom.Vec2, width, height float64) body {
		centre = at.Add(centre)
		b := s.dynamic(round, standing(centre.X, centre.Y+height/2, width, height)).spinning(0)
		hinges = append(hinges, hinge(parent, b, at.Add(pin)).limited(-1, 1))
		return b
	}
	torso := s.dynamic(box, standing(at.X, at.Y+10, 8, 20)).spinning(0)
	part(torso, geom.V(0, -10), geom.V(0, -14), 8, 8)
	for _, side := range []float64{-1, 1} {
		arm := part(torso, geom.V(4*side, -8), geom.V(9*side, -8), 10, 3)
		part(arm, geom.V(14*side, -8), geom.V(19*side, -8), 10, 3)
		leg := part(torso, geom.V(2.5*side, 10), geom.V(2.5*side, 16), 4, 12)
		part(leg, geom.V(2.5*side, 22), geom.V(2.5*side, 28), 4, 12)
	}
	return hinges
}

// The pile is too large to be solved exactly. The last ragdoll lands on it at about 1,200 px/s, after 80 ticks.
func TestAPileOfRagdollsClosesItsJoints(t *testing.T) {
	each(t, []float64{4.75, 6, 7, 8, 8.25}, func(t *testing.T, stagger float64) {
		s := newScene(t, sideOn)
		s.floor()
		var hinges []joint
		for i := range 14 {
			hinges = append(hinges, s.starfish(geom.V(float64(i%3)*stagger, floorY-40-60*float64(i)))...)
		}
		s.run(140)
		s.run(20, expectClosed(hinges...))
	})
}

// A blow can leave one limb threaded through another, as these start. No small move parts them.
func TestLimbsThatCrossAtTheirJointsStayClosedAndCalm(t *testing.T) {
	each(t, []float64{3, 4, 6}, func(t *testing.T, thickness float64) {
		s := newScene(t, plugin.Config{})
		var parts []body
		limb := func(half geom.Vec2, width, height float64) joint {
			for _, centre := range []geom.Vec2{half.Neg(), half} {
				parts = append(parts, s.dynamic(round, standing(centre.X, centre.Y+height/2, width, height)).spinning(0))
			}
			return hinge(parts[len(parts)-2], parts[len(parts)-1], geom.Vec2{}).limited(-1, 1)
		}
		elbow, knee := limb(geom.V(6, 0), 12, thickness), limb(geom.V(0, 6), 4, 12)
		s.run(120, expectClosed(elbow, knee))
		s.expectAsleep(parts...)
	})
}
