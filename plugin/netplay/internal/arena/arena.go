// Package arena is a small game for netplay's tests. Players run and jump among crates, and shoot balls that
// vanish after a while, so rollback has to cope with contacts, sleep, new entities and removed ones.
package arena

import (
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/hash"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/netplay"
	"github.com/ballast/ballast/plugin/rollback"
)

// Input is one player's buttons.
type Input struct {
	Run        int8
	Jump, Fire bool
}

// Script plays a player, changing its buttons every few ticks.
func Script(player int, tick uint64) Input {
	h := hash.Seed.Uint(uint64(player)).Uint(tick / uint64(7+2*player))
	return Input{Run: int8(h%3) - 1, Jump: h>>8%4 == 0, Fire: h>>16%3 == 0}
}

// HeroData is a player's own state.
type HeroData struct {
	Shots int32
	Ball  components.ID // the one in flight, or 0
	Fuse  int32         // ticks until it vanishes
}

// Hero is on each player's body.
var Hero = donburi.NewComponentType[HeroData]().SetName("Hero")

// An Arena is one machine's world.
type Arena struct {
	Physics *plugin.Physics
	Session *netplay.Session[Input] // nil offline
	heroes  []components.ID
}

// New builds the world. Until it is connected, each step plays the script for every player.
func New(players int) *Arena {
	world := donburi.NewWorld()
	a := &Arena{Physics: plugin.Add(ecs.NewECS(world), plugin.Config{Gravity: geom.V(0, 900), ManualStep: true})}
	rollback.Register(a.Physics, Hero)
	level, err := components.TilesFromText(16,
		"####################",
		"#..................#",
		"#..................#",
		"#..................#",
		"#.......====.......#",
		"#..................#",
		`#\................/#`,
		"####################")
	if err != nil {
		panic(err)
	}
	components.SpawnTilemap(world, geom.Vec2{}, level)
	for i := range 3 {
		components.SpawnDynamic(world, geom.V(160, float64(104-16*i)), components.Box(16, 16))
	}
	for player := range players {
		hero := components.SpawnDynamic(world, geom.V(float64(40+34*player), 28), components.Box(12, 14), Hero)
		a.heroes = append(a.heroes, a.Physics.ID(hero.Entity()))
	}
	a.Physics.AddSystem(plugin.Input, "Play", a.play)
	return a
}

// Connect has the local players follow the script, in a session.
func (a *Arena) Connect(transport netplay.Transport, config netplay.Config) (err error) {
	config.Players = len(a.heroes)
	a.Session, err = netplay.New(a.Physics, transport, Script, config)
	return err
}

// Hero returns a player's entity.
func (a *Arena) Hero(player int) *donburi.Entry { return a.entry(a.heroes[player]) }

// Offline returns the checksum after some ticks of the script with no session.
func Offline(players int, ticks uint64) uint64 {
	a := New(players)
	for range ticks {
		a.Physics.Step()
	}
	return a.Physics.Checksum()
}

func (a *Arena) entry(id components.ID) *donburi.Entry {
	entity, _ := a.Physics.Entity(id)
	return a.Physics.ECS().World.Entry(entity)
}

func (a *Arena) play(e *ecs.ECS) {
	for player := range a.heroes {
		input := Script(player, a.Physics.Tick()+1)
		if a.Session != nil {
			input = a.Session.Input(player)
		}
		entry := a.Hero(player)
		pos, vel, hero := *components.Pos.Get(entry), components.Vel.Get(entry), Hero.Get(entry)
		vel.X = float64(int(input.Run) * 120)
		if input.Jump && vel.Y == 0 {
			vel.Y = -300
		}
		switch {
		case hero.Fuse > 1:
			hero.Fuse--
		case hero.Ball != 0:
			a.entry(hero.Ball).Remove()
			hero.Ball, hero.Fuse = 0, 0
		case input.Fire:
			ball := components.SpawnDynamic(e.World, geom.V(pos.X, 22), components.Circle(3))
			components.Vel.SetValue(ball, geom.V(vel.X, 200))
			*hero = HeroData{Shots: hero.Shots + 1, Ball: a.Physics.ID(ball.Entity()), Fuse: 40}
		}
	}
}
