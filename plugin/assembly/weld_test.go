package assembly_test

import (
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/assembly"
	"github.com/ballast/ballast/plugin/platformer"
)

func cabin() []string { return []string{"#####", "#...#", "#...#", "#####"} }

// alongside puts a module at a place and an angle on a ship, moving with it.
func (s *scene) alongside(module, ship *donburi.Entry, local geom.Vec2, angle float64) {
	components.Pos.SetValue(module, s.toWorld(ship, local))
	if module.HasComponent(components.Angle) {
		components.Angle.SetValue(module, s.body(ship).Angle+angle)
	}
	s.Changed(module.Entity())
	s.Sync()
	components.Vel.SetValue(module, s.velAt(ship, s.body(module).CenterOfMass))
	s.Changed(module.Entity())
	s.Sync()
}

func TestAWeldKeepsMomentumAndEveryoneInPlace(t *testing.T) {
	eachFlight(t, func(s *scene, f flight) {
		platformer.Add(s.Physics)
		ship, module := s.ship(f, geom.V(500, 100), cabin()), s.ship(f, geom.V(900, 0), cabin(), components.Mass)
		components.Mass.SetValue(module, 50)
		own, crate := s.crate(ship, geom.V(40, 40)), s.crate(module, geom.V(24, 40), components.Angle, components.Spin)
		hero := s.board(platformer.Spawn(s.world, geom.Vec2{}, components.Box(12, 16)), module, geom.V(52, 40))
		lamp := s.mount(s.sensor(), module, geom.V(30, 20), 0.3)
		s.run(20)
		s.alongside(module, ship, geom.V(-81.5, 17), 0)
		components.Vel.SetValue(module, s.body(module).Vel.Add(geom.V(-25, 10).Rotate(s.body(ship).Angle)))
		s.Step()
		before, gone, cratePlace, heroPlace := s.totals(), module.Entity(), s.body(crate).LocalPos, s.body(hero).LocalPos
		piece := s.weld(ship, module)

		s.keeps(before, f)
		equal(s, "the piece", piece, assembly.Placement{Entity: ship.Entity(), Shift: geom.V(-80, 16)})
		equal(s, "the module is there", s.world.Valid(gone), false)
		equal(s, "the tiles", draw(ship), ".....##### ?????#...# ?...?#...# ?...?##### ?????.....")
		for range 10 {
			s.near("the ship's crate", s.body(own).LocalPos, geom.V(40, 40), 1e-4)
			s.near("the module's", s.body(crate).LocalPos, piece.Point(cratePlace), 1e-3)
			s.near("the hero", s.body(hero).LocalPos, piece.Point(heroPlace), 1e-4)
			equal(s, "its frame", s.body(hero).Frame, ship.Entity())
			s.near("the lamp", s.toLocal(ship, s.body(lamp).Pos), geom.V(-50, 36), 1e-6)
			s.about("its angle", s.body(lamp).LocalAngle, 0.3, 1e-9)
			s.Step()
			equal(s, "the hero is grounded", platformer.State.Get(hero).Grounded, true)
		}
		s.near("the momentum later", s.totals().linear, before.linear, 1e-3*before.linear.Len())
	})
}

