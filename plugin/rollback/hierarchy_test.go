package rollback_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"
	"github.com/yohamta/donburi/filter"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/internal/storage/snapshot"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/rollback"
)

// picture makes an entity with no id, and figure a body. Each is named by its sprite.
func (g *game) picture(name string) *donburi.Entry {
	entry := components.Create(g.world, sprite, transform.Transform)
	sprite.SetValue(entry, name)
	return entry
}

func (g *game) figure(name string) *donburi.Entry {
	entry := g.crate(float64(20*g.Tick()), float64(20*len(name)), sprite, transform.Transform, components.Disabled)
	sprite.SetValue(entry, name)
	return entry
}

func (g *game) pictures() (all []*donburi.Entry) {
	all = slices.Collect(donburi.NewQuery(filter.Contains(sprite)).Iter(g.world))
	slices.SortFunc(all, func(a, b *donburi.Entry) int { return strings.Compare(sprite.GetValue(a), sprite.GetValue(b)) })
	return all
}

func (g *game) called(name string) *donburi.Entry {
	all := g.pictures()
	return all[slices.IndexFunc(all, func(e *donburi.Entry) bool { return sprite.GetValue(e) == name })]
}

// family lists each entity that has a sprite, as "parent/name(children)".
func (g *game) family() string {
	var list []string
	for _, entry := range g.pictures() {
		text := sprite.GetValue(entry)
		if parent, ok := transform.GetParent(entry); ok {
			text = sprite.GetValue(parent) + "/" + text
		}
		var names []string
		children, _ := transform.GetChildren(entry)
		for _, child := range children {
			if child.Valid() {
				names = append(names, sprite.GetValue(child))
			}
		}
		if len(names) > 0 {
			text += "(" + strings.Join(names, " ") + ")"
		}
		list = append(list, text)
	}
	return strings.Join(list, " ")
}

func (g *game) wantFamily(t *testing.T, want string) {
	t.Helper()
	if got := g.family(); got != want {
		t.Fatalf("tick %d: got %q, want %q", g.Tick(), got, want)
	}
}

func (g *game) onTick(tick uint64, do func()) {
	g.AddSystem(plugin.BeforePhysics, "Script", func(*ecs.ECS) {
		if g.Tick()+1 == tick {
			do()
		}
	})
}

func TestAppendChildCanBeReplayed(t *testing.T) {
	g := newGame(falling(), 0)
	hero, sword := g.figure("hero"), g.figure("sword")
	hat := g.picture("hat")
	transform.Transform.Get(hero).LocalPosition = dmath.NewVec2(5, 0)
	g.onTick(3, func() {
		transform.AppendChild(hero, sword, false)
		transform.AppendChild(hero, hat, true)
		transform.AppendChild(hero, g.picture("glow"), false)
	})
	test := rollback.NewSyncTest(g.History, 8, func(int) {})
	for range 12 {
		must(t, test.Step(0))
	}
	g.wantFamily(t, "hero/glow hero/hat hero(sword hat glow) hero/sword")
	if got := transform.WorldPosition(hat); got != (dmath.Vec2{}) {
		t.Errorf("the hat has moved to %v", got)
	}
}

func TestAChildComesBackWithItsParentAndNoOtherTakesItsPlace(t *testing.T) {
	g := newGame(falling(), 0)
	transform.AppendChild(g.figure("enemy"), g.picture("eyes"), false)
	g.run(1)
	transform.RemoveRecursive(g.called("enemy"))
	g.run(1)
	must(t, g.Restore(1))
	g.wantFamily(t, "enemy(eyes) enemy/eyes")
	g.figure("crate")
	transform.RemoveRecursive(g.called("enemy"))
	g.wantFamily(t, "crate")
}

func TestARestoreLeavesNoStaleLink(t *testing.T) {
	g := newGame(falling(), 0)
	transform.AppendChild(g.figure("a"), g.picture("lost child"), false)
	transform.AppendChild(g.figure("lost parent"), g.picture("orphan"), false)
	g.called("lost child").Remove()
	g.called("lost parent").Remove()
	g.run(2)
	must(t, g.Restore(1))
	g.figure("x") // these two take the slots of the lost
	g.figure("y")
	g.wantFamily(t, "a orphan x y")
	transform.WorldPosition(g.called("orphan"))
	transform.HierarchySystem.RemoveHierarchyChildren(g.ECS())
	g.wantFamily(t, "a x y")
}

func TestWhatIsAttachedBetweenTicksStays(t *testing.T) {
	g := newGame(falling(), 0)
	hero := g.figure("hero")
	g.onTick(2, func() { g.figure("shot") })
	g.run(2)
	transform.AppendChild(hero, g.picture("name"), false)
	transform.AppendChild(g.called("shot"), g.picture("trail"), false)
	transform.AppendChild(g.picture("menu"), g.picture("button"), false)
	g.run(2)
	must(t, g.Restore(1))
	g.wantFamily(t, "menu/button hero(name) menu(button) hero/name")
}

func TestAChildThatCallbacksMakeIsNotDoubled(t *testing.T) {
	g := newGame(falling(), 0)
	g.world.OnCreate(func(w donburi.World, e donburi.Entity) {
		if g.Tick() > 0 && w.Entry(e).HasComponent(components.Collider) {
			transform.AppendChild(w.Entry(e), g.picture("new"), false)
		}
	})
	transform.AppendChild(g.figure("enemy"), g.picture("old"), false)
	g.onTick(2, func() { transform.RemoveRecursive(g.called("enemy")) })
	g.run(3)
	for range 3 {
		must(t, g.Restore(1))
		g.wantFamily(t, "enemy(new) enemy/new")
		g.run(2)
	}
}

