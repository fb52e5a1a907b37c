package rollback_test

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/storage/snapshot"
	"github.com/ballast/ballast/internal/test/worldgen"
	"github.com/ballast/ballast/plugin/rollback"
)

// outlinedGame has polygons and turned parts that have fallen on a polyline, and some that are refused.
func outlinedGame(seed uint64) *game {
	g, r := newGame(falling(), 8), worldgen.NewRand(seed, 0)
	components.SpawnStatic(g.world, geom.V(-40, 60), components.Polyline(r.Hills(20, 0.5)...))
	for i := range 8 {
		components.SpawnDynamic(g.world, geom.V(float64(i%4*30), float64(i/4*-40)), components.Compound(r.General(4, 20), r.General(4, 20)))
	}
	for _, bad := range []components.ColliderData{
		components.Polygon(), components.Polyline(geom.V(math.NaN(), 0)), components.Polygon(r.Star(300, 5, 9)...),
		components.Polygon(geom.V(0, 0), geom.V(9, 9), geom.V(9, 0), geom.V(0, 9)).Turned(1),
	} {
		components.SpawnDynamic(g.world, geom.Vec2{}, bad)
	}
	g.run(30)
	return g
}

func TestOutlinesAndAnglesSurviveRestoresAndLoads(t *testing.T) {
	for seed := range uint64(20) {
		g, loaded := outlinedGame(seed), newGame(falling(), 8)
		data, start := g.Snapshot(), g.Tick()
		must(t, loaded.Load(data))
		wantSame(t, "loaded", loaded.Snapshot(), data)
		wantSame(t, "decoded", edited(t, data, func(*snapshot.Snapshot) {}), data)
		g.run(5)
		must(t, g.Restore(start))
		for range 20 {
			g.run(1)
			loaded.run(1)
			if g.outcome() != loaded.outcome() || fmt.Sprint(g.Faults()) != fmt.Sprint(loaded.Faults()) {
				t.Fatalf("seed %d: restored it is %s, and loaded %s", seed, g.outcome(), loaded.outcome())
			}
		}
	}
}

func TestDiffAndChecksumSeeOutlinesAndAngles(t *testing.T) {
	roof := func(x float64) components.ColliderData {
		return components.Polygon(geom.V(-8, 8), geom.V(x, -8), geom.V(8, 8))
	}
	for want, colliders := range map[string][2]components.ColliderData{
		"[entity 1: Collider.Outlines[1].At.X: 0 != 3]":  {roof(0), roof(3)},
		"[entity 1: Collider.Outlines.len: 0 != 3]":      {components.Box(16, 16), roof(0)},
		"[entity 1: Collider.Angles[0].Angle: 0.5 != 1]": {components.Box(16, 16).Turned(0.5), components.Box(16, 16).Turned(1)},
	} {
		g := newGame(falling(), 0)
		body := components.SpawnStatic(g.world, geom.Vec2{}, colliders[0])
		g.Step()
		before, sum := g.Snapshot(), g.Checksum()
		components.Collider.SetValue(body, colliders[1])
		if got, err := rollback.Diff(before, g.Snapshot()); err != nil || fmt.Sprint(got) != want || g.Checksum() == sum {
			t.Errorf("got %v (%v), want %s and another checksum", got, err, want)
		}
	}
}

func TestOutlinesThatBelongToNothingAreRefused(t *testing.T) {
	data := outlinedGame(1).Snapshot()
	renamed := bytes.Replace(data, []byte("@Outlines:Collider"), []byte("@Outlines:Collidex"), 1)
	wantError(t, newGame(falling(), 0).Load(resealed(renamed)), "beside no column of colliders")
	retyped := bytes.Replace(data, []byte("Closed"), []byte("Opened"), 1)
	wantError(t, newGame(falling(), 0).Load(resealed(retyped)), "Opened")
}

func TestNoDamagedOutlineCanBreakALaterTick(t *testing.T) {
	data, dice, loaded := outlinedGame(1).Snapshot(), rand.New(rand.NewPCG(1, 2)), 0
	start := bytes.Index(data, []byte("@Outlines:@Collider"))
	for range sized(50, 300) {
		damaged := bytes.Clone(data)
		damaged[start+dice.IntN(2000)] ^= 1 << dice.IntN(8)
		if survives(t, resealed(damaged)) {
			loaded++
		}
	}
	if loaded == 0 {
		t.Error("no snapshot was accepted, which tests too little")
	}
}
