package rollback_test

import (
	"fmt"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin/rollback"
)

func TestDiffNamesEachComponentOfRotation(t *testing.T) {
	numbers := []*donburi.ComponentType[float64]{
		components.Angle, components.Spin, components.Torque, components.AngularDrag, components.Inertia, components.RollingResistance,
	}
	types := []donburi.IComponentType{components.CenterOfMass}
	edits := map[string]func(*donburi.Entry){
		"[entity 1: CenterOfMass.Y: 0 != 0.5]": func(e *donburi.Entry) { components.CenterOfMass.SetValue(e, geom.V(0, 0.5)) },
	}
	for _, number := range numbers {
		types = append(types, number)
		edits["[entity 1: "+number.Name()+": 0 != 0.5]"] = func(e *donburi.Entry) { number.SetValue(e, 0.5) }
	}
	for want, edit := range edits {
		g := newGame(falling(), 0)
		body := components.SpawnDynamic(g.world, geom.Vec2{}, components.Box(16, 16), types...)
		g.Step()
		before, sum := g.Snapshot(), g.Checksum()
		edit(body)
		if got, err := rollback.Diff(before, g.Snapshot()); err != nil || fmt.Sprint(got) != want || g.Checksum() == sum {
			t.Errorf("got %v (%v), want %s and another checksum", got, err, want)
		}
	}
}
