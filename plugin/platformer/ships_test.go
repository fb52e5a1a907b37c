package platformer_test

import (
	"math/rand/v2"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin/platformer"
)

// playground has something of everything.
func playground() []string {
	return []string{
		"########################",
		"#......................#",
		"#......................#",
		"#..T###..==......##....#",
		"#..H...................#",
		"#..H.....==.../#\\...=..#",
		"#..H._......ab###cd....#",
		"######ii>>##############",
	}
}

// player holds random keys for random whiles.
type player struct {
	*rand.Rand
	held keys
}

func newPlayer(seed uint64) *player { return &player{Rand: rand.New(rand.NewPCG(seed, 1))} }

func (p *player) next() keys {
	if p.IntN(25) == 0 {
		p.held = p.held&^(left|right) | [...]keys{left, right, left, right, idle}[p.IntN(5)]
	}
	for _, key := range [...]struct {
		keys
		press, release int
	}{{jump, 12, 12}, {up, 50, 30}, {down, 60, 12}, {crouch, 150, 20}} {
		if held := p.held&key.keys != 0; held && p.IntN(key.release) == 0 || !held && p.IntN(key.press) == 0 {
			p.held ^= key.keys
		}
	}
	return p.held
}

// allAids returns the default tuning with everything turned on.
func allAids() platformer.Tuning {
	t := platformer.DefaultTuning()
	t.AirJumps, t.LadderValue, t.WallSlideSpeed, t.WallJumpSpeed = 1, ladder, 60, 150
	return t
}

func (s *scene) board(ship *donburi.Entry, x, feet float64) {
	*s.spawn(x, feet) = allAids()
	components.Vel.SetValue(s.hero, components.Vel.GetValue(ship))
}

func (s *scene) mass(entry *donburi.Entry) float64 {
	body, _ := s.physics.Body(entry.Entity())
	return body.Mass
}

func TestAPathIsTheSameInAParkedCruisingOrThrustingShip(t *testing.T) {
	flights := map[string]func(ship *donburi.Entry, tick int){
		"cruising":  func(*donburi.Entry, int) {},
		"thrusting": func(ship *donburi.Entry, _ int) { components.Force.SetValue(ship, geom.V(2e5, -1e5)) },
		"swerving": func(ship *donburi.Entry, tick int) {
			components.Force.SetValue(ship, geom.V(float64(tick/7%3-1), float64(tick/11%3-1)).Scale(3e5))
		},
		"steered by Vel": func(ship *donburi.Entry, tick int) {
			if tick > 0 {
				components.Vel.SetValue(ship, geom.V(float64(tick/13%5-2), float64(tick/17%3-1)).Scale(400))
			}
		},
	}
	inUprightVariants(t, func(t *testing.T, v variant) {
		for seed := range uint64(3) {
			path := func(vel geom.Vec2, fly func(*donburi.Entry, int)) (s *scene, places []geom.Vec2) {
				s, player := v.inSpace(t), newPlayer(seed)
				ship := s.ship(geom.Vec2{}, vel, geom.V(0, 900), playground()...)
				s.board(ship, 150, 112)
				s.tuning().RunSpeed *= v.pace
				for tick := range 900 {
					fly(ship, tick)
					s.hold(player.next(), 1)
					places = append(places, s.feetOn(ship))
				}
				return s, places
			}
			_, want := path(geom.Vec2{}, flights["cruising"])
			for name, fly := range flights {
				s, got := path(v.way(3000, 0), fly)
				for tick := range want {
					if got[tick].Sub(want[tick]).Len() > tolerance {
						s.Fatalf("seed %d, tick %d: %v when %s, and %v when parked", seed, tick, got[tick], name, want[tick])
					}
				}
			}
		}
	})
}

func TestRunningAboutDoesNotPropelAShip(t *testing.T) {
	inUprightVariants(t, func(t *testing.T, v variant) {
		for _, gravity := range []geom.Vec2{{Y: 900}, {}} {
			s, player, vel := v.inSpace(t), newPlayer(4), v.way(100, 40)
			ship := s.ship(geom.Vec2{}, vel, gravity, playground()...)
			s.board(ship, 150, 112)
			s.hold(idle, 1)
			share := s.mass(s.hero) / (s.mass(s.hero) + s.mass(ship))
			centre := func() geom.Vec2 { return components.Pos.Get(ship).Lerp(components.Pos.GetValue(s.hero), share) }
			start := centre()
			for range 1200 {
				s.hold(player.next(), 1)
			}
			s.hold(idle, 300)
			s.hold(left|down, 200) // off any conveyor or ladder
			s.hold(idle, 100)
			s.expect(components.Vel.Get(ship).Lerp(components.Vel.GetValue(s.hero), share).Sub(vel).Len() < 1e-4, "the momentum that it began with")
			s.expect(centre().Sub(start).Sub(vel.Scale(30)).Len() < 0.05, "the centre of mass on its course")
		}
	})
}

