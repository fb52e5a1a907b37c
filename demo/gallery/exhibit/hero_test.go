package exhibit_test

import (
	"math"
	"slices"
	"testing"

	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/demo/gallery/exhibit"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/platformer"
)

func (v visit) pos() geom.Vec2               { return components.Pos.GetValue(v.Hero) }
func (v visit) state() *platformer.StateData { return platformer.State.Get(v.Hero) }

// until plays until a goal is met, and fails if that takes 10 s.
func (v visit) until(goal string, met func() bool, play func() exhibit.Input) {
	v.Helper()
	for start := v.Physics.Tick(); !met(); v.Step() {
		if v.Physics.Tick() > start+600 {
			v.Fatalf("the hero is stuck at %v, and did not %s", v.pos(), goal)
		}
		v.Input = play()
	}
}

func idle() exhibit.Input { return exhibit.Input{} }

// towards eases the stick as the hero nears a point.
func (v visit) towards(goal geom.Vec2) geom.Vec2 {
	return geom.R(-1, -1, 1, 1).Clamp(goal.Sub(v.pos()).Scale(0.25))
}

func (v visit) runTo(x float64) {
	v.Helper()
	v.until("arrive", func() bool { return math.Abs(v.pos().X-x) < 2 && v.state().Grounded },
		func() exhibit.Input { return exhibit.Input{Move: v.towards(geom.V(x, v.pos().Y))} })
}

// jumpTo fails if the hero lands more than two tiles down.
func (v visit) jumpTo(x float64) {
	v.Helper()
	from := v.pos()
	v.Input = exhibit.Input{Jump: true}
	v.Step()
	v.until("land", func() bool { return v.state().Grounded },
		func() exhibit.Input { return exhibit.Input{Move: v.towards(geom.V(x, v.pos().Y)), Jump: true} })
	if v.pos().Y > from.Y+32 {
		v.Fatalf("a jump from %v fell to %v", from, v.pos())
	}
	v.Input = idle()
	v.Step()
}

// awaitLift waits for the i'th lift to pass a place, going one way.
func (v visit) awaitLift(i int, x, way float64) {
	v.Helper()
	lifts := slices.DeleteFunc(slices.Clone(v.Props), func(p exhibit.Prop) bool { return p.Tint != exhibit.Green })
	v.until("meet the lift", func() bool {
		lift, _ := v.Physics.Body(lifts[i].Entity)
		return math.Abs(lift.Pos.X-x) < 2 && lift.Vel.X*way > 0
	}, idle)
}

func TestTheCourseCanBeFinished(t *testing.T) {
	v := open(t, "course")
	trodden, wallJumps := map[int32]bool{}, 0
	v.Physics.AddSystem(plugin.AfterPhysics, "Watch", func(*ecs.ECS) {
		trodden[v.state().GroundValue] = true
		if v.state().Events.Has(platformer.WallJumped) {
			wallJumps++
		}
	})

	for _, coin := range []float64{120, 328} {
		v.runTo(coin)
		v.jumpTo(coin)
	}
	v.runTo(390)
	v.jumpTo(470) // over the crate that the conveyor has brought
	v.runTo(504)
	v.jumpTo(504)
	v.runTo(600)
	v.until("climb", func() bool { return v.pos().Y <= 168 && v.state().Grounded },
		func() exhibit.Input { return exhibit.Input{Move: geom.V(0, -1)} })

	v.runTo(472)
	v.awaitLift(0, 432, 1)
	v.runTo(440)
	v.awaitLift(0, 398, -1)
	v.jumpTo(350)
	v.runTo(304)
	v.jumpTo(220)
	v.runTo(40)

	way := -1.0
	v.until("jump up the shaft", func() bool { return v.pos().Y < 56 && v.pos().X > 64 }, func() exhibit.Input {
		state := v.state()
		if state.Events.Has(platformer.WallJumped) {
			way = -way
		}
		if v.pos().Y < 56 {
			way = 1
		}
		canJump := state.Grounded || state.Walls != 0 && state.Vel.Y > -40
		return exhibit.Input{Move: geom.V(way, 0), Jump: !canJump || !v.Input.Jump}
	})
	v.runTo(170)
	v.jumpTo(232)
	v.runTo(266)
	v.jumpTo(328)
	v.jumpTo(328)
	v.runTo(360)
	v.awaitLift(1, 408, -1)
	v.jumpTo(390)
	v.awaitLift(1, 484, 1)
	v.runTo(520)
	v.jumpTo(570)
	v.runTo(600)

	v.expect("coins left", 0)
	if !trodden[exhibit.Ice] || !trodden[exhibit.BeltLeft] || !trodden[exhibit.BeltRight] || wallJumps == 0 {
		t.Errorf("it took %d wall jumps, over the tiles %v", wallJumps, trodden)
	}
}

