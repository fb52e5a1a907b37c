package rollback_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/rollback"
)

func TestAnEntityThatIsBroughtBackHoldsWhatOnCreateAcquired(t *testing.T) {
	g := newGame(falling(), 0)
	held, made := map[string]bool{}, 0
	g.world.OnCreate(func(w donburi.World, e donburi.Entity) {
		made++
		sprite.SetValue(w.Entry(e), fmt.Sprint(made))
		held[fmt.Sprint(made)] = true
	})
	g.world.OnRemove(func(w donburi.World, e donburi.Entity) { delete(held, sprite.GetValue(w.Entry(e))) })
	crate := g.crate(0, 0, sprite)
	g.run(1)
	crate.Remove()
	g.run(1)
	must(t, g.Restore(1))
	if got := sprite.GetValue(g.entry(t, 1)); len(held) != 1 || !held[got] {
		t.Errorf("the crate holds sprite %s, and those in use are %v", got, held)
	}
}

func TestOnRebuildHearsOfEachEntityOnceAllAreInPlace(t *testing.T) {
	g := newGame(falling(), 0)
	var heard []string
	rollback.OnRebuild(g.Physics, func(entry *donburi.Entry, why rollback.Cause) {
		names := map[rollback.Cause]string{rollback.BroughtBack: "back", rollback.Loaded: "loaded", rollback.Overwritten: "kept"}
		heard = append(heard, fmt.Sprint(g.ID(entry.Entity()), " ", names[why], " ", health.Get(g.entry(t, 3)).Left))
	})
	rollback.AfterRestore(g.Physics, func(loaded bool) { heard = append(heard, fmt.Sprint(loaded)) })
	want := func(calls ...string) {
		t.Helper()
		if !slices.Equal(heard, calls) {
			t.Errorf("got %q, want %q", heard, calls)
		}
		heard = nil
	}
	g.crate(0, 0, enemy)
	g.crate(50, 0)
	health.Get(g.crate(100, 0, health)).Left = 5
	g.run(1)
	data := g.Snapshot()
	g.entry(t, 3).Remove()
	g.entry(t, 1).Remove()
	g.run(1)
	must(t, g.Restore(1))
	want("1 back 5", "3 back 5", "false")
	must(t, g.Restore(1))
	want("false")
	g.entry(t, 2).Remove()
	g.History = rollback.New(g.Physics, rollback.Config{})
	must(t, g.Load(data))
	want("1 kept 5", "2 loaded 5", "3 kept 5", "true")
}

func TestCheckLoadRefusesBeforeAnythingChanges(t *testing.T) {
	source, g := newGame(falling(), 0), newGame(falling(), 0)
	source.crate(0, 0, health)
	good := source.Snapshot()
	health.Get(source.crate(50, 0, health)).Left = -1
	errDead := errors.New("it is dead")
	rollback.CheckLoad(g.Physics, health, func(_ components.ID, h *healthData) error {
		if h.Left < 0 {
			return errDead
		}
		return nil
	})
	g.floor()
	before := g.Snapshot()
	err := g.Load(source.Snapshot())
	if wantError(t, err, "entity 2: Health: it is dead"); !errors.Is(err, errDead) {
		t.Error("the cause is not wrapped")
	}
	wantSame(t, "after the refusal", g.Snapshot(), before)
	must(t, g.Load(good))
}

func TestAConfirmedLandingIsPublishedOnce(t *testing.T) {
	config := falling()
	config.PublishConfirmed = true
	landings := 0
	count := func(_ donburi.World, e plugin.Event) {
		if e.Kind == plugin.ContactBegan {
			landings++
		}
	}
	g := newGame(config, 0)
	plugin.DonburiEvents.Subscribe(g.world, count)
	g.floor()
	g.crate(0, 151)
	g.run(5)
	must(t, g.Restore(1))
	if landings != 0 {
		t.Errorf("%d landings were published from ticks that were undone", landings)
	}
	test := rollback.NewSyncTest(g.History, 8, func(int) {})
	for range 20 {
		must(t, test.Step(0))
	}
	if landings != 1 {
		t.Errorf("the landing was published %d times", landings)
	}

	alone := &game{world: donburi.NewWorld()}
	alone.Physics = plugin.Add(ecs.NewECS(alone.world), config)
	plugin.DonburiEvents.Subscribe(alone.world, count)
	alone.floor()
	alone.crate(0, 151.9)
	if alone.Step(); landings != 2 {
		t.Error("with no history, the landing was not published at once")
	}
}

func TestStateTakenDuringATickHasTheTrueFutureOrIsRefused(t *testing.T) {
	for phase := plugin.Input; phase <= plugin.AfterPhysics; phase++ {
		for _, method := range []string{"Snapshot", "Save"} {
			for _, counted := range []plugin.Phase{plugin.Input, plugin.AfterPhysics} {
				g := newGame(falling(), 0)
				g.History = rollback.New(g.Physics, rollback.Config{Strict: true})
				g.crate(0, 0, health)
				g.run(1)
				var data []byte
				g.AddSystem(counted, "Count", func(*ecs.ECS) { health.Get(g.entry(t, 1)).Left++ })
				g.AddSystem(phase, "Checkpoint", func(*ecs.ECS) {
					if method == "Save" && g.Tick() <= 2 {
						g.Save()
					} else if method == "Snapshot" && data == nil {
						data = g.Snapshot()
					}
				})
				message := panicOf(g.Step)
				if last := phase == plugin.AfterPhysics || phase == plugin.Sense && counted == plugin.Input; !last {
					if !strings.Contains(message, method+" was called before the end of a tick: call it from") {
						t.Errorf("%s in phase %d: got %q", method, phase, message)
					}
					continue
				}
				if g.Step(); method == "Save" {
					must(t, g.Restore(2))
				} else {
					must(t, g.Load(data))
				}
				if g.Step(); message != "<nil>" || health.Get(g.entry(t, 1)).Left != 2 || g.Tick() != 3 {
					t.Errorf("%s in phase %d: the count is %d on tick %d; %s", method, phase, health.Get(g.entry(t, 1)).Left, g.Tick(), message)
				}
			}
		}
	}
}
