package platformer_test

import (
	"fmt"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/platformer"
)

// level returns a closed room of random tiles, with a clear cell in its second row and column.
func (p *player) level(cols, rows int) []string {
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
	const cols, rows, ticks = 18, 11, 2500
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
			switch text := p.level(cols, rows); seed % 4 {
			case 0:
				level = s.tiles(0, 0, text...)
			case 1:
				level = s.mover(0, 0, geom.Vec2{}, text...)
				steer = func() { components.Vel.SetValue(level, anyWay(300)) }
			default:
				level = s.ship(0, 0, geom.Vec2{}, geom.V(0, 900), text...)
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
