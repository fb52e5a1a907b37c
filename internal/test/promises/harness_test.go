package promises_test

import (
	"cmp"
	"fmt"
	"math"
	"os"
	"runtime/debug"
	"strconv"
	"strings"
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/test/worldgen"
	"github.com/ballast/ballast/plugin"
)

const (
	tick       = 1.0 / 60 // s
	tile       = worldgen.TileSize
	tolerance  = 0.01        // px, or px/s, wherever a promise is not exact
	leeway     = 0.001       // rad, likewise
	everything = math.MaxInt // as the number of bodies to keep
)

// property is something that must hold of every scene that a generator makes.
type property struct {
	seeds  int
	stream int // sets apart the scenes of properties that share a generator and a check
	keep   int // how many of a scene's first bodies the check cannot do without
	scene  func(r *worldgen.Rand) worldgen.Scene
	check  func(s worldgen.Scene, r *worldgen.Rand) error
}

func (p property) test(t *testing.T) {
	t.Helper()
	var failed []uint64
	first, count := seedRange(p.seeds)
	for seed := first; seed < first+count; seed++ {
		check := func(s worldgen.Scene) (err error) {
			defer func() {
				if cause := recover(); cause != nil {
					err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
				}
			}()
			return p.check(s, worldgen.NewRand(seed, uint64(2*p.stream+1)))
		}
		scene := p.scene(worldgen.NewRand(seed, uint64(2*p.stream)))
		if check(scene) == nil {
			continue
		}
		const shown = 3
		if failed = append(failed, seed); len(failed) <= shown {
			scene = scene.Shrunk(p.keep, func(s worldgen.Scene) bool { return check(s) != nil })
			t.Errorf("seed %d: %v\n%v%s", seed, check(scene), scene, trace(scene))
		}
	}
	if len(failed) > 0 {
		t.Errorf("%d of %d seeds failed, starting with %v", len(failed), count, failed[:min(len(failed), 10)])
	}
}

// counter returns a count that must not be zero when the test ends. It is for
// a check that skips some cases, and so might come to skip them all.
func counter(t *testing.T, what string) *int {
	t.Helper()
	count := new(int)
	t.Cleanup(func() {
		if *count == 0 && !t.Failed() {
			t.Errorf("the test met no %s, so it shows nothing", what)
		}
	})
	return count
}

func envNumber(name string) uint64 {
	number, _ := strconv.ParseUint(os.Getenv(name), 10, 32)
	return number
}

func seedRange(usual int) (first, count uint64) {
	if testing.Short() {
		usual = (usual + 9) / 10
	}
	return envNumber("BALLAST_FIRST_SEED"), cmp.Or(envNumber("BALLAST_SEEDS"), uint64(usual))
}

// soaked returns how many seeds to try: the usual number, or a larger one under make soak.
func soaked(usual, long int) int {
	if os.Getenv("BALLAST_SOAK") == "1" {
		return long
	}
	return usual
}

// trace plays a scene, unedited, for as many ticks as were asked for.
func trace(s worldgen.Scene) string {
	var text strings.Builder
	w := s.Build()
	for range envNumber("BALLAST_TRACE") {
		w.Step()
		fmt.Fprintf(&text, "\ntick %d:", w.Tick())
		for i, entry := range w.Entries {
			if entry.Valid() && s.Bodies[i].Kind != worldgen.Static {
				fmt.Fprintf(&text, " body %d %.9g v%.9g", i, w.Pos(i), w.Vel(i))
				if entry.HasComponent(components.Angle) {
					fmt.Fprintf(&text, " angle %.9g spin %.9g", w.Angle(i), w.Spin(i))
				}
			}
		}
		text.WriteString(brief(w.Events()...))
	}
	return text.String()
}

func brief(events ...plugin.Event) string {
	var text strings.Builder
	for _, e := range events {
		fmt.Fprintf(&text, "\n\t%v: %s, %s, normal %.6g, speed %v", e.Kind, named(e.A), named(e.B), e.Normal, e.Speed)
	}
	return text.String()
}

func named(p plugin.Piece) string {
	if p.Tile {
		return fmt.Sprintf("id %d tile (%d, %d)", p.ID, p.Col, p.Row)
	}
	return fmt.Sprintf("id %d part %d", p.ID, p.Index)
}

func anySeed(r *worldgen.Rand) uint64 { return uint64(r.Int(0, 1<<30)) }

func busy(r *worldgen.Rand) worldgen.Scene { return worldgen.Busy(anySeed(r)) }

// motion is all that a game sees of how a body moves.
type motion struct {
	Pos, Vel    geom.Vec2
	Angle, Spin float64
}

func motionOf(w *worldgen.World, i int) motion {
	return motion{w.Pos(i), w.Vel(i), w.Angle(i), w.Spin(i)}
}

func anyAxis(r *worldgen.Rand) geom.Vec2 {
	return worldgen.Pick(r, geom.V(0, 1), geom.V(0, 1), geom.V(0, -1), geom.V(1, 0), geom.V(-1, 0))
}

// boosted returns s moving as a whole.
func boosted(s worldgen.Scene, vel geom.Vec2) worldgen.Scene {
	return s.Map(func(b worldgen.Body) worldgen.Body {
		if b.Kind == worldgen.Static {
			b.Kind, b.Vel = worldgen.Kinematic, geom.Vec2{}
		}
		b.Vel = b.Vel.Add(vel)
		return b
	})
}

// maybeBoosted sets one scene in three moving.
func maybeBoosted(r *worldgen.Rand, s worldgen.Scene) worldgen.Scene {
	if r.OneIn(3) {
		return boosted(s, r.Vec(worldgen.Pick(r, 100, 3000)))
	}
	return s
}

func frictionless(restitution float64) worldgen.Setting {
	return worldgen.Set(components.Material, components.MaterialData{Restitution: restitution})
}

func solid(cols, rows int) components.TilemapData {
	return worldgen.Tiles(cols, rows, func(int, int) components.Tile { return components.SolidTile() })
}

// block returns a static box that fills a rectangle.
func block(r geom.Rect) worldgen.Body {
	return worldgen.Body{Pos: r.Center(), Collider: components.Box(r.Size().X, r.Size().Y)}
}

// span returns the rectangle with two opposite corners.
func span(a, b geom.Vec2) geom.Rect {
	return geom.Rect{Min: a, Max: a}.Union(geom.Rect{Min: b, Max: b})
}

// reach returns how far a rectangle extends along an axis.
func reach(r geom.Rect, axis geom.Vec2) float64 { return max(r.Min.Dot(axis), r.Max.Dot(axis)) }

// exceeds is x > limit, but true of a NaN as well, so that no check passes on one.
func exceeds(x, limit float64) bool { return x > limit || math.IsNaN(x) }

func near(a, b geom.Vec2, within float64) bool { return a.Sub(b).Len() <= within }

func finite(vectors ...geom.Vec2) bool {
	for _, v := range vectors {
		if sum := v.X + v.Y; math.IsNaN(sum) || math.IsInf(sum, 0) {
			return false
		}
	}
	return true
}
