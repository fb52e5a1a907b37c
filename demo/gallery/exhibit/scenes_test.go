package exhibit_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
	"github.com/yohamta/donburi/filter"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/demo/gallery/exhibit"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/test/scenes"
	"github.com/ballast/ballast/plugin"
)

func TestStacksStandSleepAndWake(t *testing.T) {
	v := open(t, "stacks")
	start := v.bodies()
	v.run(600)
	v.expect("awake", 0)
	for i, body := range v.bodies() {
		if inHopper := start[i].Pos.X > 250; !inHopper && body.Pos != start[i].Pos {
			t.Fatalf("a box has moved from %v to %v", start[i].Pos, body.Pos)
		}
	}
	v.Launch(geom.V(-590, -250), geom.V(-400, -250))
	v.run(30)
	if awake := v.reading("awake"); awake < 100 {
		t.Errorf("a ball in the pyramid woke %d bodies", awake)
	}
}

func TestSwarmIsTheBenchmark(t *testing.T) {
	v, benchmark := open(t, "swarm"), scenes.Swarm(25_000).Build(plugin.Config{})
	v.run(5)
	benchmark.Run(5)
	v.expect("awake", 25_000)
	if v.Physics.Checksum() != benchmark.Physics.Checksum() {
		t.Error("the two have different checksums")
	}
}

func TestNoBulletGetsThrough(t *testing.T) {
	v := open(t, "bullets")
	whole, fastest := components.Tilemap.GetValue(v.Level), 0.0
	v.Physics.AddSystem(plugin.Drive, "Radar", func(*ecs.ECS) {
		for entry := range components.Vel.Iter(v.Level.World) {
			fastest = max(fastest, components.Vel.Get(entry).Len())
		}
	})
	v.run(590)
	v.expect("got through", 0)
	if fired := v.reading("fired"); fired < 300 || fastest < 5_999_000 {
		t.Errorf("%d were fired, at up to %v px/s", fired, fastest)
	}
	if components.Tilemap.GetValue(v.Level) == whole {
		t.Error("no brick has broken")
	}
}

// worstGap returns how far the most open hinge, or the most stretched rod or rope, is from closed.
func (v visit) worstGap() (gap float64) {
	for entry := range donburi.NewQuery(filter.Contains(components.Joint)).Iter(v.Physics.ECS().World) {
		joint, holds := v.Physics.Joint(entry.Entity())
		switch settings := components.Joint.Get(entry); settings.Kind {
		case components.HingeJoint, components.DistanceJoint, components.RopeJoint:
			if holds {
				gap = max(gap, joint.Travel-settings.Length)
			}
		default:
		}
	}
	return gap
}

func TestJointsHoldTheirLengths(t *testing.T) {
	v := open(t, "joints")
	for range 600 {
		if v.Step(); v.worstGap() > 1 {
			t.Fatalf("on tick %d a joint is stretched by %.1f px", v.Physics.Tick(), v.worstGap())
		}
	}
	v.expect("broken", 0)
	for _, crate := range v.bodies(exhibit.Orange) {
		if crate.Bounds.Max.Y > 270 {
			t.Errorf("a load has fallen to %v", crate.Pos)
		}
	}
}

func TestTheBridgeSurvivesTheHardestShots(t *testing.T) {
	v, random := open(t, "joints"), rand.New(rand.NewPCG(3, 4))
	start := v.bodies(exhibit.Rust)
	for range 40 {
		// From above, from below, or from inside a plank, with a drag as long as the scene's diagonal.
		target := v.bodies(exhibit.Rust)[random.IntN(len(start))].Pos
		aim := geom.V(1, 0).Rotate(2 * math.Pi * random.Float64())
		from := target.Sub(aim.Scale(60 * random.Float64()))
		v.Launch(from, from.Add(aim.Scale(v.View.Size().Len())))
		v.run(1 + random.IntN(8))
	}
	if shots := len(v.bodies(exhibit.Red)); shots < 25 {
		t.Fatalf("only %d shots were fired", shots)
	}
	for _, prop := range v.Props {
		if prop.Tint == exhibit.Red || prop.Tint == exhibit.Orange {
			components.Add(v.Physics.ECS().World.Entry(prop.Entity), components.Disabled)
		}
	}
	v.run(240)
	for i, plank := range v.bodies(exhibit.Rust) {
		turned := math.Remainder(plank.Angle-start[i].Angle, 2*math.Pi) // a whole turn leaves it as it was
		if plank.Pos.Sub(start[i].Pos).Len() > 10 || math.Abs(turned) > 0.5 {
			t.Errorf("plank %d began at %v, and ends at %v turned by %.1f", i, start[i].Pos, plank.Pos, turned)
		}
	}
	if gap := v.worstGap(); gap > 0.5 {
		t.Errorf("a joint is still open by %.1f px", gap)
	}
}

func TestCradlePassesTheSwingToItsLastBall(t *testing.T) {
	v := open(t, "joints")
	v.run(48)
	balls := v.bodies(exhibit.Cyan)[:5]
	if first, last := balls[0].Vel.Len(), balls[4].Vel.Len(); first > last/4 {
		t.Errorf("after the strike the first ball moves at %.0f px/s, and the last at %.0f", first, last)
	}
}

func TestAHitSnapsARedRope(t *testing.T) {
	v := open(t, "joints")
	v.Launch(geom.V(612, 70), geom.V(612, 170))
	v.run(30)
	v.expect("broken", 1)
}

func TestQueriesFindWhatIsThere(t *testing.T) {
	v := open(t, "queries")
	v.Input = exhibit.Input{Pointer: geom.V(120, 262), Pointing: true} // 10 px above the floor
	v.expect("px to the nearest", 10)

	notes := v.Notes()
	if down := notes.Glows[len(notes.Glows)/4].A; down.Sub(geom.V(120, 272)).Len() > 1e-6 {
		t.Errorf("the ray that points down ends at %v", down)
	}
	for _, glow := range notes.Glows {
		if hits := v.Physics.AtPoint(nil, glow.Source.Lerp(glow.A, 0.99), plugin.Filter{}); len(hits) > 0 {
			t.Fatalf("the ray to %v passes through %+v", glow.A, hits[0])
		}
	}
	v.Input.Pointer.Y = 270 // too low for the box to reach
	if !slices.ContainsFunc(v.Notes().Boxes, func(b exhibit.Box) bool { return b.Tint == exhibit.Gold && math.Abs(b.Rect.Max.Y-272) < 1e-6 }) {
		t.Error("the cast box does not stop on the floor")
	}
	v.expect("in the box", 5) // the four tiles of a diamond, and a crate
}
