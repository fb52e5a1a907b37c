package promises_test

import (
	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/test/worldgen"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/assembly"
	"github.com/ballast/ballast/plugin/platformer"
)

// acts are the features that random edits alone would seldom bring about. Each is set up, and may then be played before each tick.
var acts = [...]struct {
	set  func(g *show, r *worldgen.Rand)
	play func(g *show, r *worldgen.Rand, ticksIn int)
}{
	{set: (*show).setHarbour},
	{set: (*show).setHeap},
	{set: (*show).setMachine},
	{set: (*show).setShip, play: (*show).cutAndWeld},
	{set: (*show).setHills, play: (*show).dropCrowd},
	{set: (*show).setPlanet},
	{set: func(*show, *worldgen.Rand) {}}, // an interval, with only the level
}

func anyFluid(r *worldgen.Rand) components.FluidData {
	return components.FluidData{Density: worldgen.Pick(r, 0, 0.5, 2, 40) / 256, Drag: r.Pixels(0, 8), Flow: r.Vec(worldgen.Pick(r, 0, 200))}
}

func anyAttractor(r *worldgen.Rand) worldgen.Setting {
	return worldgen.Set(components.Attractor, components.AttractorData{
		Radius: r.Pixels(20, 200), Gravity: r.Pixels(-400, 1200), Falloff: worldgen.Pick(r, 0, r.Pixels(1, 60)), Center: r.Vec(8), Adds: r.OneIn(2),
	})
}

// withOneWayPart returns a post that bears a one-way belt.
func withOneWayPart(r *worldgen.Rand) components.ColliderData {
	belt := components.Box(64, 4).OneWay(components.Up).WithSurfaceVel(geom.V(r.Pixels(-30, 30), 0))
	return components.Compound(components.Box(4, 12).Moved(geom.V(0, 10)), worldgen.Pick(r, belt, belt.Turned(r.Float(-0.2, 0.2))))
}

func (g *show) putLoose(r *worldgen.Rand, at geom.Vec2) *donburi.Entry {
	return g.put(mostlyTurning(r, worldgen.Body{Kind: worldgen.Dynamic, Pos: at, Collider: r.General(6, 14)}, 5))
}

func (g *show) putHero(r *worldgen.Rand, at geom.Vec2) {
	box := components.Box(12, 16)
	collider := worldgen.Pick(r, box, components.Capsule(12, 16), components.Compound(box, components.Circle(12).AsSensor()))
	platformer.Spawn(g.ECS().World, at.Add(stage), collider, platformer.Ability, platformer.Swim)
}

// setHarbour has fluids of tiles and of parts, tiles with their own events, a one-way part, and characters ashore and afloat.
func (g *show) setHarbour(r *worldgen.Rand) {
	solid := components.SolidTile()
	tiles := worldgen.Must(components.TilesFromLegend(tile, map[rune]components.Tile{
		'~': solid.AsSensor(), '<': solid.AsFluid(anyFluid(r)), 'B': solid.WithOwnEvents().WithValue(prize), 'o': solid.AsSensor().WithOwnEvents().WithValue(prize),
	},
		"#..............#",
		"#..............#",
		"#oooooo........#",
		"#.......BBBB...#",
		"#~~~~~<<<......#",
		"#~~~~~<<<......#",
		"#~~~~~~~~BBBBBB#",
		"################",
	))
	g.put(worldgen.Body{Tilemap: tiles}.With(worldgen.Set(components.Fluid, components.Water())))
	g.put(worldgen.Body{Kind: worldgen.Kinematic, Pos: geom.V(210, 100), Vel: r.Vec(10), Collider: r.General(30, 60).AsFluid(anyFluid(r))})
	g.put(worldgen.Body{Pos: geom.V(200, 30), Collider: withOneWayPart(r)})
	for i := range 6 {
		g.putLoose(r, geom.V(float64(32+36*i), 10))
	}
	g.putHero(r, geom.V(48, 90))
	g.putHero(r, geom.V(160, 38))
}

func (g *show) setHeap(r *worldgen.Rand) {
	for _, b := range r.Heap(6, 6).Bodies {
		g.put(b)
	}
}

// setMachine hangs two chains over a floor, with joints of any kind.
func (g *show) setMachine(r *worldgen.Rand) {
	floor := g.ID(g.put(block(geom.R(-100, 150, 500, 170))).Entity())
	for chain := range 2 {
		last := g.ID(g.put(worldgen.Body{Pos: geom.V(float64(200*chain), 0), Collider: components.Box(2, 2)}).Entity())
		for i := range 6 {
			link := g.putLoose(r, geom.V(float64(200*chain+18*(i+1)), 0))
			id := g.ID(link.Entity())
			g.put(worldgen.Body{}.With(r.AnyJoint(last, id)...))
			last = worldgen.Pick(r, id, id, id, id, last, floor)
		}
	}
}

