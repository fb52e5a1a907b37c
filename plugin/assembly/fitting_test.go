package assembly_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/rollback"
)

// inside reports whether a speck that is put at a place on a ship is its passenger.
func (s *scene) inside(ship *donburi.Entry, local geom.Vec2) bool {
	speck := s.board(components.SpawnDynamic(s.world, geom.Vec2{}, components.Box(1, 1).AsSensor()), ship, local)
	defer speck.Remove()
	s.Step()
	return s.body(speck).Frame == ship.Entity()
}

func TestRoomsAreInsideAndTheSpaceBesideThemIsNot(t *testing.T) {
	// i is inside and o is outside.
	plan := []string{
		"####oooo####oo",
		"#ii#oooo#ii#oo",
		"#ii#oooo#ii###",
		"#ii######iiiii",
		"#iiiiiiiiiiiii",
		"#####iii######",
	}
	eachFlight(t, func(s *scene, f flight) {
		ship := s.ship(f, geom.V(70, 90), strings.Fields(strings.NewReplacer("i", ".", "o", ".").Replace(strings.Join(plan, " "))))
		for row, line := range plan {
			for col, char := range line {
				if char != '#' && s.inside(ship, geom.V(float64(col*16+8), float64(row*16+8))) != (char == 'i') {
					s.t.Errorf("column %d, row %d is not %c", col, row, char)
				}
			}
		}
	})
}

func TestRoomsFollowABreachARepairAndNewBuilding(t *testing.T) {
	eachFlight(t, func(s *scene, f flight) {
		ship := s.ship(f, geom.Vec2{}, []string{"##########", "#........#", "#........#", "##########"})
		components.Rooms.Get(ship).Hatch = 16
		s.Changed(ship.Entity())
		crate := s.crate(ship, geom.V(136, 40))
		s.run(20)
		s.setTile(ship, 1, 0, components.Tile{})
		s.Step()
		equal(s, "with a hatch, the crate's frame", s.body(crate).Frame, ship.Entity())
		s.setTile(ship, 2, 0, components.Tile{})
		s.Step()
		equal(s, "with a breach, its frame", s.body(crate).Frame, donburi.Null)
		s.setTile(ship, 2, 0, components.SolidTile())
		s.Step()
		equal(s, "after the repair, its frame", s.body(crate).Frame, ship.Entity())

		if err := components.Tilemap.Get(ship).Grow(3, 0, 0, 0); err != nil {
			s.t.Fatal(err)
		}
		s.Changed(ship.Entity())
		equal(s, "the empty site is inside", s.inside(ship, geom.V(-24, 24)), false)
		for _, cell := range [][2]int{{0, 0}, {1, 0}, {2, 0}, {0, 1}, {0, 2}, {0, 3}, {1, 3}, {2, 3}} {
			s.setTile(ship, cell[0], cell[1], components.SolidTile())
		}
		equal(s, "the new room is inside", s.inside(ship, geom.V(-24, 24)), true)
	})
}

func TestABreachWakesTheSleepersOfAStation(t *testing.T) {
	s := newScene(t, plugin.Config{Gravity: geom.V(0, -900)})
	station := components.SpawnTilemap(s.world, geom.Vec2{}, tilesOf("########", "#......#", "#......#", "########"), components.Frame, components.Rooms)
	components.Frame.Get(station).Gravity = geom.V(0, 900)
	components.Rooms.Get(station).Hatch = 0
	crate := s.crate(station, geom.V(104, 40))
	s.run(20)
	s.setTile(station, 0, 1, components.Tile{})
	s.run(20)
	equal(s, "the crate", s.body(crate).Pos, geom.V(104, 24))
}

// outsideOf slides a square round a grid in the plainest way.
func outsideOf(grid components.Grid, side int) map[[2]int]bool {
	cols, rows := grid.Size()
	outside, seen := map[[2]int]bool{}, map[[2]int]bool{}
	var slide func(x, y int)
	slide = func(x, y int) {
		if x < -side || y < -side || x > cols || y > rows || seen[[2]int{x, y}] {
			return
		}
		seen[[2]int{x, y}] = true
		for at := range side * side {
			if !grid.Tile(x+at%side, y+at/side).IsEmpty() {
				return
			}
		}
		for at := range side * side {
			outside[[2]int{x + at%side, y + at/side}] = true
		}
		for _, step := range [][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
			slide(x+step[0], y+step[1])
		}
	}
	slide(-side, -side)
	return outside
}

func TestRoomsAndHullsAfterRandomEditsAreThoseOfTheTiles(t *testing.T) {
	for seed := range uint64(30) {
		random, s := rand.New(rand.NewPCG(seed, 2)), newScene(t, plugin.Config{})
		cols, rows, hatch := 4+random.IntN(80), 4+random.IntN(8), random.IntN(3)
		tile := func(int, int) components.Tile {
			return []components.Tile{components.SolidTile(), {}}[min(random.IntN(2+hatch*hatch*2), 1)]
		}
		level := components.SpawnTilemap(s.world, geom.Vec2{}, components.NewTilemap(must(components.NewGrid(16, cols, rows, tile))), components.Frame, components.Rooms)
		components.Rooms.Get(level).Hatch = float64(16 * hatch)
		for range 40 {
			col, row := random.IntN(cols), random.IntN(rows)
			s.setTile(level, col, row, tile(0, 0))
			tiles := components.Tilemap.Get(level)
			equal(s, "the hull", tiles.Hull(), components.NewTilemap(tiles.Grid(0)).Hull())
			outside := outsideOf(tiles.Grid(0), hatch+1)
			for range 10 {
				if s.inside(level, geom.V(float64(col*16+8), float64(row*16+8))) == outside[[2]int{col, row}] {
					t.Fatalf("seed %d: column %d, row %d is on the wrong side of %s", seed, col, row, draw(level))
				}
				col, row = min(max(col+random.IntN(5)-2, 0), cols-1), random.IntN(rows)
			}
		}
	}
}

