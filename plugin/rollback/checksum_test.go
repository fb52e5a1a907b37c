package rollback_test

import (
	"reflect"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/storage/snapshot"
	"github.com/ballast/ballast/plugin/rollback"
)

// checksumAfter returns the checksums of a small game just after an edit, and a tick later.
func checksumAfter(edit func(g *game, crate *donburi.Entry)) [2]uint64 {
	g := newGame(falling(), 0)
	g.floor()
	crate := g.crate(0, 152, health, bag)
	g.run(20)
	g.Checksum()
	g.crate(100, 0) // it has no id yet
	edit(g, crate)
	first := g.Checksum()
	g.Step()
	return [2]uint64{first, g.Checksum()}
}

func TestTheChecksumSeesAllStateAtOnce(t *testing.T) {
	seen := map[uint64]string{checksumAfter(func(*game, *donburi.Entry) {})[0]: "nothing"}
	for name, edit := range map[string]func(*game, *donburi.Entry){
		"a position":          func(_ *game, e *donburi.Entry) { components.Pos.Get(e).X = 1e-9 },
		"a velocity":          func(_ *game, e *donburi.Entry) { components.Vel.Get(e).X = 1e-9 },
		"a collider":          func(_ *game, e *donburi.Entry) { components.Collider.SetValue(e, components.Circle(8)) },
		"an added component":  func(_ *game, e *donburi.Entry) { set(e, components.Drag, 0) },
		"a registered field":  func(_ *game, e *donburi.Entry) { health.Get(e).Aim.Y = 1 },
		"an encoded value":    func(_ *game, e *donburi.Entry) { bag.SetValue(e, []byte{0}) },
		"a tag":               func(_ *game, e *donburi.Entry) { set(e, enemy, "") },
		"an impulse":          func(g *game, e *donburi.Entry) { g.Impulse(e.Entity(), geom.V(1, 0)) },
		"a removal":           func(_ *game, e *donburi.Entry) { e.Remove() },
		"a spawn":             func(g *game, _ *donburi.Entry) { g.crate(0, 0) },
		"an entity, opted in": func(g *game, _ *donburi.Entry) { components.Create(g.world, components.Rollback) },
		"a random number":     func(g *game, _ *donburi.Entry) { rollback.Random(g.Physics).Uint64() },
	} {
		sum := checksumAfter(edit)[0]
		if other, ok := seen[sum]; ok {
			t.Errorf("%s has the checksum of %s", name, other)
		}
		seen[sum] = name
	}
}

func TestTheChecksumIgnoresWhatOnlyOnePeerHas(t *testing.T) {
	want := checksumAfter(func(*game, *donburi.Entry) {})
	for name, edit := range map[string]func(*game, *donburi.Entry){
		"a sprite":   func(_ *game, e *donburi.Entry) { set(e, sprite, "crate") },
		"PrevPos":    func(_ *game, e *donburi.Entry) { set(e, components.PrevPos, geom.V(1, 2)) },
		"Aabb":       func(_ *game, e *donburi.Entry) { set(e, components.Aabb, geom.Rect{}) },
		"Rollback":   func(_ *game, e *donburi.Entry) { set(e, components.Rollback, 0) },
		"a particle": func(g *game, _ *donburi.Entry) { components.Create(g.world, components.Pos, components.Vel, health) },
		"an unused registration": func(g *game, _ *donburi.Entry) {
			rollback.Register(g.Physics, donburi.NewComponentType[int]().SetName("Unused"))
		},
		"asking for a new id": func(g *game, _ *donburi.Entry) {
			components.Vel.Each(g.world, func(e *donburi.Entry) { g.ID(e.Entity()) })
		},
	} {
		if got := checksumAfter(edit); got != want {
			t.Errorf("%s changes the checksums from %x to %x", name, want, got)
		}
	}
}

func TestRandIsSplitMix64(t *testing.T) {
	var r rollback.Rand
	if first, second := r.Uint64(), r.Uint64(); first != 0xe220a8397b1dcdaf || second != 0x6e789e6aa1b965f4 {
		t.Errorf("the sequence starts %x, %x", first, second)
	}
	var counts [3]int
	for range 3000 {
		counts[r.IntN(3)]++
		if x := r.Float64(); x < 0 || x >= 1 {
			t.Fatalf("Float64 gave %v", x)
		}
	}
	if min(counts[0], counts[1], counts[2]) < 900 {
		t.Errorf("IntN(3) gave the counts %v", counts)
	}
}

func TestTheChecksumCoversEveryFieldOfASnapshot(t *testing.T) {
	source := newGame(falling(), 0)
	source.floor()
	crate := components.SpawnDynamic(source.world, geom.V(0, 152), components.Box(16, 16).WithValue(1),
		health, components.Joint, components.Frame, components.Mount, components.Layers, components.Material, components.Force)
	source.Impulse(crate.Entity(), geom.V(1, 0))
	source.run(2)
	data := source.Snapshot()
	decoded, err := snapshot.Decode(data)
	must(t, err)
	g, tried := newGame(falling(), 0), 0
	for _, c := range decoded.Columns {
		value := decoded.Value(c.Entries[len(c.Entries)-1].Value)
		for i := 0; i < len(c.Fields) && c.Form != snapshot.Tilemap; i++ {
			f, flip := &c.Fields[i], uint64(1)
			if f.Kind == reflect.Float64 {
				flip = 1 << 40
			}
			if g.Load(withField(t, data, c.Name, f.Path, snapshot.Bits(f, value)^flip)) != nil {
				continue
			}
			if tried++; g.Checksum() == source.Checksum() {
				t.Errorf("the checksum misses %s %s", c.Name, f.Path)
			}
		}
	}
	if tried < 130 {
		t.Errorf("only %d fields were tried", tried)
	}
}
