package rollback_test

import (
	"errors"
	"fmt"
	"io"
	"log"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/rollback"
)

// newRoom returns a world in which a crate is about to fall on a floor.
func newRoom() (*ecs.ECS, *plugin.Physics, *donburi.Entry) {
	world := ecs.NewECS(donburi.NewWorld())
	physics := plugin.Add(world, plugin.Config{Gravity: geom.V(0, 900)})
	components.SpawnStatic(world.World, geom.V(0, 24), components.Box(1000, 16))
	return world, physics, components.SpawnDynamic(world.World, geom.V(0, 0), components.Box(16, 16))
}

func Example() {
	world, physics, crate := newRoom()

	history := rollback.New(physics, rollback.Config{}) // keeps 8 ticks
	for range 7 {
		world.Update()
		history.Save()
	}
	if err := history.Restore(physics.Tick() - 5); err != nil {
		log.Fatal(err)
	}

	fmt.Println(physics.Tick(), components.Pos.Get(crate).Y)
	// Output: 2 0.75
}

func ExampleRegister() {
	world, physics, _ := newRoom()
	history := rollback.New(physics, rollback.Config{})

	type ScoreData struct {
		Points int
		Leader components.ID
	}
	Score := donburi.NewComponentType[ScoreData]().SetName("Score")
	rollback.Register(physics, Score)
	board := components.Create(world.World, Score, components.Rollback) // not a body, so it opts in

	history.Save()
	Score.Get(board).Points = 100
	world.Update()
	fmt.Println(history.Restore(0), Score.Get(board).Points)
	// Output: <nil> 0
}

func ExampleRegisterFunc() {
	world, physics, _ := newRoom()
	history := rollback.New(physics, rollback.Config{})

	Name := donburi.NewComponentType[string]().SetName("Name")
	rollback.RegisterFunc(physics, Name,
		func(dst []byte, name *string) []byte { return append(dst, *name...) },
		func(src []byte, name *string) error { *name = string(src); return nil })

	sign := components.Create(world.World, Name, components.Rollback)
	Name.SetValue(sign, "Open")
	history.Save()
	Name.SetValue(sign, "Closed")
	fmt.Println(history.Restore(0), Name.GetValue(sign))
	// Output: <nil> Open
}

func ExampleRandom() {
	_, physics, _ := newRoom()
	history, dice := rollback.New(physics, rollback.Config{}), rollback.Random(physics)
	dice.Seed(42)
	history.Save()
	first := dice.IntN(1000)
	fmt.Println(history.Restore(0), dice.IntN(1000) == first)
	// Output: <nil> true
}

func ExampleHistory_OnConfirmed() {
	world, physics, _ := newRoom()
	history := rollback.New(physics, rollback.Config{})

	history.OnConfirmed(func(tick uint64, event plugin.Event) {
		if event.Kind == plugin.ContactBegan {
			fmt.Println("thud on tick", tick)
		}
	})

	for range 3 { // the landing is played three times
		for physics.Tick() < 10 {
			world.Update()
			history.Save()
		}
		if err := history.Restore(5); err != nil {
			log.Fatal(err)
		}
	}
	for physics.Tick() < 10 {
		world.Update()
		history.Save()
	}
	history.Confirm(10)
	// Output: thud on tick 8
}

func ExampleHistory_Load() {
	world, physics, _ := newRoom()
	history := rollback.New(physics, rollback.Config{})
	world.Update()
	sum := physics.Checksum()

	savedGame := history.Snapshot()

	physics = plugin.Add(ecs.NewECS(donburi.NewWorld()), plugin.Config{Gravity: geom.V(0, 900)})
	if err := rollback.New(physics, rollback.Config{}).Load(savedGame); err != nil {
		log.Fatal(err)
	}

	fmt.Println(physics.Tick(), physics.Checksum() == sum)
	// Output: 1 true
}

func ExampleDiff() {
	_, physics, crate := newRoom()
	history := rollback.New(physics, rollback.Config{})
	before := history.Snapshot()
	components.Vel.Get(crate).X = 0.5
	fmt.Println(rollback.Diff(before, history.Snapshot()))
	// Output: [entity 2: Vel.X: 0 != 0.5] <nil>
}

type Input struct{ Move int8 }

func ExampleSyncTest() {
	_, physics, crate := newRoom()
	history := rollback.New(physics, rollback.Config{})

	speed := 0.0 // the bug: state that is in no component
	test := rollback.NewSyncTest(history, 8, func(input Input) {
		speed += float64(input.Move)
		components.Vel.Get(crate).X = speed
	})
	err := test.Step(Input{Move: 60})

	var desync *rollback.Desync
	if errors.As(err, &desync) {
		fmt.Println("tick", desync.Tick, desync.Differences[0])
	}
	// Output: tick 1 entity 2: Pos.X: 1 != 2
}

func ExampleRecorder() {
	world, physics, crate := newRoom()
	history, id := rollback.New(physics, rollback.Config{}), physics.ID(crate.Entity())
	apply := func(input Input) {
		if entity, ok := physics.Entity(id); ok {
			components.Vel.Get(world.World.Entry(entity)).X = float64(input.Move)
		}
	}
	inputs := []Input{{60}, {60}, {-60}}

	recorder := rollback.NewRecorder[Input](history)
	for _, input := range inputs {
		apply(input)
		world.Update()
		if err := recorder.Record(input); err != nil {
			log.Fatal(err)
		}
	}

	player, err := rollback.NewPlayer(history, recorder.Bytes(), apply)
	for err == nil {
		err = player.Step()
	}

	fmt.Println(errors.Is(err, io.EOF), physics.Tick(), components.Pos.Get(crate).X)
	// Output: true 3 1
}
