package rollback_test

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/storage/store"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/rollback"
)

func TestATickOutsideTheWindowIsAnErrorThatChangesNothing(t *testing.T) {
	g := newGame(falling(), 0)
	wantError(t, g.Restore(0), "nothing has been saved")
	g.crate(0, 0)
	g.run(20)
	before := g.Snapshot()
	for _, tick := range []uint64{0, 11, 21, 1<<64 - 1} {
		if err := g.Restore(tick); !errors.Is(err, rollback.ErrNotSaved) || !strings.Contains(err.Error(), "12 to 20") {
			t.Errorf("restoring tick %d: %v", tick, err)
		}
	}
	g.Confirm(14)
	wantError(t, g.Restore(13), "tick 14 is confirmed")
	wantSame(t, "after the errors", g.Snapshot(), before)
	if first, last, ok := g.Span(); first != 14 || last != 20 || !ok {
		t.Errorf("the span is %d to %d, %v", first, last, ok)
	}
	if _, err := g.SnapshotAt(12); err != nil {
		t.Errorf("a confirmed tick has no snapshot: %v", err)
	}
	must(t, g.Restore(14))
}

func TestAWriteAfterTheTickIsInTheSave(t *testing.T) {
	for _, manual := range []bool{false, true} {
		g := newGame(plugin.Config{Gravity: geom.V(0, 900), ManualChanges: manual}, 0)
		g.floor()
		for i := range 40 {
			g.crate(100+float64(20*i), 152)
		}
		crate := g.crate(0, 152)
		g.run(30)
		before := g.Checksum()
		components.Pos.SetValue(crate, geom.V(0.1, 50))
		g.Changed(crate.Entity())
		if body, _ := g.Body(crate.Entity()); g.Checksum() == before || !body.Asleep {
			t.Fatalf("the checksum must see the write, and not wake the crate: %+v", body)
		}
		g.Save()
		g.run(3)
		want := g.Snapshot()
		must(t, g.Restore(30))
		if got := components.Pos.GetValue(crate); got != geom.V(0.1, 50) {
			t.Errorf("the crate is back at %v", got)
		}
		g.run(3)
		wantSame(t, "after replaying", g.Snapshot(), want)
	}
}

func TestSavingAndChecksumsNeverAlterTheSimulation(t *testing.T) {
	watched, alone := newChaos(falling(), 0), newChaos(falling(), 0)
	watched.populate()
	alone.populate()
	for tick := range uint64(100) {
		watched.Checksum()
		watched.Save()
		watched.Snapshot()
		watched.play(tick)
		alone.play(tick)
	}
	wantSame(t, "at the end", watched.Snapshot(), alone.Snapshot())
}

func TestARestoreWakesNothingAndRaisesNoEvents(t *testing.T) {
	g := newGame(falling(), 0)
	g.floor()
	sleeper := g.crate(0, 152)
	g.run(30)
	components.Vel.SetValue(g.crate(0, 100), geom.V(0, 900))
	for g.run(1); len(g.Events()) == 0; {
		g.run(1)
	}
	must(t, g.Restore(30))
	for range 3 {
		if body, _ := g.Body(sleeper.Entity()); !body.Asleep || len(g.Events()) > 0 || len(g.Contacts(nil, sleeper.Entity())) != 1 {
			t.Fatalf("tick %d: %+v, with the events %v", g.Tick(), body, g.Events())
		}
		g.run(1)
	}
}

func TestQueriesSeeTheRestoredWorld(t *testing.T) {
	g := newGame(plugin.Config{}, 0)
	mover, wall := g.crate(0, 0), components.SpawnStatic(g.world, geom.V(0, 100), components.Box(16, 16))
	components.Vel.SetValue(mover, geom.V(6000, 0))
	g.run(1)
	wall.Remove()
	g.run(5)
	area := geom.R(-10, -10, 110, 110)
	before := len(g.DebugLines(nil, area, plugin.DebugShapes))
	must(t, g.Restore(1))
	if after := len(g.DebugLines(nil, area, plugin.DebugShapes)); before != 0 || after != 8 {
		t.Errorf("the area showed %d sides of boxes before the restore and %d after, want 0 and 8", before, after)
	}
}

