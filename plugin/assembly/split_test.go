package assembly_test

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/assembly"
	"github.com/ballast/ballast/plugin/platformer"
)

// dumbbell is two rooms, joined by column 7.
func dumbbell() []string {
	return []string{
		"#######.#####",
		"#.....#.#...#",
		"#.....###...#",
		"#.....#.#..~#",
		"#######.#####",
	}
}

func TestPiecesKeepTheirPlacesAndTheirVelocities(t *testing.T) {
	eachFlight(t, func(s *scene, f flight) {
		ship := s.ship(f, geom.V(1000, 200), dumbbell(), components.Mass, components.Force, components.Drag)
		components.Mass.SetValue(ship, 360)
		s.run(7)
		points := []geom.Vec2{geom.V(8, 8), geom.V(200, 72)}
		var places, vels []geom.Vec2
		for _, point := range points {
			places = append(places, s.toWorld(ship, point))
			vels = append(vels, s.velAt(ship, s.toWorld(ship, point)))
		}
		components.Force.SetValue(ship, geom.V(5, 0))
		components.Drag.SetValue(ship, 0.25)
		s.cut(ship, 7)
		pieces, entries := s.split(ship, 2)

		equal(s, "the first piece", pieces[0], assembly.Placement{Entity: ship.Entity()})
		equal(s, "its tiles", draw(ship), "#######...... #.....#...... #.....#...... #.....#...... #######......")
		equal(s, "the other's", draw(entries[1]), "##### #...# #...# #..~# #####")
		equal(s, "its shift", pieces[1].Shift, geom.V(-128, 0))
		equal(s, "its force", components.Force.GetValue(entries[1]), geom.Vec2{})
		equal(s, "its drag", components.Drag.GetValue(entries[1]), 0.25)
		for i, entry := range entries {
			s.near("a tile's place", s.toWorld(entry, pieces[i].Point(points[i])), places[i], 1e-6)
			s.near("its velocity", s.velAt(entry, places[i]), vels[i], 1e-6)
			s.near("the Vel component", components.Vel.GetValue(entry), s.body(entry).Vel, 0)
			s.about("a spin", s.body(entry).Spin, f.spin, 1e-12)
			s.about("a mass", s.body(entry).Mass, []float64{200, 160}[i], 1e-9)
		}
	})
}

func TestPassengersFeelNoJoltFromASplit(t *testing.T) {
	eachFlight(t, func(s *scene, f flight) {
		platformer.Add(s.Physics)
		ship := s.ship(f, geom.V(1000, 200), dumbbell())
		places := []geom.Vec2{geom.V(40, 56), geom.V(152, 56), geom.V(80, 56), geom.V(180, 56)}
		aboard := []*donburi.Entry{s.crate(ship, places[0], components.Angle, components.Spin), s.crate(ship, places[1])}
		for _, place := range places[2:] {
			aboard = append(aboard, s.board(platformer.Spawn(s.world, geom.Vec2{}, components.Box(12, 16)), ship, place))
		}
		if f.upright {
			components.Spin.SetValue(aboard[0], 0)
		}
		s.run(30)
		for i, entry := range aboard {
			places[i] = s.body(entry).LocalPos
		}
		s.cut(ship, 7)
		s.Step()
		before := s.totals()
		pieces, entries := s.split(ship, 2)
		s.keeps(before, f)
		for range 10 {
			for i, entry := range aboard {
				equal(s, "a passenger's frame", s.body(entry).Frame, entries[i%2].Entity())
				s.near("its place", s.body(entry).LocalPos, pieces[i%2].Point(places[i]), 1e-4)
			}
			s.Step()
			equal(s, "the hero is grounded", platformer.State.Get(aboard[3]).Grounded, true)
		}
	})
}

func TestThrustJustBeforeASplitIsShared(t *testing.T) {
	eachFlight(t, func(s *scene, f flight) {
		ship := s.ship(f, geom.Vec2{}, dumbbell())
		left, right := s.crate(ship, geom.V(40, 56)), s.crate(ship, geom.V(168, 56))
		s.run(10)
		components.Vel.SetValue(ship, f.vel.Add(geom.V(500, 0)))
		s.cut(ship, 7)
		s.split(ship, 2)
		s.run(5)
		s.near("one crate", s.body(left).LocalPos, geom.V(40, 56), 1e-4)
		s.near("the other", s.body(right).LocalPos, geom.V(40, 56), 1e-4)
	})
}

