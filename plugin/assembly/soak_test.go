package assembly_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/assembly"
	"github.com/ballast/ballast/plugin/platformer"
	"github.com/ballast/ballast/plugin/rollback"
)

// Each pod is a closed room, with a value on its tiles that no other has. Pods are joined by struts.
const (
	pods  = 6
	strut = -1
)

// The kinds of passenger. One with no Angle rights itself after its pod is welded on at an angle.
const (
	upright = iota
	tumbling
	righting
)

// home is the value of the pod that a passenger must stay in.
var home = donburi.NewComponentType[int32]().SetName("home")

// fleet is a game in which ships of pods are steered at each other, cut apart and welded together. Its input is a seed.
type fleet struct {
	*scene
	seed          uint64
	splits, welds map[uint64]bool // by tick, since ticks are replayed
	crashes       map[uint64]bool
	worst         float64    // change of momentum
	deepest       [3]float64 // overlap with a wall, by kind of passenger
}

func newFleet(t *testing.T) *fleet {
	f := &fleet{scene: newScene(t, plugin.Config{}), splits: map[uint64]bool{}, welds: map[uint64]bool{}, crashes: map[uint64]bool{}}
	platformer.Add(f.Physics)
	rollback.Register(f.Physics, home)
	for i := range int32(pods) {
		turn := float64(i) * 2 * math.Pi / pods
		pod := f.ship(flight{angle: turn, spin: 0.5}, geom.V(200, 0).Rotate(turn), []string{"#"}, components.Force, components.Torque)
		components.Tilemap.SetValue(pod, must(components.TilesFromLegend(16, map[rune]components.Tile{'#': components.SolidTile().WithValue(i + 1)},
			"######", "#....#", "#....#", "#....#", "######")))
		if i%2 == 0 {
			pod.AddComponent(components.FittedHull)
		}
		f.mount(f.sensor(), f.mount(f.sensor(), pod, geom.V(48, 8), 1), geom.V(4, 0), 0)
		crate := components.SpawnDynamic(f.world, geom.Vec2{}, components.Box(12, 12),
			[][]donburi.IComponentType{{home}, {home, components.Angle, components.Spin}}[i/2%2]...)
		home.SetValue(f.board(crate, pod, geom.V(28, 50)), i+1)
		home.SetValue(f.board(platformer.Spawn(f.world, geom.Vec2{}, components.Box(12, 16), home), pod, geom.V(64, 56)), i+1)
	}
	f.AddSystem(plugin.Input, "play", func(*ecs.ECS) { f.play() })
	f.AddSystem(plugin.AfterPhysics, "build", func(*ecs.ECS) { f.build() })
	return f
}

// all returns the entities with a component, in the order of ids.
func (f *fleet) all(component donburi.IComponentType) (entries []*donburi.Entry) {
	for _, archetype := range f.world.Archetypes() {
		if archetype.Layout().HasComponent(component) {
			for _, entity := range archetype.Entities() {
				entries = append(entries, f.world.Entry(entity))
			}
		}
	}
	slices.SortFunc(entries, func(a, b *donburi.Entry) int { return int(f.ID(a.Entity())) - int(f.ID(b.Entity())) })
	return entries
}

func (f *fleet) play() {
	random := rand.New(rand.NewPCG(f.seed, 0))
	spread := func() float64 { return 2*random.Float64() - 1 }
	for _, hero := range f.all(platformer.Input) {
		if random.IntN(10) == 0 {
			platformer.Input.SetValue(hero, platformer.InputData{Move: geom.V(float64(random.IntN(3)-1), 0), Jump: random.IntN(2) == 0})
		}
	}
	for _, ship := range f.all(components.Tilemap) {
		if b := f.body(ship); random.IntN(20) == 0 {
			pull := geom.V(spread(), spread()).Scale(300).Sub(b.CenterOfMass).Sub(b.Vel)
			components.Force.SetValue(ship, pull.Scale(b.Mass))
			components.Torque.SetValue(ship, (3*spread()-b.Spin)*b.Inertia)
		}
	}
	if random.IntN(150) == 0 { // as well as after the physics
		f.cutOne(random)
	}
}

