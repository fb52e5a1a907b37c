package rollback_test

import (
	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/test/worldgen"
)

// The parts of a featuresGame.

// addTurningShip returns two of its passengers, both in flight.
func (g *game) addTurningShip() (passenger, freezable *donburi.Entry) {
	at, tiles := geom.V(600, -500), worldgen.NewRand(0, 0).Room(12, 12, nil)
	worldgen.Body{Kind: worldgen.Dynamic, Pos: at, Vel: geom.V(5, 6), Tilemap: tiles}.Turning(0, 0.4).With(
		worldgen.Set(components.Frame, components.FrameData{Gravity: geom.V(2, 9)}), worldgen.Set(components.GravityScale, 0),
		worldgen.Tag(components.Rooms), worldgen.Tag(components.FittedHull),
		worldgen.Set(components.Patches, []components.Patch{{Source: 1, Area: geom.R(1, 2, 30, 40), Shift: geom.V(16, 32), Turns: 1}}),
	).Spawn(g.world)
	aboard := func(x float64) worldgen.Body {
		return worldgen.Body{Kind: worldgen.Dynamic, Pos: at.Add(geom.V(x, 96)), Collider: components.Box(8, 8)}
	}
	aboard(96).Spawn(g.world) // with no Angle
	return aboard(66).Turning(1, 2).Spawn(g.world), aboard(126).Turning(1, 2).With(worldgen.Tag(components.Frozen)).Spawn(g.world)
}

// addMachinery adds joints of each kind with each setting, and returns a wheel with each option of a body that turns.
func (g *game) addMachinery() *donburi.Entry {
	for kind := components.SpringJoint; kind <= components.PullJoint; kind++ {
		at := geom.V(float64(60*kind), -100)
		hook := components.SpawnStatic(g.world, at, components.Box(4, 4))
		load := worldgen.Body{Kind: worldgen.Dynamic, Pos: at.Add(geom.V(0, 20)), Collider: components.Box(8, 8)}.Turning(0, 1).Spawn(g.world)
		joint := worldgen.Body{}.With(
			worldgen.Set(components.Joint, components.JointData{Kind: kind, A: g.ID(hook.Entity()), B: g.ID(load.Entity()), AnchorB: geom.V(2, -20), Stiffness: 5, Damping: 0.5}),
			worldgen.Set(components.Motor, components.MotorData{Speed: 1, MaxForce: 20, Target: 3, Gain: 4}),
			worldgen.Set(components.JointAxis, geom.V(1, 2)), worldgen.Set(components.RestAngle, 0.1), worldgen.Set(components.JointCollision, components.NeverCollide),
		)
		if kind != components.PullJoint {
			joint = joint.With(worldgen.Set(components.JointLimit, components.JointLimitData{Min: 0.25, Max: 0.5}))
		}
		joint.Spawn(g.world)
	}
	v := geom.V
	components.SpawnStatic(g.world, v(-300, 100), components.Compound(components.Box(4, 4), components.Polyline(v(-50, -20), v(0, 10), v(50, -20)).Turned(0.1)))
	spoked := components.Compound(components.Circle(8), components.Polygon(v(-9, -3), v(9, -3), v(1, 9)).Turned(0.5))
	return worldgen.Body{Kind: worldgen.Dynamic, Pos: v(-320, 70), Collider: spoked}.Turning(0, 3).With(
		worldgen.Set(components.Torque, 100), worldgen.Set(components.AngularDrag, 0.5), worldgen.Set(components.Inertia, 40),
		worldgen.Set(components.CenterOfMass, v(1, 2)), worldgen.Set(components.RollingResistance, 0.05),
	).Spawn(g.world)
}

// addWaters adds each kind of fluid, an attractor, and tiles with their own events on both sides of a contact.
func (g *game) addWaters() {
	river, solid := components.FluidData{Density: 3.0 / 256, Drag: 2, Flow: geom.V(3, -4)}, components.SolidTile()
	legend := map[rune]components.Tile{'~': solid.AsFluid(river), 'B': solid.WithOwnEvents()}
	components.SpawnTilemap(g.world, geom.V(0, 128), worldgen.Must(components.TilesFromLegend(16, legend, "#~~BBB", "######")))
	components.SpawnTilemap(g.world, geom.V(64, 110), worldgen.Must(components.TilesFromLegend(16, legend, "B")), components.Vel)
	g.crate(32, 110)
	pool := components.Compound(components.Box(40, 40).AsSensor(), components.Circle(30).AsFluid(river))
	worldgen.Body{Pos: geom.V(-100, 140), Collider: pool}.With(worldgen.Set(components.Fluid, river),
		worldgen.Set(components.Attractor, components.AttractorData{Radius: 50, Gravity: 60, Falloff: 7, Center: geom.V(8, 9), Adds: true})).Spawn(g.world)
	g.crate(-100, 110)
}
