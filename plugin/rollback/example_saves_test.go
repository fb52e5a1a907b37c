package rollback_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"
	"github.com/yohamta/donburi/filter"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin/rollback"
)

// oldSave is from a version of the game whose Stats had one field.
func oldSave() []byte {
	type StatsData struct{ HP int32 }
	Stats := donburi.NewComponentType[StatsData]().SetName("Stats")
	world, physics, _ := newRoom()
	rollback.Register(physics, Stats)
	Stats.SetValue(components.Create(world.World, Stats, components.Rollback), StatsData{HP: 7})
	return rollback.New(physics, rollback.Config{}).Snapshot()
}

func ExampleMigrate() {
	world, physics, _ := newRoom()
	history := rollback.New(physics, rollback.Config{})

	type StatsData struct {
		Life  float64 // was HP int32
		Speed float64 // new
	}
	Stats := donburi.NewComponentType[StatsData](StatsData{Speed: 120}).SetName("Stats")
	rollback.Register(physics, Stats)
	fmt.Println(history.Load(oldSave()))

	rollback.Migrate(physics, Stats, func(old struct{ HP int32 }, now *StatsData) error {
		now.Life = float64(old.HP)
		return nil
	})

	rollback.CheckLoad(physics, Stats, func(_ components.ID, stats *StatsData) error {
		if stats.Speed < 0 {
			return errors.New("the speed is negative")
		}
		return nil
	})

	if err := history.Load(oldSave()); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%+v\n", Stats.GetValue(Stats.MustFirst(world.World)))
	// Output:
	// ballast: cannot load the snapshot: Stats has the field "HP" (int32), which this program lacks, and no migration reads it
	// {Life:7 Speed:120}
}

func ExampleOnRebuild() {
	world, physics, crate := newRoom()
	history := rollback.New(physics, rollback.Config{})
	savedGame := history.Snapshot()
	crate.Remove()
	Sprite := donburi.NewComponentType[string]()
	spriteFor := func(*donburi.Entry) string { return "crate.png" }

	rollback.OnRebuild(physics, func(entry *donburi.Entry, why rollback.Cause) {
		if why == rollback.Loaded {
			components.Add(entry, transform.Transform)
			components.Add(entry, Sprite)
			Sprite.SetValue(entry, spriteFor(entry))
		}
	})

	if err := history.Load(savedGame); err != nil {
		log.Fatal(err)
	}
	fmt.Println(Sprite.GetValue(Sprite.MustFirst(world.World)))
	// Output: crate.png
}

func ExampleRandom_inOrder() {
	world, physics, _ := newRoom()
	components.SpawnDynamic(world.World, geom.V(40, 0), components.Box(16, 16))

	movers := donburi.NewQuery(filter.Contains(components.Vel))
	physics.EachByID(movers, func(entry *donburi.Entry) {
		components.Vel.Get(entry).X = float64(rollback.Random(physics).IntN(100))
	})

	physics.EachByID(movers, func(entry *donburi.Entry) { fmt.Println(components.Vel.Get(entry).X) })
	// Output:
	// 88
	// 43
}