func TestItKeepsItsPlaceOnATopDownDeck(t *testing.T) {
	inUprightVariants(t, func(t *testing.T, v variant) {
		s := v.inSpace(t)
		ship := s.ship(geom.Vec2{}, v.way(100, 40).Scale(v.pace), geom.Vec2{}, room(20, 8)...)
		s.spawn(100, 72)
		components.Vel.SetValue(s.hero, components.Vel.GetValue(ship))
		s.hold(idle, 300, func() { s.nearVec("the place on the deck", s.feetOn(ship), geom.V(100, 72)) })
		s.hold(right|up, 5)
		s.near("the length of a diagonal walk", s.feetOn(ship).Sub(geom.V(100, 72)).Len(), 10*v.pace)
		s.nearVec("the facing", s.state().Facing, v.way(1, -1).Unit())
	})
}

func TestItDriftsFromShipToShipAtOneVelocity(t *testing.T) {
	inUprightVariants(t, func(t *testing.T, v variant) {
		s := v.inSpace(t)
		first := s.ship(geom.Vec2{}, v.way(300, 0).Scale(v.pace), geom.Vec2{}, "########", "#......#", "#......#", "#......#")
		second := s.ship(geom.V(0, 80), v.way(300*v.pace-20, 0), geom.Vec2{}, "#......#", "#......#", "#......#", "########")
		s.spawn(40, 48).OnDeck = platformer.Jetpack
		vel := geom.V(300*v.pace, 60)
		components.Vel.SetValue(s.hero, v.way(vel.X, vel.Y))
		frames := []donburi.Entity{first.Entity()}
		s.hold(idle, 60, func() {
			s.nearVec("the place", s.feet(), geom.V(40, 48).Add(vel.Scale(float64(s.physics.Tick())/60)))
			if body, _ := s.physics.Body(s.hero.Entity()); body.Frame != frames[len(frames)-1] {
				frames = append(frames, body.Frame)
			}
		})
		s.expect(len(frames) == 3 && frames[2] == second.Entity(), "to leave one ship and enter the other")
	})
}

func TestItJetpacksOutOfAHatchAndBack(t *testing.T) {
	inUprightVariants(t, func(t *testing.T, v variant) {
		s := v.inSpace(t)
		ship := s.ship(geom.Vec2{}, v.way(1000, -500).Scale(v.pace), geom.V(0, 900), "######", "#.....", "#.....", "######")
		s.board(ship, 40, 48)
		s.tuning().JetSpeed, s.tuning().JetBrake = 150, 200
		relative := func() geom.Vec2 {
			return components.Vel.Get(s.hero).Sub(components.Vel.GetValue(ship)).Mul(v.way(1, 1))
		}
		s.until(right, func() bool { return s.state().Mode == platformer.Jetpack })
		s.hold(right, 30)
		s.expect(relative().Sub(geom.V(150, 0)).Len() < 15, "the jetpack's top speed from the ship")
		s.hold(idle, 60)
		s.expect(relative().Len() < 8, "to keep station")
		s.hold(up, 10)
		s.hold(idle, 30)
		s.until(left, s.grounded)
		s.expect(s.state().Mode == platformer.Walking && s.state().Ground == s.physics.ID(ship.Entity()), "to be back on board")
	})
}

func TestItSlidesWhenItsShipHitsARock(t *testing.T) {
	inUprightVariants(t, func(t *testing.T, v variant) {
		s := v.inSpace(t)
		ship := s.ship(geom.Vec2{}, v.way(300, 0), geom.V(0, 900), room(20, 8)...)
		s.block(400, 0, 432, 128)
		s.board(ship, 100, 112)
		s.hold(idle, 90, s.mustBeGrounded)
		s.expect(s.feetOn(ship).X > 125 && s.state().Vel.Len() < 1, "a slide of about 30 px, and then rest")
	})
}

func TestItRidesALiftInAThrustingShip(t *testing.T) {
	inUprightVariants(t, func(t *testing.T, v variant) {
		s := v.inSpace(t)
		ship := s.ship(geom.Vec2{}, v.way(2000, 0), geom.V(0, 900), room(20, 12)...)
		components.Force.SetValue(ship, v.way(-1e5, 1e5))
		lift := s.platform(40, 150, 88, 158, geom.Vec2{}, components.Mount)
		components.Mount.SetValue(lift, s.physics.ID(ship.Entity()))
		s.board(ship, 64, 150)
		s.hold(idle, 10)
		for vel := v.way(60, -40).Scale(v.pace); s.physics.Tick() < 200; vel = vel.Neg() {
			components.Vel.SetValue(lift, vel)
			s.hold(idle, 25, s.mustBeGrounded, func() { s.nearVec("the place on the lift", s.feetOn(lift), geom.V(0, -4)) })
		}
	})
}
