package plugin_test

import (
	"math"
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

func TestDebugLinesShowEachKindOfJointWithItsLimits(t *testing.T) {
	const cross, ring, dial, stops = 6 * math.Sqrt2, 6 * math.Pi, 12, 2 * 6
	coil := 7*math.Hypot(2.5, 6) + 2*math.Hypot(1.25, 3)
	for _, c := range []struct {
		kind    string
		limit   []float64
		lengths []float64
	}{
		{"fixed", nil, []float64{50 + 12}},
		{"distance", nil, []float64{20 + 2*cross}},
		{"spring", nil, []float64{coil}},
		{"spring", []float64{5, 30}, []float64{stops, coil}},
		{"hinge", nil, []float64{ring}},
		{"hinge", []float64{-3, 1}, []float64{ring + dial, 6 * dial}},
		{"hinge", []float64{-3, math.Inf(1)}, []float64{ring + dial, (2 + math.Pi + 1) * dial}},
		{"hinge", []float64{-1e15, 1e15}, []float64{ring + dial, 2 * math.Pi * dial}},
		{"slider", nil, []float64{2*dial + cross}},
		{"slider", []float64{-10, 40}, []float64{stops, 50 + cross}},
		{"wheel", []float64{math.Inf(-1), 4}, []float64{stops / 2, dial + 4 + ring}},
		{"pull", nil, []float64{cross}},
	} {
		t.Run(c.kind, func(t *testing.T) {
			s := newScene(t, topDown)
			j := makers[c.kind].join(s.post(zero).angled(1), s.bar(30, 40), geom.V(30, 40))
			if c.limit != nil {
				j.limited(c.limit[0], c.limit[1])
			}
			s.physics.Sync()
			view := square(0, 0, 200)
			wantDebugLengths(t, s.physics.DebugLines(nil, view, plugin.DebugJoints), c.lengths...)
			components.Joint.Get(j.Entry).Broken = true
			s.physics.Sync()
			wantDebugLengths(t, s.physics.DebugLines(nil, view, plugin.DebugJoints))
		})
	}
}