func (f *fleet) build() {
	random := rand.New(rand.NewPCG(f.seed, 1))
	for _, event := range f.Events() {
		if event.Kind == plugin.ContactBegan && f.world.Entry(event.A.Entity).HasComponent(components.Tilemap) && f.world.Entry(event.B.Entity).HasComponent(components.Tilemap) {
			f.crashes[f.Tick()] = true
		}
	}
	switch roll := random.IntN(150); {
	case roll == 0:
		f.cutOne(random)
	case roll < 6:
		f.dockTwo(random)
	}
}

// cutOne takes out one of a ship's struts.
func (f *fleet) cutOne(random *rand.Rand) {
	ships := f.all(components.Tilemap)
	ship := ships[random.IntN(len(ships))]
	struts := cellsWith(ship, strut)
	if len(struts) == 0 {
		return
	}
	cell := struts[random.IntN(len(struts))]
	f.setTile(ship, cell[0], cell[1], components.Tile{})
	f.conserving("split", func() {
		if pieces := must(assembly.Split(f.Physics, ship.Entity())); pieces != nil {
			f.splits[f.Tick()] = true
		}
	})
	// A ship keeps its grid through a split, and a weld grows it, so it is cut down to its tiles.
	tiles := components.Tilemap.Get(ship)
	low, high := tiles.Bounds().Min.Sub(tiles.Hull().Bounds().Min), tiles.Hull().Bounds().Max.Sub(tiles.Bounds().Max)
	equal(f.scene, "the error of trimming", tiles.Grow(int(low.X/16), int(low.Y/16), int(high.X/16), int(high.Y/16)), nil)
}

// dockTwo brings a ship roughly beside another, at its own velocity, and welds it on by a new strut. It does not if another is in the way.
func (f *fleet) dockTwo(random *rand.Rand) {
	ships := f.all(components.Tilemap)
	ship, module := ships[random.IntN(len(ships))], ships[random.IntN(len(ships))]
	if ship == module {
		return
	}
	turn := float64(random.IntN(4)) * math.Pi / 2
	from, to := extremeCell(ship, 0, 1), extremeCell(module, turn, -1)
	local := from.Add(geom.V(32, 0)).Sub(to).Add(geom.V(random.Float64(), random.Float64()))
	room := components.Tilemap.Get(module).Hull().Bounds().Grow(20)
	// Weld refuses a module that is a quarter tile off, so its farthest corner is turned by 2 px at most.
	reach := geom.V(max(-room.Min.X, room.Max.X), max(-room.Min.Y, room.Max.Y)).Len()
	pos, angle := f.toWorld(ship, local), f.body(ship).Angle+turn+min(0.004, 2/reach)*random.Float64()
	probe := components.Box(room.Size().X, room.Size().Y).Moved(room.Center()).Turned(angle)
	for _, hit := range f.Overlap(nil, probe, pos, plugin.Filter{}) {
		if hit.Entity != ship.Entity() && hit.Entity != module.Entity() && f.world.Entry(hit.Entity).HasComponent(components.Tilemap) {
			return
		}
	}
	components.Pos.SetValue(module, pos)
	components.Angle.SetValue(module, angle)
	tiles := components.Tilemap.Get(ship)
	if from.X+16 > tiles.Bounds().Max.X {
		equal(f.scene, "the error of growing", tiles.Grow(0, 0, 1, 0), nil)
	}
	col, row, _ := tiles.Grid(0).Cell(from.Add(geom.V(16, 0)))
	f.setTile(ship, col, row, components.SolidTile().WithValue(strut))
	f.Sync()
	f.conserving("weld", func() { f.weld(ship, module) })
	f.welds[f.Tick()] = true
}

// extremeCell returns the middle of the cell of a pod that lies farthest to the right (1) or the left (-1), once the ship is turned.
func extremeCell(ship *donburi.Entry, turn, way float64) (best geom.Vec2) {
	best.X = -way * math.Inf(1)
	for pod := range int32(pods) {
		for _, cell := range cellsWith(ship, pod+1) {
			if middle := middleOf(ship, cell).Rotate(turn); way*middle.X > way*best.X {
				best = middle
			}
		}
	}
	return best
}

func middleOf(ship *donburi.Entry, cell [2]int) geom.Vec2 {
	return components.Tilemap.Get(ship).Bounds().Min.Add(geom.V(float64(16*cell[0]+8), float64(16*cell[1]+8)))
}

