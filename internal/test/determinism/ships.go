package determinism

import (
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/test/worldgen"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/assembly"
	"github.com/ballast/ballast/plugin/platformer"
)

// NewShips returns a world in which two tumbling ships, with crew and cargo, are pulled into each other
// again and again. One is cut in two and welded together at once, and later cut for good.
func NewShips() *plugin.Physics {
	world := donburi.NewWorld()
	p := plugin.Add(ecs.NewECS(world), plugin.Config{})
	platformer.Add(p)
	var ships, crew [2]*donburi.Entry
	for i, at := range [...]geom.Vec2{{X: -260.3, Y: -70.1}, {X: 40.7, Y: -20.9}} {
		tiles := worldgen.Must(components.TilesFromText(16, "######.######", "#....#.#....#", "#....###....#", "######.######"))
		ships[i] = worldgen.Body{Kind: worldgen.Dynamic, Pos: at, Tilemap: tiles}.Turning(0, 0).With(
			worldgen.Set(components.Frame, components.FrameData{Gravity: geom.V(0, 900.1)}),
			worldgen.Tag(components.Rooms), worldgen.Tag(components.Force), worldgen.Tag(components.Torque)).Spawn(world)
		components.SpawnDynamic(world, at.Add(geom.V(30.1, 40)), components.Box(9.9, 9.9))
		components.SpawnDynamic(world, at.Add(geom.V(150.1, 30)), components.Box(11.3, 7.7), components.Angle, components.Spin)
		crew[i] = platformer.Spawn(world, at.Add(geom.V(60.3, 38)), components.Box(9.9, 14.3))
	}
	r := worldgen.NewRand(1, 0)
	p.AddSystem(plugin.Input, "fly", func(*ecs.ECS) {
		for i, ship := range ships {
			if b, ok := p.Body(ship.Entity()); ok && r.OneIn(10) {
				components.Force.SetValue(ship, b.CenterOfMass.Scale(-2*b.Mass))
				components.Torque.SetValue(ship, (r.Float(-1, 3)-b.Spin)*b.Inertia)
				platformer.Input.SetValue(crew[i], platformer.InputData{Move: r.FloatVec(1.3), Jump: r.OneIn(2)})
			}
		}
		switch p.Tick() {
		case 100:
			piece := cut(p, ships[0])[1] // the first is the ship itself
			setStrut(ships[0], components.SolidTile())
			worldgen.Must(assembly.Weld(p, ships[0].Entity(), piece.Entity))
		case 300:
			cut(p, ships[0])
		}
	})
	return p
}

func cut(p *plugin.Physics, ship *donburi.Entry) []assembly.Placement {
	setStrut(ship, components.Tile{})
	return worldgen.Must(assembly.Split(p, ship.Entity()))
}

func setStrut(ship *donburi.Entry, tile components.Tile) {
	worldgen.Must(0, components.Tilemap.Get(ship).SetTile(6, 2, tile))
}
