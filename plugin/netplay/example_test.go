package netplay_test

import (
	"errors"
	"fmt"
	"log"
	"os"
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/netplay"
	"github.com/ballast/ballast/plugin/netplay/memnet"
)

type Buttons struct{ Run int8 }

// readButtons stands in for the keyboard: player 0 runs right and player 1 left, into each other.
func readButtons(player int, _ uint64) Buttons { return Buttons{Run: int8(1 - 2*player)} }

func newGame(transport netplay.Transport, config netplay.Config) (*netplay.Session[Buttons], error) {
	world := donburi.NewWorld()
	physics := plugin.Add(ecs.NewECS(world), plugin.Config{ManualStep: true})
	heroes := []*donburi.Entry{
		components.SpawnDynamic(world, geom.V(0, 0), components.Box(16, 16)),
		components.SpawnDynamic(world, geom.V(100, 0), components.Box(16, 16)),
	}
	session, err := netplay.New(physics, transport, readButtons, config)
	physics.AddSystem(plugin.Input, "Run", func(*ecs.ECS) {
		for player, hero := range heroes {
			components.Vel.Get(hero).X = float64(120 * int(session.Input(player).Run))
		}
	})
	return session, err
}

func Example() {
	network := memnet.New(1, memnet.Conditions{Latency: 60 * time.Millisecond, Loss: 0.1})
	left, errLeft := newGame(network.Join("left"), netplay.Config{Now: network.Now})
	right, errRight := newGame(network.Join("right"), netplay.Config{Now: network.Now})
	if err := errors.Join(errLeft, errRight); err != nil {
		log.Fatal(err)
	}
	for left.Confirmed() < 100 || right.Confirmed() < 100 {
		network.Advance(time.Second / 60)
		if err := errors.Join(left.Update(), right.Update()); err != nil {
			log.Fatal(err)
		}
	}
	a, _ := left.ChecksumAt(100)
	b, _ := right.ChecksumAt(100)
	fmt.Println(left.State(), a == b)
	// Output: playing true
}

func ExampleDesyncError() {
	session, err := newGame(memnet.New(1, memnet.Conditions{}).Join("left"), netplay.Config{})
	if err != nil {
		log.Fatal(err)
	}
	var desync *netplay.DesyncError
	if err := session.Update(); errors.As(err, &desync) {
		for _, difference := range desync.Differences {
			fmt.Println(difference)
		}
		_ = os.WriteFile("local.snapshot", desync.Local, 0o600)
		_ = os.WriteFile("remote.snapshot", desync.Remote, 0o600)
	}
}