func TestAFittedHullFollowsTheTiles(t *testing.T) {
	s := newScene(t, plugin.Config{Gravity: geom.V(0, 900)})
	// Of two bays that face different ways, a hull leaves only the larger open.
	level := components.SpawnTilemap(s.world, geom.Vec2{}, tilesOf("#.....#", "#.....#", "#######", "#......", "#......", "#......", "#......", "#######"), components.FittedHull)
	rock := s.rock(flight{upright: true}, geom.V(16, -40), []string{"#"})
	crate := components.SpawnDynamic(s.world, geom.V(56, -40), components.Box(8, 8))
	s.run(60)
	equal(s, "the rock, on the hull,", s.body(rock).Pos, geom.V(16, -16))
	equal(s, "the crate, on the tiles,", s.body(crate).Pos, geom.V(56, 28))
	equal(s, "the rock is asleep", s.body(rock).Asleep, true)
	s.setTile(level, 6, 0, components.Tile{})
	s.Sync()
	equal(s, "the crate is asleep", s.body(crate).Asleep, true)
	s.run(60)
	equal(s, "after the edit, the rock", s.body(rock).Pos, geom.V(16, 0))
}

func TestAnEditWakesOnlyWhatIsNearIt(t *testing.T) {
	eachFlight(t, func(s *scene, f flight) {
		wall, room := strings.Repeat("#", 24), "#"+strings.Repeat(".", 22)+"#"
		ship := s.ship(f, geom.Vec2{}, []string{wall, room, room, wall, wall}, components.FittedHull)
		var crates []*donburi.Entry
		for col := 2.0; col < 22; col += 3 {
			crates = append(crates, s.crate(ship, geom.V(col*16+8, 40)))
		}
		awake := func() (list []int) {
			for i, crate := range crates {
				if !s.body(crate).Asleep {
					list = append(list, i)
				}
			}
			return list
		}
		s.run(30)
		for _, edit := range []struct {
			col, row int
			woken    []int
		}{{23, 4, nil}, {8, 3, []int{2}}, {0, 0, nil}} {
			s.setTile(ship, edit.col, edit.row, components.Tile{})
			s.split(ship, 0)
			for range 3 {
				if s.Step(); !slices.Equal(awake(), edit.woken) {
					s.t.Errorf("an edit at column %d woke the crates %v, want %v", edit.col, awake(), edit.woken)
				}
			}
			s.run(60)
		}
		s.near("the crate over the hole", s.body(crates[2]).LocalPos, geom.V(136, 56), 0)
	})
}

func TestGrowingKeepsTilesInPlace(t *testing.T) {
	s := newScene(t, plugin.Config{})
	level := components.SpawnTilemap(s.world, geom.Vec2{}, tilesOf("#=", "./"))
	tiles := components.Tilemap.Get(level)
	equal(s, "the error", tiles.Grow(2, 1, 0, -1), nil)
	equal(s, "the tiles", draw(level), ".... ..#=")
	equal(s, "the bounds", tiles.Bounds(), geom.R(-32, -16, 32, 16))
	before := *tiles
	for _, err := range []error{tiles.Grow(-4, 0, 0, 0), tiles.Grow(0, 0, math.MaxInt, 0), tiles.Grow(0, 20_000, 0, 20_000), new(components.TilemapData).Grow(1, 1, 1, 1)} {
		equal(s, "a bad size is refused", err != nil, true)
	}
	equal(s, "the tilemap", *tiles, before)
}

func TestRoomsAndHullsSurviveASnapshot(t *testing.T) {
	s, loaded := newScene(t, plugin.Config{}), newScene(t, plugin.Config{})
	ship := s.ship(flight{spin: 1}, geom.Vec2{}, cabin(), components.FittedHull)
	components.Rooms.Get(ship).Hatch = 20
	s.crate(ship, geom.V(40, 24))
	s.rock(flight{vel: geom.V(-100, 0)}, geom.V(120, 20), []string{"##"})
	s.run(5)
	equal(s, "the error", rollback.New(loaded.Physics, rollback.Config{}).Load(rollback.New(s.Physics, rollback.Config{}).Snapshot()), nil)
	for range 40 {
		equal(s, "the checksum", loaded.Checksum(), s.Checksum())
		s.Step()
		loaded.Step()
	}
}

func TestABadHatchIsReported(t *testing.T) {
	s := newScene(t, plugin.Config{})
	components.Rooms.Get(s.ship(flight{}, geom.Vec2{}, cabin())).Hatch = math.NaN()
	s.Step()
	if faults := s.Faults(); len(faults) != 1 || faults[0].Field != "Rooms" {
		t.Errorf("the faults are %v, want one of Rooms", faults)
	}
}
