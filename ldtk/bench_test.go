package ldtk_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/yohamta/donburi"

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