func cellsWith(ship *donburi.Entry, value int32) (cells [][2]int) {
	grid := components.Tilemap.Get(ship).Grid(0)
	cols, rows := grid.Size()
	for at := range cols * rows {
		if grid.Tile(at%cols, at/cols).Value() == value {
			cells = append(cells, [2]int{at % cols, at / cols})
		}
	}
	return cells
}

// roomsOf returns the space within each of a ship's pods.
func roomsOf(ship *donburi.Entry) map[int32]geom.Rect {
	rooms, grid := map[int32]geom.Rect{}, components.Tilemap.Get(ship).Grid(0)
	cols, rows := grid.Size()
	for at := range cols * rows {
		if pod := grid.Tile(at%cols, at/cols).Value(); pod > 0 { // its top-left cell comes first, and its bottom-right last
			middle := middleOf(ship, [2]int{at % cols, at / cols})
			room, seen := rooms[pod]
			if room.Max = middle.Sub(geom.V(8, 8)); !seen {
				room.Min = middle.Add(geom.V(8, 8))
			}
			rooms[pod] = room
		}
	}
	return rooms
}

func (f *fleet) conserving(what string, do func()) {
	before := f.totals()
	do()
	after := f.totals()
	lost := max(after.linear.Sub(before.linear).Len()/before.linear.Len(), math.Abs(after.angular/before.angular-1), math.Abs(after.mass/before.mass-1))
	if f.worst = max(f.worst, lost); !(lost <= 0.001) {
		f.t.Fatalf("tick %d: a %s changed %+v to %+v", f.Tick(), what, before, after)
	}
}

// check finds each passenger's pod by its tiles. All of the passenger must be within the pod's walls, and it must be in that ship's frame.
func (f *fleet) check() (err error) {
	// Contact is exact for what is upright. The engine lets a turned body be forced 2 px into a wall.
	allowed := [...]float64{upright: 0.01, tumbling: 2, righting: 2}
	passengers, found := f.all(home), 0
	for _, ship := range f.all(components.Tilemap) {
		rooms := roomsOf(ship)
		for _, entry := range passengers {
			room, ok := rooms[home.GetValue(entry)]
			if !ok {
				continue
			}
			b := f.body(entry)
			found++
			depth, kind := 0.0, upright
			for _, corner := range components.Collider.Get(entry).Outline() {
				local := f.toLocal(ship, f.toWorld(entry, corner))
				depth = max(depth, room.Clamp(local).Sub(local).Len())
			}
			if entry.HasComponent(components.Spin) {
				kind = tumbling
			} else if b.LocalAngle != 0 {
				kind = righting
			}
			if f.deepest[kind] = max(f.deepest[kind], depth); depth > allowed[kind] || b.Frame != ship.Entity() {
				err = errors.Join(err, fmt.Errorf("passenger %d is %v px out of the room %v of ship %d: %+v", f.ID(entry.Entity()), depth, room, f.ID(ship.Entity()), b))
			}
		}
	}
	if found != 2*pods {
		err = errors.Join(err, fmt.Errorf("%d passengers have a pod, want %d", found, 2*pods))
	}
	for _, fault := range f.Faults() {
		err = errors.Join(err, fault)
	}
	return err
}

func TestSoakOfShipsThatCollideSplitAndWeld(t *testing.T) {
	ticks := 3000
	if os.Getenv("BALLAST_SOAK") == "1" {
		ticks = 100_000
	}
	f, random := newFleet(t), rand.New(rand.NewPCG(1, 2))
	sync := rollback.NewSyncTest(rollback.New(f.Physics, rollback.Config{}), 2, func(seed uint64) { f.seed = seed })
	for range ticks {
		if err := errors.Join(sync.Step(random.Uint64()), f.check()); err != nil {
			t.Fatalf("tick %d: %v", f.Tick(), err)
		}
	}
	t.Logf("%d splits, %d welds and %d crashes; momentum changed by at most %.2g, and the deepest overlaps of upright, tumbling and righting bodies were %.3g px",
		len(f.splits), len(f.welds), len(f.crashes), f.worst, f.deepest)
	if least := ticks / 500; min(len(f.splits), len(f.welds), len(f.crashes)) < least {
		t.Errorf("want at least %d of each", least)
	}
}
