package promises_test

import (
	"math/rand/v2"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/test/worldgen"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/rollback"
)

// convoy is closed ships that turn and crash into each other, with cargo of every kind.
type convoy struct {
	*plugin.Physics
	history *rollback.History
	ships   []components.ID
	home    map[components.ID]components.ID // the ship of each piece of cargo
}

const convoyCols, convoyRows = 9, 6

func emptyConvoy() *convoy {
	physics := plugin.Add(ecs.NewECS(donburi.NewWorld()), plugin.Config{})
	return &convoy{Physics: physics, history: rollback.New(physics, rollback.Config{}), home: map[components.ID]components.ID{}}
}

func newConvoy(seed uint64) *convoy {
	c, dice := emptyConvoy(), rand.New(rand.NewPCG(seed, 0))
	between := func(low, high float64) float64 { return low + (high-low)*dice.Float64() }
	world := c.ECS().World
	tiles := worldgen.Must(components.TilesFromText(16, "#########", "#.......#", "#.......#", "#...==..#", "#.......#", "#########"))
	for i := range 3 {
		way := geom.V(1, 0).Rotate(2.1 * float64(i))
		ship := components.SpawnTilemap(world, way.Scale(260), tiles, components.Vel, components.Angle, components.Spin, components.Frame, components.Force)
		components.Frame.SetValue(ship, components.FrameData{Area: tiles.Bounds(), Gravity: geom.V(0, 900*float64(dice.IntN(2)))})
		components.Vel.SetValue(ship, way.Scale(-between(100, 400)))
		components.Angle.SetValue(ship, between(-3, 3))
		components.Spin.SetValue(ship, between(-2, 2))
		c.Sync()
		hull, _ := c.Body(ship.Entity())
		id, last := c.ID(ship.Entity()), components.ID(0)
		c.ships = append(c.ships, id)
		for k := range 5 {
			at := hull.Pos.Add(geom.V(28+22*float64(k), 30).Rotate(hull.Angle))
			extra := [][]donburi.IComponentType{nil, {components.Angle}, {components.Angle, components.Spin}}[dice.IntN(3)]
			shape := []func(w, h float64) components.ColliderData{components.Box, components.Capsule}[dice.IntN(2)]
			cargo := components.SpawnDynamic(world, at, shape(between(6, 14), between(6, 14)), append(extra, components.Joint)...)
			components.Vel.SetValue(cargo, hull.Vel.Add(at.Sub(hull.CenterOfMass).Perp().Scale(hull.Spin)))
			own := c.ID(cargo.Entity())
			if kind := dice.IntN(8); last != 0 && kind < 2 {
				components.Joint.SetValue(cargo, components.JointData{Kind: []components.JointKind{components.FixedJoint, components.RopeJoint}[kind], A: last, B: own, Length: 30})
			}
			c.home[own], last = id, own
		}
		lamp := components.SpawnStatic(world, hull.Pos.Add(geom.V(72, -6).Rotate(hull.Angle)), components.Box(6, 6), components.Mount)
		components.Mount.SetValue(lamp, id)
	}
	return c
}

// steer draws every ship towards the middle, so that they go on crashing.
func (c *convoy) steer(struct{}) {
	for _, id := range c.ships {
		entity, _ := c.Entity(id)
		ship := c.ECS().World.Entry(entity)
		components.Force.SetValue(ship, components.Pos.GetValue(ship).Scale(-30))
	}
}

func (c *convoy) body(id components.ID) plugin.Body {
	entity, _ := c.Entity(id)
	b, _ := c.Body(entity)
	return b
}

func TestNothingLeavesTurningShipsThatCrash(t *testing.T) {
	first, count := seedRange(20)
	for seed := first; seed < first+count; seed++ {
		c := newConvoy(seed)
		inside := geom.R(16, 16, 16*(convoyCols-1), 16*(convoyRows-1))
		for range 400 {
			c.steer(struct{}{})
			c.Step()
			for id, home := range c.home {
				if b := c.body(id); c.ID(b.Frame) != home || !inside.Contains(b.LocalPos) || b.Vel.Len() > 5000 {
					t.Fatalf("seed %d, tick %d: body %d is %+v", seed, c.Tick(), id, b)
				}
			}
		}
	}
}

func TestTurningShipsRollBackAndLoadWithTheSameBits(t *testing.T) {
	first, count := seedRange(4)
	for seed := first; seed < first+count; seed++ {
		c := newConvoy(seed)
		test := rollback.NewSyncTest(c.history, 3, c.steer)
		for range 120 {
			if err := test.Step(struct{}{}); err != nil {
				t.Fatalf("seed %d: %v", seed, err)
			}
		}
		loaded := emptyConvoy()
		if err := loaded.history.Load(c.history.Snapshot()); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		for range 60 {
			c.Step()
			if loaded.Step(); loaded.Checksum() != c.Checksum() {
				t.Fatalf("seed %d: the loaded game differs on tick %d", seed, c.Tick())
			}
		}
	}
}
