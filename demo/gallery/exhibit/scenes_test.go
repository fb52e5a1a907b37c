package exhibit_test

import (
	"math"
	"slices"
	"testing"

	"github.com/yohamta/donburi/ecs"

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

func TestJointsHoldTheirLengths(t *testing.T) {
	v := open(t, "joints")
	start := v.Notes().Lines
	for range 600 {
		v.Step()
		lines := v.Notes().Lines
		if len(lines) != len(start) {
			t.Fatalf("a joint broke by itself on tick %d", v.Physics.Tick())
		}
		for i, line := range lines {
			// The bridge's ropes start slack by less than this.
			if stretch := line.To.Sub(line.From).Len() - start[i].To.Sub(start[i].From).Len(); !line.Coiled && stretch > 2 {
				t.Fatalf("on tick %d the joint from %v is stretched by %.1f px", v.Physics.Tick(), start[i].From, stretch)
			}
		}
	}
	for _, crate := range v.bodies(exhibit.Orange) {
		if crate.Bounds.Max.Y > 270 {
			t.Errorf("a load has fallen to %v", crate.Pos)
		}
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
