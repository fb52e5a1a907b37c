package ldtk_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	fixture "github.com/ballast/ballast/internal/test/ldtktest"
	"github.com/ballast/ballast/ldtk"
)

// BenchmarkLoadAndSpawn shows that the time grows in step with the number of levels: compare ns/level.
func BenchmarkLoadAndSpawn(b *testing.B) {
	layer := walls(strings.Fields(strings.Repeat(strings.Repeat("1.", 16)+" ", 20))...)
	for i := range 320 {
		layer.Tiles = append(layer.Tiles, fixture.Tile{X: i % 16 * 32, Y: i / 16 * 16})
	}
	mapping := ldtk.Mapping{OtherEntities: ldtk.Dynamic()}
	for _, count := range []int{10, 100, 1000} {
		b.Run(fmt.Sprint("levels=", count), func(b *testing.B) {
			var project fixture.Project
			for i := range count {
				project.Levels = append(project.Levels, room(fmt.Sprint("Level", i), 512*i, 0, layer, things(fixture.Entity{Name: "Crate"})))
			}
			files := project.FS()
			b.SetBytes(int64(len(files[fixture.File].Data)))
			for b.Loop() {
				world := donburi.NewWorld()
				for _, level := range must(ldtk.Load(files, fixture.File)).Levels() {
					must(level.Spawn(world, mapping))
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*count), "ns/level")
		})
	}
}

// BenchmarkRemembered has a player who has been through every level of a row. Each has ten entities.
func BenchmarkRemembered(b *testing.B) {
	for _, count := range []int{10, 100, 1000} {
		var project fixture.Project
		for i := range count {
			project.Levels = append(project.Levels, room(fmt.Sprint("L", i), 64*i, 0, walls("....", "1111"), things(slices.Repeat([]fixture.Entity{{Name: "Coin"}}, 10)...)))
		}
		g := newGame(load(project), ldtk.Tracking{Mapping: ldtk.Mapping{OtherEntities: ldtk.Sensor()}, Remember: func(*ldtk.Level) bool { return true }})
		player, levels := g.newPlayer(), g.project.Levels()
		tickIn := func(level int) {
			components.Pos.SetValue(g.world.Entry(player), middle(levels[level]))
			check(g.Follow(player))
			g.run(1)
			g.physics.Checksum()
		}
		for level := 0; level < count; level += 3 {
			tickIn(level)
		}
		b.Run(fmt.Sprint("staying/", count), func(b *testing.B) {
			for b.Loop() {
				tickIn(1)
			}
		})
		b.Run(fmt.Sprint("crossing/", count), func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				tickIn(1 + i%2)
			}
		})
	}
}
