package plugin_test

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

func (s *scene) pace(scale float64) {
	if err := s.physics.SetTimeScale(scale); err != nil {
		s.Fatal(err)
	}
}

// play simulates some seconds, at the scale that a function gives for each tick.
func (s *scene) play(seconds float64, scale func(tick int) float64, after ...func()) {
	s.Helper()
	for tick := 0; seconds > 1e-9; tick++ {
		s.pace(min(scale(tick), seconds/dt))
		seconds -= s.physics.TimeScale() * dt
		s.run(1, after...)
	}
}

func steady(scale float64) func(int) float64 { return func(int) float64 { return scale } }

// paces returns ways for the time scale to change from tick to tick.
func paces() map[string]func(int) float64 {
	return map[string]func(int) float64{
		"a quarter": steady(0.25),
		"flicker":   func(tick int) float64 { return [...]float64{1, 0.001}[tick%2] },
		"hit-stops": func(tick int) float64 { return [...]float64{1, 0.002, 1, 0}[tick/9%4] },
		"eased":     func(tick int) float64 { return math.Pow(0.5+0.5*math.Cos(float64(tick)/7), 2) },
		"random":    func(tick int) float64 { return math.Pow(rand.New(rand.NewPCG(1, uint64(tick))).Float64(), 2) },
	}
}

func TestTimeScaleRefusesWhatIsOutOfRange(t *testing.T) {
	s := newScene(t, sideOn)
	s.expect(s.physics.TimeScale() == 1, "it starts at %v", s.physics.TimeScale())
	s.pace(0.5)
	for _, scale := range []float64{-0.1, 4.1, math.NaN(), math.Inf(1)} {
		err := s.physics.SetTimeScale(scale)
		s.expect(err != nil && strings.Contains(err.Error(), "from 0 to 4") && s.physics.TimeScale() == 0.5, "%v gave %v, and left %v", scale, err, s.physics.TimeScale())
	}
	if err := newScene(t, plugin.Config{TickRate: 2}).physics.SetTimeScale(3); err == nil {
		t.Error("a tick of 1.5 s was accepted")
	}
}

func TestEachTickMovesBodiesByItsDeltaTime(t *testing.T) {
	each(t, []float64{4, 1, 0.25, 0.001, 0.0001, 0}, func(t *testing.T, scale float64) {
		s := newScene(t, topDown)
		ball := s.dynamic(round, square(0, 0, 8)).moving(geom.V(600, 0))
		spark := components.Create(s.world, components.Pos, components.Vel)
		components.Vel.SetValue(spark, geom.V(600, 0))
		var before, after float64
		s.physics.AddSystem(plugin.Drive, "before", func(*ecs.ECS) { before += s.physics.DeltaTime() })
		s.physics.AddSystem(plugin.AfterPhysics, "after", func(*ecs.ECS) {
			s.pace(scale) // which must not change what this tick has simulated
			after += s.physics.DeltaTime()
		})
		s.run(101, func() {
			s.within("ball", ball.pos().X, 600*before, 1e-5)
			s.within("spark", components.Pos.GetValue(spark).X, 600*before, 1e-5)
			s.expect(before == after, "the systems have counted %v and %v s", before, after)
		})
		s.within("seconds", before, (1+100*scale)*dt, dt/1024)
		s.expect(s.tick() == 101, "there were %d ticks", s.tick())
	})
}

func TestStoppedTimeKeepsWritesForLater(t *testing.T) {
	s := newScene(t, sideOn)
	floor, crate, doomed := s.floor(), s.crate(0, floorY).weighing(1), s.crate(100, floorY)
	ball := s.dynamic(round, square(0, 0, 8)).with(components.PrevPos)
	s.run(3)
	s.pace(0)
	pos := ball.pos()
	crate.teleport(geom.V(0, -100))
	crate.impulse(geom.V(30, 0))
	doomed.Remove()
	s.run(5, func() {
		crate.impulse(geom.V(6, 0))
		s.expect(len(s.physics.Events()) == 0, "there are events: %v", s.physics.Events())
		s.expect(ball.pos() == pos && s.physics.Interpolate(ball.entity, 0.3) == pos && components.PrevPos.GetValue(ball.Entry) == pos, "the ball moves")
		hit, ok := s.physics.RayCast(geom.V(0, -200), geom.V(0, 150), plugin.Filter{})
		s.expect(ok && hit.Entity == crate.entity, "a ray misses the teleported crate")
	})
	s.pace(1)
	s.run(1)
	s.near("the crate's speed", crate.vel().X, 60)
	s.expect(len(s.physics.Events()) == 2 && len(floor.contacts()) == 0, "the contacts did not end: %v", s.physics.Events())
}

