package plugin_test

import (
	"slices"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
	"github.com/yohamta/donburi/filter"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

func TestEachByIDGoesInTheOrderOfIDs(t *testing.T) {
	world := donburi.NewWorld()
	physics := plugin.Add(ecs.NewECS(world), plugin.Config{})
	number, odd := donburi.NewComponentType[int](), donburi.NewTag()
	query := donburi.NewQuery(filter.Contains(number))
	entries := map[int]*donburi.Entry{}
	spawn := func(n int) {
		entries[n] = components.SpawnStatic(world, geom.V(float64(40*n), 0), components.Box(8, 8), []donburi.IComponentType{number, odd}[:1+n%2]...)
		number.SetValue(entries[n], n)
	}
	var got []int
	collect := func(entry *donburi.Entry) { got = append(got, number.GetValue(entry)) }
	want := func(when string, function func(*donburi.Entry), numbers ...int) {
		t.Helper()
		got = got[:0]
		if physics.EachByID(query, function); !slices.Equal(got, numbers) {
			t.Errorf("%s: got %v, want %v", when, got, numbers)
		}
	}

	number.SetValue(components.Create(world, number), 99) // it has no id
	for n := range 6 {
		spawn(n)
	}
	physics.Step()
	entries[0].Remove()
	spawn(6)
	spawn(7)
	want("with two that are due an id", collect, 1, 2, 3, 4, 5, 6, 7, 99)
	if _, given := physics.Entity(7); given {
		t.Error("an id was handed out")
	}
	sum := 0
	if n := testing.AllocsPerRun(10, func() { physics.EachByID(query, func(e *donburi.Entry) { sum += number.GetValue(e) }) }); n != 0 {
		t.Errorf("it allocates %v times", n)
	}

	want("while the world changes", func(entry *donburi.Entry) {
		if collect(entry); number.GetValue(entry) == 2 {
			entries[3].Remove()
			spawn(8)
			entries[4].RemoveComponent(number)
			entries[5].RemoveComponent(odd)
			physics.EachByID(donburi.NewQuery(filter.Contains(odd)), collect)
		}
	}, 1, 2, 1, 7, 5, 6, 7, 99)
}