func TestChangesToComponentsAreUndoneOnTheSameEntity(t *testing.T) {
	g := newGame(falling(), 0)
	crate := g.crate(0, 0, health, bag)
	entity := crate.Entity()
	health.Get(crate).Left, *bag.Get(crate) = 3, []byte{1, 2}
	g.run(1)
	store.Remove(crate, health)
	(*bag.Get(crate))[0] = 9
	set(crate, enemy, "")
	set(crate, sprite, "flash")
	spawned, particle := g.crate(50, 0).Entity(), components.Create(g.world, components.Pos, components.Vel).Entity()
	g.run(2)
	must(t, g.Restore(1))
	if !g.world.Valid(entity) || health.Get(crate).Left != 3 || !slices.Equal(*bag.Get(crate), []byte{1, 2}) || crate.HasComponent(enemy) {
		t.Errorf("the crate is %v", crate)
	}
	if g.world.Valid(spawned) || !g.world.Valid(particle) || sprite.GetValue(crate) != "flash" {
		t.Error("a restore must undo a spawn, and leave alone what is not registered or has no id")
	}
}

func TestAnOlderEntityThatBecameABodyIsNotRemoved(t *testing.T) {
	g := newGame(falling(), 0)
	scenery := components.Create(g.world, components.Pos, sprite)
	g.run(1)
	want := g.Checksum()
	set(scenery, components.Collider, components.Box(8, 8))
	g.run(2)
	g.Checksum()
	must(t, g.Restore(1))
	if !scenery.Valid() || scenery.HasComponent(components.Collider) || g.ID(scenery.Entity()) != 0 || g.Checksum() != want {
		t.Errorf("the scenery is %v", scenery)
	}
}

func TestAComponentRegisteredLateSurvivesARestoreToBeforeThat(t *testing.T) {
	score := donburi.NewComponentType[int]().SetName("Score")
	g := newGame(falling(), 0)
	crate := g.crate(0, 0, score)
	score.SetValue(crate, 5)
	g.run(2)
	rollback.Register(g.Physics, score)
	g.run(2)
	score.SetValue(crate, 6)
	must(t, g.Restore(3))
	must(t, g.Restore(1))
	if got := score.GetValue(crate); got != 5 {
		t.Errorf("the score is %d", got)
	}
}

func TestOnRemoveCallbacksMayRemoveOtherEntitiesDuringARestore(t *testing.T) {
	g := newGame(falling(), 0)
	victim := g.crate(0, 0, sprite)
	sprite.SetValue(victim, "crate")
	g.run(1)
	want, sum := g.Snapshot(), g.Checksum()
	parent, child, old := g.crate(50, 0).Entity(), g.crate(100, 0).Entity(), victim.Entity()
	g.world.OnRemove(func(world donburi.World, entity donburi.Entity) {
		if entity == parent {
			world.Remove(child)
			world.Remove(old)
		}
	})
	g.run(2)
	must(t, g.Restore(1))
	wantSame(t, "after the restore", g.Snapshot(), want)
	if g.Checksum() != sum || sprite.GetValue(g.entry(t, 1)) != "crate" {
		t.Error("the older crate must be back as it was")
	}
}

func TestReplayingHoldsForExactlyTheTicksThatRanBefore(t *testing.T) {
	g := newGame(falling(), 0)
	var log []bool
	for _, phase := range []plugin.Phase{plugin.Input, plugin.AfterPhysics} {
		g.AddSystem(phase, "Log", func(*ecs.ECS) { log = append(log, g.Replaying()) })
	}
	g.run(4)
	must(t, g.Restore(2))
	g.run(1)
	must(t, g.Restore(2))
	log = []bool{g.Replaying()}
	g.run(3)
	must(t, g.Rewind(2))
	g.run(1)
	if want := []bool{true, true, true, true, true, false, false, false, false}; !slices.Equal(log, want) {
		t.Errorf("got %v, want %v", log, want)
	}
}

