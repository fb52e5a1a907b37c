package assembly_test

import (
	"testing"
	"time"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/assembly"
)

// BenchmarkEditAndCheck takes a tile out of a flying, turning ship of 200 by 200, or puts it back, and checks for
// a split. It reports that, an ordinary tick, and what the tick after an edit costs beyond that, each over the same stretch of time.
func BenchmarkEditAndCheck(b *testing.B) {
	const side = 200
	for _, c := range []struct {
		name         string
		room, crates int // the distance between walls, in tiles
		col, row     int
		fitted       bool
	}{
		{"solid", 1, 0, 100, 100, false},
		{"rooms", 10, 0, 105, 100, false},
		{"rooms-20-crates", 10, 20, 105, 100, false},
		{"rooms-20-crates-fitted", 10, 20, 105, 100, true},
		{"rooms-20-crates-fitted-outer-wall", 10, 20, 105, 0, true},
		{"one-ring", side, 0, 105, 0, false},
	} {
		b.Run(c.name, func(b *testing.B) {
			s := newScene(b, plugin.Config{})
			ship := s.rock(flight{vel: geom.V(1, 0), spin: 0.01}, geom.Vec2{}, []string{"#"}, components.Frame)
			components.Tilemap.SetValue(ship, components.NewTilemap(must(components.NewGrid(16, side, side, func(col, row int) (tile components.Tile) {
				if col%c.room == 0 || row%c.room == 0 || col == side-1 || row == side-1 {
					tile = components.SolidTile()
				}
				return tile
			}))))
			components.Frame.SetValue(ship, components.FrameData{Area: components.Tilemap.Get(ship).Bounds(), Gravity: geom.V(0, 900)})
			if c.fitted {
				donburi.Add(ship, components.Rooms, &components.RoomsData{Hatch: 48})
				ship.AddComponent(components.FittedHull)
			}
			for i := range c.crates {
				s.crate(ship, geom.V(float64(160*i+40), 312))
			}
			s.run(20)
			s.split(ship, 0)
			s.measureEdits(b, ship, c.col, c.row)
		})
	}
}

func (s *scene) measureEdits(b *testing.B, ship *donburi.Entry, col, row int) {
	const batch = 100 // so that reading the clock costs nothing
	tiles, next, other := components.Tilemap.Get(ship), components.Tile{}, components.SolidTile()
	edit := func() {
		if err := tiles.SetTile(col, row, next); err != nil {
			b.Fatal(err)
		}
		if pieces, err := assembly.Split(s.Physics, ship.Entity()); pieces != nil || err != nil {
			b.Fatal(pieces, err)
		}
		next, other = other, next
	}
	var spent [3]time.Duration
	for b.Loop() {
		for i, work := range [...]func(){edit, s.Step, func() { edit(); s.Step() }} {
			start := time.Now()
			for range batch {
				work()
			}
			spent[i] += time.Since(start)
		}
	}
	each := func(d time.Duration) float64 { return float64(d) / float64(batch*b.N) }
	b.ReportMetric(each(spent[0]), "ns/op")
	b.ReportMetric(each(spent[1]), "ns/tick")
	b.ReportMetric(each(spent[0])/each(spent[1]), "ticks/edit")
	b.ReportMetric(each(spent[2]-spent[1]-spent[0]), "ns/uptake")
}
