package ldtk_test

import (
	"os"
	"strings"
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	fixture "github.com/ballast/ballast/internal/test/ldtktest"
	"github.com/ballast/ballast/ldtk"
)

func TestWaterBecomesAFluidOnRequest(t *testing.T) {
	project := load(tagged(map[string][]int{"Water": {0}},
		painted("IntGrid", "deepWater", "WaterFall", "lava", "water_wall", "holyWater"), painted("Water", ""), painted("BG", "water"),
		art("Props", ".", fixture.Tile{}), art("WaterTiles", ".", fixture.Tile{ID: 1}), things(fixture.Entity{Name: "WaterBottle"})))
	own := ldtk.Mapping{Tiles: []ldtk.Rule{{Value: "holyWater"}}}
	outcomes := func(mapping ldtk.Mapping) string {
		var all []string
		for _, decision := range must(project.Levels()[0].Collision(mapping)).Decisions {
			all = append(all, decision.Outcome)
		}
		return strings.Join(all, " ")
	}
	wet := own.WithWater(project, components.Water())
	equal(t, "unasked", outcomes(own), "sensor sensor sensor solid nothing sensor nothing nothing sensor nothing nothing")
	equal(t, "asked", outcomes(wet), "fluid sensor sensor solid nothing fluid nothing nothing fluid fluid nothing")
	equal(t, "the tile", must(project.Levels()[0].Collision(wet)).Tilemap.Tile(0, 0), components.SolidTile().AsFluid(components.Water()).WithValue(1))
}

func TestACrateFloatsInALevelsWater(t *testing.T) {
	tiles := fixture.Layer{Name: "IntGrid", Values: []string{"water"}, Rows: []string{"....", "1111", "1111", "1111"}}
	area := things(fixture.Entity{Name: "Water", Y: 16, Set: set{"width": 64, "height": 48}})
	for _, pool := range []fixture.Layer{tiles, area} {
		project := load(cave(walls("....", "....", "....", "....", "1111"), pool))
		g := newGame(project, ldtk.Tracking{Mapping: ldtk.Mapping{}.WithWater(project, components.Water())})
		must(g.Spawn(g.level("Cave")))
		crate := components.SpawnDynamic(g.world, geom.V(32, 8), components.Box(16, 16))
		g.run(600)
		if y := components.Pos.Get(crate).Y; y < 15.9 || y > 16.1 {
			t.Errorf("in %s its middle is at %v, and the surface at 16", pool.Name, y)
		}
	}
}

func TestAskingForWaterChangesNothingElseInRealProjects(t *testing.T) {
	fixture.EachProject(t, func(t *testing.T, dir, name string) {
		project := must(ldtk.Load(os.DirFS(dir), name))
		mapping := ldtk.Mapping{}.WithWater(project, components.Water())
		for _, level := range project.Levels() {
			dry, wet := must(level.Collision(ldtk.Mapping{})).Decisions, must(level.Collision(mapping)).Decisions
			for i, before := range dry {
				want := before.Outcome
				if strings.Contains(before.Reason, "named as water") {
					want = "fluid"
					t.Log(level, wet[i])
				}
				equal(t, before.String(), wet[i].Outcome, want)
			}
		}
	})
}
