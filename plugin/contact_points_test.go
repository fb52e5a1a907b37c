package plugin_test

import (
	"math"
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/test/worldgen"
	"github.com/ballast/ballast/plugin"
)

func closeTo(got, want geom.Vec2) bool { return got.Sub(want).Len() <= 0.01 }

func withinPercent(got, want float64) bool { return math.Abs(got-want) <= math.Abs(want)/100 }

// onlyContact returns that of the world's second body.
func onlyContact(t *testing.T, w *worldgen.World) plugin.Contact {
	t.Helper()
	contacts := w.Contacts(nil, w.Entries[1].Entity())
	if len(contacts) != 1 {
		t.Fatalf("got the contacts %+v, want one", contacts)
	}
	return contacts[0]
}

// firstBlow steps until a body's first contact begins.
func firstBlow(t *testing.T, w *worldgen.World, entity donburi.Entity) plugin.Event {
	t.Helper()
	for range 120 {
		w.Step()
		for _, event := range w.Events() {
			if e, ok := event.For(entity); ok && e.Kind == plugin.ContactBegan {
				return e
			}
		}
	}
	t.Fatal("it hit nothing")
	return plugin.Event{}
}

// grounds are level at y = 0.
func grounds() map[string]worldgen.Body {
	floor := worldgen.Tiles(40, 1, func(int, int) components.Tile { return components.SolidTile() })
	return map[string]worldgen.Body{
		"box":      {Collider: levelGround()},
		"tiles":    {Pos: geom.V(-325, 0), Tilemap: floor},
		"polyline": {Collider: components.Polyline(outline(-500, 0, 500, 0)...)},
		"turned":   worldgen.Body{Pos: geom.V(325, 16), Tilemap: floor}.With(worldgen.Set(components.Angle, math.Pi)),
	}
}

func onGround(ground worldgen.Body, bodies ...worldgen.Body) *worldgen.World {
	s := worldgen.Scene{Config: plugin.Config{Gravity: geom.V(0, 900)}}
	s.Add(ground)
	s.Add(bodies...)
	return s.Build()
}

func TestAPlankAtRestHasItsTwoEndsAndItsWeight(t *testing.T) {
	eachCase(t, grounds(), func(t *testing.T, ground worldgen.Body) {
		upright := worldgen.Body{Kind: worldgen.Dynamic, Pos: geom.V(0, -4), Collider: components.Box(64, 8)} // of mass 2
		for _, plank := range []worldgen.Body{upright, upright.Turning(0, 0)} {
			w := onGround(ground, plank)
			for _, ticks := range []int{10, 200} { // awake, then asleep
				w.Run(ticks)
				c := onlyContact(t, w)
				if c.PointCount != 2 || !closeTo(c.Points[0].Pos, geom.V(-32, 0)) || !closeTo(c.Points[1].Pos, geom.V(32, 0)) || !withinPercent(c.Impulse, 2*900.0/60) {
					t.Errorf("tick %d: got %+v", w.Tick(), c)
				}
			}
		}
	})
}

func TestARollingBallDoesNotScrape(t *testing.T) {
	eachCase(t, grounds(), func(t *testing.T, ground worldgen.Body) {
		w := onGround(ground, worldgen.Body{Kind: worldgen.Dynamic, Pos: geom.V(0, -6), Vel: geom.V(120, 0), Collider: components.Circle(6)}.Turning(0, 20))
		w.Run(30)
		c := onlyContact(t, w)
		if c.PointCount != 1 || !closeTo(c.Points[0].Pos, geom.V(60, 0)) || !closeTo(c.Points[0].OwnVel, geom.Vec2{}) || !closeTo(c.Vel, geom.Vec2{}) {
			t.Errorf("got %+v", c)
		}
	})
}

func TestAContactHasTheVelocityOfASpinningConveyor(t *testing.T) {
	drum := worldgen.Body{Kind: worldgen.Kinematic, Pos: geom.V(0, 50), Collider: components.Circle(50)}.Turning(0, 2).
		With(worldgen.Set(components.SurfaceVel, geom.V(30, 0)), worldgen.Set(components.Material, components.MaterialData{}))
	w := onGround(drum, worldgen.Body{Kind: worldgen.Dynamic, Pos: geom.V(0, -8), Collider: components.Box(16, 16)})
	w.Run(10)
	want := geom.V(2*50, 0).Add(geom.V(30, 0).Rotate(w.Angle(0)))
	if c := onlyContact(t, w); !closeTo(c.Vel, want) || !closeTo(c.Points[0].Vel, want) {
		t.Errorf("got %+v, want the velocity %v", c, want)
	}
}

