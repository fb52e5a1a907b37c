package plugin_test

import (
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

// docs/architecture.md follows this tick through the engine.
func TestACrateLandsInAShipAsTheArchitecturePageSays(t *testing.T) {
	world := donburi.NewWorld()
	physics := plugin.Add(ecs.NewECS(world), plugin.Config{})
	room, err := components.TilesFromText(16, "#####", "#...#", "#...#", "#####")
	if err != nil {
		t.Fatal(err)
	}
	ship := components.SpawnTilemap(world, geom.Vec2{}, room, components.Vel, components.Mass, components.Frame)
	components.Vel.SetValue(ship, geom.V(600, 0))
	components.Mass.SetValue(ship, 99)
	components.Frame.SetValue(ship, components.FrameData{Area: room.Bounds(), Gravity: geom.V(0, 900)})
	crate := components.SpawnDynamic(world, geom.V(40, 38), components.Box(16, 16))
	components.Vel.SetValue(crate, geom.V(600, 285))

	physics.Step()
	pos, vel, events := components.Pos.GetValue(crate), components.Vel.GetValue(crate), physics.Events()
	if pos != geom.V(50, 40) || !(vel.Sub(geom.V(600, 2.85)).Len() < 1e-9) || vel != components.Vel.GetValue(ship) {
		t.Errorf("the crate is at %v and moves at %v, and the ship moves at %v", pos, vel, components.Vel.GetValue(ship))
	}
	if len(events) != 1 || events[0].Kind != plugin.ContactBegan || events[0].Speed != 300 {
		t.Errorf("the events are %+v", events)
	}
	for range 5 {
		physics.Step()
	}
	if body, _ := physics.Body(crate.Entity()); !body.Asleep {
		t.Error("the crate is awake after five ticks at rest")
	}
}
