package scenes_test

import (
	"math"
	"os"
	"testing"

	"github.com/ballast/ballast/internal/test/scenes"
	"github.com/ballast/ballast/plugin"
)

const px = scenes.PixelsPerMetre

// size picks a scene's size. The full one is for `make quality`.
func size(small, full int) int {
	if os.Getenv("BALLAST_FULL_SIZE") != "" {
		return full
	}
	return small
}

// play runs a scene to its end. No body may be lost, and the second half of the timed ticks may not allocate.
func play(t *testing.T, s scenes.Scene) []scenes.Body {
	t.Helper()
	w := s.Build(plugin.Config{})
	w.Run(s.Warmup)
	// AllocsPerRun runs the first half without counting.
	if allocs := testing.AllocsPerRun(1, func() { w.Run(s.Timed / 2) }); allocs > 0 {
		t.Errorf("%s: the last %d ticks allocate %v times", s.Name, s.Timed/2, allocs)
	}
	return outcome(t, s, w)
}

func outcome(t *testing.T, s scenes.Scene, w *scenes.World) []scenes.Body {
	t.Helper()
	bodies := w.Bodies()
	if faults := w.Physics.Faults(); len(faults) > 0 {
		t.Errorf("%s: faults: %v", s.Name, faults)
	}
	if lost := s.Lost(bodies); lost > 0 {
		t.Errorf("%s: %d bodies are lost", s.Name, lost)
	}
	greatest, rms := scenes.Speeds(bodies)
	t.Logf("%s at tick %d: overlap %.3g px, speed %.3g px/s at most and %.3g rms",
		s.Name, w.Physics.Tick(), scenes.Overlap(bodies)*px, greatest*px, rms*px)
	return bodies
}

func wantUnder(t *testing.T, figure string, got, limit float64) {
	t.Helper()
	if math.Abs(got) < limit {
		t.Logf("%s: %.3g", figure, got)
	} else {
		t.Errorf("%s: %.3g, want under %g", figure, got, limit)
	}
}

func TestQualityOfThePyramid(t *testing.T) {
	s := scenes.Pyramid(size(210, 5050))
	sag, drift := s.Slump(play(t, s))
	wantUnder(t, "sag in px", sag*px, 0.25)
	wantUnder(t, "drift in px", drift*px, 0.25)
}

func TestQualityOfTheHeap(t *testing.T) {
	bodies := play(t, scenes.Heap(size(300, 5000)))
	wantUnder(t, "overlap in px", scenes.Overlap(bodies)*px, 1)
}

func TestQualityOfTheSpinSwarm(t *testing.T) {
	s := scenes.SpinSwarm(size(1000, 10000))
	kept := scenes.Energy(play(t, s)) / scenes.Energy(s.Bodies)
	wantUnder(t, "energy gained in %", 100*(kept-1), 3)
}

func TestQualityOfTheTumbler(t *testing.T) {
	s := scenes.Tumbler(size(200, 2000))
	drum := play(t, s)[0]
	wantUnder(t, "the drum's lag in rad", 0.5*float64(s.Timed)/scenes.TickRate-drum.Angle, 1e-6)
}

func TestQualityOfSleep(t *testing.T) {
	const limit = 30 * scenes.TickRate
	for _, s := range []scenes.Scene{scenes.Heap(size(300, 5000)), scenes.Smash(size(210, 5050))} {
		t.Run(s.Name, func(t *testing.T) {
			w := s.Sleeping().Build(plugin.Config{})
			w.Run(1)
			for w.Physics.Diagnostics().Awake > 0 && w.Physics.Tick() < limit {
				w.Run(1)
			}
			if awake := w.Physics.Diagnostics().Awake; awake > 0 {
				t.Errorf("%d bodies are awake after %d ticks", awake, limit)
			}
			wantUnder(t, "overlap in px", scenes.Overlap(outcome(t, s, w))*px, 1)
		})
	}
}