func TestAModuleCanBeTurnedByQuarters(t *testing.T) {
	for turns, c := range []struct {
		at    geom.Vec2
		tiles string
		faces components.Direction
	}{
		{geom.V(16, 0), `###= #./. #...`, components.Up},
		{geom.V(48, 0), `#.# #\# #.?`, components.Right},
		{geom.V(64, 32), `#.?. #?## #...`, components.Down},
		{geom.V(16, 48), `#?. ##? ##.`, components.Left},
	} {
		s, f := newScene(t, plugin.Config{}), flight{vel: geom.V(7, 8), angle: 37 * degree, spin: 0.4}
		ship, module := s.rock(f, geom.V(10, 20), []string{"#", "#", "#"}), s.rock(f, geom.V(500, 0), []string{"##=", "./."})
		s.alongside(module, ship, c.at.Add(geom.V(0.5, -1)), float64(turns-4)*math.Pi/2+0.02)
		before := s.totals()
		piece := s.weld(ship, module)
		s.keeps(before, f)
		equal(s, "the piece", piece, assembly.Placement{Entity: ship.Entity(), Turns: turns, Shift: c.at})
		equal(s, "the tiles", draw(ship), c.tiles)
		grid := components.Tilemap.Get(ship).Grid(0)
		col, row, _ := grid.Cell(piece.Point(geom.V(40, 8)))
		equal(s, "the platform's faces", grid.Tile(col, row).OneWayFaces(), c.faces)
		for point, want := range map[geom.Vec2]int{geom.V(28, 28): 1, geom.V(20, 20): 0} {
			equal(s, "the hits on the slope", len(s.AtPoint(nil, s.toWorld(ship, piece.Point(point)), plugin.Filter{})), want)
		}
	}
}

func TestTheCrewOfATurnedModuleComesUprightInTheShip(t *testing.T) {
	s, f := newScene(t, plugin.Config{}), flight{vel: geom.V(200, 0), angle: 1, spin: 0.5}
	platformer.Add(s.Physics)
	ship, module := s.ship(f, geom.Vec2{}, cabin()), s.ship(f, geom.V(900, 0), cabin())
	hero := s.board(platformer.Spawn(s.world, geom.Vec2{}, components.Box(12, 16)), module, geom.V(40, 40))
	lamp := s.mount(s.sensor(), module, geom.V(30, 20), 0)
	s.run(20)
	s.alongside(module, ship, geom.V(145, 0), math.Pi/2)
	s.Step()
	before := s.totals()
	s.weld(ship, module)
	s.keeps(before, f)
	s.run(60)
	s.about("the hero's height", s.body(hero).LocalPos.Y, 56, 1e-4)
	s.about("its angle", s.body(hero).LocalAngle, 0, 0)
	equal(s, "it is grounded", platformer.State.Get(hero).Grounded, true)
	s.near("the lamp", s.body(lamp).LocalPos, geom.V(124, 30), 1e-6)
	s.about("its angle", s.body(lamp).LocalAngle, math.Pi/2, 1e-9)
}

func TestJointsMoveOverInAWeld(t *testing.T) {
	s, f := newScene(t, plugin.Config{}), flight{angle: 0.4}
	ship, module := s.rock(f, geom.Vec2{}, cabin()), s.rock(f, geom.V(500, 0), []string{"##"}, components.Joint)
	s.alongside(module, ship, geom.V(96, 0), math.Pi/2)
	part := func(local geom.Vec2) *donburi.Entry {
		return s.board(components.SpawnDynamic(s.world, geom.Vec2{}, components.Box(4, 4), components.Angle, components.Spin), module, local)
	}
	door, piston, buoy := part(geom.V(8, -20)), part(geom.V(24, -20)), part(geom.V(60, -60))
	hinge := s.joint(components.JointData{Kind: components.HingeJoint, AnchorA: geom.V(8, -20)}, module, door, components.JointLimit)
	components.JointLimit.SetValue(hinge, components.JointLimitData{Min: 0, Max: 0.5})
	s.joint(components.JointData{Kind: components.SliderJoint, AnchorA: geom.V(24, -20)}, module, piston)
	components.Joint.SetValue(module, components.JointData{Kind: components.RopeJoint, A: s.ID(buoy.Entity()), B: s.ID(module.Entity()), Length: 90})
	dock := s.joint(components.JointData{Kind: components.FixedJoint}, ship, module).Entity()
	s.run(2)
	s.weld(ship, module)
	equal(s, "the dock is there", s.world.Valid(dock), false)

	components.Vel.SetValue(piston, geom.V(0, 30).Rotate(0.4))
	components.Spin.SetValue(door, 5)
	components.Vel.SetValue(buoy, geom.V(300, 0).Rotate(0.4))
	s.run(30)
	s.near("the door", s.toLocal(ship, s.body(door).Pos), geom.V(116, 8), 0.01)
	s.about("its angle", s.body(door).Angle-s.body(ship).Angle, math.Pi/2+0.5, 0.01)
	s.about("the piston's line", s.toLocal(ship, s.body(piston).Pos).X, 116, 0.01)
	s.about("its angle", s.body(piston).Angle-s.body(ship).Angle, math.Pi/2, 0.001)
	if travel, rope := s.toLocal(ship, s.body(piston).Pos).Y-24, s.toLocal(ship, s.body(buoy).Pos).Sub(geom.V(96, 0)).Len(); travel < 10 || rope > 90.1 {
		t.Errorf("the piston has slid %v px, want over 10; the rope is %v px long, want at most 90", travel, rope)
	}
	equal(s, "the number of faults", len(s.Faults()), 0)
}

