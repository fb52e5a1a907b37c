package ldtk_test

import (
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	fixture "github.com/ballast/ballast/internal/test/ldtktest"
	"github.com/ballast/ballast/ldtk"
)

func TestAShipHasOnlyTheTurningComponentsThatItNeeds(t *testing.T) {
	for _, c := range []struct {
		ship        ldtk.Ship
		angle, spin bool
	}{{ldtk.Ship{}, false, false}, {ldtk.Ship{Angle: 1}, true, false}, {ldtk.Ship{Spin: 1}, true, true}, {ldtk.Ship{Turns: true}, true, true}} {
		ship := launch(c.ship, walls("1"))
		equal(t, "Angle and Spin", [2]bool{ship.HasComponent(components.Angle), ship.HasComponent(components.Spin)}, [2]bool{c.angle, c.spin})
	}
}

// Nothing holds the weightless cargo, so it keeps its place only if it starts with the velocity of that place.
func TestAShipSpawnedTurningHasAllAboardAtRestInIt(t *testing.T) {
	level := firstLevel(cave(walls("11......", "1.......", "1.......", "11111111"), things(
		fixture.Entity{Name: "Crate", X: 96, Y: 8}, fixture.Entity{Name: "Barrel", X: 64, Y: 8},
		fixture.Entity{Name: "Hatch", X: 32, Y: 16}, fixture.Entity{Name: "Gun", X: 112, Y: 28})))
	mapping := ldtk.Mapping{Entities: map[string]ldtk.SpawnFunc{
		"Crate": ldtk.Dynamic(), "Barrel": ldtk.Dynamic(components.Angle, components.Spin),
		"Hatch": ldtk.Sensor(), "Gun": ldtk.Sensor(components.Angle, components.Spin),
	}}
	for _, kinematic := range []bool{true, false} {
		world, physics := newPhysics(0)
		ship := must(level.SpawnShip(world, mapping, ldtk.Ship{
			Pos: geom.V(1000, 50), Vel: geom.V(300, -120), Angle: 0.65, Spin: 2, Kinematic: kinematic, ID: physics.ID,
		}))
		for _, ticks := range []int{1, 59} {
			step(t, physics, ticks)
			hull, _ := physics.Body(ship.Body)
			seconds := float64(physics.Tick()) / 60
			near(t, "the ship's angle and spin", geom.V(hull.Angle, hull.Spin), geom.V(0.65+2*seconds, 2))
			near(t, "its velocity", hull.Vel, geom.V(300, -120))
			near(t, "its centre of mass", hull.CenterOfMass.Sub(hull.Pos), ship.Tilemap.CenterOfMass().Rotate(hull.Angle))
			for _, entity := range must(level.Entities()) {
				body, _ := physics.Body(ship.Spawned(entity).Entity())
				near(t, entity.Name, body.Pos.Sub(hull.Pos).Rotate(-hull.Angle), entity.Bounds.Center())
				near(t, entity.Name+"'s angle", geom.V(body.Angle, 0), geom.V(hull.Angle, 0))
			}
		}
	}
}

func TestPointsOfATurnedShipAreInTheWorld(t *testing.T) {
	const quarter = 1.5707963267948966
	level := firstLevel(cave(walls("..", "11"), things(fixture.Entity{Name: "Player", X: 16})))
	var seen ldtk.Site
	ship := must(level.SpawnShip(donburi.NewWorld(), ldtk.Mapping{OtherEntities: func(site ldtk.Site) (*donburi.Entry, error) {
		seen = site
		return nil, nil
	}}, ldtk.Ship{Pos: geom.V(100, 0), Vel: geom.V(5, 0), Angle: quarter, Spin: 2}))
	near(t, "the entity", seen.Pos, geom.V(92, 24))
	near(t, "a point", seen.ToWorld(geom.V(10, 0)), geom.V(100, 10))
	near(t, "the velocity at (16, 8) from the centre of mass", seen.Vel, geom.V(5-16, 32))
	start, _ := ship.Start(geom.V(16, 16))
	near(t, "the start", start, geom.V(92, 24))
}
