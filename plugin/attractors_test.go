package plugin_test

import (
	"math"
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

// planet adds a ball of radius 50 at the origin, which pulls out to 300 px.
func (s *scene) planet(gravity float64) body {
	b := s.fixed(round, square(0, 0, 100))
	set(b, components.Attractor, components.AttractorData{Radius: 300 * s.zoom(), Gravity: gravity * s.zoom()})
	return b
}

func TestBodiesFallOntoAPlanetFromEverySide(t *testing.T) {
	atRest(t, sideOn, func(s *scene) {
		s.planet(600)
		var balls []body
		for i := range 5 {
			at := geom.V(150, 0).Rotate(1.3 * float64(i))
			balls = append(balls, s.dynamic(round, square(at.X, at.Y, 10)))
		}
		s.run(120)
		for i, ball := range balls {
			outwards := right.Rotate(1.3 * float64(i))
			s.nearVec("a ball's place", ball.pos(), outwards.Scale(55))
			s.expect(s.unscaled(ball.state().Gravity).Add(outwards.Scale(600)).Len() < 0.1, "its gravity is %v", ball.state().Gravity)
		}
		s.expectAsleep(balls...)
	})
}

func TestOrbitUnderFalloffStaysRound(t *testing.T) {
	s := newScene(t, sideOn)
	star := components.Create(s.world, components.Pos, components.Attractor)
	components.Attractor.SetValue(star, components.AttractorData{Radius: 1000, Gravity: 800, Falloff: 100, Center: geom.V(7, 0)})
	moon := s.dynamic(round, square(207, 0, 4)).moving(geom.V(200*dt/2, 200)) // v² = g·r, half a tick ago
	s.run(1200, func() { s.within("the moon's distance", moon.pos().Sub(geom.V(7, 0)).Len(), 200, 0.1) })
}

func TestAttractorsAddUpAndReplaceTheWorldsGravity(t *testing.T) {
	s := newScene(t, sideOn)
	crate := s.dynamic(box, square(0, 0, 4))
	expect := func(want geom.Vec2) {
		crate.teleport(zero)
		crate.moving(zero)
		s.physics.Sync()
		s.nearVec("the gravity that is reported", crate.state().Gravity, want)
		s.run(1)
		s.nearVec("the gravity that acts", crate.vel().Scale(60), want)
	}
	set(s.post(geom.V(100, 0)).on(1, 1), components.Attractor, components.AttractorData{Radius: 99, Gravity: 70})
	expect(geom.V(0, 900))
	set(s.post(geom.V(-100, 0)).on(1, 1), components.Attractor, components.AttractorData{Radius: 101, Gravity: 50, Adds: true})
	expect(geom.V(-50, 900))
	set(s.post(geom.V(0, 100)).on(1, 1), components.Attractor, components.AttractorData{Radius: 101, Gravity: -30})
	expect(geom.V(-50, -30))
}

func TestAttractorWakesWhatItComesOver(t *testing.T) {
	eachCase(t, map[string]func(body){
		"moves": func(b body) { b.driven(geom.V(0, 60)) },
		"jumps": func(b body) { b.teleport(geom.V(0, 0)) },
		"grows": func(b body) { components.Attractor.Get(b.Entry).Radius *= 2 },
	}, func(t *testing.T, change func(body)) {
		atRest(t, sideOn, func(s *scene) {
			s.floor()
			planet, crate := s.planet(600), s.crate(0, floorY)
			planet.teleport(geom.V(0, -180))
			s.run(20)
			s.expectAsleep(crate)
			change(planet)
			s.run(60)
			s.expect(crate.feet() < floorY-10, "the crate is at %v", crate.pos())
		})
	})
}

func TestOceanOfAPlanetIsAsDeepAllRound(t *testing.T) {
	s := newScene(t, topDown)
	set(s.planet(600), components.Collider, components.Compound(components.Circle(50), components.Circle(200).AsFluid(components.Water())))
	var balls []body
	for i := range 7 {
		at := geom.V(230, 0).Rotate(0.77 * float64(i))
		balls = append(balls, s.dynamic(round, square(at.X, at.Y, 10)).weighing(25*math.Pi/256))
	}
	s.run(400)
	for _, ball := range balls {
		s.near("a ball's height", ball.pos().Len(), 200)
	}
	s.expectAsleep(balls...)
}

func TestFieldsAreDrawn(t *testing.T) {
	s := newDebugScene(topDown)
	components.Attractor.SetValue(components.Create(s.world, components.Pos, components.Attractor), components.AttractorData{Radius: 100, Gravity: 1})
	components.SpawnStatic(s.world, zero, components.Compound(box(40, 10).AsFluid(components.FluidData{Drag: 1, Flow: right}), sensor(2, 2)))
	const arrow, cross = 1 + math.Sqrt2/2, 12 * math.Sqrt2 // an arrow's lines for each px of its length
	wantDebugLengths(t, s.draw(plugin.DebugFields), 9*arrow, 200*math.Pi+cross+4*12*arrow)
	wantDebugLengths(t, s.draw(plugin.DebugShapes), 8, 100)
}