// rearrange makes some changes to the hierarchies that follow from the seed and the world alone.
func (g *game) rearrange(seed uint64) {
	dice := rand.New(rand.NewPCG(seed, g.Tick()))
	isBody := func(e *donburi.Entry) bool { return e.HasComponent(components.Collider) }
	for i := range dice.IntN(4) {
		name, all := fmt.Sprintf("%d.%d", g.Tick(), i), g.pictures()
		if len(all) < 3 {
			g.figure(name)
			continue
		}
		a, b := all[dice.IntN(len(all))], all[dice.IntN(len(all))]
		switch dice.IntN(8) {
		case 0:
			g.figure(name)
		case 1, 2:
			transform.AppendChild(a, g.picture(name), true)
		case 3:
			transform.AppendChild(a, g.figure(name), true)
		case 4, 5:
			for above, ok := b, true; ok && above != a; {
				if above, ok = transform.GetParent(above); !ok {
					transform.ChangeParent(a, b, true)
				}
			}
		case 6:
			transform.RemoveRecursive(a)
		case 7:
			if isBody(a) {
				transform.RemoveParent(a, true)
			}
		}
	}
}

func TestHierarchiesAreAsWithoutTheRollback(t *testing.T) {
	for seed := range uint64(max(*seeds, sized(30, 150))) {
		g, dice := newGame(falling(), 0), rand.New(rand.NewPCG(seed, 1))
		g.AddSystem(plugin.BeforePhysics, "Rearrange", func(*ecs.ECS) { g.rearrange(seed) })
		g.Save()
		families := []string{g.family()}
		for g.Tick() < 40 {
			if first, last, _ := g.Span(); dice.IntN(5) == 0 {
				must(t, g.Restore(max(first, last-min(last, dice.Uint64N(6)))))
			} else if g.run(1); int(g.Tick()) == len(families) {
				families = append(families, g.family())
			}
			if got, want := g.family(), families[g.Tick()]; got != want {
				t.Fatalf("seed %d, tick %d:\ngot  %s\nwant %s", seed, g.Tick(), got, want)
			}
		}
	}
}

func TestASnapshotOfThePastHasItsLinks(t *testing.T) {
	for seed := range uint64(max(*seeds, sized(5, 20))) {
		g := newGame(falling(), 0)
		g.AddSystem(plugin.BeforePhysics, "Rearrange", func(*ecs.ECS) { g.rearrange(seed) })
		g.run(20)
		then := g.Snapshot()
		g.run(4)
		must(t, g.Restore(22))
		g.run(4)
		past, err := g.SnapshotAt(20)
		must(t, err)
		wantSame(t, "from the history", past, then)
		fresh := newGame(falling(), 0)
		must(t, fresh.Load(then))
		wantSame(t, "loaded and written again", fresh.Snapshot(), then)
	}
}

// familySnapshot has body 1 with the children 3 and 2, in that order, and a sprite. Body 2 is on a layer.
func familySnapshot() (*game, []byte) {
	g := newGame(falling(), 0)
	a, b := g.figure("a"), g.world.Entry(g.ECS().Create(7, components.Pos, components.Collider, transform.Transform, sprite))
	sprite.SetValue(b, "b")
	components.Collider.SetValue(b, components.Box(4, 4))
	transform.Transform.Get(b).LocalScale = dmath.NewVec2(2, 3)
	for _, child := range []*donburi.Entry{g.figure("c"), g.picture("d"), b} {
		transform.AppendChild(a, child, false)
	}
	g.run(1)
	return g, g.Snapshot()
}

func TestHierarchiesAndLayersSurviveALoad(t *testing.T) {
	source, data := familySnapshot()
	g := newGame(falling(), 0)
	must(t, g.Load(data))
	children, _ := transform.GetChildren(g.entry(t, 1))
	if parent, _ := transform.GetParent(g.entry(t, 2)); parent != g.entry(t, 1) || !slices.Equal(children, []*donburi.Entry{g.entry(t, 3), g.entry(t, 2)}) {
		t.Errorf("the parent is %v, and the children are %v", parent, children)
	}
	if got := transform.WorldScale(g.entry(t, 2)); got != dmath.NewVec2(2, 3) {
		t.Errorf("the child's scale is %v", got)
	}
	wantOnLayer := func(when string) {
		t.Helper()
		if on := slices.Collect(ecs.NewQuery(7, nil).Iter(g.world)); len(on) != 1 || on[0] != g.entry(t, 2) {
			t.Errorf("%s: the layer holds %v", when, on)
		}
	}
	wantOnLayer("after a load")
	transform.RemoveRecursive(g.entry(t, 1))
	g.run(1)
	must(t, g.Restore(1))
	wantOnLayer("after a restore")
	if g.Checksum() != source.Checksum() {
		t.Error("the checksums differ")
	}

	transform.ChangeParent(source.called("c"), source.called("b"), false)
	transform.AppendChild(source.figure("e"), source.picture("f"), false)
	rollback.OnRebuild(source.Physics, func(*donburi.Entry, rollback.Cause) {})
	must(t, source.Load(data))
	source.wantFamily(t, "a(d c b) a/b a/c a/d")
}

func TestBadLinksAreRefused(t *testing.T) {
	_, data := familySnapshot()
	stray := func(column string) []byte {
		return edited(t, data, func(s *snapshot.Snapshot) { s.Find(column).Add(50, s.Find(column).Entries[0].Value) })
	}
	for want, data := range map[string][]byte{
		"the parent of entity 3 is 9":  withField(t, data, "@Parent", "Parent", 9),
		"entity 3 is its own ancestor": withField(t, data, "@Parent", "Parent", 3),
		"@Parent has a value for":      stray("@Parent"),
		"not there is on a layer":      stray("@EcsLayer"),
	} {
		wantError(t, newGame(falling(), 0).Load(data), want)
	}
}
