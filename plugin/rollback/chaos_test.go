package rollback_test

import (
	"math"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/storage/store"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/rollback"
)

// chaos is a game that uses every feature at random. What it does follows from
// its state and its input, which is a seed.
type chaos struct {
	*game
	dice rollback.Rand
}

// maxChaosID is above every id that a test gives out.
const maxChaosID = 250

func newChaos(config plugin.Config, window int) *chaos {
	c := &chaos{game: newGame(config, window)}
	for _, phase := range []plugin.Phase{plugin.BeforePhysics, plugin.AfterPhysics} {
		c.AddSystem(phase, "Meddle", func(*ecs.ECS) { c.meddle() })
	}
	return c
}

func (c *chaos) populate() {
	level, _ := components.TilesFromText(16,
		"#..................#",
		"#..................#",
		"#.....====.........#",
		"#..................#",
		`#\............../###`,
		"####################")
	components.SpawnTilemap(c.world, geom.V(0, 80), level)
	for i := range 6 {
		c.crate(60+float64(i/3*40), 152-float64(i%3*16))
	}
	if c.Config().Gravity.IsZero() {
		for i := range 30 {
			components.Vel.SetValue(c.crate(float64(i*20), float64(i%3*20)), geom.V(float64(i%7*20-60), float64(i%5*20-30)))
		}
	} else {
		c.spawnShip(geom.V(200, 100))
	}
}

// play runs a tick, with edits before it, in it and after it.
func (c *chaos) play(input uint64) {
	c.dice.Seed(input)
	c.meddle()
	c.Step()
	c.meddle()
}

func (c *chaos) meddle() {
	// Every other stretch is quiet, so that bodies fall asleep.
	for c.dice.IntN(3+int(c.Tick()/25%2*30)) == 0 {
		if entry := c.pick(); entry == nil || c.dice.IntN(5) == 0 {
			c.spawn()
		} else {
			entity := entry.Entity()
			c.edit(entry)
			c.Changed(entity)
		}
	}
}

func (c *chaos) pick() *donburi.Entry {
	var live []donburi.Entity
	for id := range components.ID(maxChaosID) {
		if entity, ok := c.Entity(id); ok {
			live = append(live, entity)
		}
	}
	if len(live) == 0 {
		return nil
	}
	return c.world.Entry(live[c.dice.IntN(len(live))])
}

func (c *chaos) pickID() components.ID {
	if entry := c.pick(); entry != nil {
		return c.ID(entry.Entity())
	}
	return 0
}

func (c *chaos) between(low, high float64) float64 {
	return low + float64(c.dice.Float64()*(high-low))
}

func (c *chaos) vector(reach float64) geom.Vec2 {
	return geom.V(c.between(-reach, reach), c.between(-reach, reach))
}

func (c *chaos) place() geom.Vec2 { return geom.V(c.between(30, 290), c.between(60, 150)) }

func (c *chaos) collider() components.ColliderData {
	box := components.Box(c.between(4, 24), c.between(4, 24))
	return []components.ColliderData{
		box, box, components.Circle(6), components.Capsule(8, 16), box.AsSensor(), components.Slope(20, 10, components.BottomLeft),
		components.Compound(box.WithValue(3), components.Circle(5).Moved(geom.V(9, 0)).WithMaterial(components.Rubber())),
	}[c.dice.IntN(7)]
}

func (c *chaos) spawnShip(at geom.Vec2) {
	hull, _ := components.TilesFromText(8, "#...#", "#...#", "#...#", "#####")
	ship := components.SpawnTilemap(c.world, at, hull, components.Vel, components.Frame)
	components.Frame.SetValue(ship, components.FrameData{Area: geom.R(0, 0, 40, 32), Gravity: geom.V(0, 600)})
	c.crate(at.X+20, at.Y+12, health)
}

