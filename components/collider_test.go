package components_test

import (
	"slices"
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
)

func expectSame[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestShapesAreCentredOnTheOrigin(t *testing.T) {
	for _, collider := range []components.ColliderData{
		components.Box(12, 16), components.Capsule(12, 16), components.RoundedBox(12, 16, 2), components.Slope(12, 16, components.TopLeft),
	} {
		expectSame(t, "the bounds", collider.Bounds(), geom.R(-6, -8, 6, 8))
	}
	expectSame(t, "a circle's bounds", components.Circle(3).Bounds(), geom.R(-3, -3, 3, 3))
	expectSame(t, "the bounds of no collider", components.ColliderData{}.Bounds(), geom.Rect{})
}

func TestCollidersCompareByContents(t *testing.T) {
	box := components.Box(8, 8)
	variants := func() []components.ColliderData {
		return []components.ColliderData{
			box, components.Box(8, 9), components.Circle(4), components.Slope(8, 8, components.TopLeft), components.Slope(8, 8, components.TopRight),
			box.Moved(geom.V(1, 0)), box.AsSensor(), box.AsHull(), box.WithValue(1), box.WithMaterial(components.Wood()),
			box.WithLayers(components.LayersData{Member: 2, Mask: 1}), components.Compound(box, box), components.Compound(box, box.AsSensor()),
		}
	}
	for i, a := range variants() {
		for j, b := range variants() {
			if (a == b) != (i == j) {
				t.Errorf("variants %d and %d compare as %v", i, j, a == b)
			}
		}
	}
	expectSame(t, "a box moved there and back", box.Moved(geom.V(3, 1)).Moved(geom.V(-3, -1)), box)
	expectSame(t, "a box given zero layers", variants()[10].WithLayers(components.LayersData{}), box)
	expectSame(t, "a compound of one", components.Compound(box), box)
	expectSame(t, "a square capsule", components.Capsule(8, 8), components.Circle(4))
}

func TestACompoundIsItsPartsInOrder(t *testing.T) {
	head, torso, foot := components.Circle(4).Moved(geom.V(0, -12)), components.Box(8, 16), components.Box(6, 2).Moved(geom.V(3, 9))
	figure := components.Compound(components.Compound(head, torso), foot)
	expectSame(t, "the bounds", figure.Bounds(), geom.R(-4, -16, 6, 10))
	expectSame(t, "the bounds of a part away from the origin", head.Bounds(), geom.R(-4, -16, 4, -8))
	want := []components.ColliderData{head.WithValue(5), torso.WithValue(5), foot.WithValue(5)}
	if got := figure.WithValue(5).Parts(); !slices.Equal(got, want) {
		t.Errorf("the parts are %v, want %v", got, want)
	}
}
