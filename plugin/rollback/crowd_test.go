package rollback_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

// crowd is a weightless game with enough bodies, and enough coming and going, for their order in memory to be mended.
type crowd struct{ *game }

const crowdSize = 4500

func newCrowd(config plugin.Config) crowd {
	c := crowd{newGame(config, 12)}
	for i := range crowdSize {
		c.spawn(i)
	}
	components.SpawnStatic(c.world, geom.V(1000, 1000), components.Box(8, 2000))
	return c
}

// spawn makes a body that drifts, or one that lies still and so falls asleep.
func (c crowd) spawn(place int) {
	body := c.crate(float64(place%70*40), float64(place/70*40), health)
	components.Vel.SetValue(body, geom.V(float64(place%7-3), float64(place%5-2)).Scale(float64(place%3*15)))
}

// play replaces some bodies, which it picks by id, and runs a tick.
func (c crowd) play(input uint64) {
	dice := rand.New(rand.NewPCG(input, 0))
	for range 60 {
		if entity, ok := c.Entity(components.ID(1 + dice.IntN(crowdSize))); ok {
			c.world.Remove(entity)
			c.spawn(crowdSize + dice.IntN(crowdSize))
		}
	}
	c.Step()
}

func (c crowd) idsInQueryOrder() (ids []components.ID) {
	for entry := range donburi.NewQuery(filter.Contains(health)).Iter(c.world) {
		ids = append(ids, c.ID(entry.Entity()))
	}
	return ids
}

func TestRestoresReachBackPastAReorderingOfBodies(t *testing.T) {
	const reordered, last = 32, 40
	straight := newCrowd(plugin.Config{})
	want := []string{""}
	for tick := range uint64(last) {
		straight.play(tick)
		want = append(want, straight.outcome())
	}
	for _, config := range []plugin.Config{{}, {ManualChanges: true, Workers: 2}} {
		c := newCrowd(config)
		playTo := func(tick uint64) {
			for c.Tick() < tick {
				c.play(c.Tick())
				if c.Save(); c.outcome() != want[c.Tick()] {
					t.Fatalf("%+v: tick %d differs from the uninterrupted game's", config, c.Tick())
				}
			}
		}
		playTo(reordered - 4)
		before := c.Snapshot()
		for range 6 {
			c.play(1000 + c.Tick()) // a misprediction
			if c.Save(); c.Tick() == reordered && !slices.IsSorted(c.idsInQueryOrder()) {
				t.Fatalf("%+v: the bodies were not reordered", config)
			}
		}
		saved, err := c.SnapshotAt(reordered - 4)
		must(t, err)
		wantSame(t, "the save from before", saved, before)
		must(t, c.Restore(reordered-4))
		wantSame(t, "back before it", c.Snapshot(), before)
		playTo(last)
	}
}

func TestEntriesPointersAndQueriesOutlastAReorderingOfBodies(t *testing.T) {
	c := newCrowd(plugin.Config{})
	for c.Tick() < 31 {
		c.play(c.Tick())
	}
	entry := c.crate(-500, -500, health)
	pos := components.Pos.Get(entry)
	health.Get(entry).Left = 7
	c.play(0)
	if !slices.IsSorted(c.idsInQueryOrder()) {
		t.Fatal("the bodies were not reordered")
	}
	if components.Pos.Get(entry) != pos || health.Get(entry).Left != 7 {
		t.Error("the entry has another entity's components")
	}
	for e := range donburi.NewQuery(filter.Contains(health)).Iter(c.world) {
		found := c.AtPoint(nil, components.Pos.GetValue(e), plugin.Filter{})
		if !slices.ContainsFunc(found, func(hit plugin.Hit) bool { return hit.Entity == e.Entity() }) {
			t.Fatalf("body %d is not found where it is", c.ID(e.Entity()))
		}
	}
}

func TestAQueryThatRunsATickVisitsEachEntityOnce(t *testing.T) {
	c := newCrowd(plugin.Config{})
	for c.Tick() < 31 {
		c.play(c.Tick())
	}
	visited := map[donburi.Entity]bool{}
	for entry := range donburi.NewQuery(filter.Contains(health)).Iter(c.world) {
		if visited[entry.Entity()] = true; len(visited) == crowdSize/2 && c.Tick() == 31 {
			c.Step()
		}
	}
	if !slices.IsSorted(c.idsInQueryOrder()) {
		t.Fatal("the bodies were not reordered")
	}
	if len(visited) != crowdSize {
		t.Errorf("it visited %d entities of %d", len(visited), crowdSize)
	}
}
