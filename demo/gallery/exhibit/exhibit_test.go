package exhibit_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/ballast/ballast/demo/gallery/exhibit"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

// visit is a scene under test.
type visit struct {
	*testing.T
	*exhibit.Exhibit
}

func open(t *testing.T, name string) visit {
	t.Helper()
	e, err := exhibit.New(name)
	if err != nil {
		t.Fatal(err)
	}
	return visit{t, e}
}

func (v visit) run(ticks int) {
	for range ticks {
		v.Step()
	}
}

func (v visit) reading(name string) int {
	v.Helper()
	readings := v.Notes().Readings
	i := slices.IndexFunc(readings, func(r exhibit.Reading) bool { return r.Name == name })
	if i < 0 {
		v.Fatalf("there is no reading %q in %v", name, readings)
	}
	return readings[i].Value
}

func (v visit) expect(name string, want int) {
	v.Helper()
	if got := v.reading(name); got != want {
		v.Errorf("on tick %d, %q reads %d, not %d", v.Physics.Tick(), name, got, want)
	}
}

// bodies returns the dynamic bodies, of the given tints if there are any.
func (v visit) bodies(tints ...exhibit.Tint) (bodies []plugin.Body) {
	for _, prop := range v.Props {
		if body, _ := v.Physics.Body(prop.Entity); body.Dynamic && (len(tints) == 0 || slices.Contains(tints, prop.Tint)) {
			bodies = append(bodies, body)
		}
	}
	return bodies
}

func TestAnUnknownNameListsTheScenes(t *testing.T) {
	_, err := exhibit.New("stax")
	if want := strings.Join(exhibit.Names(), ", "); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, which does not list %s", err, want)
	}
}

func TestScenesBearRandomPlayAndRepeatIt(t *testing.T) {
	for _, name := range exhibit.Names() {
		t.Run(name, func(t *testing.T) {
			watched, unwatched := open(t, name), open(t, name)
			watched.monkey(func() { watched.Notes() })
			unwatched.monkey(func() {})
			if watched.Physics.Checksum() != unwatched.Physics.Checksum() {
				t.Error("the same play ended in two states")
			}
			if faults := watched.Physics.Faults(); len(faults) > 0 {
				t.Error(faults)
			}
			for _, body := range watched.bodies() {
				if body.Pos.Y = max(body.Pos.Y, watched.View.Min.Y); !watched.View.Contains(body.Pos) && watched.Vehicle == nil { // what goes up comes down
					t.Errorf("a body has left the scene, for %v", body.Pos)
				}
			}
		})
	}
}

// monkey clicks, grabs and steers at random.
func (v visit) monkey(eachTick func()) {
	random := rand.New(rand.NewPCG(1, 2))
	anywhere := func() geom.Vec2 { return v.View.Min.Add(v.View.Size().Mul(geom.V(random.Float64(), random.Float64()))) }
	moves := 30
	switch {
	case v.Crowded || v.Timed || testing.Short():
		moves = 2
	case !slices.Contains(pinned(), v.Name):
		moves = 6
	}
	for range moves {
		v.Launch(anywhere(), anywhere())
		v.Input = exhibit.Input{Move: anywhere().Sub(v.View.Center()).Unit(), Jump: !v.Input.Jump, Pointer: anywhere(), Pointing: true}
		if hit, found := v.Pick(anywhere(), 100); found && v.Input.Jump {
			v.Grab(hit)
		} else {
			v.Release()
		}
		for _, button := range v.Buttons {
			button.Held = random.IntN(2) == 0
		}
		for range 8 {
			v.Step()
			eachTick()
		}
	}
}

func TestLaunchFollowsTheDrag(t *testing.T) {
	v, from := open(t, "topdown"), geom.V(64, 48)
	v.Launch(from, from.Add(geom.V(0, 50)))
	v.Launch(from.Add(geom.V(20, 96)), from.Add(geom.V(20, 96)))
	balls := v.bodies(exhibit.Red)
	if len(balls) != 2 || balls[0].Vel.X != 0 || balls[0].Vel.Y <= 0 || balls[1].Vel != geom.V(v.Ammo.Speed, 0) {
		t.Errorf("a drag down and a click left of the middle launched %+v", balls)
	}
}

func TestLaunchRefusesWallsAndTheOutside(t *testing.T) {
	v := open(t, "topdown")
	for _, from := range []geom.Vec2{{X: 4, Y: 4}, {X: -50, Y: 50}, {X: math.NaN()}} {
		if v.Launch(from, v.View.Center()); len(v.bodies(exhibit.Red)) > 0 {
			t.Fatalf("a ball was launched from %v", from)
		}
	}
}

func TestOldBallsMakeWayForNew(t *testing.T) {
	v := open(t, "topdown")
	for range exhibit.MaxLaunched + 10 {
		v.Launch(geom.V(64, 48), geom.V(200, 60))
		v.Step()
	}
	if n := len(v.bodies(exhibit.Red)); n != exhibit.MaxLaunched {
		t.Errorf("there are %d balls", n)
	}
}
