package determinism

import (
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/test/worldgen"
	"github.com/ballast/ballast/plugin"
)

// NewWaters returns a world of fluids and attractors. Bodies of every shape are thrown about in a harbour
// with a tide, a current and a wind, among coins and blocks that they clear. Above it a planet with an ocean
// drifts to and fro, and a ship with a pool tumbles. It keeps no state outside its entities.
func NewWaters() *plugin.Physics {
	world := donburi.NewWorld()
	p := plugin.Add(ecs.NewECS(world), plugin.Config{Gravity: geom.V(0, 900.1)})
	r := worldgen.NewHashRand(3)
	harbour, tide := addHarbour(world)
	planet := addPlanet(world, r)
	addTanker(world, r)
	var flotsam []*donburi.Entry
	for i := range 24 {
		flotsam = append(flotsam, addFlotsam(world, r, geom.V(float64(40+i%12*26), float64(30+i/12*26))))
	}
	p.AddSystem(plugin.BeforePhysics, "Stir", func(*ecs.ECS) {
		r, phase := worldgen.NewHashRand(p.Tick()), float64(p.Tick())/37
		components.Vel.SetValue(tide, geom.V(0, 9.9).Scale(geom.Sin(phase)))
		components.Vel.SetValue(planet, geom.V(21.1, 0).Scale(geom.Cos(phase)))
		if r.OneIn(4) {
			components.Vel.SetValue(worldgen.Pick(r, flotsam...), r.FloatVec(1500))
		}
	})
	p.AddSystem(plugin.AfterPhysics, "Collect", func(*ecs.ECS) {
		for _, e := range p.Events() {
			if e, ok := e.For(harbour.Entity()); ok && e.A.Value == prize && (e.Kind == plugin.SensorEntered || e.Kind == plugin.ContactBegan) && p.Tick()%3 == 0 {
				worldgen.Must(0, components.Tilemap.Get(harbour).SetTile(e.A.Col, e.A.Row, components.Tile{}))
			}
		}
	})
	return p
}

// prize is the value of the tiles that have events of their own.
const prize = 5

func addHarbour(world donburi.World) (harbour, tide *donburi.Entry) {
	solid, river := components.SolidTile(), components.FluidData{Density: 2.1 / 256, Drag: 3.3, Flow: geom.V(-40.7, 3.1)}
	tiles := worldgen.Must(components.TilesFromLegend(16, map[rune]components.Tile{
		'~': solid.AsSensor(), '<': solid.AsFluid(river), 'v': components.SlopeTile(components.BottomLeft, 0.2, 0.9).AsFluid(river),
		'o': components.BoxTile(geom.R(0.2, 0.2, 0.8, 0.8)).AsSensor().WithOwnEvents().WithValue(prize), 'B': solid.WithOwnEvents().WithValue(prize),
	},
		"########################",
		"#......................#",
		"#......................#",
		"#......................#",
		"#......................#",
		"#..oooooo.....BBBBBB...#",
		"#......................#",
		"#~~~~~~~<<<<v..........#",
		"#~~~~~~~<<<<<....oooo..#",
		"#~~~~~~~~~~~~~~~~~~~~~~#",
		"#BBBBBBBBBBBBBBBBBBBBBB#",
		"########################",
	))
	harbour = worldgen.Body{Pos: geom.V(0.3, 0.7), Tilemap: tiles}.With(worldgen.Set(components.Fluid, components.Water())).Spawn(world)
	tide = worldgen.Body{Kind: worldgen.Kinematic, Pos: geom.V(280, 160), Collider: components.RoundedBox(220, 90, 20).AsFluid(components.FluidData{Density: 5.3 / 256, Drag: 0.7})}.Spawn(world)
	worldgen.Body{Pos: geom.V(120, 70), Collider: components.Compound(
		components.Polygon(geom.V(-90, -50), geom.V(200, -40), geom.V(60, 0), geom.V(190, 60), geom.V(-80, 70)).AsFluid(components.FluidData{Drag: 1.9, Flow: geom.V(210.3, -90)}),
		components.Box(70, 4).OneWay(components.Up).WithSurfaceVel(geom.V(33.3, 0)).Turned(0.2),
	)}.Spawn(world)
	return harbour, tide
}

func addFlotsam(world donburi.World, r *worldgen.Rand, at geom.Vec2) *donburi.Entry {
	b := worldgen.Body{Kind: worldgen.Dynamic, Pos: at, Collider: worldgen.Pick(r, components.Box(9.9, 12.1), components.Circle(5.3), r.General(6, 16), r.General(6, 16))}
	if r.OneIn(2) {
		b = b.Turning(r.Angle(), r.Spin(5))
	}
	return b.With(worldgen.Set(components.Material, components.MaterialData{Friction: 0.3, Density: worldgen.Pick(r, 0.01, 0.9, 1.7, 4.1) / 256})).Spawn(world)
}

func addPlanet(world donburi.World, r *worldgen.Rand) *donburi.Entry {
	at := geom.V(100.1, -900)
	for i := range 6 {
		addFlotsam(world, r, at.Add(geom.V(110, 0).Rotate(float64(i))))
	}
	worldgen.Body{Pos: at.Add(geom.V(150, 0))}.With(worldgen.Set(components.Attractor, components.AttractorData{Radius: 120, Gravity: -70.7, Adds: true})).Spawn(world)
	planet := worldgen.Body{Kind: worldgen.Kinematic, Pos: at, Collider: components.Compound(components.Circle(40), components.Circle(70).AsFluid(components.Water()))}
	return planet.Turning(0, 0.9).With(worldgen.Set(components.Attractor, components.AttractorData{Radius: 400, Gravity: 600.6, Falloff: 60, Center: geom.V(1.1, 0)})).Spawn(world)
}

func addTanker(world donburi.World, r *worldgen.Rand) {
	at, pool := geom.V(2000.7, -900.3), components.SolidTile().AsFluid(components.FluidData{Density: 2.9 / 256, Drag: 2.3, Flow: geom.V(17.1, 0)})
	tiles := worldgen.Must(components.TilesFromLegend(16, map[rune]components.Tile{'~': pool}, "########", "#......#", "#......#", "#~~~~~~#", "#~~~~~~#", "########"))
	worldgen.Body{Kind: worldgen.Dynamic, Pos: at, Vel: geom.V(70.1, 0), Tilemap: tiles}.Turning(0, 0.6).With(
		worldgen.Set(components.Frame, components.FrameData{Area: tiles.Bounds(), Gravity: geom.V(0, 700.7)}), worldgen.Set(components.GravityScale, 0)).Spawn(world)
	for i := range 3 {
		addFlotsam(world, r, at.Add(geom.V(float64(34+30*i), 34)))
	}
}
