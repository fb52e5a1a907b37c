package determinism

import (
	"slices"
	"strings"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

// looseBodies is how many bodies tumble through the level, beside its fixtures.
const looseBodies = 200

// ghostLayer holds bodies that do not meet each other.
const ghostLayer = 1 << 40

// World is a level with machines, ships, characters and loose bodies, kept moving by a script.
// It keeps no state outside its entities, so that it can go on from a snapshot.
type World struct {
	*plugin.Physics
	entities donburi.World

	level, lift, paddle, ship, tug, shipLift, dock components.ID

	characters []components.ID

	hits     []plugin.Hit
	contacts []plugin.Contact
}

// NewWorld returns the world before its first tick.
func NewWorld() (*World, error) {
	w := &World{entities: donburi.NewWorld()}
	w.Physics = plugin.Add(ecs.NewECS(w.entities), plugin.Config{
		Gravity: geom.V(0, 900.1), Bounds: geom.R(-200, -2000, 1300, 800), RemoveOutOfBounds: true,
		Filter: func(a, b donburi.Entity) bool { return w.ID(a) != w.paddle || w.ID(b)%3 != 0 },
	})
	if err := w.addLevel(); err != nil {
		return nil, err
	}
	if err := w.addShips(); err != nil {
		return nil, err
	}
	w.addMachines()
	w.addJoints()
	w.addCharacters()
	d := dice(0)
	for i := range looseBodies {
		w.addLoose(&d, geom.V(float64(60+i%40*23), float64(20+i/40*24)))
	}
	w.AddSystem(plugin.BeforePhysics, "Script", w.script)
	w.AddSystem(plugin.AfterPhysics, "React", w.react)
	return w, nil
}

func (w *World) id(entry *donburi.Entry) components.ID { return w.ID(entry.Entity()) }

func (w *World) addLevel() error {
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
	tiles, err := components.TilesFromLegend(16, map[rune]components.Tile{
		'a': components.SlopeTile(components.BottomRight, 0, 0.5),
		'b': components.SlopeTile(components.BottomRight, 0.5, 1),
		'7': components.SlopeTile(components.TopRight, 0, 1),
		'_': components.BoxTile(geom.R(0, 0.6, 1, 1)),
		'|': solid.OneWay(components.Left),
		'>': solid.WithSurfaceVel(geom.V(41.3, 0)),
		'~': solid.AsSensor().WithValue(water),
		'i': solid.WithMaterial(components.Ice()),
		'r': solid.WithMaterial(components.Rubber()),
	}, rows...)
	if err == nil {
		w.level = w.id(components.SpawnTilemap(w.entities, geom.V(0.3, 0.7), tiles))
	}
	return err
}

// addShips adds a ship with a crew and a lift, a tug that docks with it, and a rock for both to hit.
// They float above the level, in a zone with no gravity.
func (w *World) addShips() error {
	hull, err := components.TilesFromText(12, "##########", "#........#", "#...==...#", "#......./#", "##########")
	if err != nil {
		return err
	}
	space := components.Create(w.entities, components.Pos, components.Frame)
	components.Frame.SetValue(space, components.FrameData{Area: geom.R(-200, -2000, 1300, -100)})
	components.SpawnTilemap(w.entities, geom.V(560, -620), hull)

	at := geom.V(400.1, -600.2)
	ship := components.SpawnTilemap(w.entities, at, hull, components.Vel, components.Frame, components.Force, components.Drag, components.MaxSpeed)
	components.Frame.SetValue(ship, components.FrameData{Area: hull.Bounds(), Gravity: geom.V(0, 700.7), Priority: 1})
	w.ship = w.id(ship)
	tug := components.SpawnTilemap(w.entities, at.Add(geom.V(-130, 10)), hull, components.Vel, components.Collider, components.Drag, components.MaxSpeed)
	components.Collider.SetValue(tug, components.RoundedBox(120, 60, 9).Moved(geom.V(60, 30)).AsHull())
	w.tug = w.id(tug)
	for _, vessel := range []*donburi.Entry{ship, tug} {
		components.Drag.SetValue(vessel, 0.3)
		components.MaxSpeed.SetValue(vessel, 200) // or a flung body could knock it out of the bounds
	}
	w.dock = w.id(components.Create(w.entities, components.Joint))

	lift := components.SpawnKinematic(w.entities, at.Add(geom.V(24, 44)), geom.Vec2{}, components.Box(20, 4), components.Mount)
	components.Mount.SetValue(lift, w.ship)
	w.shipLift = w.id(lift)
	for i, crew := range []components.ColliderData{components.Box(7, 9), components.Circle(4.1), components.Capsule(6, 10)} {
		components.SpawnDynamic(w.entities, at.Add(geom.V(float64(24+i*28), 18)), crew)
	}
	return nil
}

func (w *World) addMachines() {
	w.lift = w.id(components.SpawnKinematic(w.entities, geom.V(470, 250), geom.Vec2{}, components.Box(60, 8), components.OneWayPlatform))
	w.paddle = w.id(components.SpawnKinematic(w.entities, geom.V(850, 310), geom.Vec2{}, components.Capsule(10, 40)))
	belt := components.SpawnStatic(w.entities, geom.V(230, 190), components.Box(90, 6), components.SurfaceVel)
	components.SurfaceVel.SetValue(belt, geom.V(-33.3, 0))
	components.SpawnStatic(w.entities, geom.V(680, 170), components.Slope(70, 23, components.BottomLeft))
	components.SpawnStatic(w.entities, geom.V(370, 180), components.Circle(17).AsSensor())

	updraught := components.Create(w.entities, components.Pos, components.Frame)
	components.Frame.SetValue(updraught, components.FrameData{Area: geom.R(770, 120, 820, 300), Gravity: geom.V(90.9, -300.3)})
}

// addJoints hangs a chain with a link of each kind, the last of which can break.
func (w *World) addJoints() {
	at := geom.V(540, 150)
	last := components.SpawnStatic(w.entities, at, components.Circle(3))
	for _, joint := range []components.JointData{
		{Kind: components.DistanceJoint, Length: 19.7},
		{Kind: components.RopeJoint, Length: 23.1, AnchorA: geom.V(1.1, 2.3)},
		{Kind: components.SpringJoint, Length: 17.3, Stiffness: 140.5, Damping: 1.9},
		{Kind: components.FixedJoint},
		{Kind: components.DistanceJoint, Length: 19.7, BreakForce: 4000},
	} {
		at = at.Add(geom.V(19, 3))
		link := components.SpawnDynamic(w.entities, at, components.Circle(5.5), components.Joint)
		joint.A, joint.B = w.id(last), w.id(link)
		components.Joint.SetValue(link, joint)
		last = link
	}
}

// addLoose adds a body of some shape and material, perhaps with one of the optional components.
func (w *World) addLoose(d *dice, at geom.Vec2) {
	width, height := d.between(7, 18), d.between(7, 18)
	collider := pick(d,
		components.Box(width, height), components.Box(12, 12), components.Circle(width/2), components.Capsule(width, height),
		components.RoundedBox(width, height, 2.2), components.Slope(width, height, components.BottomRight),
		components.Compound(components.Box(width, 4), components.Circle(3.3).Moved(geom.V(1.7, 4)), components.Circle(9).AsSensor()),
	)
	body := components.SpawnDynamic(w.entities, at, collider, components.Material, components.Mass, components.GravityScale,
		components.Force, components.Drag, components.MaxSpeed, components.Lock, components.Layers, components.Aabb, components.PrevPos)
	components.Vel.SetValue(body, d.vec(200))
	components.Material.SetValue(body, pick(d, components.Wood(), components.Ice(), components.Rubber(), components.Stone(), components.Steel()))
	switch d.roll(16) {
	case 0:
		components.Mass.SetValue(body, d.between(0.1, 30))
	case 1:
		components.GravityScale.SetValue(body, d.between(0.1, 2))
	case 2:
		components.Force.SetValue(body, d.vec(60))
	case 3:
		components.Drag.SetValue(body, d.between(0.1, 3))
	case 4:
		components.MaxSpeed.SetValue(body, d.between(50, 200))
	case 5:
		components.Lock.SetValue(body, components.AxisX)
	case 6:
		components.Layers.SetValue(body, components.LayersData{Member: ghostLayer, Mask: 1})
	case 7:
		body.AddComponent(components.Unpushable)
	}
}
