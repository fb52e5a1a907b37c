package match

import (
	"fmt"
	"os"
	"slices"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/demo/game"
	"github.com/ballast/ballast/plugin/rollback"
)

// replay is a match that was recorded.
type replay struct {
	offline
	player *rollback.Player[inputs]
	file   string
}

func openReplay(options Options) (Match, error) {
	data, err := os.ReadFile(options.Replay)
	if err != nil {
		return nil, err
	}
	world, err := game.New(game.MaxPlayers)
	if err != nil {
		return nil, err
	}
	player, err := rollback.NewPlayer(rollback.New(world.Physics, rollback.Config{}), data, obey(world))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", options.Replay, err)
	}
	// Loading the replay's first state has removed any astronaut who was not in that game.
	world.Crew = slices.DeleteFunc(world.Crew, func(id components.ID) bool { return world.Entry(id) == nil })
	if !startsLike(world) {
		return nil, fmt.Errorf("%s was recorded by another version of the demo", options.Replay)
	}

	last := uint64(player.Len())
	if options.Ticks > 0 {
		last = min(last, options.Ticks)
	}
	return &replay{offline: offline{world, last}, player: player, file: options.Replay}, nil
}

// startsLike reports whether a world is as a new game is, which the rules rely on to find their entities.
func startsLike(world *game.World) bool {
	fresh, err := game.New(len(world.Crew))
	return err == nil && fresh.Physics.Checksum() == world.Physics.Checksum()
}

func (m *replay) Over() bool { return m.world.Physics.Tick() >= m.last }

func (m *replay) Update() error {
	if m.Over() {
		return nil
	}
	if err := m.player.Step(); err != nil {
		return fmt.Errorf("%s: %w", m.file, err)
	}
	return nil
}

func (m *replay) Status() string {
	return fmt.Sprintf("Replaying %s: tick %d of %d", m.file, m.world.Physics.Tick(), m.last)
}