func TestAJumpIsTheSameJustBeforeASplitAndJustAfter(t *testing.T) {
	eachFlight(t, func(s *scene, f flight) {
		var ends [2]totals
		for i := range ends {
			s := newScene(s.t, s.Config())
			ship := s.ship(f, geom.Vec2{}, dumbbell())
			crate := s.crate(ship, geom.V(168, 56))
			s.run(10)
			s.cut(ship, 7)
			steps := []func(){func() { s.split(ship, 2) }, func() {
				components.Vel.SetValue(crate, s.body(crate).Vel.Add(geom.V(0, -150).Rotate(s.body(ship).Angle)))
				s.Changed(crate.Entity())
			}}
			steps[i]()
			steps[1-i]()
			s.run(5)
			s.near("the crate", s.body(crate).LocalPos, geom.V(40, 56-(5*150-15*15)/60.0), 1e-3)
			ends[i] = s.totals()
		}
		s.near("the momentum", ends[0].linear, ends[1].linear, 1e-4)
	})
}

func TestCargoWithNoAngleSplitsUprightInItsShip(t *testing.T) {
	eachFlight(t, func(s *scene, f flight) {
		ship := s.ship(f, geom.Vec2{}, dumbbell())
		beam := s.board(s.rock(flight{upright: true}, geom.Vec2{}, []string{"###"}), ship, geom.V(46, 48))
		s.run(10)
		equal(s, "the beam's frame", s.body(beam).Frame, ship.Entity())
		place := s.body(beam).LocalPos
		s.setTile(beam, 1, 0, components.Tile{})
		_, entries := s.split(beam, 2)
		s.run(10)
		s.near("the beam", s.body(beam).LocalPos, place, 0.01)
		s.near("its end", s.body(entries[1]).LocalPos, place.Add(geom.V(32, 0)), 0.01)
		s.about("the end's angle", s.body(entries[1]).LocalAngle, 0, 1e-9)
	})
}

func TestPiecesOfAKinematicShipAreKinematic(t *testing.T) {
	eachFlight(t, func(s *scene, f flight) {
		ship := s.ship(f, geom.Vec2{}, dumbbell(), components.Kinematic)
		crate := s.crate(ship, geom.V(168, 56))
		s.run(10)
		place := s.body(crate).Pos
		vel := s.velAt(ship, place)
		s.cut(ship, 7)
		_, entries := s.split(ship, 2)
		s.near("the deck's velocity", s.velAt(entries[1], place), vel, 1e-6)
		s.run(10)
		equal(s, "the piece is dynamic", s.body(entries[1]).Dynamic, false)
		s.near("the crate", s.body(crate).LocalPos, geom.V(40, 56), 1e-4)
	})
}

func TestMountsJointsAndPartsGoWithTheirPiece(t *testing.T) {
	eachFlight(t, func(s *scene, f flight) {
		ship := s.ship(f, geom.Vec2{}, dumbbell(), components.Collider)
		components.Collider.SetValue(ship, components.Compound(components.Circle(3).Moved(geom.V(210, 8)), components.Tilemap.Get(ship).Hull()))
		turret := s.mount(s.sensor(), ship, geom.V(170, -4), 0.5)
		gun, lamp := s.mount(s.sensor(), turret, geom.V(10, 0), 0), s.mount(s.sensor(), ship, geom.V(30, 30), 0)
		spare := s.mount(s.sensor(), ship, geom.V(150, 30), 0)
		buoy := s.crate(ship, geom.V(400, 40))
		rope := s.joint(components.JointData{Kind: components.RopeJoint, AnchorA: geom.V(208, 40), Length: 500}, ship, buoy)
		s.run(3)
		spare.AddComponent(components.Disabled)
		s.Changed(spare.Entity())
		s.cut(ship, 7)
		_, entries := s.split(ship, 2)
		s.run(5)

		piece := s.ID(entries[1].Entity())
		equal(s, "the turret's carrier", components.Mount.GetValue(turret), piece)
		equal(s, "a disabled mount's", components.Mount.GetValue(spare), piece)
		s.near("the turret", s.toLocal(entries[1], s.body(turret).Pos), geom.V(42, -4), 1e-6)
		s.about("its angle", s.body(turret).LocalAngle, 0.5, 1e-9)
		s.near("the gun", s.toLocal(turret, s.body(gun).Pos), geom.V(10, 0), 1e-6)
		s.near("the lamp", s.toLocal(ship, s.body(lamp).Pos), geom.V(30, 30), 1e-6)
		equal(s, "the rope's end", components.Joint.Get(rope).A, piece)
		equal(s, "its anchor", components.Joint.Get(rope).AnchorA, geom.V(80, 40))
		equal(s, "the ship's collider", components.Collider.GetValue(ship), components.Box(112, 80).Moved(geom.V(56, 40)).AsHull())
		equal(s, "the piece's", components.Collider.GetValue(entries[1]),
			components.Compound(components.Circle(3).Moved(geom.V(82, 8)), components.Box(80, 80).Moved(geom.V(40, 40)).AsHull()))
	})
}