func TestAModuleKeepsItsMaterialItsLayersAndItsInterior(t *testing.T) {
	s, f := newScene(t, plugin.Config{}), flight{upright: true}
	ship := s.rock(f, geom.Vec2{}, []string{"##"}, components.Collider)
	components.Collider.SetValue(ship, components.Tilemap.Get(ship).Hull().WithValue(7))
	module := s.rock(f, geom.V(32, 0), []string{"#S"}, components.Material, components.Layers, components.Frame)
	layers := components.LayersData{Member: 4, Mask: 5}
	components.Material.SetValue(module, components.Ice())
	components.Layers.SetValue(module, layers)
	components.Frame.SetValue(module, components.FrameData{Area: geom.R(0, -32, 32, 0), Gravity: geom.V(0, 5)})
	before := s.totals()
	s.weld(ship, module)
	s.keeps(before, f)
	equal(s, "the ice", components.Tilemap.Get(ship).Tile(2, 0), components.SolidTile().WithMaterial(components.Ice()).WithLayers(layers))
	equal(s, "the steel", components.Tilemap.Get(ship).Tile(3, 0), components.SolidTile().WithMaterial(components.Steel()).WithLayers(layers))
	equal(s, "the frame", components.Frame.GetValue(ship), components.FrameData{Area: geom.R(32, -32, 64, 0), Gravity: geom.V(0, 5)})
	equal(s, "the hull", components.Collider.GetValue(ship), components.Box(64, 16).Moved(geom.V(32, 8)).AsHull().WithValue(7))
}

func TestAModuleOfFinerTilesBecomesAnotherGrid(t *testing.T) {
	s := newScene(t, plugin.Config{})
	station := components.SpawnTilemap(s.world, geom.V(100, 0), tilesOf("##"))
	module := components.SpawnTilemap(s.world, geom.V(132.5, 4), must(components.TilesFromText(4, "##")), components.Vel)
	s.weld(station, module)
	equal(s, "the new grid", components.Tilemap.Get(station).Grid(1).Bounds(), geom.R(32, 4, 40, 8))
	equal(s, "the station's place", s.body(station).Pos, geom.V(100, 0))
	s.split(station, 0)
}

func TestAnImpulseThatWaitsIsNotLostInAWeld(t *testing.T) {
	s, f := newScene(t, plugin.Config{}), flight{}
	ship, module := s.rock(f, geom.Vec2{}, []string{"##"}), s.rock(f, geom.V(32, 0), []string{"##"})
	s.Impulse(module.Entity(), geom.V(0, 8))
	s.ImpulseAt(module.Entity(), geom.V(0, 4), geom.V(64, 8))
	s.weld(ship, module)
	s.Step()
	s.near("the momentum", s.totals().linear, geom.V(0, 12), 1e-9)
	s.about("the angular momentum", s.totals().angular, 8*48+4*64, 1e-4)
}

