package ldtk_test

import (
	"math/rand/v2"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
	"github.com/yohamta/donburi/filter"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/ldtk"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/rollback"
)

// roughGame makes any call of Levels on each tick, by the dice that roll back. Its players have the ids 1 and 2.
func roughGame(project *ldtk.Project) *game {
	tracking := furnished()
	tracking.Remember = func(level *ldtk.Level) bool { return level.Name < "C" }
	tracking.Once = func(entity *ldtk.Entity) bool { return entity.Name == "Coin" }
	g := newGame(project, tracking)
	g.physics.ID(g.newPlayer())
	g.physics.ID(g.newPlayer())
	bodies := donburi.NewQuery(filter.Or(filter.Contains(components.Collider), filter.Contains(components.Tilemap)))
	g.physics.AddSystem(plugin.BeforePhysics, "Rough", func(*ecs.ECS) {
		dice := rollback.Random(g.physics)
		a, _ := g.physics.Entity(1)
		b, _ := g.physics.Entity(2)
		level, player := project.Worlds[0].Levels[dice.IntN(6)], []donburi.Entity{a, b}[dice.IntN(2)]
		var all []*donburi.Entry
		g.physics.EachByID(bodies, func(entry *donburi.Entry) { all = append(all, entry) })
		var places []*ldtk.Instance
		for in := range g.All() {
			places = append(places, in)
		}
		var err error
		if len(all) == 0 || len(places) == 0 {
			_, err = g.Enter(level)
			check(err)
			return
		}
		thing, place := all[dice.IntN(len(all))], places[dice.IntN(len(places))]
		switch dice.IntN(16) {
		case 0:
			thing.Remove()
		case 1:
			g.Release(thing.Entity())
		case 2, 3:
			place.Adopt(thing)
		case 4:
			place.Remove()
		case 5:
			g.Forget(level)
		case 6:
			_, err = g.SpawnAt(level, geom.V(float64(100*g.physics.Tick()), 500))
		case 7:
			_, err = g.Enter(level, player)
		case 8:
			if dice.IntN(4) == 0 {
				g.Clear()
			}
		default:
			components.Pos.SetValue(g.world.Entry(player), middle(level))
		}
		check(err)
		check(g.Follow(a, b))
	})
	return g
}

func TestAnyCallsOfLevelsSurviveRestoresAndLoads(t *testing.T) {
	project := load(street("ABCDEF"))
	for seed := range uint64(20) {
		plain, dice := roughGame(project), rand.New(rand.NewPCG(seed, 1))
		for range seed * 1000 {
			rollback.Random(plain.physics).IntN(2)
		}
		start, g := plain.history.Snapshot(), roughGame(project)
		sums, names := []uint64{plain.physics.Checksum()}, []string{""}
		for range 120 {
			plain.run(1)
			sums, names = append(sums, plain.physics.Checksum()), append(names, plain.names())
		}
		check(g.history.Load(start))
		for kept := start; g.physics.Tick() < 120; {
			first, last, _ := g.history.Span()
			switch dice.IntN(40) {
			case 0, 1, 2, 3:
				check(g.history.Restore(max(first, last-min(last, dice.Uint64N(6)))))
			case 4:
				data := g.history.Snapshot()
				g = roughGame(project)
				check(g.history.Load(data))
			case 5:
				check(g.history.Load(kept))
			case 6, 7, 8, 9:
				kept = g.history.Snapshot()
			default:
				g.run(1)
			}
			if tick := g.physics.Tick(); g.physics.Checksum() != sums[tick] || g.names() != names[tick] {
				t.Fatalf("seed %d differs on tick %d, with the levels %s for %s", seed, tick, g.names(), names[tick])
			}
		}
	}
}
