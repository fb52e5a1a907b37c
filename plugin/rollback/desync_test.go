package rollback_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/test/worldgen"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/rollback"
)

// pyramid stacks 15 crates on a floor.
func (g *game) pyramid() {
	g.floor()
	for row := range 5 {
		for i := range 5 - row {
			g.crate(float64(17*i)+float64(8.5*float64(row)), 151-float64(17*row))
		}
	}
}

func (g *game) shoot(y float64) components.ID {
	ball := components.SpawnDynamic(g.world, geom.V(-60, y), components.Circle(5), components.Mass)
	components.Vel.SetValue(ball, geom.V(700, 0))
	components.Mass.SetValue(ball, 3)
	return g.ID(ball.Entity())
}

func TestAMispredictedSpawnLeavesIDsAndEventOrderAlone(t *testing.T) {
	a, b := newGame(falling(), 0), newGame(falling(), 0)
	for _, g := range []*game{a, b} {
		g.pyramid()
		g.run(99)
	}
	a.shoot(140)
	a.run(6)
	must(t, a.Restore(99))
	set(a.entry(t, 5), sprite, "glow")
	for b.Tick() < 600 {
		for shot := 0.0; b.Tick() == 109 && shot < 3; shot++ {
			if got, want := a.shoot(110+15*shot), b.shoot(110+15*shot); got != want {
				t.Fatalf("a shot has the id %d on one peer and %d on the other", got, want)
			}
		}
		a.run(1)
		if b.run(1); a.outcome() != b.outcome() {
			t.Fatalf("one peer has %s\nand the other %s", a.outcome(), b.outcome())
		}
	}
}

func TestSolverCachesAndSleepSurviveRestoresAndLoads(t *testing.T) {
	build := func() *game {
		g := newGame(falling(), 0)
		g.AddSystem(plugin.BeforePhysics, "Ball", func(*ecs.ECS) {
			if g.Tick() == 299 {
				g.shoot(125)
			}
		})
		return g
	}
	outcome := func(g *game) string { return fmt.Sprint(g.outcome(), ", awake ", g.Diagnostics().Awake) }
	straight, rewound := build(), build()
	straight.pyramid()
	rewound.pyramid()
	want, awake := []string{""}, []int{0}
	for tick := uint64(1); tick <= 450; tick++ {
		fresh := build()
		must(t, fresh.Load(straight.Snapshot()))
		straight.Step()
		want, awake = append(want, outcome(straight)), append(awake, straight.Diagnostics().Awake)
		if fresh.Step(); outcome(fresh) != want[tick] {
			t.Fatalf("a fresh world has %s\nwant %s", outcome(fresh), want[tick])
		}
		if rewound.run(1); tick > 8 {
			must(t, rewound.Restore(tick-8))
		}
		for rewound.Replaying() {
			if rewound.run(1); outcome(rewound) != want[rewound.Tick()] {
				t.Fatalf("a replay has %s\nwant %s", outcome(rewound), want[rewound.Tick()])
			}
		}
	}
	if awake[299] != 0 || slices.Max(awake[300:]) != 16 {
		t.Errorf("%d bodies were awake before the ball, and at most %d after", awake[299], slices.Max(awake[300:]))
	}
}

func TestAnUndoneDeathBringsBackTheSpriteAndIsNeverConfirmed(t *testing.T) {
	g := newGame(falling(), 0)
	g.floor()
	foe := g.crate(0, 152, enemy, sprite)
	sprite.SetValue(foe, "goblin")
	foeID := g.ID(foe.Entity())
	missile := components.SpawnKinematic(g.world, geom.V(-200, 100), geom.V(60, 0), components.Box(4, 2), health)
	health.Get(missile).Target = foeID
	var confirmed []plugin.Event
	g.OnConfirmed(func(_ uint64, e plugin.Event) { confirmed = append(confirmed, e) })
	g.run(49)
	foe.Remove()
	g.Defer(func() { t.Error("the death cry was heard") })
	if g.run(1); len(g.Events()) != 1 || g.Events()[0].Kind != plugin.ContactEnded {
		t.Fatalf("the death raised %v", g.Events())
	}
	g.crate(500, 0) // it takes the dead entity's place in Donburi
	g.run(2)
	must(t, g.Restore(47))
	g.run(20)
	back := g.entry(t, health.Get(missile).Target)
	if sprite.GetValue(back) != "goblin" || !back.HasComponent(enemy) || g.ID(back.Entity()) != foeID {
		t.Errorf("the missile's target is %v", back)
	}
	if len(confirmed) != 1 || confirmed[0].Kind != plugin.ContactBegan {
		t.Errorf("the confirmed events are %v, want only the landing", confirmed)
	}
}

