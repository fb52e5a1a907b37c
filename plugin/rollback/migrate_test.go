package rollback_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/storage/snapshot"
	"github.com/ballast/ballast/plugin/rollback"
)

// Four versions of one component. The first three wrote testdata/hero1.snapshot to hero3.snapshot.
type (
	hero1 struct {
		HP    int32
		Coins uint8
		Cheat bool
	}
	hero2 struct { // Cheat is removed, Aim is new, and the order is another
		Coins uint8
		Aim   geom.Vec2
		HP    int32
	}
	hero3 struct { // HP is renamed, and Ammo is new
		Life  int32
		Coins uint8
		Aim   geom.Vec2
		Ammo  [2]int16
	}
	hero4 struct { // Coins is retyped, Ammo is longer, and Speed is new
		Life  int32
		Coins int64
		Aim   geom.Vec2
		Ammo  [3]int16
		Speed float64
	}
)

var hero = donburi.NewComponentType[hero4](hero4{Aim: geom.V(1, 0), Ammo: [3]int16{9, 9, 9}, Speed: 120}).SetName("Hero")

func heroGame() *game {
	g := newGame(falling(), 0)
	rollback.Register(g.Physics, hero)
	return g
}

func (g *game) migrating() *game {
	rollback.Migrate(g.Physics, hero, func(old struct{ HP int32 }, now *hero4) error {
		if now.Life = old.HP; old.HP < 0 {
			return errors.New("the hero is dead")
		}
		return nil
	})
	rollback.Migrate(g.Physics, hero, func(old struct{ Coins uint8 }, now *hero4) error {
		now.Coins = int64(old.Coins)
		return nil
	})
	rollback.Migrate(g.Physics, hero, func(struct{ Cheat bool }, *hero4) error { return nil })
	return g
}

// savedWith returns a snapshot from a version of the game in which body 2 has a component of another type.
func savedWith[T any](name string, value T) []byte {
	g, component := newGame(falling(), 0), donburi.NewComponentType[T]().SetName(name)
	rollback.Register(g.Physics, component)
	g.floor()
	component.SetValue(g.crate(0, 100, component), value)
	g.run(5)
	return g.Snapshot()
}

func TestSavesFromThreeVersionsLoadIntoTheLast(t *testing.T) {
	for _, test := range []struct {
		file string
		then []byte
		want hero4
	}{
		{"hero1.snapshot", savedWith("Hero", hero1{7, 200, true}), hero4{7, 200, geom.V(1, 0), [3]int16{9, 9, 9}, 120}},
		{"hero2.snapshot", savedWith("Hero", hero2{201, geom.V(0, -1), 8}), hero4{8, 201, geom.V(0, -1), [3]int16{9, 9, 9}, 120}},
		{"hero3.snapshot", savedWith("Hero", hero3{9, 202, geom.V(-1, 0), [2]int16{3, 4}}), hero4{9, 202, geom.V(-1, 0), [3]int16{3, 4, 9}, 120}},
	} {
		data := fixture(t, test.file)
		if got, want := schemaOf(decoded(t, data)), schemaOf(decoded(t, test.then)); got != want {
			t.Errorf("%s has the schema %s, want %s", test.file, got, want)
		}
		g := heroGame().migrating()
		must(t, g.Load(data))
		if got := hero.GetValue(g.entry(t, 2)); got != test.want {
			t.Errorf("%s: got %+v, want %+v", test.file, got, test.want)
		}
		wantSame(t, "as if the last version had saved it", g.Snapshot(), savedWith("Hero", test.want))
		if !survives(t, data) {
			t.Errorf("%s does not go on", test.file)
		}
	}
}