func TestOnlyACratePressesAPad(t *testing.T) {
	v, pad := open(t, "topdown"), geom.V(168, 72)
	v.Launch(pad, pad)
	components.Pos.SetValue(v.Hero, pad.Add(geom.V(0, 64)))
	v.Step()
	v.expect("pads left", 3)
}

func TestTheAbilitiesLeadToEveryCoin(t *testing.T) {
	v := open(t, "abilities")
	dash, hook := v.Buttons[0], v.Buttons[1]
	steer := func(x, y float64, jump bool) func() exhibit.Input {
		return func() exhibit.Input { return exhibit.Input{Move: geom.V(x, y), Jump: jump} }
	}
	grounded := func() bool { return v.state().Grounded }
	// Each ledge is too high to jump onto.
	climb := func(way float64) {
		v.until("catch the ledge", func() bool { return platformer.Ability.Get(v.Hero).On != 0 }, steer(way, 0, true))
		v.Input = idle()
		v.run(5)
		v.until("pull up", grounded, steer(way, 0, true))
		v.Input = idle()
		v.Step()
	}

	v.until("swim", func() bool { return v.state().Mode == platformer.Swimming }, steer(1, 0, false))
	v.until("dive under the wall", func() bool { return v.pos().X > 380 }, steer(1, 1, false))
	v.until("jump out", func() bool { return v.pos().X > 470 && grounded() },
		func() exhibit.Input { return exhibit.Input{Move: geom.V(1, -1), Jump: v.Physics.Tick()%20 > 0} })
	v.runTo(566)
	climb(1)
	v.runTo(600)
	v.jumpTo(600)
	v.runTo(578)
	climb(-1)

	v.until("reach the edge", func() bool { return v.pos().X < 500 }, steer(-1, 0, false))
	v.until("jump", func() bool { return v.pos().X < 470 }, steer(-1, 0, true))
	dash.Held = true
	v.until("dash across", grounded, func() exhibit.Input { return exhibit.Input{Move: v.towards(geom.V(330, v.pos().Y))} })
	if v.pos().Y > 96 {
		t.Fatalf("the dash fell short, to %v", v.pos())
	}

	v.until("run off the edge", func() bool { return v.pos().X < 290 }, steer(-1, 0, false))
	hook.Held = true
	v.until("swing", func() bool { return v.pos().X < 150 }, steer(-1, 0, false))
	hook.Held = false
	v.until("reach the flag", func() bool { return v.pos().X < 56 && v.pos().Y < 96 },
		func() exhibit.Input {
			return exhibit.Input{Move: geom.V(-1, 0), Jump: v.Physics.Tick()%20 > 0 && v.pos().X > 100}
		})
	v.expect("coins left", 0)
}

func TestTheHeroWalksRoundThePlanetAndJumpsToTheMoon(t *testing.T) {
	v, centre, moon := open(t, "planet"), geom.V(290, 144), geom.V(476, 124)
	walked := 0.0
	for last := v.pos().Sub(centre); walked < 2*math.Pi; {
		v.Input = exhibit.Input{Move: geom.V(1, 0)}
		v.Step()
		now := v.pos().Sub(centre)
		walked, last = walked+math.Atan2(last.Cross(now), last.Dot(now)), now
		if v.Physics.Tick() > 900 || now.Len() > 110 {
			t.Fatalf("after %.1f rad the hero is at %v", walked, v.pos())
		}
	}
	v.until("get under the moon", func() bool { return v.pos().Y > 132 }, func() exhibit.Input { return exhibit.Input{Move: geom.V(0.5, 0)} })
	v.until("land on the moon", func() bool { return v.state().Grounded && v.pos().Sub(moon).Len() < 40 },
		func() exhibit.Input { return exhibit.Input{Jump: v.Physics.Tick()%60 > 0} })
	v.Input = idle()
	v.run(2)
	v.until("jump back", func() bool { return v.state().Grounded && v.pos().Sub(centre).Len() < 100 },
		func() exhibit.Input { return exhibit.Input{Jump: v.Physics.Tick()%60 > 0} })
}

func TestCratesOnThePadsLetTheDronesOut(t *testing.T) {
	v := open(t, "topdown")
	walk := func(x, y float64) {
		v.until("arrive", func() bool { return v.pos().Sub(geom.V(x, y)).Len() < 2 },
			func() exhibit.Input { return exhibit.Input{Move: v.towards(geom.V(x, y))} })
	}
	out := func() bool {
		return slices.ContainsFunc(v.bodies(exhibit.Cyan), func(drone plugin.Body) bool { return drone.Pos.X < 440 })
	}
	for i, y := range []float64{72, 200, 136} {
		v.expect("pads left", 3-i)
		if out() {
			t.Fatal("a drone is out while the gate is shut")
		}
		walk(56, v.pos().Y)
		walk(56, y)
		walk(150, y)
	}
	v.expect("pads left", 0)
	v.until("let a drone out", out, idle)
}
