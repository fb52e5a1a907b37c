package match

import (
	"errors"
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
	// A replay holds a first state and no rules, so it is played by those whose game starts as it does.
	m, err := loadReplay(data, game.New)
	if err != nil {
		var unlike error
		if m, unlike = loadReplay(data, game.NewClassic); unlike != nil {
			return nil, fmt.Errorf("%s: %w", options.Replay, err)
		}
	}
	m.file = options.Replay
	if options.Ticks > 0 {
		m.last = min(m.last, options.Ticks)
	}
	return m, nil
}

func loadReplay(data []byte, newGame func(players int) (*game.World, error)) (*replay, error) {
	world, err := newGame(game.MaxPlayers)
	if err != nil {
		return nil, err
	}
	player, err := rollback.NewPlayer(rollback.New(world.Physics, rollback.Config{}), data, obey(world))
	if err != nil {
		return nil, err
	}
	// Loading the replay's first state has removed any astronaut who was not in that game.
	world.Crew = slices.DeleteFunc(world.Crew, func(id components.ID) bool { return world.Entry(id) == nil })
	// The rules find their entities by the ids that a new game gives them.
	if fresh, err := newGame(len(world.Crew)); err != nil || fresh.Physics.Checksum() != world.Physics.Checksum() {
		return nil, errors.New("it was recorded by another version of the demo")
	}
	return &replay{offline: offline{world, uint64(player.Len())}, player: player}, nil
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