func TestABlowsImpulseIsTheChangeOfMomentum(t *testing.T) {
	eachCase(t, grounds(), func(t *testing.T, ground worldgen.Body) {
		crate := worldgen.Body{Kind: worldgen.Dynamic, Pos: geom.V(0, -52), Vel: geom.V(0, 600), Collider: components.Box(32, 16)} // of mass 2
		for _, restitution := range []float64{0, 0.5, 1} {
			crate := crate.With(worldgen.Set(components.Material, components.MaterialData{Restitution: restitution}))
			for _, b := range []worldgen.Body{crate, crate.Turning(0, 0), crate.Turning(0.9, 0)} {
				w := worldgen.Scene{Bodies: []worldgen.Body{ground, b}}.Build()
				e := firstBlow(t, w, w.Entries[1].Entity())
				if want := 2 * (600 - w.Vel(1).Y); !withinPercent(e.Impulse, want) || !withinPercent(e.Speed, 600) || e.PointCount == 0 {
					t.Errorf("at angle %v and restitution %v: got %+v, want the impulse %v", b.Angle(), restitution, e, want)
				}
				if back := e.Swapped(); back.Points[0].Vel != e.Points[0].OwnVel || back.Impulse != e.Impulse || back.Swapped() != e {
					t.Errorf("%+v swapped is %+v", e, back)
				}
			}
		}
	})
}

func TestABlowOnALargeHeapHasAnImpulse(t *testing.T) {
	for seed := range uint64(3) {
		s := worldgen.NewRand(seed, 0).Heap(8, 8)
		s.Config.NoSleep = true
		w := s.Build()
		w.Run(90)
		ball := worldgen.Body{Kind: worldgen.Dynamic, Pos: geom.V(80, 22), Vel: geom.V(0, 600), Collider: components.Circle(4)}.
			Turning(0, 0).With(worldgen.Set(components.Mass, 0.01)).Spawn(w.ECS().World)
		// It is far lighter than what it hits, so it all but stops.
		if e := firstBlow(t, w, ball.Entity()); math.Abs(e.Impulse/(0.01*e.Speed)-1) > 0.25 {
			t.Errorf("seed %d: got %+v", seed, e)
		}
	}
}

func TestASpinningSensorMissesNothingInItsSweep(t *testing.T) {
	beam := worldgen.Body{Kind: worldgen.Kinematic, Collider: components.Box(200, 2).AsSensor()}.Turning(0, 60)
	inTheWay, beyond := geom.V(80, 0).Rotate(0.5), geom.V(110, 0).Rotate(0.5)
	w := worldgen.Scene{Bodies: []worldgen.Body{beam, {Pos: inTheWay, Collider: components.Circle(2)}, {Pos: beyond, Collider: components.Circle(2)}}}.Build()
	w.Step()
	var kinds []plugin.EventKind
	for _, event := range w.Events() {
		if e, ok := event.For(w.Entries[1].Entity()); !ok || e.Impulse != 0 || e.PointCount != 0 {
			t.Errorf("got %+v", event)
		}
		kinds = append(kinds, event.Kind)
	}
	if !slices.Equal(kinds, []plugin.EventKind{plugin.SensorEntered, plugin.SensorExited}) {
		t.Errorf("got %v", kinds)
	}
}

// A floor of one kind of tile is measured by its ends alone, and one of several kinds tile by tile.
func TestContactPointsDoNotDependOnHowAFloorIsTiled(t *testing.T) {
	floor := func(kinds int) worldgen.Body {
		return worldgen.Body{Tilemap: worldgen.Tiles(8, 1, func(col, _ int) components.Tile {
			return components.SolidTile().WithMaterial(components.MaterialData{Friction: float64(col % kinds)})
		})}
	}
	for seed := range uint64(300) {
		r := worldgen.NewRand(seed, 0)
		width, x := r.Pixels(4, 60), r.Pixels(0, 128)
		crate := worldgen.Body{Kind: worldgen.Dynamic, Pos: geom.V(x, -4), Collider: components.Box(width, 8)}
		for _, kinds := range []int{1, 8} {
			w := onGround(floor(kinds), crate)
			w.Run(2)
			if c := onlyContact(t, w); c.Points[0].Pos != geom.V(max(x-width/2, 0), 0) || c.Points[1].Pos != geom.V(min(x+width/2, 128), 0) {
				t.Fatalf("a crate %v wide at %v, on %d kinds of tile, has %+v", width, x, kinds, c.Points)
			}
		}
	}
}

func TestTheGroundsContactsCarryAllThatStandsOnIt(t *testing.T) {
	for _, rows := range []int{3, 14} { // solved exactly, and as a large heap
		for _, turning := range []bool{false, true} {
			var crates []worldgen.Body
			for row := range rows {
				for col := range rows - row {
					crate := worldgen.Body{Kind: worldgen.Dynamic, Pos: geom.V(float64(18*col+9*row), float64(-8-16*row)), Collider: components.Box(16, 16)}
					if turning {
						crate = crate.Turning(0, 0)
					}
					crates = append(crates, crate)
				}
			}
			w, load := onGround(worldgen.Body{Collider: levelGround()}, crates...), 0.0
			w.Run(120)
			for _, c := range w.Contacts(nil, w.Entries[0].Entity()) {
				load += c.Impulse
			}
			if want := float64(len(crates)) * 900 / 60; !withinPercent(load, want) {
				t.Errorf("%d rows, turning %v: the ground carries %v, want %v", rows, turning, load, want)
			}
		}
	}
}
