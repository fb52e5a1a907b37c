package netplay_test

import (
	"errors"
	"fmt"
	"log"
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/netplay"
	"github.com/ballast/ballast/plugin/netplay/memnet"
	"github.com/ballast/ballast/plugin/platformer"
	"github.com/ballast/ballast/plugin/rollback"
)

// Pad is what one player holds on one tick.
type Pad struct {
	X, Y int8
	Fire bool
}

type FighterData struct{ Ammo, Reload, Wounds int32 }

var Fighter = donburi.NewComponentType[FighterData]().SetName("Fighter")

const bulletValue, ammoValue = 1, 2

const wallLayer uint64 = 1 // the default

func teamLayer(player int) uint64 { return 2 << player }

type shooter struct {
	world    donburi.World
	physics  *plugin.Physics
	fighters [2]*donburi.Entry // never removed, so a rollback keeps them
	pad      func(player int) Pad
}

func newShooter() *shooter {
	world := donburi.NewWorld()
	physics := plugin.Add(ecs.NewECS(world), plugin.Config{ManualStep: true})
	platformer.Add(physics)
	rollback.Register(physics, Fighter)

	s := &shooter{world: world, physics: physics}
	for player := range s.fighters {
		pos := geom.V(float64(32+96*player), 32)
		fighter := platformer.Spawn(world, pos, components.Box(12, 12), Fighter, components.Layers)
		platformer.Character.Get(fighter).InSpace = platformer.TopDown
		components.Layers.Get(fighter).Member = teamLayer(player)
		s.fighters[player] = fighter
	}
	components.SpawnStatic(world, geom.V(56, 32), components.Circle(4).AsSensor().WithValue(ammoValue))
	physics.AddSystem(plugin.Input, "Control", s.control)
	physics.AddSystem(plugin.AfterPhysics, "React", s.react)

	room, err := components.TilesFromText(16, "##########", "#........#", "#........#", "##########")
	if err != nil {
		log.Fatal(err)
	}
	components.SpawnTilemap(world, geom.V(0, 0), room)
	return s
}

func (s *shooter) control(*ecs.ECS) {
	for player, entry := range s.fighters {
		pad, fighter := s.pad(player), Fighter.Get(entry)
		platformer.Input.Get(entry).Move = geom.V(float64(pad.X), float64(pad.Y))
		fighter.Reload = max(fighter.Reload-1, 0)
		if pad.Fire && fighter.Reload == 0 && fighter.Ammo > 0 {
			fighter.Ammo, fighter.Reload = fighter.Ammo-1, 10
			s.fire(player, components.Pos.GetValue(entry), platformer.State.Get(entry).Facing)
		}
	}
}

func (s *shooter) fire(player int, from, aim geom.Vec2) {
	layers := components.LayersData{Member: teamLayer(player), Mask: wallLayer | teamLayer(1-player)}
	bullet := components.SpawnDynamic(s.world, from, components.Circle(1).WithLayers(layers).WithValue(bulletValue))
	components.Vel.SetValue(bullet, aim.Scale(3000))
}

func (s *shooter) react(*ecs.ECS) {
	for _, event := range s.physics.Events() {
		for _, e := range [...]plugin.Event{event, event.Swapped()} {
			if !s.world.Valid(e.A.Entity) || !s.world.Valid(e.B.Entity) {
				continue // an earlier event has removed it
			}
			switch other := s.world.Entry(e.B.Entity); {
			case e.Kind == plugin.ContactBegan && e.A.Value == bulletValue:
				if other.HasComponent(Fighter) {
					Fighter.Get(other).Wounds++
				}
				s.world.Remove(e.A.Entity)
			case e.Kind == plugin.SensorEntered && e.A.Value == ammoValue && other.HasComponent(Fighter):
				Fighter.Get(other).Ammo += 3
				s.world.Remove(e.A.Entity)
			}
		}
	}
}

// readPad stands in for the keyboard: player 0 walks to the ammunition, holding fire.
func readPad(player int, tick uint64) Pad {
	if player == 0 && tick <= 20 {
		return Pad{X: 1, Fire: true}
	}
	return Pad{Fire: true}
}

func (s *shooter) connect(transport netplay.Transport, config netplay.Config) *netplay.Session[Pad] {
	session, err := netplay.New(s.physics, transport, readPad, config)
	if err != nil {
		log.Fatal(err)
	}
	s.pad = session.Input
	return session
}

// A top-down shooter with bullets and a pickup plays the same offline as over a bad network.
func Example_shooter() {
	game := newShooter()
	game.pad = func(player int) Pad { return readPad(player, game.physics.Tick()+1) }
	for range 120 {
		game.physics.Step()
	}
	fmt.Println("wounds:", Fighter.Get(game.fighters[0]).Wounds, Fighter.Get(game.fighters[1]).Wounds)

	network := memnet.New(1, memnet.Conditions{Latency: 60 * time.Millisecond, Loss: 0.1})
	left := newShooter().connect(network.Join("left"), netplay.Config{Now: network.Now})
	right := newShooter().connect(network.Join("right"), netplay.Config{Now: network.Now})
	for left.Confirmed() < 120 {
		network.Advance(time.Second / 60)
		if err := errors.Join(left.Update(), right.Update()); err != nil {
			log.Fatal(err)
		}
	}
	online, _ := left.ChecksumAt(120)
	fmt.Println("the same online:", online == game.physics.Checksum())
	// Output:
	// wounds: 0 3
	// the same online: true
}
