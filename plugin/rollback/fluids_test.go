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
	"github.com/ballast/ballast/internal/test/determinism"
	"github.com/ballast/ballast/internal/test/worldgen"
	"github.com/ballast/ballast/plugin/rollback"
)

// wetGame has a crate afloat on each kind of fluid, one on two blocks with their own events, and one on a planet. Those are its first five ids.
func wetGame() *game {
	g, solid := newGame(falling(), 8), components.SolidTile()
	for _, at := range []geom.Vec2{{X: 24, Y: -9}, {X: 200, Y: -9}, {X: 400, Y: -9}, {X: 96, Y: -9}, {X: 830}} {
		components.SpawnDynamic(g.world, at, components.Box(16, 16))
	}
	heavy := components.FluidData{Density: 4.0 / 256, Drag: 3}
	tiles := worldgen.Must(components.TilesFromLegend(16, map[rune]components.Tile{'~': solid.AsFluid(heavy), 's': solid.AsSensor(), 'B': solid.WithOwnEvents()}, "~~~s#BB", "~~~s###"))
	components.SpawnTilemap(g.world, geom.Vec2{}, components.NewTilemap(tiles.Grid(0).Moved(geom.V(0, 100)), tiles.Grid(0)))
	components.SpawnStatic(g.world, geom.V(200, 50), components.Compound(components.Box(9, 9).Moved(geom.V(0, 70)).OneWay(components.Up), components.Box(100, 100).AsFluid(heavy)))
	components.Fluid.SetValue(components.SpawnStatic(g.world, geom.V(400, 50), components.Box(100, 100).AsSensor(), components.Fluid), heavy)
	components.Attractor.SetValue(components.SpawnStatic(g.world, geom.V(800, 0), components.Circle(20), components.Attractor), components.AttractorData{Radius: 90, Gravity: 500})
	g.run(10)
	return g
}

// The fixture is a snapshot of a wetGame.
func TestASnapshotWithFluidsStillLoads(t *testing.T) {
	g := newGame(falling(), 8)
	must(t, g.Load(fixture(t, "fluids.snapshot")))
	for range 240 {
		g.run(1)
		for _, e := range g.Events() {
			t.Errorf("the contacts that were saved did not go on: %+v", e)
		}
	}
	for i, want := range []geom.Vec2{{X: 24, Y: -4}, {X: 200, Y: -4}, {X: 400, Y: -4}, {X: 96, Y: -8}, {X: 828}} {
		if got := components.Pos.GetValue(g.entry(t, components.ID(i+1))); got.Sub(want).Len() > 0.01 {
			t.Errorf("crate %d is at %v, want %v", i+1, got, want)
		}
	}
	if contacts := g.Contacts(nil, g.entry(t, 4).Entity()); len(contacts) != 2 {
		t.Errorf("the crate on two blocks has the contacts %+v", contacts)
	}
}

func TestFluidsSurviveRestoresAndLoads(t *testing.T) {
	straight, meddled := determinism.NewWaters(), determinism.NewWaters()
	history, want := rollback.New(meddled, rollback.Config{}), []uint64{0}
	stepTo := func(tick uint64) {
		for meddled.Tick() < tick {
			meddled.Step()
			history.Save()
			if meddled.Checksum() != want[meddled.Tick()] {
				t.Fatalf("the checksums differ on tick %d", meddled.Tick())
			}
		}
	}
	for tick := uint64(20); tick <= 160; tick += 20 {
		for straight.Tick() < tick {
			straight.Step()
			want = append(want, straight.Checksum())
		}
		stepTo(tick)
		must(t, history.Restore(tick-5))
		stepTo(tick)
		data := history.Snapshot()
		must(t, history.Load(data))
		wantSame(t, "loaded", history.Snapshot(), data)
		wantSame(t, "decoded", edited(t, data, func(*snapshot.Snapshot) {}), data)
	}
	if d := straight.Diagnostics(); d.Awake < 30 || len(straight.Faults()) > 0 {
		t.Errorf("at the end: %+v, with the faults %v", d, straight.Faults())
	}
}

func TestAttractorAloneIsRolledBack(t *testing.T) {
	g := newGame(falling(), 8)
	crate, hole := g.crate(0, 0), components.Create(g.world, components.Pos, components.Attractor)
	components.Attractor.SetValue(hole, components.AttractorData{Radius: 90, Gravity: 600, Center: geom.V(50, 0)})
	g.run(2)
	hole.Remove()
	g.run(2)
	must(t, g.Restore(2))
	g.run(1)
	if vel := components.Vel.GetValue(crate); math.Abs(vel.X-30) > 1e-9 || vel.Y != 0 {
		t.Errorf("the crate goes at %v, want 30 px/s to the right", vel)
	}
}

func TestDiffAndChecksumSeeFluidsAndOwnEvents(t *testing.T) {
	sensor, thick := components.SolidTile().AsSensor(), components.FluidData{Drag: 2}
	for want, change := range map[string]func(*components.ColliderData, *components.TilemapData, *components.FluidData) error{
		"Collider.Fluids.len: 0 != 1": func(c *components.ColliderData, _ *components.TilemapData, _ *components.FluidData) error {
			*c = c.AsFluid(thick)
			return nil
		},
		"Fluid.Drag: 0 != 2": func(_ *components.ColliderData, _ *components.TilemapData, f *components.FluidData) error {
			*f = thick
			return nil
		},
		"Tilemap[0].Tile(0, 0).Fluid.Drag: 0 != 2": func(_ *components.ColliderData, m *components.TilemapData, _ *components.FluidData) error {
			return m.SetTile(0, 0, sensor.AsFluid(thick))
		},
		"Tilemap[0].Tile(0, 0).OwnEvents: false != true": func(_ *components.ColliderData, m *components.TilemapData, _ *components.FluidData) error {
			return m.SetTile(0, 0, sensor.WithOwnEvents())
		},
	} {
		g := newGame(falling(), 0)
		body := components.SpawnStatic(g.world, geom.Vec2{}, components.Box(9, 9).AsSensor(), components.Tilemap, components.Fluid)
		components.Tilemap.SetValue(body, worldgen.Must(components.TilesFromLegend(16, map[rune]components.Tile{'s': sensor}, "s")))
		g.Step()
		before, sum := g.Snapshot(), g.Checksum()
		must(t, change(components.Collider.Get(body), components.Tilemap.Get(body), components.Fluid.Get(body)))
		if got, err := rollback.Diff(before, g.Snapshot()); err != nil || fmt.Sprint(got) != "[entity 1: "+want+"]" || g.Checksum() == sum {
			t.Errorf("got %v (%v), want %s and another checksum", got, err, want)
		}
	}
}

func TestNoDamagedFluidCanBreakALaterTick(t *testing.T) {
	data, dice, loaded := wetGame().Snapshot(), rand.New(rand.NewPCG(1, 2)), 0
	wantError(t, newGame(falling(), 0).Load(resealed(bytes.Replace(data, []byte("@Fluids:Tilemap"), []byte("@Fluids:Tilemaq"), 1))), "beside no column")
	for _, column := range []string{"@Attractor", "@Fluid", "@Fluids:@Tilemap", "@OwnEvents"} {
		start := bytes.Index(data, []byte(column))
		for range sized(20, 100) {
			damaged := bytes.Clone(data)
			damaged[start+dice.IntN(200)] ^= 1 << dice.IntN(8)
			if survives(t, resealed(damaged)) {
				loaded++
			}
		}
	}
	if loaded == 0 {
		t.Error("no snapshot was accepted, which tests too little")
	}
}