func TestConfirmedEventsAndEffectsArriveOnceAndInOrder(t *testing.T) {
	record := func(rewinds bool) (log []string) {
		c := newChaos(falling(), 6)
		c.populate()
		c.OnConfirmed(func(tick uint64, e plugin.Event) { log = append(log, fmt.Sprint(tick, portable(e))) })
		c.AddSystem(plugin.Input, "Sound", func(*ecs.ECS) {
			tick := c.Tick()
			c.Defer(func() { log = append(log, fmt.Sprint("sound ", tick)) })
		})
		for tick := range uint64(60) {
			c.play(tick)
			if c.Save(); rewinds {
				c.play(1000 + tick)
				c.Save()
				must(t, c.Restore(tick+1))
				c.Save()
			}
		}
		if slices.Contains(log, "sound 59") {
			t.Error("an effect ran before its tick was final")
		}
		c.Confirm(1 << 60)
		return log
	}
	if got, want := record(true), record(false); !slices.Equal(got, want) || len(want) <= 60 {
		t.Errorf("got %d events and effects, want the same %d", len(got), len(want))
	}
}

func TestWhatACallbackDefersDuringARestoreIsDroppedWithTheUndoneTicks(t *testing.T) {
	g := newGame(falling(), 0)
	crate := g.crate(0, 0)
	g.run(1)
	var log []string
	g.Defer(func() { log = append(log, "kept") })
	g.run(1)
	g.Defer(func() { log = append(log, "undone") })
	crate.Remove()
	g.run(2)
	g.world.OnCreate(func(donburi.World, donburi.Entity) { g.Defer(func() { log = append(log, "spawned") }) })
	must(t, g.Restore(2))
	g.run(20)
	if !slices.Equal(log, []string{"kept"}) {
		t.Errorf("the effects were %q", log)
	}
}

