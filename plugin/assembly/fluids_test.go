package assembly_test

import (
	"math"
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

func TestFluidsAndOneWayPartsSurviveAWeldAtAnAngleAndASplit(t *testing.T) {
	s := newScene(t, plugin.Config{})
	ship := components.SpawnTilemap(s.world, geom.Vec2{}, tilesOf("###"), components.Vel, components.Fluid)
	components.Fluid.SetValue(ship, components.Water())
	tiles := must(components.TilesFromLegend(16, map[rune]components.Tile{'~': components.SolidTile().AsSensor()}, "#", "~"))
	module := components.SpawnTilemap(s.world, geom.V(48, 16), tiles, components.Vel, components.Fluid, components.Collider, components.Angle)
	components.Angle.SetValue(module, -math.Pi/2)
	components.Fluid.SetValue(module, components.FluidData{Drag: 1, Flow: geom.V(5, 0)})
	components.Collider.SetValue(module, components.Box(8, 2).Moved(geom.V(8, 8)).OneWay(components.Up))
	s.run(1)

	s.weld(ship, module)
	equal(s, "the module's fluid", components.Tilemap.Get(ship).Tile(4, 0).Fluid(), components.FluidData{Drag: 1, Flow: geom.V(0, -5)})
	equal(s, "its one-way face", components.Collider.Get(ship).OneWayFaces(), components.Left)

	s.setTile(ship, 1, 0, components.Tile{})
	_, pieces := s.split(ship, 2)
	for _, piece := range pieces {
		equal(s, "a piece's fluid", components.Fluid.GetValue(piece), components.Water())
	}
}
