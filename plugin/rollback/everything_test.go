package rollback_test

import (
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/platformer"
	"github.com/ballast/ballast/plugin/rollback"
)

// everythingGame is the empty game into which everything.snapshot loads.
func everythingGame() *game {
	g := newGame(plugin.Config{Gravity: geom.V(3, 900), TickRate: 50, Bounds: geom.R(-900, -800, 2000, 700)}, 0)
	platformer.Add(g.Physics)
	return g
}

// everything returns the world of everything.snapshot, which uses each column of format 1.
// It is caught between two ticks, with changes that the next has yet to read.
func everything(t *testing.T) *game {
	g := everythingGame()
	g.addLevel(t)
	ship := g.addShip(t)
	g.addOddities(t)
	g.addJoints()
	g.addOptions()
	hero := platformer.Spawn(g.world, geom.V(190, 72), components.Box(12, 16), health, bag, enemy)
	*health.Get(hero), *bag.Get(hero) = healthData{7, geom.V(1, 2), 3}, []byte("key")
	pushed, dropped, written, removed := g.crate(-100, 152), g.crate(152, 24), g.crate(-140, 152), g.crate(-180, 152)
	g.crate(-180, 136)
	g.crate(2100, 0) // out of bounds
	rollback.Random(g.Physics).Uint64()
	g.run(70)
	platformer.Input.SetValue(hero, platformer.InputData{Move: geom.V(-1, 0.25), Jump: true})
	g.run(3)

	g.Impulse(pushed.Entity(), geom.V(30, -200))
	g.Displace(pushed.Entity(), geom.V(2, -1))
	g.DropThrough(dropped.Entity())
	components.Vel.SetValue(written, geom.V(-15, -90))
	components.Vel.SetValue(ship, geom.V(12, -7))
	removed.Remove()
	g.Sync()
	components.Collider.SetValue(written, components.Box(12, 14))
	g.crate(-220, 100)
	return g
}

// addLevel adds a floor, and above it two grids with every kind of tile and a crate on most.
func (g *game) addLevel(t *testing.T) {
	g.floor()
	solid := components.SolidTile()
	tiles, err := components.TilesFromLegend(16, map[rune]components.Tile{
		'a': components.SlopeTile(components.BottomRight, 0.25, 0.75),
		'_': components.BoxTile(geom.R(0.125, 0.5, 1, 1)).WithMaterial(components.Rubber()),
		'>': solid.WithSurfaceVel(geom.V(4, 1)).WithValue(3),
		'~': solid.AsSensor().WithValue(7).WithLayers(components.LayersData{Member: 3, Mask: 5}),
	},
		`..............`,
		`..............`,
		`........===...`,
		`..............`,
		`#a._.>>~~.....`,
		`##############`,
	)
	must(t, err)
	level := components.NewTilemap(tiles.Grid(0), tiles.Grid(0).Moved(geom.V(240, 8)))
	components.SpawnTilemap(g.world, geom.Vec2{}, level)
	for _, x := range []float64{56, 90, 128, 368} {
		g.crate(x, 50)
	}
	components.SpawnStatic(g.world, geom.V(-300, 148), components.Slope(96, 24, components.BottomLeft))
	g.crate(-300, 130)
}

// addShip adds a ship under thrust, with a hull, a mounted sensor and cargo.
func (g *game) addShip(t *testing.T) *donburi.Entry {
	tiles, err := components.TilesFromText(16, `#####`, `#...#`, `#...#`, `#####`)
	must(t, err)
	ship := components.SpawnTilemap(g.world, geom.V(600, -300), tiles, components.Vel, components.Frame, components.Collider, components.Force)
	components.Frame.SetValue(ship, components.FrameData{Area: geom.R(1, 2, 79, 63), Gravity: geom.V(5, 400), Priority: 2})
	components.Collider.SetValue(ship, components.Box(80, 64).Moved(geom.V(40, 32)).AsHull())
	components.Force.SetValue(ship, geom.V(150, -29000))
	terminal := components.SpawnStatic(g.world, geom.V(630, -260), components.Box(8, 8).AsSensor().WithValue(4), components.Mount)
	components.Mount.SetValue(terminal, g.ID(ship.Entity()))
	g.crate(632, -262)
	return ship
}

