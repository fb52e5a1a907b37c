package netplay_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/netplay"
	"github.com/ballast/ballast/plugin/netplay/memnet"
)

func emptyWorld(config plugin.Config) *plugin.Physics {
	return plugin.Add(ecs.NewECS(donburi.NewWorld()), config)
}

// idle starts a session whose players do nothing, and returns its Update.
func idle[Input any](network *memnet.Network, name string, physics *plugin.Physics, config netplay.Config) (func() error, error) {
	config.Now = network.Now
	session, err := netplay.New(physics, network.Join(name), func(int, uint64) (none Input) { return none }, config)
	return session.Update, err
}

func refusal[Input any](config netplay.Config) error {
	_, err := idle[Input](memnet.New(1, lan()), "A", emptyWorld(plugin.Config{}), config)
	return err
}

func TestBadSettingsAreNamed(t *testing.T) {
	for want, err := range map[string]error{
		"Players is 1;":              refusal[bool](netplay.Config{Players: 1}),
		"Players is 9;":              refusal[bool](netplay.Config{Players: 9}),
		"MinPlayers is 3;":           refusal[bool](netplay.Config{MinPlayers: 3}),
		"Local is [2];":              refusal[bool](netplay.Config{Local: []int{2}}),
		"Local is [-1];":             refusal[bool](netplay.Config{Local: []int{-1}}),
		"Local is [1 1];":            refusal[bool](netplay.Config{Local: []int{1, 1}}),
		"Spectate":                   refusal[bool](netplay.Config{Local: []int{1}, Spectate: true}),
		"InputDelay is -1;":          refusal[bool](netplay.Config{InputDelay: -1}),
		"Window is 61;":              refusal[bool](netplay.Config{Window: 61}),
		"Lockstep":                   refusal[bool](netplay.Config{Window: 1, Lockstep: true}),
		"DropAfter is 2ns;":          refusal[bool](netplay.Config{DropAfter: 2}),
		"WarnAfter is 2s;":           refusal[bool](netplay.Config{WarnAfter: 2 * time.Second, DropAfter: time.Second}),
		"field Chat has type string": refusal[struct{ Chat string }](netplay.Config{}),
		"takes 72 bytes":             refusal[[9]int](netplay.Config{}),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestMachinesThatDifferRefuseEachOther(t *testing.T) {
	crowded := emptyWorld(plugin.Config{})
	components.SpawnStatic(crowded.ECS().World, geom.Vec2{}, components.Box(1, 1))
	for words, c := range map[string]struct {
		start   func(*memnet.Network, string, *plugin.Physics, netplay.Config) (func() error, error)
		physics *plugin.Physics
		config  netplay.Config
		want    error
	}{
		"Game":     {idle[int8], emptyWorld(plugin.Config{}), netplay.Config{Game: "v2"}, netplay.ErrConfig},
		"window":   {idle[int8], emptyWorld(plugin.Config{}), netplay.Config{Lockstep: true}, netplay.ErrConfig},
		"input":    {idle[uint8], emptyWorld(plugin.Config{}), netplay.Config{}, netplay.ErrConfig},
		"physics":  {idle[int8], emptyWorld(plugin.Config{TickRate: 30}), netplay.Config{}, netplay.ErrConfig},
		"checksum": {idle[int8], crowded, netplay.Config{}, netplay.ErrStartState},
		"":         {idle[int8], emptyWorld(plugin.Config{Workers: 2}), netplay.Config{InputDelay: 3}, nil},
	} {
		network := memnet.New(1, lan())
		a, errA := idle[int8](network, "A", emptyWorld(plugin.Config{}), netplay.Config{})
		b, errB := c.start(network, "B", c.physics, c.config)
		if err := errors.Join(errA, errB); err != nil {
			t.Fatal(err)
		}
		for range 60 {
			network.Advance(time.Second / 60)
			errA, errB = a(), b()
		}
		for _, err := range []error{errA, errB} {
			if !errors.Is(err, c.want) || !strings.Contains(fmt.Sprint(err), words) || (c.physics.Tick() > 0) != (c.want == nil) {
				t.Errorf("got %v at tick %d, want %v and %q", err, c.physics.Tick(), c.want, words)
			}
		}
	}
}

func TestSteppingBehindTheSessionsBackPanics(t *testing.T) {
	physics := emptyWorld(plugin.Config{})
	update, err := idle[bool](memnet.New(1, lan()), "A", physics, netplay.Config{})
	if err != nil || update() != nil {
		t.Fatal(err)
	}
	physics.ECS().Update()
	defer func() {
		if message := fmt.Sprint(recover()); !strings.Contains(message, "ManualStep") {
			t.Fatalf("got %s", message)
		}
	}()
	_ = update()
}
