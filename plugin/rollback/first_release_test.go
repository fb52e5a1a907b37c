package rollback_test

import (
	"slices"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
	"github.com/yohamta/donburi/features/transform"

	"github.com/ballast/ballast/internal/storage/snapshot"
	"github.com/ballast/ballast/plugin"
)

// These are things that a program written against the first release may do.

func TestACheckpointCanBeTakenAnywhereInATick(t *testing.T) {
	config := falling()
	config.PublishEvents = true
	g := newGame(config, 0)
	g.floor()
	g.crate(0, 151.9)
	var taken [][]byte
	plugin.DonburiEvents.Subscribe(g.world, func(donburi.World, plugin.Event) { taken = append(taken, g.Snapshot()) })
	for phase := plugin.Input; phase <= plugin.AfterPhysics; phase++ {
		g.AddSystem(phase, "Checkpoint", func(*ecs.ECS) { taken = append(taken, g.Snapshot()) })
	}
	if message := panicOf(g.Step); message != "<nil>" || len(taken) < 6 {
		t.Fatalf("%d checkpoints; %s", len(taken), message)
	}
	for i, data := range taken {
		fresh := newGame(config, 0)
		must(t, fresh.Load(data))
		if fresh.run(int(1 - fresh.Tick())); fresh.Checksum() != g.Checksum() {
			t.Errorf("checkpoint %d leads elsewhere", i)
		}
	}
}

func TestASystemThatOnlyDrawsMayFollowTheOneThatSaves(t *testing.T) {
	g := newGame(falling(), 0)
	g.crate(0, 0)
	g.AddSystem(plugin.AfterPhysics, "Save", func(*ecs.ECS) { g.Save() })
	g.AddSystem(plugin.AfterPhysics, "Camera", func(*ecs.ECS) {})
	if message := panicOf(g.Step); message != "<nil>" {
		t.Fatal(message)
	}
	sum := g.Checksum()
	g.Step()
	if must(t, g.Restore(1)); g.Checksum() != sum {
		t.Error("the save is not of the tick's end")
	}
}

func TestALoadLeavesSpritesToAGameThatDoesNotRebuildThem(t *testing.T) {
	g := newGame(falling(), 0)
	hero := g.figure("hero")
	data, marker := g.Snapshot(), g.picture("marker")
	transform.AppendChild(g.figure("target"), marker, false)
	g.run(1)
	must(t, g.Load(data))
	g.figure("other") // it takes the target's slot
	g.wantFamily(t, "hero marker other")
	transform.ChangeParent(marker, hero, false)
	g.wantFamily(t, "hero(marker) hero/marker other")
}

func TestOnlyASnapshotThatKnowsOfLinksUndoesThem(t *testing.T) {
	g := newGame(falling(), 0)
	hero, sword := g.figure("hero"), g.figure("sword")
	g.run(1)
	unarmed := g.Snapshot()
	old := edited(t, unarmed, func(s *snapshot.Snapshot) {
		s.Columns = slices.DeleteFunc(s.Columns, func(c *snapshot.Column) bool { return c.Name == "@NoParents" })
	})
	transform.AppendChild(hero, sword, false)
	must(t, g.Load(old))
	g.wantFamily(t, "hero(sword) hero/sword")
	must(t, g.Load(unarmed))
	g.wantFamily(t, "hero sword")

	fresh := newGame(falling(), 0)
	must(t, fresh.Load(unarmed))
	wantSame(t, "loaded and written again", fresh.Snapshot(), unarmed)
}