func TestCrossingBetweenShipsKeepsVelocityAndReplays(t *testing.T) {
	g := newGame(plugin.Config{}, 0)
	ship := func(pos, vel geom.Vec2, rows ...string) {
		tiles, err := components.TilesFromText(16, rows...)
		must(t, err)
		e := components.SpawnTilemap(g.world, pos, tiles, components.Vel, components.Frame)
		components.Vel.SetValue(e, vel)
		components.Frame.SetValue(e, components.FrameData{Area: tiles.Bounds()})
	}
	ship(geom.V(0, 0), geom.V(300, 0), "########", "#......#", "#......#", "##....##")
	ship(geom.V(20, 96), geom.V(280, 0), "##....##", "#......#", "#......#", "#......#", "########")
	crate := g.crate(64, 32)
	components.Vel.SetValue(crate, geom.V(300, 60))
	test := rollback.NewSyncTest(g.History, 8, func(struct{}) {})
	var frames []components.ID
	for tick := 1.0; tick <= 90; tick++ {
		must(t, test.Step(struct{}{}))
		body, _ := g.Body(crate.Entity())
		if off := body.Pos.Sub(geom.V(64+5*tick, 32+tick)); math.Max(off.Len(), body.Vel.Sub(geom.V(300, 60)).Len()) > 0.01 {
			t.Fatalf("tick %v: the crate is at %v, moving at %v", tick, body.Pos, body.Vel)
		}
		frames = append(frames, g.ID(body.Frame))
	}
	if got := slices.Compact(frames); !slices.Equal(got, []components.ID{1, 0, 2}) {
		t.Errorf("the crate was in the frames %v, want the first ship, none and the second", got)
	}
}

func TestGeneratedWorldsPassTheSyncTest(t *testing.T) {
	for seed := range uint64(max(*seeds, sized(1, 4))) {
		physics := worldgen.Busy(seed).Build().Physics
		editor := worldgen.NewEditor(physics, seed)
		history := rollback.New(physics, rollback.Config{})
		test := rollback.NewSyncTest(history, 1+int(seed%4), func(struct{}) { editor.Edit() })
		for range 100 {
			if err := test.Step(struct{}{}); err != nil {
				t.Fatalf("seed %d: %v", seed, err)
			}
			if physics.Tick()%10 == 0 {
				must(t, history.Load(history.Snapshot()))
			}
		}
	}
}

func TestTheSyncTestNamesTheFirstTickEntityAndField(t *testing.T) {
	g := newGame(falling(), 0)
	g.floor()
	crate, hits := g.crate(0, 0, health), int32(0)
	test := rollback.NewSyncTest(g.History, 4, func(hit bool) {
		if hit {
			hits++ // it does not roll back
			health.Get(crate).Left = 10 - hits
		}
	})
	for range 6 {
		must(t, test.Step(false))
	}
	err := test.Step(true)
	var desync *rollback.Desync
	want := []rollback.Difference{{ID: 2, Component: "Health", Field: "Left", A: "9", B: "8"}}
	if !errors.As(err, &desync) || desync.Tick != 7 || !slices.Equal(desync.Differences, want) {
		t.Fatalf("got %v", err)
	}
	must(t, test.Step(false))
}

func TestDiffNamesWhatDiffers(t *testing.T) {
	for want, edit := range map[string]func(*game){
		"[]":                                   func(g *game) { set(g.entry(t, 2), components.Aabb, geom.R(1, 2, 3, 4)) },
		"[entity 2: Pos.X: 0 != 0.1]":          func(g *game) { components.Pos.Get(g.entry(t, 2)).X = 0.1 },
		"[entity 2: Enemy: absent != present]": func(g *game) { set(g.entry(t, 2), enemy, "") },
		"[entity 2: Bag.bytes[1:]: [02] != [07 08]]":         func(g *game) { bag.SetValue(g.entry(t, 2), []byte{1, 7, 8}) },
		"[entity 2: Collider[0].Shape.Radius: 0 != 8]":       func(g *game) { set(g.entry(t, 2), components.Collider, components.Circle(8)) },
		"[entity 0: @World.Counters.Random: 0 != 5]":         func(g *game) { rollback.Random(g.Physics).Seed(5) },
		"[entity 1: Tilemap[0].Tile(1, 0): empty != filled]": func(g *game) { _ = components.Tilemap.Get(g.entry(t, 1)).SetTile(1, 0, components.SolidTile()) },
		"[entity 1: Tilemap[0].Tile(0, 0).Value: 0 != 4]": func(g *game) {
			_ = components.Tilemap.Get(g.entry(t, 1)).SetTile(0, 0, components.SolidTile().WithValue(4))
		},
	} {
		g := newGame(falling(), 0)
		tiles, _ := components.TilesFromText(16, "#.")
		components.SpawnTilemap(g.world, geom.V(0, 100), tiles)
		bag.SetValue(g.crate(0, 0, bag), []byte{1, 2})
		g.Step()
		before := g.Snapshot()
		edit(g)
		if got, err := rollback.Diff(before, g.Snapshot()); err != nil || fmt.Sprint(got) != want {
			t.Errorf("got %v (%v), want %s", got, err, want)
		}
	}
}

func TestADesyncLeadsWithAComponentAndNamesWhatDoesNotRollBack(t *testing.T) {
	gun, wave := donburi.NewComponentType[int]().SetName("Gun"), donburi.NewComponentType[int]().SetName("Wave")
	g := newGame(falling(), 0)
	rollback.Register(g.Physics, wave)
	components.Create(g.world, wave)
	hero := components.SpawnDynamic(g.world, geom.Vec2{}, components.Box(8, 8), gun, donburi.NewTag("Hero"))
	test := rollback.NewSyncTest(g.History, 2, func(struct{}) {
		if *gun.Get(hero)++; *gun.Get(hero) == 1 {
			g.shoot(100)
		}
	})
	text := fmt.Sprint(test.Step(struct{}{}))
	const suspects = "; not registered, so not rolled back: Gun; on an entity with no id, so not rolled back: Wave"
	if !strings.HasPrefix(text, "ballast: tick 1 differs when replayed; entity 2: ") || !strings.HasSuffix(text, suspects) {
		t.Fatal(text)
	}
}
