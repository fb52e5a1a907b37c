package rigid_test

import (
	"math"
	"testing"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/manifold"
	"github.com/ballast/ballast/internal/engine/rigid"
)

func expect(t *testing.T, what string, got, want, within float64) {
	t.Helper()
	t.Logf("%s: %.6g", what, got)
	if !(math.Abs(got-want) <= within) {
		t.Errorf("%s is %v, not within %v of %v", what, got, within, want)
	}
}

func TestTowersStandUnderAnyLoad(t *testing.T) {
	for _, c := range []struct {
		height int
		load   float64
	}{{1, 0}, {20, 0}, {100, 0}, {5, 1000}, {20, 1000}} {
		w := tower(c.height)
		if c.load > 0 {
			w.box(512, 512, 100, 1024*c.height+512, c.load)
		}
		start := w.last().pos
		w.run(600)
		expect(t, "the top's move", w.last().pos.Sub(start).Len(), 0, 0.001)
		expect(t, "the last speed", w.fastest(), 0, 0.001)
	}
}

// The references of the next five come from 5,000 plain iterations a tick.

func TestALeaningStackFalls(t *testing.T) {
	w := grounded()
	for i := range 20 {
		w.box(512, 512, 64*i, 1024*i+512, 1)
	}
	expect(t, "the tick", float64(w.until(600, func() bool { return w.last().pos.Y > -15*metre })), 309, 0.3*309)
}

func TestDominoesTopple(t *testing.T) {
	w := grounded()
	for i := range 20 {
		w.box(128, 1024, 1024*i, 1024, 1)
	}
	w.bodies[2].vel = rigid.Motion{Linear: geom.V(metre, 0), Angular: 1}
	expect(t, "the tick", float64(w.until(900, func() bool { return w.last().rotation.Cos < 0.7 })), 311, 31)
}

func TestASeesawThrowsTheLighterBox(t *testing.T) {
	for _, c := range []struct {
		dropFrom           int
		heavy, light, want float64
	}{{3584, 10, 1, 3.97}, {1536, 1000, 100, 2.74}} {
		w := grounded()
		w.wall(-32, 0, 32, 1024)
		w.box(4096, 128, 0, 1152, 2)
		w.box(256, 256, 3072, c.dropFrom, c.heavy)
		w.box(256, 256, -3072, 1536, c.light)
		highest := 0.0
		for range 240 {
			w.tick()
			highest = max(highest, -w.last().pos.Y/metre)
		}
		expect(t, "the height in metres", highest, c.want, c.want/10)
	}
}

func TestAPlankTipsOnlyIfItsLoadIsPastTheEdge(t *testing.T) {
	for _, c := range []struct {
		plank, load int
		mass, want  float64
	}{{-512, 1024, 1, 26}, {512, -1024, 2, 0}} {
		w := onEarth()
		w.wall(-10240, -thick, 0, 0)
		w.box(2048, 128, c.plank, 128, 1)
		w.box(256, 256, c.load, 512, c.mass)
		expect(t, "the tick", float64(w.until(600, func() bool { return geom.Cos(w.bodies[2].angle) < 0.985 })), c.want, c.want/10)
	}
}

func TestAHeavyRiderDragsItsSled(t *testing.T) {
	w := grounded()
	w.slippery = 1
	w.box(2048, 256, 0, 256, 1)
	w.box(512, 512, 0, 1024, 100).vel.Linear.X = 2 * metre
	w.run(120)
	expect(t, "the sled's speed", w.bodies[2].vel.Linear.X, 200*metre/101, 1e-4)
	expect(t, "the rider's speed", w.last().vel.Linear.X, 200*metre/101, 1e-4)
}

// tiled returns a world with a floor of separate boxes, whose top is at zero.
func tiled() *world {
	w := newWorld(900)
	for i := range 60 {
		w.addBox(geom.V(8, 8), geom.V(float64(16*i), 8), 0)
	}
	return w
}

func TestABallRollsOverSeams(t *testing.T) {
	w := tiled()
	ball := w.addBall(6, geom.V(0, -6), 1)
	ball.vel = rigid.Motion{Linear: geom.V(120, 0), Angular: 20}
	w.run(300)
	expect(t, "the distance", ball.pos.X, 600, 0.01)
	expect(t, "the height", ball.pos.Y, -6, 0.01)
	expect(t, "the angle", ball.angle, 100, 0.001)

	ball.pos.X, ball.vel = 0, rigid.Motion{Linear: geom.V(180, 0)}
	expect(t, "the skid's ticks", float64(w.until(60, func() bool { return ball.vel.Linear.X < 120.001 })), 8, 0)
	w.run(290)
	expect(t, "the speed", ball.vel.Linear.X, 120, 1.2)
}

func TestACrateSlidesOverSeamsAndATallBoxTips(t *testing.T) {
	w := tiled()
	crate := w.addBox(geom.V(8, 8), geom.V(0, -8), 1)
	crate.vel.Linear.X = 300
	expect(t, "the ticks", float64(w.until(60, func() bool { return w.fastest() < 0.01 || math.Abs(crate.angle) > 0.001 })), 40, 0)
	expect(t, "the distance", crate.pos.X, 100, 3)

	w = tiled()
	tall := w.addBox(geom.V(4, 16), geom.V(0, -16), 1)
	tall.vel.Linear.X = 300
	w.run(180)
	expect(t, "the tall box's angle", tall.angle, math.Pi/2, 0.001)
	expect(t, "its height", tall.pos.Y, -4, 0.01)
}

func floored() *world {
	w := newWorld(900)
	w.addBox(geom.V(2000, 8), geom.V(0, 8), 0)
	return w
}

func TestAWeightedBallRocks(t *testing.T) {
	w := floored()
	ball := w.add(manifold.NewConvex([]geom.Vec2{{Y: -4}}, 16), geom.V(0, -16+4*geom.Cos(0.1)), 4, 100)
	ball.angle = 0.1
	for range 5 {
		ticks := w.until(200, func() bool { return ball.vel.Angular > 0 })
		expect(t, "one extreme", ball.angle, -0.1, 0.001)
		ticks += w.until(200, func() bool { return ball.vel.Angular < 0 })
		expect(t, "the other", ball.angle, 0.1, 0.001)
		expect(t, "the period", float64(ticks), 98, 2)
	}
}

func TestRollingResistanceStopsABall(t *testing.T) {
	w := floored()
	w.rolling = 0.05 * 6
	ball := w.addBall(6, geom.V(0, -6), 1)
	ball.vel = rigid.Motion{Linear: geom.V(120, 0), Angular: 20}
	expect(t, "the ticks", float64(w.until(300, func() bool { return w.fastest() < 0.01 })), 240, 2)
	w.run(60)
	expect(t, "the distance", ball.pos.X, 240, 2)
	expect(t, "the last speed", w.fastest(), 0, 1e-6)
}

func TestASpinningSwarmKeepsItsEnergy(t *testing.T) {
	w := spinSwarm(20)
	before := w.energy()
	w.run(360)
	expect(t, "the share of energy", w.energy()/before, 1, 0.03)
}