func TestMemoryIsLevelWhileSpawningAndRemoving(t *testing.T) {
	g := newGame(falling(), 0)
	g.floor()
	g.OnConfirmed(func(uint64, plugin.Event) {})
	heapAfter := func(ticks int) uint64 {
		for range ticks {
			id := g.ID(g.crate(float64(g.Tick()%8*20), 152, health, bag, sprite).Entity())
			if entity, ok := g.Entity(id - 4); ok && id > 5 {
				g.world.Remove(entity)
			}
			if g.run(1); g.Tick()%16 == 0 {
				g.Checksum()
				g.crate(0, 0)
				g.run(2)
				must(t, g.Restore(g.Tick()-2))
			}
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return stats.HeapAlloc
	}
	early, late := heapAfter(1000), heapAfter(sized(10_000, 100_000))
	if late > early+64<<10 || g.world.Len() != 5 {
		t.Errorf("the heap grew from %d to %d bytes, with %d entities", early, late, g.world.Len())
	}
}

func TestMisusePanicsWithTheRemedy(t *testing.T) {
	type inventory struct{ Purse struct{ Coins []int } }
	type missile struct{ Targets [2]donburi.Entity }
	for want, misuse := range map[string]func(*game){
		"field Purse.Coins has type []int": func(g *game) { rollback.Register(g.Physics, donburi.NewComponentType[inventory]()) },
		"Targets[0] is a donburi.Entity":   func(g *game) { rollback.Register(g.Physics, donburi.NewComponentType[missile]()) },
		`another component is called "Pos"`: func(g *game) {
			rollback.Register(g.Physics, donburi.NewComponentType[int]().SetName("Pos"))
		},
		"use SetName":           func(g *game) { rollback.Register(g.Physics, donburi.NewComponentType[struct{ A int }]()) },
		"encoder and a decoder": func(g *game) { rollback.RegisterFunc(g.Physics, sprite, nil, nil) },
		"Window is -1":          func(g *game) { rollback.New(g.Physics, rollback.Config{Window: -1}) },
		"use the newer one":     func(g *game) { rollback.New(g.Physics, rollback.Config{}); g.Save() },
		"window of 8":           func(g *game) { rollback.NewSyncTest(g.History, 9, func(int) {}) },
		"not plain data":        func(g *game) { rollback.NewRecorder[string](g.History) },
		"positive bound":        func(g *game) { rollback.Random(g.Physics).IntN(0) },
		"Restore was called during a tick": func(g *game) {
			g.AddSystem(plugin.AfterPhysics, "Restore", func(*ecs.ECS) { _ = g.Restore(0) })
			g.Step()
		},
	} {
		t.Run(want, func(t *testing.T) {
			if got := panicOf(func() { misuse(newGame(falling(), 0)) }); !strings.Contains(got, want) {
				t.Errorf("the panic is %s", got)
			}
		})
	}
}

func TestAReplacedHistoryDoesNotSwallowEffects(t *testing.T) {
	g := newGame(falling(), 0)
	rollback.New(g.Physics, rollback.Config{})
	for name, use := range map[string]func(){
		"Defer":       func() { g.Defer(func() {}) },
		"OnConfirmed": func() { g.OnConfirmed(func(uint64, plugin.Event) {}) },
		"Replaying":   func() { g.Replaying() },
	} {
		if got := panicOf(use); !strings.Contains(got, "use the newer one") {
			t.Errorf("%s: the panic is %s", name, got)
		}
	}
}

func TestASystemMaySaveOnlyOnceThePhysicsHasFinished(t *testing.T) {
	saving := func(phase plugin.Phase, remove bool) *game {
		g := newGame(plugin.Config{Gravity: geom.V(0, 900), Bounds: geom.R(-20, -20, 20, 20), RemoveOutOfBounds: remove}, 0)
		g.crate(0, 0)
		g.AddSystem(phase, "Save", func(*ecs.ECS) { g.Save() })
		return g
	}
	for _, g := range []*game{saving(plugin.BeforePhysics, false), saving(plugin.AfterPhysics, true)} {
		if got := panicOf(g.Step); !strings.Contains(got, "Save was called before the end of a tick") {
			t.Errorf("the panic is %s", got)
		}
	}
	g := saving(plugin.AfterPhysics, false)
	g.Step()
	want := g.Snapshot()
	g.Step()
	must(t, g.Restore(1))
	wantSame(t, "after the restore", g.Snapshot(), want)
}

func panicOf(f func()) (text string) {
	defer func() { text = fmt.Sprint(recover()) }()
	f()
	return ""
}

func TestACoastingBodyThatIsStoppedIsSavedWhereItStopped(t *testing.T) {
	for name, stop := range map[string]func(*donburi.Entry){
		"disabled":  func(body *donburi.Entry) { body.AddComponent(components.Disabled) },
		"static":    func(body *donburi.Entry) { body.RemoveComponent(components.Vel) },
		"set aside": func(body *donburi.Entry) { components.Vel.Get(body).X = math.NaN() },
	} {
		t.Run(name, func(t *testing.T) {
			g := newGame(plugin.Config{}, 0)
			body := components.SpawnDynamic(g.world, geom.Vec2{}, components.Box(8, 8))
			components.Vel.SetValue(body, geom.V(60, 0))
			g.run(5)
			stop(body)
			g.run(3)
			tick, want := g.Tick(), g.Snapshot()
			g.run(3)
			saved, err := g.SnapshotAt(tick)
			must(t, err)
			wantSame(t, "the save", saved, want)
		})
	}
}