func (c *chaos) spawn() {
	switch c.dice.IntN(9) {
	case 0:
		components.SpawnStatic(c.world, c.place(), c.collider(), sprite)
	case 1:
		components.SpawnKinematic(c.world, c.place(), c.vector(20), c.collider())
	case 2:
		c.spawnShip(c.place())
	case 3:
		components.Joint.SetValue(components.Create(c.world, components.Joint), components.JointData{
			A: c.pickID(), B: c.pickID(), Kind: components.JointKind(1 + c.dice.IntN(4)),
			Length: 30, Stiffness: 40, BreakForce: float64(c.dice.IntN(2) * 2000),
		})
	case 4:
		drifter := components.Create(c.world, components.Rollback, components.Pos, components.Vel, components.PrevPos, bag)
		components.Vel.SetValue(drifter, c.vector(50))
	case 5:
		// It is older than the crate, but calls for an id later.
		late := components.Create(c.world, components.Pos, sprite)
		c.crate(100, 60, components.Aabb)
		set(late, components.Pos, c.place())
		set(late, components.Collider, c.collider())
		c.Changed(late.Entity())
	default:
		body := components.SpawnDynamic(c.world, c.place(), c.collider(), health, sprite)
		if c.dice.IntN(2) == 0 {
			c.Impulse(body.Entity(), c.vector(100))
		}
	}
}

func set[T any](entry *donburi.Entry, component *donburi.ComponentType[T], value T) {
	store.Add(entry, component)
	component.Set(entry, &value)
}

func (c *chaos) edit(e *donburi.Entry) {
	edits := []func(){
		e.Remove,
		e.Remove,
		func() { set(e, components.Pos, c.place()) },
		func() { set(e, components.Vel, c.vector(200)) },
		func() { set(e, components.Vel, geom.V(math.NaN(), 0)) },
		func() { set(e, components.Collider, c.collider()) },
		func() { set(e, components.Force, c.vector(300)) },
		func() { set(e, components.Mass, c.between(0.5, 4)) },
		func() { set(e, components.Drag, c.between(0, 3)) },
		func() { set(e, components.Lock, components.Axes(c.dice.IntN(4))) },
		func() { set(e, components.Material, components.Ice()) },
		func() { set(e, components.OneWayPlatform, components.Direction(c.dice.IntN(16))) },
		func() { set(e, components.SurfaceVel, c.vector(30)) },
		func() { set(e, components.Mount, c.pickID()) },
		func() { set(e, components.Frame, components.FrameData{Area: geom.R(-30, -30, 30, 30)}) },
		func() { set(e, health, healthData{int32(rollback.Random(c.Physics).IntN(9)), c.vector(1), c.pickID()}) },
		func() { set(e, bag, make([]byte, c.dice.IntN(20))) },
		func() { c.toggle(e, enemy, components.Disabled, components.Kinematic, components.Unpushable) },
		func() {
			c.toggle(e, components.Vel, components.Collider, components.Frame, components.Rollback, components.Aabb)
		},
		func() { c.toggle(e, health, bag, components.Layers, components.MaxSpeed, components.GravityScale) },
		func() { c.Impulse(e.Entity(), c.vector(200)) },
		func() { c.Displace(e.Entity(), c.vector(4)) },
		func() { c.DropThrough(e.Entity()) },
		func() { c.Wake(e.Entity()) },
		c.editTile,
		c.editTile,
		c.Sync,
	}
	edits[c.dice.IntN(len(edits))]()
}

func (c *chaos) toggle(e *donburi.Entry, choices ...donburi.IComponentType) {
	if component := choices[c.dice.IntN(len(choices))]; e.HasComponent(component) {
		store.Add(e, sprite) // so that it is not the last
		store.Remove(e, component)
	} else {
		store.Add(e, component)
	}
}

// editTile changes the level or the first ship, sometimes to what it already is.
func (c *chaos) editTile() {
	if entity, ok := c.Entity(components.ID(1 + 7*c.dice.IntN(2))); ok && c.world.Entry(entity).HasComponent(components.Tilemap) {
		tiles, col, row := components.Tilemap.Get(c.world.Entry(entity)), c.dice.IntN(5), c.dice.IntN(4)
		old := tiles.Tile(col, row)
		_ = tiles.SetTile(col, row, components.SolidTile().WithValue(7))
		_ = tiles.SetTile(col, row, []components.Tile{old, {}, components.SolidTile()}[c.dice.IntN(3)])
		c.Changed(entity)
	}
}
