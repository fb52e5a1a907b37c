package ldtk

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/geom"
)

// Stream keeps one level and its neighbours spawned as the player moves through a world. It does not roll back, and is
// in no saved game: for that, and for more players than one, use [Track].
type Stream struct {
	world     donburi.World
	mapping   Mapping
	current   *Level
	instances []*Instance
}

// NewStream returns a stream with no level yet.
func NewStream(world donburi.World, mapping Mapping) *Stream {
	return &Stream{world: world, mapping: mapping}
}

// Enter spawns a level and its [Level.Neighbours], unless they are there already, and removes all others.
// So entering a level of a reloaded project replaces everything. After a failure nothing has changed.
func (s *Stream) Enter(level *Level) error {
	var instances []*Instance
	for _, wanted := range slices.Insert(level.Neighbours(), 0, level) {
		i := slices.IndexFunc(s.instances, func(in *Instance) bool { return in.Level == wanted && in.Entry() != nil })
		if i >= 0 {
			instances = append(instances, s.instances[i])
			continue
		}
		instance, err := wanted.Spawn(s.world, s.mapping)
		if err != nil {
			removeExcept(instances, s.instances)
			return err
		}
		instances = append(instances, instance)
	}
	removeExcept(s.instances, instances)
	s.current, s.instances = level, instances
	return nil
}

// Follow enters the level that holds a point, at the current level's depth. Call it each tick with the
// player's position. It does nothing between levels, or before the first [Stream.Enter].
func (s *Stream) Follow(point geom.Vec2) error {
	if s.current == nil || s.current.holds(point) {
		return nil
	}
	if level := s.current.World.LevelAt(point, s.current.Depth); level != nil {
		return s.Enter(level)
	}
	return nil
}

// Current returns the level that was last entered, or nil.
func (s *Stream) Current() *Instance {
	if s.current == nil {
		return nil
	}
	return s.instances[0]
}

// Instances returns the levels that are spawned, the current one first. Do not change the slice.
func (s *Stream) Instances() []*Instance { return s.instances }

// Clear removes every level.
func (s *Stream) Clear() {
	removeExcept(s.instances, nil)
	s.current, s.instances = nil, nil
}

func removeExcept(instances, kept []*Instance) {
	for _, instance := range instances {
		if !slices.Contains(kept, instance) {
			instance.Remove()
		}
	}
}