func TestADockedShipStaysWithThePieceThatItTouches(t *testing.T) {
	s, f := newScene(t, plugin.Config{}), flight{}
	ship, tug := s.ship(f, geom.Vec2{}, dumbbell()), s.rock(f, geom.V(208, 0), []string{"##"})
	dock := s.joint(components.JointData{Kind: components.FixedJoint}, tug, ship)
	s.cut(ship, 7)
	pieces, _ := s.split(ship, 2)
	equal(s, "the dock's end", components.Joint.Get(dock).B, s.ID(pieces[1].Entity))
}

func TestARectangularInteriorIsDivided(t *testing.T) {
	s := newScene(t, plugin.Config{})
	raft := s.rock(flight{}, geom.Vec2{}, []string{"#######"}, components.Frame)
	components.Frame.SetValue(raft, components.FrameData{Area: geom.R(-8, -64, 120, 16), Gravity: geom.V(0, 900), Priority: 3})
	s.cut(raft, 4)
	_, entries := s.split(raft, 2)
	equal(s, "the raft's", components.Frame.Get(raft).Area, geom.R(-8, -64, 64, 16))
	equal(s, "the piece's", components.Frame.GetValue(entries[1]), components.FrameData{Area: geom.R(0, -64, 40, 16), Gravity: geom.V(0, 900), Priority: 3})
}

func TestAPieceInsideTheShipFallsAsCargo(t *testing.T) {
	eachFlight(t, func(s *scene, f flight) {
		ship := s.ship(f, geom.Vec2{}, []string{"#######", "#..#..#", "#..##.#", "#.....#", "#.....#", "#######"}, components.FittedHull)
		s.run(2)
		s.setTile(ship, 3, 1, components.Tile{})
		_, entries := s.split(ship, 2)
		s.run(90)
		equal(s, "its frame", s.body(entries[1]).Frame, ship.Entity())
		s.near("its place", s.body(entries[1]).LocalPos, geom.V(48, 64), 0.1)
	})
}

func TestOverridesOfTheCentreAndTheInertiaAreKeptInSum(t *testing.T) {
	s, f := newScene(t, plugin.Config{}), flight{vel: geom.V(30, 10), angle: 1, spin: 1.5}
	ship := s.ship(f, geom.V(50, 70), dumbbell(), components.CenterOfMass, components.Inertia)
	components.CenterOfMass.SetValue(ship, geom.V(-5, 8))
	components.Inertia.SetValue(ship, 400_000)
	s.cut(ship, 7)
	before := s.totals()
	_, entries := s.split(ship, 2)
	s.keeps(before, f)
	s.setTile(ship, 7, 2, components.SolidTile())
	before = s.totals()
	s.weld(ship, entries[1])
	s.keeps(before, f)
}

func TestPiecesOfALevelCanBeMadeToFall(t *testing.T) {
	s := newScene(t, plugin.Config{Gravity: geom.V(0, 900)})
	level := components.SpawnTilemap(s.world, geom.Vec2{}, tilesOf("####.", "#....", "#....", "#####"))
	s.setTile(level, 1, 0, components.Tile{})
	pieces := must(assembly.Split(s.Physics, level.Entity(), components.Vel))
	s.run(60)
	equal(s, "the level is dynamic", s.body(level).Dynamic, false)
	equal(s, "the ledge", s.body(s.world.Entry(pieces[1].Entity)).Pos, geom.V(32, 32))
}

func TestWhatHoldsTogether(t *testing.T) {
	over := func(offset geom.Vec2) components.TilemapData {
		fine := must(components.TilesFromText(4, "#")).Grid(0).Moved(offset)
		return components.NewTilemap(tilesOf("#.").Grid(0), fine)
	}
	for name, c := range map[string]struct {
		tiles  components.TilemapData
		pieces int
	}{
		"corners": {tilesOf("#.", ".#"), 2}, "a sensor between": {tilesOf("#~#"), 2}, "a lone sensor": {tilesOf("#.~"), 0},
		"platforms and slopes": {tilesOf("#=/#"), 0}, "nothing": {tilesOf(".."), 0},
		"a grid beside": {over(geom.V(16, 3)), 0}, "a grid over": {over(geom.V(5, 5)), 0},
		"a grid at a corner": {over(geom.V(16, 16)), 2}, "a grid apart": {over(geom.V(17, 3)), 2},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t, plugin.Config{})
			s.split(components.SpawnTilemap(s.world, geom.Vec2{}, c.tiles), c.pieces)
		})
	}
}

