package platformer_test

import (
	"fmt"
	"math"
	"reflect"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/platformer"
)

const levelCols, levelRows = 18, 11

// level returns a closed room of random tiles, with a clear cell in its second row and column.
func (p *player) level() []string {
	const cols, rows = levelCols, levelRows
	const tiles = `####==//\\abcd_HHTi>`
	text, clutter := room(cols, rows), 3+p.IntN(5)
	for row := 1; row < rows-1; row++ {
		line := []byte(text[row])
		for col := 1; col < cols-1; col++ {
			if row > 2 && p.IntN(clutter) == 0 {
				line[col] = tiles[p.IntN(len(tiles))]
			}
		}
		text[row] = string(line)
	}
	return text
}

func TestRandomPlayStaysOutOfTilesAndInTheRoom(t *testing.T) {
	const cols, rows, ticks = levelCols, levelRows, 2500
	levels := uint64(40)
	if testing.Short() {
		levels = 8
	}
	var seen platformer.Events
	for seed := range levels {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			p := newPlayer(seed)
			s := variant{side: 1, pace: 1, origin: geom.V(p.Float64(), p.Float64()).Scale(1e5)}.onEarth(t)
			anyWay := func(most float64) geom.Vec2 { return geom.V(p.NormFloat64(), p.NormFloat64()).Scale(most) }
			var level *donburi.Entry
			steer := func() {}
			switch text := p.level(); seed % 4 {
			case 0:
				level = s.tiles(0, 0, text...)
			case 1:
				level = s.mover(geom.Vec2{}, text...)
				steer = func() { components.Vel.SetValue(level, anyWay(300)) }
			default:
				level = s.ship(geom.Vec2{}, geom.Vec2{}, geom.V(0, 900), text...)
				steer = func() { components.Force.SetValue(level, anyWay(1e5)) }
				if seed%4 == 3 { // it tumbles about inside a larger room
					s.tiles(-160, -160, room(cols+20, rows+20)...)
				}
			}
			s.crate(100, 40)
			s.crate(200, 40)
			tuning := s.spawn(24, 32)
			*tuning = allAids()
			tuning.RunSpeed *= float64(1 + seed%3*2)

			inside := geom.R(16, 16, 16*(cols-1), 16*(rows-1)).Grow(tolerance)
			var hits []plugin.Hit
			for range ticks {
				switch p.IntN(200) {
				case 0, 1, 2:
					steer()
				case 3:
					s.physics.Impulse(s.hero.Entity(), anyWay(600))
				}
				s.hold(p.next(), 1)
				seen |= s.state().Events
				collider := components.Collider.GetValue(s.hero)
				bounds := collider.Bounds().Add(s.at(s.hero).Sub(s.at(level)))
				s.expect(inside.Contains(bounds.Min) && inside.Contains(bounds.Max), "to be in the room")
				hits = s.physics.Overlap(hits[:0], collider, components.Pos.GetValue(s.hero), plugin.Filter{SkipOneWay: true})
				for _, hit := range hits {
					if hit.Tile && hit.Distance < -tolerance {
						t.Fatalf("tick %d: %v px inside tile (%d, %d), at %v", s.physics.Tick(), -hit.Distance, hit.Col, hit.Row, bounds)
					}
				}
			}
		})
	}
	if want := platformer.Jumped | platformer.AirJumped | platformer.WallJumped | platformer.Dropped | platformer.Landed; seen&want != want {
		t.Errorf("the play raised the events %b, want all of %b", seen, want)
	}
}

func TestRandomPlayGainsNoSpeedAndIsNeverCrushed(t *testing.T) {
	for seed := range uint64(20) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			p, s := newPlayer(seed), plainly().onEarth(t)
			s.tiles(0, 0, p.level()...)
			*s.spawn(24, 32) = allAids()
			for range 1500 {
				last := s.feet()
				s.hold(p.next(), 1)
				move := s.feet().Sub(last)
				s.expect(math.Abs(move.X) < 12 && math.Abs(move.Y) < 12 && !s.state().Crushed, fmt.Sprint("a modest move, not ", move))
				s.expect(!s.grounded() || s.clearance() < 10, "ground under it when it says so")
			}
		})
	}
}

func FuzzAnyTuningInRangeIsHarmless(f *testing.F) {
	for seed := range uint64(30) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, seed uint64) {
		p, s := newPlayer(seed), plainly().onEarth(t)
		s.tiles(0, 0, playground()...)
		*s.spawn(150, 112) = allAids()
		fields := reflect.ValueOf(s.tuning()).Elem()
		for i := range fields.NumField() {
			if fields.Field(i).CanFloat() && p.IntN(3) == 0 {
				fields.Field(i).SetFloat([...]float64{0, 0.01, 1, 1e4, 1e9}[p.IntN(5)])
			}
		}
		for range 300 {
			s.hold(p.next(), 1)
			s.expect(len(s.physics.Faults()) == 0, fmt.Sprint("no faults, not ", s.physics.Faults()))
			s.expect(geom.R(16, 16, 368, 112).Grow(tolerance).Contains(s.feet()), "to be in the room")
		}
	})
}

func TestRandomPlayIsTheSameMirroredOrMoving(t *testing.T) {
	for seed := range uint64(12) {
		path := func(v variant, vel geom.Vec2) (places []geom.Vec2) {
			p, s := newPlayer(seed), v.onEarth(t)
			level := s.mover(vel, p.level()...)
			s.platform(16, 32, 32, 33, vel) // it starts on something, and so knows how fast the level goes
			s.board(level, 24, 32)
			s.tuning().FallSpeed = 0 // which is measured from the frame, and this level has none
			for range 1000 {
				s.hold(p.next(), 1)
				places = append(places, s.feetOn(level))
			}
			return places
		}
		want := path(plainly(), geom.Vec2{})
		mirrored, moving := path(variant{side: -1, pace: 1}, geom.Vec2{}), path(plainly(), geom.V(600, -1200))
		for tick := range want {
			if mirrored[tick].Sub(want[tick]).Len() > tolerance || moving[tick].Sub(want[tick]).Len() > tolerance {
				t.Fatalf("seed %d, tick %d: %v, but %v mirrored and %v moving", seed, tick, want[tick], mirrored[tick], moving[tick])
			}
		}
	}
}
