package ldtk_test

import (
	"slices"
	"strings"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
	"github.com/yohamta/donburi/filter"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	fixture "github.com/ballast/ballast/internal/test/ldtktest"
	"github.com/ballast/ballast/ldtk"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/rollback"
)

// game is a world whose levels are tracked.
type game struct {
	*ldtk.Levels
	project *ldtk.Project
	world   donburi.World
	physics *plugin.Physics
	history *rollback.History
}

var health = donburi.NewComponentType[int]().SetName("Health")

func newGame(project *ldtk.Project, tracking ldtk.Tracking) *game {
	g := &game{project: project, world: donburi.NewWorld()}
	g.physics = plugin.Add(ecs.NewECS(g.world), plugin.Config{Gravity: geom.V(0, 900), ManualStep: true})
	g.Levels = ldtk.Track(g.physics, project, tracking)
	rollback.Register(g.physics, health)
	g.history = rollback.New(g.physics, rollback.Config{Window: 60})
	return g
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// street is a row of rooms 64 px wide. Each has a floor, a chest and a coin.
func street(names string) fixture.Project {
	project := fixture.Project{External: true}
	for i, name := range names {
		project.Levels = append(project.Levels, room(string(name), 64*i, 0, walls("....", "....", "1111"),
			things(fixture.Entity{Name: "Chest", X: 16, Y: 16}, fixture.Entity{Name: "Coin", X: 48})))
	}
	return project
}

func furnished() ldtk.Tracking {
	return ldtk.Tracking{Mapping: ldtk.Mapping{Entities: map[string]ldtk.SpawnFunc{"Chest": ldtk.Dynamic(health), "Coin": ldtk.Sensor()}}}
}

func remembered() ldtk.Tracking {
	tracking := furnished()
	tracking.Remember = func(*ldtk.Level) bool { return true }
	return tracking
}

func (g *game) level(name string) *ldtk.Level { return must(g.project.Level(name)) }

func (g *game) in(name string) *ldtk.Instance { return g.Instance(g.level(name)) }

func (g *game) placed(level, name string) *ldtk.Entity {
	entities := must(g.level(level).Entities())
	return entities[slices.IndexFunc(entities, func(e *ldtk.Entity) bool { return e.Name == name })]
}

func (g *game) thing(level, name string) *donburi.Entry {
	return g.in(level).Spawned(g.placed(level, name))
}

func (g *game) newPlayer() donburi.Entity {
	return components.Create(g.world, components.Pos, components.Rollback).Entity()
}

// visit puts each player in one of some rooms, follows them, and runs a tick.
func (g *game) visit(rooms string, players ...donburi.Entity) {
	for i, player := range players {
		components.Pos.SetValue(g.world.Entry(player), middle(g.level(rooms[i:i+1])))
	}
	check(g.Follow(players...))
	g.run(1)
}

func (g *game) run(ticks int) {
	for range ticks {
		g.physics.Step()
		g.history.Save()
	}
}

// names lists the levels in play, sorted.
func (g *game) names() string {
	var names []string
	for _, in := range g.Instances() {
		names = append(names, in.Level.Name)
	}
	slices.Sort(names)
	return strings.Join(names, "")
}

func (g *game) count(component donburi.IComponentType) int {
	return donburi.NewQuery(filter.Contains(component)).Count(g.world)
}

// reopened loads the game into a fresh one, with a fresh copy of a project.
func (g *game) reopened(project fixture.Project, tracking ldtk.Tracking) *game {
	fresh := newGame(load(project), tracking)
	check(fresh.history.Load(g.history.Snapshot()))
	return fresh
}

func (g *game) same(other *game, entity donburi.Entity) donburi.Entity {
	found, _ := g.physics.Entity(other.physics.ID(entity))
	return found
}
