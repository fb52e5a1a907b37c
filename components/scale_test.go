package components_test

import (
	"math"
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
)

func TestScaledStretchesEachKindOfPart(t *testing.T) {
	dressed := func(c components.ColliderData) components.ColliderData {
		return c.AsSensor().WithValue(3).WithMaterial(components.Ice())
	}
	squash := geom.V(1, 0.5)
	for name, c := range map[string]struct{ got, want components.ColliderData }{
		"a box":      {components.Box(12, 16).Scaled(squash), components.Box(12, 8)},
		"a circle":   {components.Circle(8).Scaled(squash), components.Capsule(16, 8)},
		"a big ball": {components.Circle(8).Scaled(geom.V(2, 2)), components.Circle(16)},
		"a slope":    {components.Slope(8, 8, components.TopLeft).Scaled(squash), components.Slope(8, 4, components.TopLeft)},
		"a turned":   {components.Box(4, 6).Turned(0.3).Scaled(geom.V(2, 2)), components.Box(8, 12).Turned(0.3)},
		"a polygon": {
			components.Polygon(geom.V(0, 0), geom.V(8, 4), geom.V(2, 12)).Scaled(squash),
			components.Polygon(geom.V(0, 0), geom.V(8, 2), geom.V(2, 6)),
		},
		"a surface": {dressed(components.Box(4, 4).Moved(geom.V(2, -8))).Scaled(squash), dressed(components.Box(4, 2).Moved(geom.V(2, -4)))},
		"a mirror":  {components.Box(4, 4).Scaled(geom.V(-1, 1)), components.ColliderData{}},
	} {
		if c.got != c.want {
			t.Errorf("%s has the outline %v, want %v", name, c.got.Outline(), c.want.Outline())
		}
	}
}

func TestSolidMeasuresLeaveOutSensors(t *testing.T) {
	aura := components.Circle(50).AsSensor()
	body := components.Compound(aura, components.Box(12, 16), components.Circle(4).Moved(geom.V(0, -10)))
	if got, want := body.SolidBounds(), geom.R(-6, -14, 6, 8); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
	if got, want := body.SolidArea(), 12*16+16*math.Pi; math.Abs(got-want) > 1e-9 {
		t.Errorf("the area is %v, want %v", got, want)
	}
	if got := aura.SolidBounds(); got != aura.Bounds() {
		t.Errorf("a lone sensor has the bounds %v", got)
	}
}