func TestANewFieldTakesItsDefaultButNotFromAPeer(t *testing.T) {
	g, data := heroGame(), savedWith("Hero", struct{ Life int32 }{3})
	wantError(t, g.LoadExact(data), "Hero", `"Coins"`)
	must(t, g.Load(data))
	if got, want := hero.GetValue(g.entry(t, 2)), (hero4{3, 0, geom.V(1, 0), [3]int16{9, 9, 9}, 120}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	must(t, g.LoadExact(g.Snapshot()))
	wantError(t, heroGame().migrating().LoadExact(fixture(t, "hero1.snapshot")), "Hero", `"HP"`)
}

func TestNothingIsDroppedSilently(t *testing.T) {
	for want, data := range map[string][]byte{
		`Hero has the field "Mana" (int8), which this program lacks`:           savedWith("Hero", struct{ Mana int8 }{}),
		`Hero has the field "HP" (int8), which this program lacks`:             savedWith("Hero", struct{ HP int8 }{}),
		`Hero has the field "Life" (float32), which this program has as int32`: savedWith("Hero", struct{ Life float32 }{}),
		`Hero has the field "Ammo[3]" (int16), which this program lacks`:       savedWith("Hero", struct{ Ammo [4]int16 }{}),
		`Hero is one value (bool), which this program lacks`:                   savedWith("Hero", true),
		`"Villain", which is not registered`:                                   savedWith("Villain", hero4{}),
		`entity 2: Hero: the hero is dead`:                                     savedWith("Hero", hero1{HP: -1}),
		`entity 2: Hero: field Cheat is out of range`:                          withField(t, fixture(t, "hero1.snapshot"), "Hero", "Cheat", 2),
		`Hero has fields that no component could`: edited(t, fixture(t, "hero2.snapshot"), func(s *snapshot.Snapshot) {
			s.Find("Hero").Fields[2].Path = "Aim.X"
		}),
		`Pos has the field "Z"`: edited(t, fixture(t, "hero2.snapshot"), func(s *snapshot.Snapshot) { s.Find("Pos").Fields[1].Path = "Z" }),
	} {
		g := heroGame().migrating()
		g.crate(0, 0, hero)
		before := g.Snapshot()
		wantError(t, g.Load(data), want)
		wantSame(t, "after the refusal", g.Snapshot(), before)
	}
}

func TestAMigrationOfAWholeVersionRunsAlone(t *testing.T) {
	g := heroGame().migrating()
	rollback.Migrate(g.Physics, hero, func(old hero1, now *hero4) error {
		now.Life = 10 * old.HP
		return nil
	})
	for file, want := range map[string][2]int64{"hero1.snapshot": {70, 0}, "hero2.snapshot": {8, 201}} {
		must(t, g.Load(fixture(t, file)))
		if got := hero.Get(g.entry(t, 2)); [2]int64{int64(got.Life), got.Coins} != want {
			t.Errorf("%s: got %+v, want the life and coins %v", file, got, want)
		}
	}
}

func TestAComponentCanChangeItsNameOrItsEncodingOrGo(t *testing.T) {
	g := heroGame().migrating()
	rollback.Renamed(g.Physics, "Player", hero)
	rollback.Renamed(g.Physics, "Purse", bag)
	rollback.Dropped(g.Physics, "Hunger")
	rollback.Migrate(g.Physics, bag, func(old [2]byte, now *[]byte) error {
		*now = old[:]
		return nil
	})
	rollback.Migrate(g.Physics, hero, func(old []byte, now *hero4) error {
		now.Coins = int64(len(old))
		return nil
	})
	must(t, g.Load(savedWith("Player", hero1{HP: 4})))
	if got := hero.Get(g.entry(t, 2)).Life; got != 4 {
		t.Errorf("the renamed component has the life %d", got)
	}
	must(t, g.Load(savedWith("Purse", [2]byte{'o', 'k'})))
	if got := string(bag.GetValue(g.entry(t, 2))); got != "ok" {
		t.Errorf("the bag holds %q", got)
	}
	opaque := edited(t, g.Snapshot(), func(s *snapshot.Snapshot) { s.Find("Bag").Name = "Hero" })
	wantError(t, heroGame().Load(opaque), "Hero is encoded in another way")
	must(t, g.Load(opaque))
	if got := hero.Get(g.entry(t, 2)); got.Coins != 2 || got.Speed != 120 {
		t.Errorf("from its own encoding, the hero is %+v", got)
	}
	must(t, g.Load(savedWith("Hunger", 3)))
	wantError(t, g.Load(edited(t, fixture(t, "hero1.snapshot"), func(s *snapshot.Snapshot) {
		s.Column(&snapshot.Schema{Name: "Player"}).Add(1, s.Put(nil))
	})), "Hero under two names")
}

func TestMisusedMigrationsSayHowToMendThem(t *testing.T) {
	g := heroGame().migrating()
	rollback.Dropped(g.Physics, "Hunger")
	for want, misuse := range map[string]func(){
		"call Register":       func() { rollback.Migrate(g.Physics, sprite, func(int, *string) error { return nil }) },
		"built in":            func() { rollback.Migrate(g.Physics, components.Mass, func(int, *float64) error { return nil }) },
		"not plain data":      func() { rollback.Migrate(g.Physics, hero, func(string, *hero4) error { return nil }) },
		"rename a field":      func() { rollback.Migrate(g.Physics, hero, func(hero4, *hero4) error { return nil }) },
		"already a migration": func() { g.migrating() },
		"still has that name": func() { rollback.Dropped(g.Physics, "Hero") },
		"another meaning":     func() { rollback.Renamed(g.Physics, "Hunger", hero) },
		"a name of the past":  func() { rollback.Register(g.Physics, donburi.NewTag("Hunger")) },
	} {
		if got := panicOf(misuse); !strings.Contains(got, want) {
			t.Errorf("got %q, want a panic with %q", got, want)
		}
	}
}
