package determinism

import (
	"slices"
	"strings"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/test/worldgen"
	"github.com/ballast/ballast/plugin"
)

// debris is how many bodies tumble through the level, beside its fixtures.
const debris = 200

// ghostLayer holds bodies that do not meet each other.
const ghostLayer = 1 << 40

// World is a level with machines, ships, characters and debris, kept moving by a script.
// It keeps no state outside its entities, so that it can go on from a snapshot.
type World struct {
	*worldgen.World
	entities donburi.World

	level, lift, paddle, ship, tug, shipLift, dock components.ID

	characters []components.ID

	hits     []plugin.Hit
	contacts []plugin.Contact
}

// NewWorld returns the world before its first tick.
func NewWorld() *World {
	w := &World{}
	w.World = worldgen.Scene{Config: plugin.Config{
		Gravity: geom.V(0, 900.1), Bounds: geom.R(-200, -2000, 1300, 800), RemoveOutOfBounds: true,
		Filter: func(a, b donburi.Entity) bool { return w.ID(a) != w.paddle || w.ID(b)%3 != 0 },
	}}.Build()
	w.entities = w.ECS().World
	w.addLevel()
	w.addShips()
	w.addMachines()
	w.addJoints()
	w.addCharacters()
	r := worldgen.NewHashRand(0)
	for i := range debris {
		w.addDebris(r, geom.V(float64(60+i%40*23), float64(20+i/40*24)))
	}
	w.AddSystem(plugin.BeforePhysics, "Script", w.script)
	w.AddSystem(plugin.AfterPhysics, "React", w.react)
	return w
}

// add spawns a fixture, and returns its id.
func (w *World) add(b worldgen.Body) components.ID { return w.ID(b.Spawn(w.entities).Entity()) }

func (w *World) addLevel() {
	solid := components.SolidTile()
	rows := append(slices.Repeat([]string{"#" + strings.Repeat(".", 62) + "#"}, 14),
		"#.....======..........___......................|...............#",
		"#..................................>>>>>>......|......=====....#",
		"#..............................................................#",
		"#..............................................................#",
		"#...........ab##\\..........................................7####",
		"#\\........ab#####\\.......#~~~~~~#............/\\.............####",
		"##\\.....ab########\\......#~~~~~~#.........../##\\............####",
		"######################..###########iiiiii#########rrrrrr########",
	)
	tiles := worldgen.Must(components.TilesFromLegend(16, map[rune]components.Tile{
		'a': components.SlopeTile(components.BottomRight, 0, 0.5),
		'b': components.SlopeTile(components.BottomRight, 0.5, 1),
		'7': components.SlopeTile(components.TopRight, 0, 1),
		'_': components.BoxTile(geom.R(0, 0.6, 1, 1)),
		'|': solid.OneWay(components.Left),
		'>': solid.WithSurfaceVel(geom.V(41.3, 0)),
		'~': solid.AsSensor().WithValue(water),
		'i': solid.WithMaterial(components.Ice()),
		'r': solid.WithMaterial(components.Rubber()),
	}, rows...))
	w.level = w.add(worldgen.Body{Pos: geom.V(0.3, 0.7), Tilemap: tiles})
}

// addShips adds a ship with a crew and a lift, a tug that docks with it, and a rock for both to hit.
// They float above the level, in a zone with no gravity.
func (w *World) addShips() {
	hull := worldgen.Must(components.TilesFromText(12, "##########", "#........#", "#...==...#", "#......./#", "##########"))
	w.add(worldgen.Body{}.With(worldgen.Set(components.Frame, components.FrameData{Area: geom.R(-200, -2000, 1300, -100)})))
	w.add(worldgen.Body{Pos: geom.V(560, -620), Tilemap: hull})

	// With no top speed, a flung body could knock a ship out of the bounds.
	at := geom.V(400.1, -600.2)
	ship := worldgen.Body{Kind: worldgen.Dynamic, Pos: at, Tilemap: hull}.With(worldgen.Set(components.Drag, 0.3), worldgen.Set(components.MaxSpeed, 200))
	tug := ship
	tug.Pos, tug.Collider = at.Add(geom.V(-130, 10)), components.RoundedBox(120, 60, 9).Moved(geom.V(60, 30)).AsHull()
	deck := components.FrameData{Area: hull.Bounds(), Gravity: geom.V(0, 700.7), Priority: 1}
	w.ship = w.add(ship.With(worldgen.Set(components.Frame, deck), worldgen.Tag(components.Force)))
	w.tug = w.add(tug)
	w.dock = w.ID(components.Create(w.entities, components.Joint).Entity())

	lift := worldgen.Body{Kind: worldgen.Kinematic, Pos: at.Add(geom.V(24, 44)), Collider: components.Box(20, 4)}
	w.shipLift = w.add(lift.With(worldgen.Set(components.Mount, w.ship)))
	for i, crew := range []components.ColliderData{components.Box(7, 9), components.Circle(4.1), components.Capsule(6, 10)} {
		w.add(worldgen.Body{Kind: worldgen.Dynamic, Pos: at.Add(geom.V(float64(24+i*28), 18)), Collider: crew})
	}
}

