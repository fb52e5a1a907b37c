package scenes_test

import (
	"math"
	"slices"
	"testing"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/test/scenes"
	"github.com/ballast/ballast/plugin"
)

func gapOf(s scenes.Scene, bodies []scenes.Body) float64 {
	return s.Gap(func(i int) scenes.Body { return bodies[i] })
}

func TestHingedScenesStartClosed(t *testing.T) {
	for name, hinges := range map[string]int{"net-2500": 4851, "net-7": 6, "net-1": 0, "chain-40": 41, "chain-9-shuffled": 10} {
		s := named(t, name)
		if gap := gapOf(s, s.Bodies); gap != 0 || len(s.Hinges) != hinges {
			t.Errorf("%s has %d hinges, open by %g m, want %d that are closed", name, len(s.Hinges), gap, hinges)
		}
	}
}

func TestMeasuresOfAChain(t *testing.T) {
	s := scenes.Chain(3)
	hanging := slices.Clone(s.Bodies)
	for _, i := range s.Dynamic() {
		hanging[i].Pos, hanging[i].Angle = geom.V(0, -hanging[i].Pos.X), -math.Pi/2
	}
	wantUnder(t, "the share lost at the start", s.SwingLost(s.Bodies), 1e-12)
	wantUnder(t, "the share left when it hangs", 1-s.SwingLost(hanging), 1e-12)
	wantUnder(t, "the gap when it hangs", gapOf(s, hanging), 1e-9)
	if lost := s.Lost(hanging); lost != 0 {
		t.Errorf("%d bodies are lost when it hangs", lost)
	}

	// It starts with 10·(0.25 + 0.75 + 1.25 + 100·2) J.
	ball := &hanging[4]
	ball.Vel.X, ball.Pos.X = 2, 0.25
	wantUnder(t, "the error in the share lost", s.SwingLost(hanging)-(1-200/2022.5), 1e-12)
	wantUnder(t, "the error in the gap", gapOf(s, hanging)-0.25, 1e-9)
	ball.Pos.Y = -10
	if lost := s.Lost(hanging); lost != 1 {
		t.Errorf("%d bodies are lost when the ball has fallen off, want 1", lost)
	}
}

// swing runs a scene to its end, and also returns its widest gap.
func swing(t *testing.T, s scenes.Scene) (bodies []scenes.Body, gap float64) {
	t.Helper()
	w := s.Build(plugin.Config{})
	for range s.Timed / s.GapInterval {
		w.Run(s.GapInterval)
		gap = max(gap, s.Gap(w.Body))
	}
	return outcome(t, s, w), gap
}

func TestQualityOfTheChain(t *testing.T) {
	s := scenes.Chain(40)
	bodies, gap := swing(t, s)
	wantUnder(t, "gap in px", gap*px, 0.01)
	wantUnder(t, "energy lost in %", 100*s.SwingLost(bodies), 9)
}

func TestQualityOfTheNet(t *testing.T) {
	_, gap := swing(t, scenes.Net(size(225, 2500)))
	wantUnder(t, "gap in px", gap*px, 0.4)
}
