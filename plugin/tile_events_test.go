package plugin_test

import (
	"strings"
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

func ownEvents() map[rune]components.Tile {
	own := components.SolidTile().WithOwnEvents()
	return map[rune]components.Tile{'o': own.AsSensor(), 'B': own, '-': own.OneWay(components.Up), '~': components.SolidTile().AsSensor()}
}

// cellsMet counts, by cell, the beginnings between a body and the tiles of a level.
func (s *scene) cellsMet(b, level body) map[[2]int]int {
	met := map[[2]int]int{}
	for _, e := range append(s.events(plugin.SensorEntered, b, level), s.events(plugin.ContactBegan, b, level)...) {
		col, row := level.cell(e.B.Col, e.B.Row)
		met[[2]int{col, row}]++
	}
	return met
}

func (s *scene) expectEachMetOnce(b, level body, cells geom.Rect) {
	s.Helper()
	met := s.cellsMet(b, level)
	for row := int(cells.Min.Y); row < int(cells.Max.Y); row++ {
		for col := int(cells.Min.X); col < int(cells.Max.X); col++ {
			s.expect(met[[2]int{col, row}] == 1, "the cell %d, %d was met %d times", col, row, met[[2]int{col, row}])
		}
	}
}

func TestEveryCoinIsCollectedAtAnySpeed(t *testing.T) {
	each(t, []float64{120, 900, 2400, 30000}, func(t *testing.T, speed float64) {
		each(t, []bool{false, true}, func(t *testing.T, clears bool) {
			atAnyAngle(t, topDown, func(s *scene) {
				coins := s.legend(ownEvents(), 0, 0, repeat(strings.Repeat("o", 20), 2)...)
				hero := s.dynamic(box, square(-20, 16, 10)).moving(geom.V(speed, 0))
				s.run(int(360/speed*60)+2, func() {
					for _, e := range s.physics.Events() {
						if e, ok := e.For(hero.entity); ok && clears && e.Kind == plugin.SensorEntered {
							s.expect(components.Tilemap.Get(coins.Entry).SetTile(e.B.Col, e.B.Row, components.Tile{}) == nil, "no cell in %+v", e)
						}
					}
				})
				s.expectEachMetOnce(hero, coins, geom.R(0, 0, 20, 2))
				s.expect(len(s.events(plugin.SensorExited, hero, coins)) == 40, "%d of 40 ended", len(s.events(plugin.SensorExited, hero, coins)))
			})
		})
	})
}

func TestCoinInAPoolOfTheSameValueLeavesThePoolOneSurface(t *testing.T) {
	s := newScene(t, topDown)
	level := s.legend(ownEvents(), 0, 0, "o~~~~", "~~o~~")
	hero := s.dynamic(box, square(-20, 16, 10)).moving(geom.V(120, 0))
	s.run(60)
	s.expect(len(s.events(plugin.SensorEntered, hero, level)) == 3, "it entered %v", s.cellsMet(hero, level))
}

func TestEveryBlockThatIsSlidOverIsTold(t *testing.T) {
	each(t, []float64{120, 900, 2400, 30000}, func(t *testing.T, speed float64) {
		eachCase(t, map[string]func(*scene) body{
			"box":     func(s *scene) body { return s.hero(box, 8, floorY) },
			"capsule": func(s *scene) body { return s.hero(round, 8, floorY) },
			"ball":    func(s *scene) body { return s.ball(8, floorY-6, 6).slippery().spinning(5) },
			"turning": func(s *scene) body { return s.hero(box, 8, floorY).spinning(0) },
		}, func(t *testing.T, spawn func(*scene) body) {
			inViews(t, framedViews, sideOn, func(s *scene) {
				level := s.legend(ownEvents(), 0, floorY, "##"+strings.Repeat("BB--", 5)+solid(80), "##"+strings.Repeat("B", 20)+solid(80))
				hero := spawn(s)
				s.run(2)
				hero.walk(speed)
				s.run(int(380/speed*60) + 1)
				s.near("its speed", hero.vel().X, speed)
				s.expectEachMetOnce(hero, level, geom.R(2, 0, 22, 1))
				for cell := range s.cellsMet(hero, level) {
					s.expect(cell[1] == 0, "it met the buried cell %v", cell)
				}
			})
		})
	})
}

func TestHeadBumpsBothBlocksAboveIt(t *testing.T) {
	each(t, []float64{300, 30000}, func(t *testing.T, speed float64) {
		everywhere(t, sideOn, func(s *scene) {
			level := s.legend(ownEvents(), 0, 0, "BBBB", "....", "....", "----")
			hero := s.hero(box, 33, 66).moving(geom.V(0, -speed))
			s.run(10)
			s.expectEachMetOnce(hero, level, geom.R(1, 0, 3, 1))
			s.expect(len(s.cellsMet(hero, level)) == 2, "it met %v", s.cellsMet(hero, level))
			for _, e := range s.events(plugin.ContactBegan, hero, level) {
				col, _ := level.cell(e.B.Col, e.B.Row)
				s.nearVec("the normal", e.Normal, down)
				s.expect(int(e.Point.X/16) == col, "the point %v is not under the column %d", e.Point, col)
			}
		})
	})
}
