package inspect

import (
	"slices"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/internal/engine/save"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/rollback"
)

// Open returns a world of its own that is as a game's was on a saved tick, with the components that roll back.
//
// Restoring the game's world instead would give up the later ticks, so there would be no way forward again.
func Open(physics *plugin.Physics, history *rollback.History, tick uint64) (*plugin.Physics, error) {
	snapshot, err := history.SnapshotAt(tick)
	if err != nil {
		return nil, err
	}
	c := physics.Config()
	past := plugin.Add(ecs.NewECS(donburi.NewWorld()), plugin.Config{Gravity: c.Gravity, TickRate: c.TickRate, NoSleep: c.NoSleep, Bounds: c.Bounds})
	save.Of(past.ECS().World).Kinds().List = slices.Clone(save.Of(physics.ECS().World).Kinds().List)
	if err := rollback.New(past, rollback.Config{}).LoadExact(snapshot); err != nil {
		return nil, err
	}
	return past, nil
}
