package plugin_test

import (
	"slices"
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/test/worldgen"
)

func TestABlowRunsAlongARowOfElasticBodies(t *testing.T) {
	each(t, []int{2, 4, 9}, func(t *testing.T, count int) {
		asUprightAndTurning(t, func(t *testing.T, freed func(body) body) {
			everyShape(t, topDown, func(s *scene, form shape) {
				row := []body{freed(s.dynamic(form, square(-30, 0, 16))).elastic().moving(geom.V(240, 0))}
				for i := range count {
					row = append(row, freed(s.dynamic(form, square(16*float64(i), 0, 16))).elastic())
				}
				s.run(20)
				for _, b := range row[:count] {
					s.nearVec("the velocity of one that stays", b.vel(), zero)
				}
				s.nearVec("the velocity of the last", row[count].vel(), geom.V(240, 0))
			})
		})
	})
}

func TestBallsThatBounceInALightShipGainNoEnergy(t *testing.T) {
	each(t, []uint64{0, 1, 2, 3}, func(t *testing.T, seed uint64) {
		asUprightAndTurning(t, func(t *testing.T, freed func(body) body) {
			inViews(t, stillViews, topDown, func(s *scene) {
				r, all := worldgen.NewRand(seed, 0), []body{s.hulk(0, 0, room(8, 6)...).framed(zero).weighing(5)}
				for i := range 4 {
					all = append(all, freed(s.dynamic(round, square(float64(28+24*i), r.Float(28, 68), 12))).weighing(1).elastic().moving(r.Vec(300)))
				}
				energy := func() (sum float64) {
					for _, b := range all {
						sum += b.kineticEnergy()
					}
					return sum
				}
				s.physics.Sync()
				start := energy()
				s.run(600, func() { s.expect(energy() <= 1.01*start, "the energy rose from %v to %v", start, energy()) })
				s.expect(energy() > start/2, "the energy fell from %v to %v", start, energy())
			})
		})
	})
}

func TestHeavyCargoThatDrivesItsHullIntoAWallGainsNoEnergy(t *testing.T) {
	each(t, []float64{40, 1e6}, func(t *testing.T, mass float64) {
		inViews(t, stillViews, topDown, func(s *scene) {
			s.fixed(box, geom.R(150, -100, 160, 200)).elastic()
			ship, ball := s.hulk(0, 0, room(8, 6)...).framed(zero).weighing(5), s.dynamic(round, square(90, 48, 12)).weighing(mass).elastic().moving(geom.V(200, 0))
			s.physics.Sync()
			start := ball.kineticEnergy()
			s.run(60, func() {
				energy := ship.kineticEnergy() + ball.kineticEnergy()
				s.expect(energy <= 1.01*start, "the energy rose from %v to %v", start, energy)
			})
		})
	})
}

// steerCrowd drives 300 bodies at 60 px/s towards a player that circles at 100, and returns the top speed of any.
func steerCrowd(s *scene, form shape) (top float64) {
	player := s.fixed(form, square(0, 0, 16)).driven(zero)
	var crowd []body
	for i := range 300 {
		crowd = append(crowd, s.dynamic(form, square(float64(i%20*16-152), float64(i/20*16+24), 12)))
	}
	before := make([]geom.Vec2, len(crowd))
	for range 400 {
		player.moving(geom.V(100, 0).Rotate(float64(s.tick()) * dt))
		for i, b := range crowd {
			before[i] = b.pos()
			b.moving(player.pos().Sub(b.pos()).Unit().Scale(60))
		}
		s.run(1)
		for i, b := range crowd {
			top = max(top, b.vel().Len())
			s.expect(b.pos().Sub(before[i]).Len() <= 6, "one jumped by %v", b.pos().Sub(before[i]))
		}
	}
	return top
}

func TestASteeredCrowdGoesLittleFasterThanItsTarget(t *testing.T) {
	inViews(t, stillViews[:4], topDown, func(s *scene) { s.within("the top speed", steerCrowd(s, box), 100, 20) })
}

// A ball is squeezed out from between two others faster than they close, and at other sizes so is a box now and then.
func TestASteeredCrowdLaunchesNobody(t *testing.T) {
	eachCase(t, bothShapes, func(t *testing.T, form shape) {
		inViews(t, stillViews[3:], topDown, func(s *scene) {
			top := steerCrowd(s, form)
			s.expect(top <= 300, "one reached %v px/s", top)
		})
	})
}

func TestAMixedHeapFallsAsleep(t *testing.T) {
	rounded := func(width, height float64) components.ColliderData {
		return components.RoundedBox(width, height, min(width, height)/4)
	}
	for seed, v := range stillViews {
		t.Run(v.name, func(t *testing.T) {
			s, r := v.scene(t, sideOn), worldgen.NewRand(uint64(seed), 0)
			s.tiles(-16, floorY-41*16, room(12, 42)...)
			var heap []body
			for i := range 200 {
				width, height := r.Float(4, 20), r.Float(4, 20)
				if i%4 == 1 {
					height = width
				}
				form := [...]shape{box, round, round, rounded}[i%4]
				heap = append(heap, s.dynamic(form, standing(float64(i%7*22+14), floorY-float64(i/7*21+8), width, height)))
			}
			const landed = 70 // ticks, for a fall from the top
			s.run(landed + 600)
			if i := slices.IndexFunc(heap, func(b body) bool { return !b.asleep() }); i >= 0 {
				s.fail("%d are awake, and one moves at %v", s.physics.Diagnostics().Awake, heap[i].vel())
			}
		})
	}
}

// Solved exactly, a wedge of 0.005 rad would fire the ball out at 200 times the crusher's speed.
func TestASlowCrusherFiresNothingOutOfANarrowWedge(t *testing.T) {
	s := newScene(t, sideOn)
	s.floor().slippery()
	crusher := s.fixed(box, standing(0, floorY-17, 400, 16)).slippery().driven(geom.V(0, 17))
	set(crusher, components.Angle, 0.005)
	ball := s.dynamic(round, standing(0, floorY, 16, 16)).slippery().with(components.Angle).with(components.Spin)
	s.run(15, func() { s.expect(ball.vel().Len() < 600, "the ball moves at %v", ball.vel()) })
}
