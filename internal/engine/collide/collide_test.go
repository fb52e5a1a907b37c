package collide_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/collide"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/shape"
	"github.com/ballast/ballast/internal/engine/tiles"
	"github.com/ballast/ballast/internal/test/worldgen"
	"github.com/ballast/ballast/internal/test/worldgen/reference"
)

// slack, in px, is what the tolerance of touching may cost at a corner, where it counts on two axes.
const slack = 2 * exact.Touch

func compoundOf(b worldgen.Body) *collide.Compound {
	f := &collide.Compound{Grids: tiles.Map(b.Tilemap).Grids(), Bounds: b.Bounds().Add(b.Pos.Neg()), Layers: shape.Layers{Member: 1, Mask: 1}}
	if b.Tilemap.Len() == 0 {
		f.Parts = slices.Collect(shape.Collider(b.Collider).Parts())
	}
	return f
}

func anyBody(r *worldgen.Rand, mostTiles int) worldgen.Body {
	if r.Int(0, mostTiles) < 2 {
		return worldgen.Body{Collider: r.Collider(2, 30)}
	}
	return worldgen.Body{Tilemap: worldgen.Tiles(r.Int(1, mostTiles), r.Int(1, mostTiles), func(int, int) components.Tile {
		return worldgen.Pick(r, components.Tile{}, r.SolidTile())
	})}
}

// couple is two bodies, the second at the origin.
type couple struct{ a, b worldgen.Body }

func (c couple) pair() *collide.Pair {
	return &collide.Pair{A: compoundOf(c.a), B: compoundOf(c.b), Offset: c.a.Pos}
}

// reaches reports whether any two children come within a distance as the first body moves by d.
func (c couple) reaches(d geom.Vec2, distance float64) bool {
	others := c.b.Pieces(geom.Vec2{})
	for _, a := range c.a.Pieces(c.a.Pos) {
		for _, b := range others {
			if _, ok := reference.Reaches(a.Convex, b.Convex, d, distance); ok {
				return true
			}
		}
	}
	return false
}

func forCouples(t *testing.T, seeds uint64, check func(c couple, d geom.Vec2) error) {
	t.Helper()
	if testing.Short() {
		seeds /= 10
	}
	for seed := range seeds {
		r := worldgen.NewRand(seed, 0)
		c := couple{anyBody(r, 2), anyBody(r, 5)}
		c.a.Pos = worldgen.Pick(r, r.Point(geom.R(-40, -40, 100, 100)), geom.V(r.Whole(-5, 12), r.Whole(-5, 12)).Scale(8))
		d := worldgen.Pick(r, r.Vec(100), c.b.Bounds().Center().Sub(c.a.Pos).Scale(2))
		if err := check(c, d); err != nil {
			t.Fatalf("seed %d, moving by %v: %v\n%v", seed, d, err, worldgen.Scene{Bodies: []worldgen.Body{c.a, c.b}})
		}
	}
}

func TestTouchingFindsAWayOutOfEveryOverlapAndNothingThatIsApart(t *testing.T) {
	forCouples(t, 5000, func(c couple, _ geom.Vec2) error {
		contacts := c.pair().Touching(nil)
		if len(contacts) > 0 && !c.reaches(geom.Vec2{}, exact.BreakingThreshold+slack) {
			return fmt.Errorf("they are apart, but have %+v", contacts)
		}
		if c.reaches(geom.Vec2{}, -slack) && !slices.ContainsFunc(contacts, func(c collide.Contact) bool { return c.Separation < 0 }) {
			return fmt.Errorf("they overlap, but have only %+v", contacts)
		}
		return nil
	})
}

// Each sweep after the first slides along the last surface, so it starts from a touch.
func TestSweepStopsAtATouchAndGoesIntoNothing(t *testing.T) {
	forCouples(t, 1500, func(c couple, d geom.Vec2) error {
		if c.reaches(geom.Vec2{}, -exact.Noise) {
			return nil
		}
		for range 3 {
			hit, _, found := c.pair().Sweep(d, false)
			if !found {
				hit.Time = 1
			}
			if c.reaches(d.Scale(hit.Time), -2*slack) {
				return fmt.Errorf("from %v by %v it goes into something, and hits %+v", c.a.Pos, d, hit)
			}
			if c.a.Pos = exact.RoundVec(c.a.Pos.Add(d.Scale(hit.Time))); !found {
				return nil
			}
			if !c.reaches(geom.Vec2{}, slack) || d.Dot(hit.Normal) >= 0 {
				return fmt.Errorf("at %v it touches nothing, or is leaving, but hits %+v", c.a.Pos, hit)
			}
			d = d.Sub(hit.Normal.Scale(d.Dot(hit.Normal)))
		}
		return nil
	})
}

func TestSensingFindsWhatHoldsAtTheEndOrOnTheWay(t *testing.T) {
	forCouples(t, 1500, func(c couple, d geom.Vec2) error {
		if c.a.Tilemap.Len() > 0 {
			return nil
		}
		c.a.Collider = c.a.Collider.AsSensor()
		overlaps, end := c.pair().Sensing(nil, d), c
		end.a.Pos = c.a.Pos.Add(d)
		holds := slices.ContainsFunc(overlaps, func(c collide.Contact) bool { return !c.Marginal })
		switch {
		case len(overlaps) == 0 && c.reaches(d, -slack), len(overlaps) > 0 && !c.reaches(d, 0):
			return fmt.Errorf("wrong on the way: %+v", overlaps)
		case !holds && end.reaches(geom.Vec2{}, -slack), holds && !end.reaches(geom.Vec2{}, 0):
			return fmt.Errorf("wrong at the end: %+v", overlaps)
		case len(c.pair().Touching(nil)) > 0:
			return fmt.Errorf("a sensor has a solid contact, beside %+v", overlaps)
		}
		return nil
	})
}

func TestAFloorOfTilesIsOneContactFacingUp(t *testing.T) {
	floor := worldgen.Body{Tilemap: worldgen.Tiles(10, 2, func(int, int) components.Tile { return components.SolidTile() })}
	r := worldgen.NewRand(1, 0)
	for range 1000 {
		body, depth := worldgen.Body{Collider: r.Rounded(4, 40)}, worldgen.Pick(r, 0, 0.5)
		body.Pos = geom.V(r.Pixels(30, 130), depth-body.Collider.Bounds().Max.Y)
		contacts := couple{body, floor}.pair().Touching(nil)
		if len(contacts) != 1 || contacts[0].Normal != geom.V(0, -1) || contacts[0].Separation != -depth {
			t.Fatalf("%s at %v has %+v", worldgen.Describe(body.Collider), body.Pos, contacts)
		}
	}
}