func TestAWeldThatIsRefusedChangesNothing(t *testing.T) {
	for want, c := range map[string]struct {
		rows  string
		at    geom.Vec2
		angle float64
		noFit bool
	}{
		"4.50 px from":           {"##", geom.V(84.5, 0), 0, true},
		"0.1000 rad from":        {"########", geom.V(80, 0), 0.1, true},
		"overlap":                {"##", geom.V(64, 0), 0, true},
		"lies beside":            {"##", geom.V(80, 64), 0, true},
		"cannot lie on its side": {"#L", geom.V(96, 0), math.Pi / 2, false},
	} {
		s, f := newScene(t, plugin.Config{}), flight{angle: 1}
		ship, module := s.ship(f, geom.Vec2{}, cabin()), s.rock(f, geom.V(500, 0), []string{c.rows})
		s.alongside(module, ship, c.at, c.angle)
		before := s.Checksum()
		_, err := assembly.Weld(s.Physics, ship.Entity(), module.Entity())
		if err == nil || !strings.Contains(err.Error(), want) || errors.Is(err, assembly.ErrNoFit) != c.noFit {
			t.Errorf("got the error %v, want %q", err, want)
		}
		equal(s, "the checksum", s.Checksum(), before)
	}
}

func TestWeldSaysWhatIsWrongWithItsBodies(t *testing.T) {
	s := newScene(t, plugin.Config{})
	ship, level := s.rock(flight{}, geom.Vec2{}, cabin()), components.SpawnTilemap(s.world, geom.V(80, 0), tilesOf("#"))
	pod := s.mount(components.SpawnTilemap(s.world, geom.Vec2{}, tilesOf("#")), ship, geom.V(-16, 0), 0)
	for want, pair := range map[string][2]*donburi.Entry{
		"one entity": {ship, ship}, "the module has no Tilemap": {ship, s.sensor()}, "is not dynamic": {ship, level}, "carries the ship": {pod, ship},
		"the ship is disabled": {s.rock(flight{}, geom.Vec2{}, cabin(), components.Disabled), ship},
	} {
		if _, err := assembly.Weld(s.Physics, pair[0].Entity(), pair[1].Entity()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got the error %v, want %q", err, want)
		}
	}
	equal(s, "a mounted module's shift", s.weld(ship, pod).Shift, geom.V(-16, 0))
}

// Two ships lie end to end, and one is turning when they are joined.
func TestDockingWhileTurningKeepsTheAngularMomentum(t *testing.T) {
	for _, angle := range []float64{0, 37 * degree} {
		for _, welded := range []bool{false, true} {
			s, block := newScene(t, plugin.Config{}), []string{"########", "########", "########", "########"}
			a, b := s.rock(flight{angle: angle, spin: 0.3}, geom.Vec2{}, block), s.rock(flight{angle: angle}, geom.V(128, 0).Rotate(angle), block)
			s.about("the inertia", s.body(a).Inertia, 54_613, 1)
			join := s.toWorld(a, geom.V(128, 32))
			if welded {
				s.weld(a, b)
			} else {
				s.joint(components.JointData{Kind: components.FixedJoint}, a, b)
			}
			const spin = 0.3 * 54_613.33 / (2 * (54_613.33 + 32*64*64))
			for tick := 1.0; tick <= 120; tick++ {
				s.Step()
				s.about("the spin", s.body(a).Spin, 0.0441, 0.0441/100)
				s.about("the angle", s.body(a).Angle, angle+spin*tick/60, 0.001)
				s.near("the join", s.toWorld(a, geom.V(128, 32)), join, 0.01)
				if !welded {
					s.near("the other ship", s.toLocal(a, s.body(b).Pos), geom.V(128, 0), 0.01)
					s.about("its angle", s.body(b).Angle, s.body(a).Angle, 0.001)
				}
			}
		}
	}
}
