package rollback_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/rollback"
)

type healthData struct {
	Left   int32
	Aim    geom.Vec2
	Target components.ID
}

var (
	health = donburi.NewComponentType[healthData]().SetName("Health")
	bag    = donburi.NewComponentType[[]byte]().SetName("Bag")
	enemy  = donburi.NewTag("Enemy")
	sprite = donburi.NewComponentType[string]().SetName("Sprite") // never registered
)

// game is a world with a history and the components above.
type game struct {
	*plugin.Physics
	*rollback.History
	world donburi.World
}

func newGame(config plugin.Config, window int) *game {
	world := donburi.NewWorld()
	physics := plugin.Add(ecs.NewECS(world), config)
	rollback.Register(physics, health)
	rollback.Register(physics, enemy)
	rollback.RegisterFunc(physics, bag,
		func(dst []byte, items *[]byte) []byte { return append(dst, *items...) },
		func(src []byte, items *[]byte) error {
			if len(src) > 100 {
				return fmt.Errorf("a bag of %d items is too full", len(src))
			}
			*items = src
			return nil
		})
	return &game{physics, rollback.New(physics, rollback.Config{Window: window}), world}
}

func falling() plugin.Config { return plugin.Config{Gravity: geom.V(0, 900)} }

// floor has its top at y=160.
func (g *game) floor() {
	components.SpawnStatic(g.world, geom.V(0, 168), components.Box(4000, 16))
}

func (g *game) crate(x, y float64, extra ...donburi.IComponentType) *donburi.Entry {
	return components.SpawnDynamic(g.world, geom.V(x, y), components.Box(16, 16), extra...)
}

func (g *game) run(ticks int) {
	for range ticks {
		g.Step()
		g.Save()
	}
}

func (g *game) entry(t testing.TB, id components.ID) *donburi.Entry {
	t.Helper()
	entity, ok := g.Entity(id)
	if !ok {
		t.Fatalf("tick %d: no entity has the id %d", g.Tick(), id)
	}
	return g.world.Entry(entity)
}

// outcome is all that a tick shows, in terms that peers share.
func (g *game) outcome() string {
	var b strings.Builder
	fmt.Fprintf(&b, "tick %d, checksum %x", g.Tick(), g.Checksum())
	for _, e := range g.Events() {
		fmt.Fprintf(&b, "\n%v", portable(e))
	}
	return b.String()
}

func portable(e plugin.Event) plugin.Event {
	e.A.Entity, e.B.Entity = donburi.Null, donburi.Null
	return e
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t testing.TB, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Fatalf("got the error %v, want one with %q", err, part)
		}
	}
}

func wantSame(t testing.TB, what string, got, want []byte) {
	t.Helper()
	if !bytes.Equal(got, want) {
		differences, err := rollback.Diff(got, want)
		t.Fatalf("%s: the snapshots differ: %v (%v)", what, differences[:min(len(differences), 8)], err)
	}
}

func sized(short, long int) int {
	if testing.Short() {
		return short
	}
	return long
}
