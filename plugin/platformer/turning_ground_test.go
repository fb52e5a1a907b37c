package platformer_test

import (
	"math"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin/platformer"
)

// rotor spawns a kinematic body that turns about its place.
func (s *scene) rotor(y float64, collider components.ColliderData, spin float64) *donburi.Entry {
	entry := s.scenery(components.SpawnDynamic(s.world, s.place(0, y), collider, components.Kinematic, components.Angle, components.Spin))
	components.Angle.SetValue(entry, s.tilt())
	components.Spin.SetValue(entry, spin*s.side)
	return entry
}

// loose spawns a box at rest that is free to turn.
func (s *scene) loose(x, y, width, height float64) *donburi.Entry {
	entry := s.setVel(components.SpawnDynamic(s.world, s.place(x, y), components.Box(width, height), components.Angle, components.Spin), geom.Vec2{})
	if s.aboard {
		components.Angle.SetValue(entry, s.tilt())
		components.Spin.SetValue(entry, components.Spin.GetValue(s.carrier))
	}
	return entry
}

func (s *scene) angle(entry *donburi.Entry) float64 {
	return (components.Angle.GetValue(entry) - s.tilt()) * s.side
}

// footOn returns a lower corner of the hero in a body's axes: the left one for -1, and the right for 1.
func (s *scene) footOn(entry *donburi.Entry, corner float64) geom.Vec2 {
	return s.feetOn(entry).Add(geom.V(6*corner, 0)).Rotate(-s.angle(entry))
}

func (s *scene) close(what string, got, want, slack float64) {
	if !(math.Abs(got-want) <= slack) {
		s.Helper()
		s.Fatalf("tick %d: %s is %v, want %v within %v", s.physics.Tick(), what, got, want, slack)
	}
}

func TestATiltingPlankCarriesItAndShedsACrate(t *testing.T) {
	inVariants(t, func(t *testing.T, v variant) {
		for _, x := range []float64{-50, -20, 0} {
			s := v.onEarth(t)
			plank, crate := s.rotor(164, components.Box(128, 8), 0), s.loose(20, 152, 16, 16)
			s.spawn(x, 160)
			s.hold(idle, 10)
			components.Spin.SetValue(plank, 0.2*v.side)
			slidAt, last := 0.0, 20.0
			s.hold(idle, 209, s.mustBeGrounded, func() {
				s.close("its foot's distance from its place", s.footOn(plank, -1).Sub(geom.V(x-6, -4)).Len(), 0, 0.5)
				s.near("its angle", s.body(s.hero).Angle, s.tilt())
				on := s.at(crate).Sub(s.at(plank)).Rotate(-s.angle(plank))
				if slip := (on.X - last) * 60; slip > 0.05 && slidAt == 0 {
					slidAt = s.angle(plank)
				}
				if last = on.X; on.X < 56 {
					s.close("the crate's angle", s.angle(crate), s.angle(plank), 0.005)
				}
			})
			s.close("the angle in degrees at which the crate slid", slidAt*180/math.Pi, 26.6, 0.5)
		}
	})
}

func TestItWalksAndJumpsOnATiltingPlank(t *testing.T) {
	inVariants(t, func(t *testing.T, v variant) {
		for _, spin := range []float64{-0.5, 0.2, 0.5} {
			s := v.onEarth(t)
			plank := s.rotor(164, components.Box(600, 8), spin)
			components.Angle.SetValue(plank, s.tilt()-0.6*spin*v.side)
			s.spawn(0, 150)
			s.until(idle, s.grounded)
			s.hold(right, 25, s.mustBeGrounded)
			s.close("how far it has walked", s.feet().X, 50*v.pace, 4)
			s.hold(left, 25, s.mustBeGrounded, func() { s.close("its height on the plank", max(s.footOn(plank, -1).Y, s.footOn(plank, 1).Y), -4, 0.25) })
			s.close("a jump", s.peak(jump), 50, 3)
		}
	})
}

func TestAWheelCarriesItUntilItIsTooSteep(t *testing.T) {
	inVariants(t, func(t *testing.T, v variant) {
		for _, spin := range []float64{0.3, 1} {
			s := v.onEarth(t)
			wheel := s.rotor(260, components.Circle(100), spin)
			s.spawn(6, 160)
			s.hold(idle, 3)
			start := s.footOn(wheel, -1)
			s.hold(idle, int(0.7*60/spin), s.mustBeGrounded, func() {
				s.close("its foot's distance from its place", s.footOn(wheel, -1).Sub(start).Len(), 0, 0.5)
			})
			s.expect(s.until(idle, s.airborne) < int(0.15*60/spin), "to lose its footing at 45 degrees")
		}
	})
}

func TestItRunsOnTheSpotOnAWheel(t *testing.T) {
	inVariants(t, func(t *testing.T, v variant) {
		s := v.onEarth(t)
		s.rotor(260, components.Circle(100), -1.2*v.pace)
		s.spawn(0, 160)
		s.hold(right, 120, s.mustBeGrounded)
		s.close("its place", s.feet().X, 0, 1)
	})
}