func TestAThrowFollowsOneArcAtAnyPace(t *testing.T) {
	eachCase(t, paces(), func(t *testing.T, scale func(int) float64) {
		inViews(t, []view{plain, framedViews[6], framedViews[7], turningViews[len(turningViews)-1]}, sideOn, func(s *scene) {
			ball := s.dynamic(round, square(0, 0, 8)).moving(geom.V(100, -400))
			s.run(1)
			s.play(29*dt, scale)
			s.nearVec("place", ball.pos(), geom.V(50, -400*0.5+900*0.5*(0.5+dt)/2))
		})
	})
}

func TestAChangeOfPaceLeavesASteeredBodysVelocity(t *testing.T) {
	s := newScene(t, sideOn)
	steered, free := s.crate(0, 0), s.crate(100, 0)
	s.run(1)
	s.pace(0.5)
	steered.displace(zero)
	s.run(1)
	s.near("the steered speed", steered.vel().Y, 900*1.5*dt)
	s.near("the free speed", free.vel().Y, 900*1.75*dt)
}

func TestAnElasticBallKeepsItsHeightAtAnyPace(t *testing.T) {
	eachCase(t, paces(), func(t *testing.T, scale func(int) float64) {
		s := newScene(t, sideOn)
		s.floor().elastic()
		ball := s.dynamic(round, standing(0, floorY-100, 8, 8)).elastic()
		s.play(19, scale)
		peak := 0.0
		s.play(1, scale, func() { peak = max(peak, floorY-ball.feet()) })
		s.within("the last peak", peak, 100, 0.5)
	})
}

func TestSleepAndLoadsFollowSimulatedTime(t *testing.T) {
	each(t, []float64{1, 0.25, 1.0 / 64}, func(t *testing.T, scale float64) {
		s := newScene(t, sideOn)
		s.floor()
		crate := s.crate(0, floorY).weighing(2)
		s.pace(scale)
		s.run(int(5/scale) - 1)
		s.expect(!crate.asleep(), "it slept early")
		s.run(1)
		s.expect(crate.asleep(), "it is still awake")
		s.about("its load", crate.contacts()[0].Impulse, 2*900*dt, 0.01)
	})
}

// still returns a check that some bodies stay within a distance of where they are, and under a speed.
func still(s *scene, bodies []body, distance, speed float64) func() {
	var places []geom.Vec2
	for _, b := range bodies {
		places = append(places, b.pos())
	}
	return func() {
		for i, b := range bodies {
			s.expect(b.pos().Sub(places[i]).Len() <= distance && b.vel().Len() <= speed, "body %d has moved by %v, and goes at %v", i, b.pos().Sub(places[i]), b.vel())
		}
	}
}

// piles returns scenes for each solver, which come to rest.
func piles() map[string]func(*scene) []body {
	return map[string]func(*scene) []body{
		"upright stack": func(s *scene) []body {
			stack := s.stack(0, 20)
			stack[19].weighing(100)
			return stack
		},
		"turning stack": func(s *scene) []body {
			stack := s.stack(0, 8)
			for _, b := range stack {
				b.spinning(0)
			}
			return stack
		},
		"pyramid": func(s *scene) (boxes []body) {
			for row := range 14 {
				for col := range 14 - row {
					boxes = append(boxes, s.crate(float64(col*17)+float64(row)*8.5, floorY-float64(16*row)).spinning(0))
				}
			}
			return boxes
		},
		"heap": func(s *scene) []body {
			s.fixed(box, geom.R(-256, -200, -240, floorY))
			s.fixed(box, geom.R(240, -200, 256, floorY))
			return s.heap(floorY)
		},
		"hanging chain": func(s *scene) []body {
			weight := s.dynamic(round, square(0, 0, 16)).spinning(0).weighing(50)
			links, _ := s.chain(s.post(geom.V(0, -160)), weight, plugin.ChainConfig{Links: 10})
			return append(links, weight)
		},
	}
}

