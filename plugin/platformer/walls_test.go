package platformer_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin/platformer"
)

func TestSeamsInAWallDoNotCatchAJump(t *testing.T) {
	inVariants(t, func(t *testing.T, v variant) {
		s := v.onFloor(t, 26)
		s.tiles(32, 0, slices.Repeat([]string{"#"}, 10)...)
		s.hold(right, 5)
		for tick := 1; tick <= 40; tick++ {
			s.hold(right|jump, 1)
			s.nearVec("the place", s.feet(), geom.V(26, 160-freeArc(tick)))
			s.expect(s.grounded() == (tick == 40), "ground only at the end")
		}
	})
}

func TestAnInnerCornerHoldsStill(t *testing.T) {
	inVariants(t, func(t *testing.T, v variant) {
		s := v.onEarth(t)
		s.tiles(0, 128, "..#", "..#", "###")
		tuning := s.spawn(26, 160)
		for _, speed := range []float64{1, 600} {
			tuning.RunSpeed = speed * v.pace
			s.hold(right, 120, func() {
				s.expect(s.grounded() && s.state().Walls == v.ahead(), "the floor and the wall")
				s.nearVec("the place", s.feet(), geom.V(26, 160))
			})
		}
	})
}

func TestAWedgeHoldsATopDownCircleStill(t *testing.T) {
	inVariants(t, func(t *testing.T, v variant) {
		s := v.inSpace(t)
		s.tiles(0, 0, "######", "..../#", ".../##", "../###")
		tuning := s.spawn(20, 30)
		tuning.InSpace = platformer.TopDown
		components.Collider.SetValue(s.hero, components.Circle(6))
		s.hold(right, 60)
		for _, speed := range []float64{1, 600} {
			tuning.RunSpeed = speed * v.pace
			s.hold(right, 120, func() {
				s.expect(len(s.physics.Contacts(nil, s.hero.Entity())) == 2, "both sides of the wedge")
				s.nearVec("the place", s.at(s.hero), geom.V(80-6-6*math.Sqrt2, 22))
			})
		}
	})
}

func TestAShaftTakesABodyOfItsOwnWidth(t *testing.T) {
	inVariants(t, func(t *testing.T, v variant) {
		for width, rest := range map[float64]float64{16: 224, 16.5: 160} {
			s := v.onEarth(t)
			s.tiles(0, 160, "#.#", "#.#", "#.#", "#.#", "###")
			s.spawn(24, 150)
			components.Collider.SetValue(s.hero, components.Box(width, 16))
			ticks := 0
			s.hold(idle, 60, func() {
				ticks++
				s.nearVec("the place", s.feet(), geom.V(24, min(150+float64(ticks*(ticks+1))/8, rest)))
			})
		}
	})
}

func TestACorridorTakesATopDownBodyOfItsOwnWidth(t *testing.T) {
	inVariants(t, func(t *testing.T, v variant) {
		corridor := func(width float64) *scene {
			s := v.inSpace(t)
			s.tiles(0, 0, strings.Repeat("#", 80), strings.Repeat(".", 80), strings.Repeat("#", 80))
			tuning := s.spawn(-8, 32)
			tuning.InSpace, tuning.RunSpeed = platformer.TopDown, 960*v.pace
			components.Collider.SetValue(s.hero, components.Box(16, width))
			s.hold(idle, 1)
			return s
		}
		s := corridor(16)
		s.hold(right, 10)
		s.nearVec("the place", s.at(s.hero), geom.V(-8+160*v.pace, 24))
		s.tuning().RunSpeed *= math.Sqrt2
		s.hold(right|down, 10)
		s.nearVec("the place after steering into the side", s.at(s.hero), geom.V(-8+320*v.pace, 24))

		s = corridor(16.5)
		s.hold(right, 10)
		s.nearVec("the wider body's place", s.at(s.hero), geom.V(-8, 24))
	})
}

func TestGroundedDoesNotFlicker(t *testing.T) {
	inVariants(t, func(t *testing.T, v variant) {
		s := v.onFloor(t, 0)
		s.hold(idle, 600, s.mustBeGrounded, func() { s.setVel(s.hero, geom.V(s.vel(s.hero).X, 0)) })

		s = v.onEarth(t)
		s.tiles(0, 160, "##")
		s.spawn(37, 160)
		s.hold(idle, 60, s.mustBeGrounded)
		s.near("a jump from the last px of a ledge", s.peak(jump), 50)
	})
}

func TestCrouchingUnderACeiling(t *testing.T) {
	inVariants(t, func(t *testing.T, v variant) {
		s := v.onFloor(t, 0)
		s.tuning().CrouchSpeed *= v.pace
		s.block(16, 100, 96, 150)
		size := func() geom.Vec2 { return components.Collider.Get(s.hero).Bounds().Size() }
		s.hold(right, 20)
		s.near("where it stops when standing", s.feet().X, 10)

		s.until(right|crouch, func() bool { return s.feet().X > 40 })
		s.hold(idle, 10, s.mustBeGrounded)
		s.expect(s.state().Crouching && size() == geom.V(12, 8), "standing to be refused")
		s.near("the mass", s.mass(s.hero), 0.75)
		s.hold(jump, 1)
		s.expect(s.did(platformer.Jumped) && s.state().Ceiling, "a jump into the ceiling")
		s.near("the height of the feet", s.feet().Y, 158)
		s.until(idle, s.grounded)

		last := s.feet()
		s.until(right, func() bool {
			s.expect(s.feet().X >= last.X+v.pace-tolerance && s.grounded(), "a free way out")
			last = s.feet()
			return !s.state().Crouching
		})
		s.expect(size() == geom.V(12, 16) && last.X >= 102, "to stand once outside")
		s.near("the height of the feet", last.Y, 160)
	})
}

func TestUnpushableCharactersBlockEachOther(t *testing.T) {
	box, circle := components.Box(12, 12), components.Circle(6)
	inVariants(t, func(t *testing.T, v variant) {
		for _, shapes := range [][2]components.ColliderData{{box, box}, {box, circle}, {circle, box}, {circle, circle}} {
			s := v.inSpace(t)
			s.spawn(41, 8, components.Unpushable).InSpace = platformer.TopDown
			other := s.hero
			s.spawn(0, 8, components.Unpushable).InSpace = platformer.TopDown
			components.Collider.SetValue(s.hero, shapes[0])
			components.Collider.SetValue(other, shapes[1])
			s.hold(right, 120, func() { s.nearVec("the idle one's place", s.at(other), geom.V(41, 0)) })
			s.nearVec("the walker's place", s.at(s.hero), geom.V(29, 0))
			s.expect(s.state().Walls == v.ahead(), "to be blocked ahead")
		}
	})
}

func TestInAShaftOfItsOwnWidthItSlidesDownEitherWall(t *testing.T) {
	s := plainly().onEarth(t)
	s.block(-50, 0, -6, 400)
	s.block(6, 0, 50, 400)
	s.spawn(0, 50).WallSlideSpeed = 30
	for _, held := range []keys{left, right} {
		s.hold(held, 10)
		s.expect(s.state().Sliding, "to slide")
	}
}