// addOddities adds what only a few bodies have.
func (g *game) addOddities(t *testing.T) {
	// A tilemap that rests on another owns contacts between tiles.
	raft, err := components.TilesFromLegend(16, map[rune]components.Tile{'r': components.SolidTile().WithValue(6)}, `...`, `.rr`)
	must(t, err)
	components.SpawnTilemap(g.world, geom.V(390, 56), components.NewTilemap(components.Grid{}, raft.Grid(0)), components.Vel)

	// A crate in too narrow a slot has contacts that overlap.
	components.SpawnStatic(g.world, geom.V(700, 152), components.Box(16, 16))
	components.SpawnStatic(g.world, geom.V(731, 152), components.Box(16, 16))
	g.crate(715.5, 152)

	// Only JSON gives a collider's part these fields of a tile.
	var ramp components.ColliderData
	must(t, ramp.UnmarshalJSON([]byte(`[{"Size":{"X":64,"Y":16},"Slope":1,"Lip":4,"SurfaceVel":{"X":2,"Y":1},"OneWay":1}]`)))
	components.SpawnStatic(g.world, geom.V(800, 100), ramp)
	g.crate(800, 70)
}

// addJoints hangs a crate from each kind of joint, and one from a joint that breaks.
func (g *game) addJoints() {
	kinds := []components.JointKind{components.FixedJoint, components.DistanceJoint, components.RopeJoint, components.SpringJoint, components.RopeJoint}
	for i, kind := range kinds {
		x := float64(900 + 100*i)
		hook, load := components.SpawnStatic(g.world, geom.V(x, 0), components.Box(4, 4)), g.crate(x+10, 40)
		joint := components.JointData{
			Kind: kind, A: g.ID(hook.Entity()), B: g.ID(load.Entity()), AnchorA: geom.V(1, 2), AnchorB: geom.V(-3, -4),
			Length: 36, Stiffness: 80, Damping: 0.5, BreakForce: 1e6,
		}
		if i == len(kinds)-1 {
			joint.BreakForce = 10
		}
		components.Joint.SetValue(components.Create(g.world, components.Joint), joint)
	}
}

// addOptions adds bodies with each of the remaining components and shapes.
func (g *game) addOptions() {
	tuned := g.crate(-500, 100, components.Mass, components.GravityScale, components.Drag, components.MaxSpeed, components.Lock,
		components.Material, components.Layers, components.PrevPos, components.Aabb, components.Rollback)
	components.Mass.SetValue(tuned, 2.5)
	components.GravityScale.SetValue(tuned, 0.75)
	components.Drag.SetValue(tuned, 0.3)
	components.MaxSpeed.SetValue(tuned, 25)
	components.Lock.SetValue(tuned, components.AxisX)
	components.Material.SetValue(tuned, components.Rubber())
	components.Layers.SetValue(tuned, components.LayersData{Member: 1 | 1<<40, Mask: 7})

	belt := components.SpawnKinematic(g.world, geom.V(-600, 100), geom.V(2, -6), components.Box(120, 8), components.OneWayPlatform, components.SurfaceVel)
	components.SurfaceVel.SetValue(belt, geom.V(9, 0.5))
	g.crate(-620, 88, components.Unpushable)
	g.crate(-700, 0, components.Disabled)
	components.Mass.SetValue(g.crate(-740, 0, components.Mass), -1) // set aside

	components.SpawnDynamic(g.world, geom.V(-400, 140), components.Compound(
		components.Capsule(8, 14).Moved(geom.V(-6, -3)).WithMaterial(components.Rubber()),
		components.RoundedBox(16, 16, 2).WithValue(2).WithLayers(components.LayersData{Member: 9, Mask: 11}),
		components.Circle(20).AsSensor().WithValue(5),
	))
	components.Create(g.world, components.Rollback, health) // not a body
}