func TestPilesStayCalmAtAnyPace(t *testing.T) {
	eachCase(t, piles(), func(t *testing.T, build func(*scene) []body) {
		s := newScene(t, plugin.Config{Gravity: sideOn.Gravity, NoSleep: true})
		s.floor()
		bodies := build(s)
		s.run(120)
		calm := still(s, bodies, 0.02, 0.5)
		for _, name := range []string{"a quarter", "flicker", "hit-stops", "eased", "random"} {
			s.play(0.3, paces()[name], calm)
		}
	})
}

// A blow in the shortest of ticks is a vast force, which a warm start must not repeat over a full one.
func TestABlowInSlowMotionIsNotDealtAgain(t *testing.T) {
	eachCase(t, piles(), func(t *testing.T, build func(*scene) []body) {
		each(t, []int{1, 10}, func(t *testing.T, slowTicks int) {
			s := newScene(t, plugin.Config{Gravity: sideOn.Gravity, NoSleep: true})
			s.floor()
			bodies := build(s)
			s.run(60)
			calm, top := still(s, bodies, 2, 100), bodies[len(bodies)-1]
			s.pace(0.001)
			s.run(2)
			top.impulse(geom.V(0, 100*top.state().Mass))
			s.run(slowTicks, calm)
			s.pace(1)
			s.run(20, calm)
		})
	})
}

func TestJointsBreakAlikeInSlowMotion(t *testing.T) {
	each(t, []float64{1, 0.1, 0.001}, func(t *testing.T, scale float64) {
		s := newScene(t, sideOn)
		weight := s.dynamic(round, square(0, 50, 8)).weighing(1)
		rope := rod(components.RopeJoint, s.post(zero), weight)
		rope.data().BreakForce = 900 + 100/dt
		s.run(3)
		s.pace(scale)
		weight.impulse(geom.V(0, 45))
		s.run(3)
		s.expect(!rope.data().Broken, "a light blow broke it")
		weight.impulse(geom.V(0, 110))
		s.run(3)
		s.expect(rope.data().Broken, "it bore a heavy blow")
	})
}

func TestMachinesRunBySimulatedTime(t *testing.T) {
	eachCase(t, paces(), func(t *testing.T, scale func(int) float64) {
		s := newScene(t, sideOn)
		disc := s.dynamic(round, square(-500, 0, 32)).spinning(0)
		hinge(s.post(disc.pos()), disc, disc.pos()).motor(components.MotorData{Speed: 3, MaxForce: 1e9})
		bob := s.dynamic(round, square(100, 0, 8))
		pendulum := rod(components.DistanceJoint, s.post(zero), bob)
		weight := s.dynamic(round, square(500, 100, 8)).weighing(1)
		rod(components.SpringJoint, s.post(geom.V(500, 0)), weight).sprung(30, 0)
		s.play(8, scale, expectClosed(pendulum))
		highest, lowest := math.Inf(1), 0.0
		s.play(2, scale, func() { highest, lowest = min(highest, bob.pos().Y), max(lowest, weight.pos().Y) })
		s.near("the motor's turn", disc.angle(), 30)
		s.within("the top of the swing", highest, 0, 1)
		s.within("the bottom of the spring", lowest, 160, 1)
	})
}

func TestShipsKeepTheirMomentumAtAnyPace(t *testing.T) {
	eachCase(t, paces(), func(t *testing.T, scale func(int) float64) {
		s := newScene(t, topDown)
		ship := s.dynamic(box, geom.R(-200, 0, 200, 16)).weighing(9)
		set(ship, components.Frame, components.FrameData{Area: geom.R(-200, -400, 200, 8), Gravity: geom.V(0, 900)})
		crew := s.crate(0, 0).weighing(1)
		for range 3 {
			s.play(0.2, scale)
			crew.jump(300)
			s.play(1, scale)
		}
		s.nearVec("the ship's velocity", ship.vel(), zero)
		s.within("its drift", ship.pos().Y, 8, 0.05)
		s.near("the crew's feet", crew.feet(), ship.pos().Y-8)
	})
}

func TestAFloatSettlesAtAnyPace(t *testing.T) {
	eachCase(t, paces(), func(t *testing.T, scale func(int) float64) {
		s := newScene(t, sideOn)
		s.sea(2, 2)
		crate := s.crate(0, -40)
		s.play(10, scale)
		s.within("its middle", crate.pos().Y, 0, 0.1)
		s.expect(crate.asleep(), "it is awake, and goes at %v", crate.vel())
	})
}
