package scenes

import (
	"math"
	"testing"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/test/worldgen"
	"github.com/ballast/ballast/plugin"
)

// A probe is a small world in which a solver that has not converged behaves
// visibly wrongly. The references come from a plain solver at 5,000 iterations a tick.

const never = math.MaxInt32

func probe(bodies ...Body) *World {
	return Scene{Bodies: bodies, Gravity: earthGravity}.Build(plugin.Config{})
}

func turningCrate(x, y int) Body { return block(x, y, 512, 512, 1) }

// firstTick returns the first tick after which something holds of a body.
func firstTick(w *World, ticks, body int, holds func(Body) bool) int {
	for tick := 1; tick <= ticks; tick++ {
		w.Run(1)
		if holds(w.Body(body)) {
			return tick
		}
	}
	return never
}

func tilted(cosine float64) func(Body) bool {
	return func(b Body) bool { return geom.Cos(b.Angle) < cosine }
}

func wantNear(t *testing.T, figure string, got, reference, share float64) {
	t.Helper()
	if math.Abs(got/reference-1) <= share {
		t.Logf("%s: %.4g, and the reference is %g", figure, got, reference)
	} else {
		t.Errorf("%s: %.4g, want within %g%% of %g", figure, got, 100*share, reference)
	}
}

// crookedTower is crates that are each up to 1/32 m off centre.
func crookedTower(n int) []Body {
	bodies, r := []Body{ground()}, worldgen.NewLinearRand()
	for i := range n {
		bodies = append(bodies, turningCrate(r.Int(-32, 32), 1024*i+512))
	}
	return bodies
}

// wantStanding takes a limit in px on the sag of the top body, which may drift as far as a pyramid's.
func wantStanding(t *testing.T, bodies []Body, limit float64) {
	t.Helper()
	w := probe(bodies...)
	w.Run(600)
	sag, drift := Scene{Bodies: bodies}.Slump(w.Bodies())
	sag, drift = sag*PixelsPerMetre, drift*PixelsPerMetre
	t.Logf("the top sags %.3g px and drifts %.3g", sag, drift)
	if !(math.Abs(sag) < limit && math.Abs(drift) < 0.25) {
		t.Errorf("want a sag under %g px and a drift under 0.25", limit)
	}
}

func TestProbeTower(t *testing.T) { wantStanding(t, crookedTower(20), 0.25) }

func TestProbeStack(t *testing.T) {
	wantStanding(t, append(crookedTower(5), block(100, 1024*5+512, 512, 512, 1000)), 0.05)
}

func TestProbeLean(t *testing.T) {
	bodies := []Body{ground()}
	for i := range 20 {
		bodies = append(bodies, turningCrate(64*i, 1024*i+512))
	}
	fell := firstTick(probe(bodies...), 600, 20, func(top Body) bool { return top.Pos.Y < 15 })
	wantNear(t, "the tick at which the top is under 15 m", float64(fell), 309, 0.3)
}

func TestProbeDominoes(t *testing.T) {
	bodies := []Body{ground()}
	for i := range 20 {
		bodies = append(bodies, block(1024*i, 1024, 128, 1024, 1))
	}
	bodies[1].Vel.X, bodies[1].Spin = 1, -1
	fell := firstTick(probe(bodies...), 900, 20, tilted(0.7))
	wantNear(t, "the tick at which the last one falls", float64(fell), 311, 0.1)
}

// seesaw returns how high a weight on one end throws a rider on the other, in metres.
func seesaw(weight, rider Body) (highest float64) {
	w := probe(ground(), wall(-32, 0, 32, 1024, rough()), block(0, 1152, 4096, 128, 2), weight, rider)
	for range 240 {
		w.Run(1)
		highest = max(highest, w.Body(4).Pos.Y)
	}
	return highest
}

func TestProbeSeesaw(t *testing.T) {
	highest := seesaw(block(3072, 3584, 256, 256, 10), block(-3072, 1536, 256, 256, 1))
	wantNear(t, "the rider's height in m", highest, 3.97, 0.1)
}

func TestProbeHeavySeesaw(t *testing.T) {
	highest := seesaw(block(3072, 1536, 256, 256, 1000), block(-3072, 1536, 256, 256, 100))
	wantNear(t, "the rider's height in m", highest, 2.74, 0.1)
}

// plankTips returns the tick at which a loaded plank tips over a ledge that ends at x = 0.
func plankTips(plankX, loadX int, load float64) int {
	ledge := wall(-10240, -wallThickness, 0, 0, rough())
	w := probe(ledge, block(plankX, 128, 2048, 128, 1), block(loadX, 512, 256, 256, load))
	return firstTick(w, 600, 1, tilted(0.985))
}

func TestProbeOverhang(t *testing.T) {
	wantNear(t, "the tick at which the plank tips", float64(plankTips(-512, 1024, 1)), 26, 0.1)
}

func TestProbeCantilever(t *testing.T) {
	if tick := plankTips(512, -1024, 2); tick != never {
		t.Errorf("the plank tips at tick %d, though its load should hold it", tick)
	}
}

func TestProbeSled(t *testing.T) {
	ice, load := ground(), block(0, 1024, 512, 512, 100)
	ice.Friction, load.Vel.X = 0, 2
	w := probe(ice, block(0, 256, 2048, 256, 1), load)
	w.Run(120)
	momentum := w.Body(1).Vel.X + float64(load.Mass*w.Body(2).Vel.X)
	wantNear(t, "the share of momentum kept", momentum/(load.Mass*load.Vel.X), 1, 0.1)
}
