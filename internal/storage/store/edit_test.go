package store_test

import (
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/internal/storage/store"
)

func TestAComponentCanBeFirstUsedInAWorldOfManyTables(t *testing.T) {
	world := donburi.NewWorld()
	var entry *donburi.Entry
	for range 600 {
		entry = store.Create(world, []donburi.IComponentType{donburi.NewTag()})
	}
	late := donburi.NewComponentType[int](7)
	if store.Add(entry, late); late.GetValue(entry) != 7 {
		t.Errorf("the component is %d, want its default", late.GetValue(entry))
	}
}