// The ship is two rooms, held together by one tile.
const shipCols, strutCol, strutRow = 11, 5, 2

// setShip has a ship that turns, with a crew, cargo, a pool and a mount, and a rock in its way.
func (g *show) setShip(r *worldgen.Rand) {
	tiles := worldgen.Must(components.TilesFromLegend(tile, map[rune]components.Tile{'~': components.SolidTile().AsFluid(components.Water())},
		"#####.#####",
		"#...#.#...#",
		"#...###...#",
		"#...#.#~~~#",
		"#####.#####",
	))
	ship := g.put(worldgen.Body{Kind: worldgen.Dynamic, Vel: r.Vec(20), Tilemap: tiles}.Turning(0, r.Float(0.3, 1.5)).With(
		worldgen.Set(components.Frame, components.FrameData{Gravity: geom.V(0, 700)}), worldgen.Set(components.GravityScale, 0),
		worldgen.Tag(components.Rooms), worldgen.Tag(components.FittedHull)))
	lamp := g.put(worldgen.Body{Collider: components.Circle(6).AsSensor()})
	worldgen.Must(0, assembly.Mount(g.Physics, lamp.Entity(), ship.Entity(), geom.V(136, 24), r.Angle()))
	g.putHero(r, geom.V(28, 52))
	g.putLoose(r, geom.V(50, 30))
	g.putLoose(r, geom.V(136, 30))
	g.put(worldgen.Body{Kind: worldgen.Dynamic, Pos: geom.V(90, -120), Vel: r.Vec(60), Collider: r.General(16, 40)}.Turning(0, r.Spin(5)))
}

// cutAndWeld cuts the strut, and soon afterwards tries to weld each other tilemap on. Either may be refused, after an edit.
func (g *show) cutAndWeld(_ *worldgen.Rand, ticksIn int) {
	const period, cut, weld = 24, 20, 23
	if ticksIn%period != cut && ticksIn%period != weld {
		return
	}
	tilemaps := g.having(components.Tilemap)
	for _, ship := range tilemaps {
		if !ship.Valid() {
			continue
		}
		tiles := components.Tilemap.Get(ship)
		if cols, rows := tiles.Grid(0).Size(); cols != shipCols || rows <= strutRow {
			continue
		}
		if ticksIn%period == cut {
			worldgen.Must(0, tiles.SetTile(strutCol, strutRow, components.Tile{}))
			pieces, _ := assembly.Split(g.Physics, ship.Entity())
			g.seen.count("split", pieces != nil)
			return
		}
		worldgen.Must(0, tiles.SetTile(strutCol, strutRow, components.SolidTile()))
		for _, module := range tilemaps {
			_, err := assembly.Weld(g.Physics, ship.Entity(), module.Entity())
			g.seen.count("weld", err == nil)
		}
		return
	}
}

func (g *show) setHills(r *worldgen.Rand) {
	hills := r.Hills(12, 0.5)
	g.put(worldgen.Body{Pos: geom.V(0, 100), Collider: components.Polyline(hills...)})
	for _, top := range hills[3:8] {
		g.putLoose(r, top.Add(geom.V(0, 80)))
	}
	g.putHero(r, hills[2].Add(geom.V(0, 80)))
}

// dropCrowd spawns bodies on one spot above the hills, late in the act since they are dear.
func (g *show) dropCrowd(r *worldgen.Rand, ticksIn int) {
	const at, crowd = actTicks - 30, 24
	spot := geom.V(80, 40)
	switch ticksIn {
	case at:
		b := worldgen.Body{Kind: worldgen.Dynamic, Pos: spot, Collider: r.Rounded(12, 16)}
		for range crowd {
			g.put(worldgen.Pick(r, b, b, b.Turning(r.Angle(), 0)))
		}
	case at + 1:
		g.seen.count("crowd", len(g.AtPoint(nil, spot.Add(stage), plugin.Filter{})) > 17)
	}
}

// setPlanet has a planet that turns, with an ocean, a character and a moon.
func (g *show) setPlanet(r *worldgen.Rand) {
	center := geom.V(150, 100)
	planet := components.Compound(components.Circle(40), components.Circle(r.Pixels(42, 70)).AsFluid(components.Water()))
	g.put(worldgen.Body{Kind: worldgen.Kinematic, Pos: center, Vel: r.Vec(20), Collider: planet}.Turning(0, r.Spin(1)).With(
		worldgen.Set(components.Attractor, components.AttractorData{Radius: 250, Gravity: 700, Falloff: worldgen.Pick[float64](r, 0, 60)})))
	g.put(worldgen.Body{Pos: center.Add(geom.V(130, 0))}.With(anyAttractor(r)))
	for i := range 4 {
		g.putLoose(r, center.Add(geom.V(90, 0).Rotate(float64(i))))
	}
	g.putHero(r, center.Add(geom.V(0, -52)))
}