func TestASeeSawTipsUnderIt(t *testing.T) {
	inVariants(t, func(t *testing.T, v variant) {
		s := v.onEarth(t)
		s.tiles(-160, 160, "####################")
		plank := s.loose(0, 140, 160, 4)
		s.physics.Join(s.block(-1, 150, 1, 160), plank).Hinge(s.place(0, 140))
		*s.spawn(-40, 138) = platformer.DefaultTuning()
		rest := math.Asin(20/math.Hypot(80, 2)) - math.Atan2(2, 80)
		s.hold(idle, 120, s.mustBeGrounded)
		s.near("the plank's angle", s.angle(plank), -rest)
		s.close("its place on the plank", s.footOn(plank, 1).X, -34, 0.5)
		s.expect(s.body(s.hero).Asleep && s.body(plank).Asleep, "sleep")

		s.until(right, func() bool { s.mustBeGrounded(); return s.feet().X > 40 })
		s.hold(idle, 150, s.mustBeGrounded)
		s.near("the plank's angle once it has crossed", s.angle(plank), rest)
		s.close("a jump", s.peak(jump), 52, 0.1)
	})
}

func TestItPushesATallCrateOverAndALowOneAlong(t *testing.T) {
	inVariants(t, func(t *testing.T, v variant) {
		s := v.onFloor(t, 0)
		*s.tuning() = platformer.DefaultTuning()
		tall := s.loose(20, 148, 6, 24)
		s.hold(right, 90, s.mustBeGrounded)
		s.hold(idle, 90)
		s.close("the tall crate's height", s.at(tall).Y, 157, 0.05)

		s = v.onFloor(t, 0)
		*s.tuning() = platformer.DefaultTuning()
		low := s.loose(20, 152, 16, 16)
		s.hold(right, 90, s.mustBeGrounded, func() { s.close("the low crate's angle", s.angle(low), 0, 0.01) })
		s.expect(s.at(low).X > 100, "to push it along")
		s.hold(idle, 60)
		s.hold(jump, 10)
		s.until(right|jump, func() bool { return s.feet().X > s.at(low).X-4 })
		s.hold(idle, 90)
		s.expect(s.state().Ground == s.physics.ID(low.Entity()) && s.body(s.hero).Asleep, "to sleep on top of it")
	})
}

// overshoots reports whether the hero has just run over a crest, and is above the ground for a tick.
func (s *scene) overshoots() bool {
	return s.grounded() && len(s.physics.Contacts(nil, s.hero.Entity())) == 0
}

func TestOutlinesAreGroundAsSlopesAre(t *testing.T) {
	// The surface of the hill of tiles.
	surface := []geom.Vec2{{Y: 160}, {X: 96, Y: 160}, {X: 160, Y: 128}, {X: 208, Y: 80}, {X: 272, Y: 80}, {X: 352, Y: 160}, {X: 512, Y: 160}}
	for name, outline := range map[string]func(...geom.Vec2) components.ColliderData{
		"polyline": components.Polyline,
		"polygon": func(points ...geom.Vec2) components.ColliderData {
			return components.Polygon(append(points, points[len(points)-1].Add(geom.V(0, 16)), geom.V(0, 176))...)
		},
	} {
		t.Run(name, func(t *testing.T) {
			inVariants(t, func(t *testing.T, v variant) {
				tiled, s := v.onEarth(t), v.onEarth(t)
				tiled.hill()
				var points []geom.Vec2
				for _, p := range surface {
					points = append(points, v.way(p.X, p.Y))
				}
				s.scenery(components.SpawnStatic(s.world, s.place(0, 0), outline(points...)))
				s.spawn(20.3, 160)
				tiled.spawn(20.3, 160)
				p := newPlayer(uint64(v.pace))
				for way := right; s.physics.Tick() < 900; {
					if x := s.feet().X; x > 440 {
						way = left
					} else if x < 60 {
						way = right
					}
					held := p.next()
					if held &= jump | right | left; held&^jump != 0 {
						held = held&jump | way
					}
					if s.physics.Tick() < 400 {
						held &^= jump
					}
					tiled.hold(held, 1)
					s.hold(held, 1)
					// Each join of two slopes may cost a thousandth of a px.
					s.close("x", s.feet().X, tiled.feet().X, 0.05)
					if !s.overshoots() && !tiled.overshoots() { // which that much can bring a tick forward
						s.close("y", s.feet().Y, tiled.feet().Y, 0.05)
					}
					s.expect(s.grounded() == tiled.grounded(), "ground when the tiles give it")
				}
			})
		})
	}
}

func TestItRunsAndClimbsStepsWithACrateFixedToIt(t *testing.T) {
	inVariants(t, func(t *testing.T, v variant) {
		s := v.onEarth(t)
		s.hill()
		s.block(40, 156, 70, 160)
		s.spawn(10, 160)
		crate := s.crate(10, 144)
		s.physics.Join(s.hero, crate).Fixed()
		s.hold(idle, 5)
		s.near("a jump", s.peak(jump), 50)
		last := s.feet()
		s.hold(right, int(220/v.pace), s.mustBeGrounded, func() {
			s.near("the stride", s.feet().X-last.X, 2*v.pace)
			s.nearVec("its place under the crate", s.feetOn(crate), geom.V(0, 24))
			last = s.feet()
		})
	})
}
