package netplay_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/netplay"
	"github.com/ballast/ballast/plugin/netplay/memnet"
	"github.com/ballast/ballast/plugin/rollback"
)

// withPurse returns a version of a game whose first tick creates a component of type T.
func withPurse[T any]() *plugin.Physics {
	physics, purse := emptyWorld(plugin.Config{}), donburi.NewComponentType[T]().SetName("Purse")
	rollback.Register(physics, purse)
	physics.AddSystem(plugin.BeforePhysics, "Purse", func(e *ecs.ECS) {
		if physics.Tick() == 0 {
			components.Create(e.World, purse, components.Rollback)
		}
	})
	return physics
}

// A saved game with one field less would load.
func TestALateComerNeedsTheSameFields(t *testing.T) {
	network := memnet.New(1, lan())
	host, err := idle[int8](network, "host", withPurse[struct{ Coins int8 }](), netplay.Config{MinPlayers: 1})
	guest := func() error { return nil }
	for frame := 0; frame < 1200 && err == nil; frame++ {
		if frame == 900 {
			if guest, err = idle[int8](network, "guest", withPurse[struct{ Coins, Gems int8 }](), netplay.Config{}); err != nil {
				t.Fatal(err)
			}
		}
		network.Advance(time.Second / 60)
		if err := host(); err != nil {
			t.Fatal(err)
		}
		err = guest()
	}
	if message := fmt.Sprint(err); !strings.Contains(message, "Purse") || !strings.Contains(message, `"Gems"`) {
		t.Errorf("got the error %s", message)
	}
}
