package exhibit_test

import (
	"math"
	"testing"

	"github.com/ballast/ballast/demo/gallery/exhibit"
	"github.com/ballast/ballast/geom"
)

func (v visit) expectWithin(name string, least, most int) {
	v.Helper()
	if got := v.reading(name); got < least || got > most {
		v.Errorf("on tick %d, %q reads %d, which is not from %d to %d", v.Physics.Tick(), name, got, least, most)
	}
}

func TestABodyOfEachSceneCanBeGrabbedAndThrown(t *testing.T) {
	// Each has a loose body near the place, and room above it or to its right.
	for name, test := range map[string]struct{ near, way geom.Vec2 }{
		"castle": {geom.V(460, 80), geom.V(0, -1)}, "car": {geom.V(110, 195), geom.V(0, -1)},
		"ragdolls": {geom.V(200, 54), geom.V(1, 0)}, "machines": {geom.V(515, 188), geom.V(0, -1)},
		"water": {geom.V(160, 96), geom.V(1, 0)}, "planet": {geom.V(290, 66), geom.V(1, 0)},
		"abilities": {geom.V(40, 216), geom.V(0, -1)}, "course": {geom.V(168, 168), geom.V(0, -1)},
		"topdown": {geom.V(88, 72), geom.V(1, 0)}, "joints": {geom.V(240, 184), geom.V(0, -1)},
		"queries": {geom.V(88, 56), geom.V(1, 0)}, "stacks": {geom.V(-330, -430), geom.V(0, -1)},
		"pyramid": {geom.V(0, -472), geom.V(1, 0)}, "tumbler": {geom.V(0, -100), geom.V(1, 0)},
	} {
		v := open(t, name)
		hit, found := v.Pick(test.near, 6)
		if !found {
			t.Errorf("%s has nothing to pick at %v", name, test.near)
			continue
		}
		v.Grab(hit)
		for tick := range 9 {
			v.Input.Pointer = hit.Point.Add(test.way.Scale(5 * float64(tick+1))) // 300 px/s
			v.Step()
		}
		v.Release()
		v.Step()
		body, _ := v.Physics.Body(hit.Entity)
		if _, held := v.Held(); held || body.Vel.Dot(test.way) < 150 {
			t.Errorf("in %s it flies at %v; held: %v", name, body.Vel, held)
		}
	}
}

func TestPickPassesOverWallsAndAGripOutlivesItsBody(t *testing.T) {
	v := open(t, "bullets")
	if hit, found := v.Pick(geom.V(4, 4), 12); found {
		t.Errorf("it picked %+v in a wall", hit)
	}
	v.Step()
	bullet, found := v.Pick(geom.V(4, 40), 60)
	if !found {
		t.Fatal("it found no bullet from inside the wall")
	}
	v.Input.Pointer = geom.V(100, 40)
	v.Grab(bullet)
	v.run(45)
	v.Grab(bullet) // which has expired
	if _, held := v.Held(); held || len(v.Physics.Faults()) > 0 {
		t.Errorf("held: %v; faults: %v", held, v.Physics.Faults())
	}
}

func TestTheCastleStandsUntilItIsShelled(t *testing.T) {
	v := open(t, "castle")
	whole := v.reading("standing")
	v.run(110)
	v.expect("standing", whole)
	v.expect("blasts", 0)

	slowest := 1.0
	for range 280 {
		v.Step()
		slowest = min(slowest, v.Physics.TimeScale())
	}
	v.expectWithin("blasts", 2, 5) // the shell, and a keg or more
	v.expectWithin("standing", 20, whole-12)
	if slowest != 0.2 || v.Physics.TimeScale() != 1 {
		t.Errorf("time slowed to %v, and now runs at %v", slowest, v.Physics.TimeScale())
	}
}

func TestTheCarReachesTheFlag(t *testing.T) {
	for name, input := range map[string]exhibit.Input{"by itself": {}, "flat out": {Move: geom.V(1, 0)}} {
		v := open(t, "car")
		for v.Input = input; v.reading("to go") > 0 && v.Physics.Tick() < 1500; {
			v.run(10)
		}
		body, _ := v.Physics.Body(v.Vehicle.Entity())
		if v.reading("to go") > 0 || math.Abs(body.Angle) > 1.5 || !v.View.Contains(body.Pos) {
			t.Errorf("%s it ends at %v, turned by %.1f, with the view on %v", name, body.Pos, body.Angle, v.View)
		}
	}
}

func TestRagdollsFallDownstairsInOnePiece(t *testing.T) {
	v := open(t, "ragdolls")
	lowest, lifted := 0.0, false
	for range 300 {
		v.Step()
		trunk := v.bodies(exhibit.Cyan)[2]
		lowest, lifted = max(lowest, trunk.Pos.Y), lifted || trunk.Submerged > 0 && trunk.Vel.Y < -50
		if gap := v.worstGap(); gap > 2 {
			t.Fatalf("on tick %d a joint is open by %.1f px", v.Physics.Tick(), gap)
		}
	}
	if lowest < 170 || !lifted {
		t.Errorf("the doll from the top got down to %.0f; lifted by the wind: %v", lowest, lifted)
	}
}

func TestTheMachinesKeepWorking(t *testing.T) {
	v, highest := open(t, "machines"), math.Inf(1)
	for range 480 {
		v.Step()
		for _, body := range v.bodies() {
			if body.Pos.X > 420 && body.Vel.Y < -100 {
				highest = min(highest, body.Pos.Y)
			}
		}
	}
	v.expect("strokes", 2) // 8 s at 2.4 rad/s, geared down by 12 to 16
	if highest > 150 {
		t.Errorf("the ram has thrown a ball only up to %.0f", highest)
	}
}

func TestBodiesFloatByTheirDensity(t *testing.T) {
	v := open(t, "water")
	v.run(480)
	for tint, want := range map[exhibit.Tint]float64{exhibit.Gold: 0.15, exhibit.Orange: 0.9, exhibit.Stone: 1} {
		if got := v.bodies(tint)[0].Submerged; math.Abs(got-want) > 0.05 {
			t.Errorf("%.2f of a crate is under, not %.2f", got, want)
		}
	}
	if boat := v.bodies(exhibit.White)[0]; math.Abs(boat.Angle) > 0.2 || boat.Submerged == 1 {
		t.Errorf("the boat leans by %.2f, with %.2f of it under", boat.Angle, boat.Submerged)
	}
	if mill := v.bodies(exhibit.Rust)[0]; mill.Angle < 2 {
		t.Errorf("the mill has turned by %.2f", mill.Angle)
	}
}

func TestThePyramidStandsAwake(t *testing.T) {
	v := open(t, "pyramid")
	start := v.bodies()
	v.run(90)
	v.expect("awake", 465)
	for i, box := range v.bodies() {
		if box.Pos.Sub(start[i].Pos).Len() > 2 {
			t.Fatalf("a box has moved from %v to %v", start[i].Pos, box.Pos)
		}
	}
}

func TestTheTumblerKeepsItsBoxes(t *testing.T) {
	v := open(t, "tumbler")
	v.run(150)
	v.expect("awake", 400)
	drum, _ := v.Physics.Body(v.Props[0].Entity)
	for _, box := range v.bodies() {
		if !geom.R(-150, -150, 150, 150).Contains(box.Pos.Rotate(-drum.Angle)) || drum.Angle < 1 {
			t.Fatalf("a box is at %v, with the drum at %.2f", box.Pos, drum.Angle)
		}
	}
}
