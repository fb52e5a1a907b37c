package ldtk_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	fixture "github.com/ballast/ballast/internal/test/ldtktest"
	"github.com/ballast/ballast/ldtk"
)

func launch(ship ldtk.Ship, layers ...fixture.Layer) *donburi.Entry {
	return must(firstLevel(cave(layers...)).SpawnShip(donburi.NewWorld(), ldtk.Mapping{}, ship)).Entry()
}

func hullOf(t *testing.T, ship *donburi.Entry) []geom.Rect {
	t.Helper()
	var boxes []geom.Rect
	for _, part := range components.Collider.Get(ship).Parts() {
		equal(t, "it is a hull part", part == part.AsHull(), true)
		boxes = append(boxes, part.Bounds())
	}
	return boxes
}

func TestAShipCarriesItsFrameAndItsCargo(t *testing.T) {
	level := firstLevel(fixture.Project{Levels: []fixture.Level{
		room("Ship", 999, 999, walls("1.1", "111"), things(fixture.Entity{Name: "Crate", X: 16})),
	}})
	in := must(level.SpawnShip(donburi.NewWorld(), ldtk.Mapping{OtherEntities: ldtk.Dynamic()}, ldtk.Ship{
		Pos: geom.V(100, 0), Vel: geom.V(5, 6), Gravity: geom.V(0, 900), Kinematic: true, With: []donburi.IComponentType{components.PrevPos},
	}))
	ship, crate := in.Entry(), spawned(in, "Crate")
	equal(t, "frame", components.Frame.GetValue(ship), components.FrameData{Area: geom.R(0, 0, 48, 32), Gravity: geom.V(0, 900)})
	equal(t, "components", ship.HasComponent(components.Kinematic) && ship.HasComponent(components.PrevPos), true)
	equal(t, "ship's velocity", components.Vel.GetValue(ship), geom.V(5, 6))
	equal(t, "crate's velocity", components.Vel.GetValue(crate), geom.V(5, 6))
	equal(t, "crate", components.Pos.GetValue(crate), geom.V(124, 8))

	rock := launch(ldtk.Ship{NoInterior: true}, walls("1"))
	equal(t, "a rock's components", rock.HasComponent(components.Frame) || rock.HasComponent(components.Kinematic), false)
	equal(t, "a ghost ship has a collider", launch(ldtk.Ship{}, walls(".")).HasComponent(components.Collider), false)
}

func TestEntitiesCanMarkTheInteriorAndTheHull(t *testing.T) {
	ship := launch(ldtk.Ship{}, walls("1111"), things(fixture.Entity{Name: "Interior", X: 16}, fixture.Entity{Name: "Interior", X: 32},
		fixture.Entity{Name: "HULL", X: 8}, fixture.Entity{Name: "HullBreach"}))
	equal(t, "interior", components.Frame.Get(ship).Area, geom.R(16, 0, 48, 16))
	equal(t, "hull", hullOf(t, ship), []geom.Rect{geom.R(8, 0, 24, 16)})
}

func TestHullsFillRoomsAndLeaveBaysOpen(t *testing.T) {
	for rows, want := range map[string][]geom.Rect{
		".... .111 .1.1 .111": {geom.R(16, 16, 64, 64)},
		"1.1 1.1 111":         {geom.R(0, 0, 16, 48), geom.R(16, 32, 32, 48), geom.R(32, 0, 48, 48)},
		"111 1.. 111":         {geom.R(0, 0, 48, 16), geom.R(0, 16, 16, 32), geom.R(0, 32, 48, 48)},
	} {
		equal(t, rows, hullOf(t, launch(ldtk.Ship{}, walls(strings.Fields(rows)...))), want)
	}
}

func TestAFewHullBoxesCoverEveryBlockingTile(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	layer := func(name string, longest int) fixture.Layer {
		rows := make([]string, 1+random.IntN(longest))
		columns, sparseness := 1+random.IntN(20), 2+random.IntN(20)
		for i := range rows {
			for range columns {
				rows[i] += string("1."[min(random.IntN(sparseness), 1)])
			}
		}
		rows[0] = "1" + rows[0][1:]
		return fixture.Layer{Name: name, Values: []string{"wall"}, Rows: rows, Grid: 1 + random.IntN(16),
			Set: set{"__pxTotalOffsetX": random.IntN(41) - 20, "__pxTotalOffsetY": random.IntN(41) - 20}}
	}
	for trial := range 100 {
		ship := launch(ldtk.Ship{}, layer("A", 20), layer("B", 400))
		hull, tilemap := hullOf(t, ship), components.Tilemap.Get(ship)
		if len(hull) > 8 || tilemap.Bounds().Union(components.Collider.Get(ship).Bounds()) != tilemap.Bounds() {
			t.Fatalf("trial %d: the hull %v is too many boxes, or sticks out of %v", trial, hull, tilemap.Bounds())
		}
		for range 2000 {
			grid := tilemap.Grid(random.IntN(2))
			point := grid.Bounds().Min.Add(grid.Bounds().Size().Mul(geom.V(random.Float64(), random.Float64())))
			column, row, _ := grid.Cell(point)
			if !grid.Tile(column, row).IsEmpty() && !slices.ContainsFunc(hull, func(box geom.Rect) bool { return box.Contains(point) }) {
				t.Fatalf("trial %d: %v is solid, but outside the hull %v", trial, point, hull)
			}
		}
	}
}