func (w *World) addMachines() {
	w.lift = w.add(worldgen.Body{Kind: worldgen.Kinematic, Pos: geom.V(470, 250), Collider: components.Box(60, 8)}.With(worldgen.Tag(components.OneWayPlatform)))
	w.paddle = w.add(worldgen.Body{Kind: worldgen.Kinematic, Pos: geom.V(850, 310), Collider: components.Capsule(10, 40)})
	w.add(worldgen.Body{Pos: geom.V(230, 190), Collider: components.Box(90, 6)}.With(worldgen.Set(components.SurfaceVel, geom.V(-33.3, 0))))
	w.add(worldgen.Body{Pos: geom.V(680, 170), Collider: components.Slope(70, 23, components.BottomLeft)})
	w.add(worldgen.Body{Pos: geom.V(370, 180), Collider: components.Circle(17).AsSensor()})
	w.add(worldgen.Body{}.With(worldgen.Set(components.Frame, components.FrameData{Area: geom.R(770, 120, 820, 300), Gravity: geom.V(90.9, -300.3)}))) // an updraught
}

// addJoints hangs a chain with a link of each kind, the last of which can break.
func (w *World) addJoints() {
	at := geom.V(540, 150)
	last := w.add(worldgen.Body{Pos: at, Collider: components.Circle(3)})
	for _, joint := range []components.JointData{
		{Kind: components.DistanceJoint, Length: 19.7},
		{Kind: components.RopeJoint, Length: 23.1, AnchorA: geom.V(1.1, 2.3)},
		{Kind: components.SpringJoint, Length: 17.3, Stiffness: 140.5, Damping: 1.9},
		{Kind: components.FixedJoint},
		{Kind: components.DistanceJoint, Length: 19.7, BreakForce: 4000},
	} {
		at = at.Add(geom.V(19, 3))
		joint.A, joint.B = last, last+1
		last = w.add(worldgen.Body{Kind: worldgen.Dynamic, Pos: at, Collider: components.Circle(5.5)}.With(worldgen.Set(components.Joint, joint)))
	}
}

// addDebris adds a body of some shape and material, perhaps with one of the optional components.
func (w *World) addDebris(r *worldgen.Rand, at geom.Vec2) {
	width, height := r.Float(7, 18), r.Float(7, 18)
	collider := worldgen.Pick(r,
		components.Box(width, height), components.Box(12, 12), components.Circle(width/2), components.Capsule(width, height),
		components.RoundedBox(width, height, 2.2), components.Slope(width, height, components.BottomRight),
		components.Compound(components.Box(width, 4), components.Circle(3.3).Moved(geom.V(1.7, 4)), components.Circle(9).AsSensor()),
	)
	body := worldgen.Body{Kind: worldgen.Dynamic, Pos: at, Vel: r.FloatVec(200), Collider: collider}.With(
		worldgen.Set(components.Material, worldgen.Pick(r, components.Wood(), components.Ice(), components.Rubber(), components.Stone(), components.Steel())),
		worldgen.Tag(components.Mass), worldgen.Tag(components.GravityScale), worldgen.Tag(components.Force),
		worldgen.Tag(components.Drag), worldgen.Tag(components.MaxSpeed), worldgen.Tag(components.Lock),
		worldgen.Tag(components.Layers), worldgen.Tag(components.Aabb), worldgen.Tag(components.PrevPos),
	)
	switch r.Int(0, 15) {
	case 0:
		body = body.With(worldgen.Set(components.Mass, r.Float(0.1, 30)))
	case 1:
		body = body.With(worldgen.Set(components.GravityScale, r.Float(0.1, 2)))
	case 2:
		body = body.With(worldgen.Set(components.Force, r.FloatVec(60)))
	case 3:
		body = body.With(worldgen.Set(components.Drag, r.Float(0.1, 3)))
	case 4:
		body = body.With(worldgen.Set(components.MaxSpeed, r.Float(50, 200)))
	case 5:
		body = body.With(worldgen.Set(components.Lock, components.AxisX))
	case 6:
		body = body.With(worldgen.Set(components.Layers, components.LayersData{Member: ghostLayer, Mask: 1}))
	case 7:
		body = body.With(worldgen.Tag(components.Unpushable))
	}
	body.Spawn(w.entities)
}
