package rollback_test

import (
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/test/scenes"
	"github.com/ballast/ballast/plugin"
)

func TestASaveCostsTheSameOnAnySizeOfMap(t *testing.T) {
	var sizes []int
	for _, side := range []int{16, 1024} {
		g := newGame(plugin.Config{Gravity: geom.V(0, 900), NoSleep: true}, 0)
		grid, err := components.NewGrid(16, side, side, func(_, row int) components.Tile {
			if row < 15 {
				return components.Tile{}
			}
			return components.SolidTile()
		})
		must(t, err)
		level := components.SpawnTilemap(g.world, geom.Vec2{}, components.NewTilemap(grid))
		for i := range 800 {
			components.SpawnDynamic(g.world, geom.V(8+float64(i%40*6), 238-float64(i/40*4)), components.Box(4, 4))
		}
		components.SpawnDynamic(g.world, geom.V(8, -1000), components.Box(4, 4)) // still falling, so there is something to save
		g.run(30)
		sizes = append(sizes, g.Size())
		if allocs := testing.AllocsPerRun(10, func() { g.run(1) }); allocs > 0 {
			t.Errorf("a tick and a save allocate %v times", allocs)
		}
		tick, want := g.Tick(), g.Checksum()
		must(t, components.Tilemap.Get(level).SetTile(3, 15, components.Tile{}))
		g.run(4)
		must(t, g.Restore(tick))
		if components.Tilemap.Get(level).Tile(3, 15) != components.SolidTile() || g.Checksum() != want {
			t.Error("the tile is not restored")
		}
	}
	if sizes[0] != sizes[1] || sizes[0] == 0 {
		t.Errorf("the saves take %d bytes on the small map and %d on the large", sizes[0], sizes[1])
	}
}

func TestSleepersAddNothingToASave(t *testing.T) {
	for _, manual := range []bool{false, true} {
		_, few := warmScene(scenes.Sleepy(100), manual)
		_, many := warmScene(scenes.Sleepy(sized(1000, 10000)), manual)
		if few.Size() != many.Size() || many.Size() > 8*8000 {
			t.Errorf("8 saves take %d bytes beside a few sleepers and %d beside many", few.Size(), many.Size())
		}
	}
}

func TestSteadySavesRestoresAndChecksumsAllocateNothing(t *testing.T) {
	for _, manual := range []bool{false, true} {
		g := newGame(plugin.Config{Gravity: geom.V(0, 900), ManualChanges: manual}, 0)
		g.pyramid()
		g.OnConfirmed(func(uint64, plugin.Event) {})
		hero := g.crate(-500, 152, health, bag, components.Force, components.Aabb)
		bag.SetValue(hero, make([]byte, 5))
		tick := func() {
			health.Get(hero).Left++
			components.Force.Get(hero).X = float64(g.Tick()%7) - 3
			if g.Tick()%10 == 0 {
				components.Vel.Get(hero).Y = -50
			}
			g.run(1)
			g.Checksum()
		}
		frames := func() {
			for range 50 {
				tick()
				tick()
				must(t, g.Restore(g.Tick()-1))
				(*bag.Get(hero))[0]++ // after the restore, which would have the decoder allocate
				g.Save()
			}
		}
		frames()
		frames()
		if allocs := testing.AllocsPerRun(1, frames); allocs > 0 {
			t.Errorf("50 frames allocate %v times", allocs)
		}
	}
}