// groupsOf counts the groups of filled cells in the plainest way.
func groupsOf(grid components.Grid) (groups, cells int) {
	seen := map[[2]int]bool{}
	var visit func(col, row int) bool
	visit = func(col, row int) bool {
		if seen[[2]int{col, row}] || grid.Tile(col, row).IsEmpty() {
			return false
		}
		seen[[2]int{col, row}] = true
		for _, step := range [][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
			visit(col+step[0], row+step[1])
		}
		return true
	}
	cols, rows := grid.Size()
	for at := range cols * rows {
		if visit(at%cols, at/cols) {
			groups++
		}
	}
	return groups, len(seen)
}

func TestSplitsAfterRandomEditsAgreeWithAFloodFill(t *testing.T) {
	for seed := range uint64(40) {
		random, s := rand.New(rand.NewPCG(seed, 1)), newScene(t, plugin.Config{})
		cols, rows, spacing := 3+random.IntN(140), 3+random.IntN(20), 1+random.IntN(12)
		grid := must(components.NewGrid(16, cols, rows, func(col, row int) (tile components.Tile) {
			if col%spacing == 0 || row%spacing == 0 {
				tile = components.SolidTile()
			}
			return tile
		}))
		level := components.SpawnTilemap(s.world, geom.Vec2{}, components.NewTilemap(grid))
		for range 100 {
			col, row := random.IntN(cols), random.IntN(rows)
			for range 1 + random.IntN(3)*random.IntN(4) {
				s.setTile(level, col, row, []components.Tile{{}, {}, components.SolidTile()}[random.IntN(3)])
				col, row = min(max(col+random.IntN(3)-1, 0), cols-1), min(max(row+random.IntN(3)-1, 0), rows-1)
			}
			want, cells := groupsOf(components.Tilemap.Get(level).Grid(0))
			if want < 2 {
				s.split(level, 0)
				continue
			}
			_, entries := s.split(level, want)
			for _, entry := range entries {
				groups, own := groupsOf(components.Tilemap.Get(entry).Grid(0))
				equal(s, "a piece's groups", groups, 1)
				cells -= own
			}
			equal(s, "the number of tiles lost", cells, 0)
		}
	}
}

func TestSplitSaysWhyItCannot(t *testing.T) {
	s := newScene(t, plugin.Config{})
	gone, broken := s.sensor().Entity(), s.rock(flight{vel: geom.V(math.NaN(), 0)}, geom.Vec2{}, []string{"#.#"})
	cases := map[string]donburi.Entity{
		"has been removed": gone, "has no Tilemap": s.sensor().Entity(), "set aside for its Vel": broken.Entity(),
		"is disabled": s.rock(flight{}, geom.Vec2{}, []string{"#.#"}, components.Disabled).Entity(),
	}
	s.world.Remove(gone)
	for want, entity := range cases {
		if pieces, err := assembly.Split(s.Physics, entity); pieces != nil || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v and the error %v, want %q", pieces, err, want)
		}
	}
	equal(s, "the tiles", draw(broken), "#.#")
}

func TestPiecesOfAFrozenShipThawAsTheyWouldHaveFlown(t *testing.T) {
	eachFlight(t, func(s *scene, f flight) {
		ship := s.ship(f, geom.V(1000, 200), dumbbell(), components.Frozen)
		s.run(3)
		whole := s.body(ship)
		components.Frozen.SetValue(ship, true)
		s.Changed(ship.Entity())
		s.run(2)
		s.cut(ship, 7)
		_, entries := s.split(ship, 2)
		s.run(2)
		for _, entry := range entries {
			want := whole.Vel.Add(s.body(entry).CenterOfMass.Sub(whole.CenterOfMass).Perp().Scale(whole.Spin))
			s.near("a frozen piece's velocity", s.body(entry).Vel, geom.Vec2{}, 0)
			components.Frozen.SetValue(entry, false)
			s.Changed(entry.Entity())
			s.run(1)
			s.near("a thawed piece's velocity", s.body(entry).Vel, want, 1e-6)
		}
	})
}
