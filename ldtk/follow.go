package ldtk

import (
	"cmp"
	"errors"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
)

var errNoFollower = errors.New("ldtk: only an entity with a Pos and a stable id can be followed: give it a Collider or Rollback")

// Follow keeps in play the level that each player is in, and its [Level.Neighbours]. It removes or remembers the
// others that it has spawned. Call it on each tick with all the players, in any order; removed ones are passed over.
// With none it does nothing. After a failure the levels are as they were.
//
// A player stays in its world and at its depth, and keeps its level while it is in none. One that is new starts from
// the level last entered with no player, or else is looked for in every world, at depth 0 first.
func (l *Levels) Follow(players ...donburi.Entity) error {
	g, anchors, anyone := l.ledger(), l.anchors[:0], false
	if entrance := g.anchor(0); entrance != nil {
		anchors = append(anchors, *entrance)
	}
	for _, player := range players {
		if !l.world.Valid(player) {
			continue
		}
		id, pos, err := l.follower(player)
		if err != nil {
			return err
		}
		if level := l.locate(cmp.Or(g.anchor(id), g.anchor(0)), pos); level != nil {
			anchors, anyone = setAnchor(anchors, anchor{id, level}), true
		}
	}
	if l.anchors = anchors; !anyone || slices.Equal(anchors, g.anchors) {
		return nil
	}
	return l.settle(slices.Clone(anchors))
}

// Enter puts players in a level, as for a door to another world or depth, and returns it. It does not move them.
// With no players it starts over from that level: it forgets where everyone was, and keeps the level and its
// neighbours in play until [Levels.Follow] is given someone. After a failure the levels are as they were.
func (l *Levels) Enter(level *Level, players ...donburi.Entity) (*Instance, error) {
	if err := l.catalogue.check(level); err != nil {
		return nil, err
	}
	anchors := []anchor{{0, level}}
	if len(players) > 0 {
		anchors = slices.Clone(l.ledger().anchors)
	}
	for _, player := range players {
		id, _, err := l.follower(player)
		if err != nil {
			return nil, err
		}
		anchors = setAnchor(anchors, anchor{id, level})
	}
	if err := l.settle(anchors); err != nil {
		return nil, err
	}
	return l.streamedInstance(level), nil
}

// Current returns the level that a followed player is in, or was last in. It returns nil for any other entity.
func (l *Levels) Current(player donburi.Entity) *Instance {
	for _, a := range l.ledger().anchors {
		if entity, ok := l.physics.Entity(a.follower); ok && entity == player {
			return l.streamedInstance(a.level)
		}
	}
	return nil
}

// Clear removes every level and ship, and forgets all that was remembered. Released entities stay.
func (l *Levels) Clear() {
	g := l.ledger()
	for _, p := range slices.Clone(g.places) {
		l.remove(p.body)
	}
	g.members = slices.DeleteFunc(g.members, func(m member) bool { return !l.exists(m.id) })
	g.anchors = nil
	g.changed()
	l.tidy()
}

func (l *Levels) streamedInstance(level *Level) *Instance {
	if p := l.ledger().streamedPlace(level); p != nil {
		return l.instance(*p)
	}
	return nil
}

func (l *Levels) follower(player donburi.Entity) (components.ID, geom.Vec2, error) {
	if !l.world.Valid(player) || l.physics.ID(player) == 0 || !l.world.Entry(player).HasComponent(components.Pos) {
		return 0, geom.Vec2{}, errNoFollower
	}
	return l.physics.ID(player), components.Pos.GetValue(l.world.Entry(player)), nil
}

// locate returns the level for a point, given where its follower last was, if anywhere.
func (l *Levels) locate(last *anchor, point geom.Vec2) (found *Level) {
	if last != nil {
		if last.level.holds(point) {
			return last.level
		}
		return cmp.Or(last.level.World.LevelAt(point, last.level.Depth), last.level)
	}
	for _, level := range l.catalogue.levels {
		if level.holds(point) && (found == nil || found.Depth != 0 && level.Depth == 0) {
			found = level
		}
	}
	return found
}

// setAnchor keeps the list in order of follower.
func setAnchor(anchors []anchor, a anchor) []anchor {
	i, found := slices.BinarySearchFunc(anchors, a, func(a, b anchor) int { return cmp.Compare(a.follower, b.follower) })
	if !found {
		return slices.Insert(anchors, i, a)
	}
	anchors[i] = a
	return anchors
}

// wanted lists the levels around some anchors, and prepares them. They come in the order of the projects, so the
// ids that they get do not depend on who wants which.
func (l *Levels) wanted(anchors []anchor) ([]*Level, error) {
	if len(anchors) > 1 && anchors[0].follower == 0 {
		anchors = anchors[1:] // the entrance holds its levels only until there is someone to follow
	}
	near := map[*Level]bool{}
	for _, a := range anchors {
		for _, level := range append(a.level.Neighbours(), a.level) {
			near[level] = true
		}
	}
	wanted := slices.DeleteFunc(slices.Clone(l.catalogue.levels), func(level *Level) bool { return !near[level] })
	for _, level := range wanted {
		if err := l.prepare(level); err != nil {
			return nil, err
		}
	}
	return wanted, nil
}

// settle takes new anchors, and brings into play just the streamed levels around them.
func (l *Levels) settle(anchors []anchor) error {
	wanted, err := l.wanted(anchors)
	if err != nil {
		return err
	}
	for _, p := range slices.Clone(l.ledger().places) {
		if p.streamed && !l.exists(p.body) { // the game has removed the body itself
			l.remove(p.body)
		}
	}
	// Spawning is all that can fail now, so it comes first.
	err = l.allOrNothing(func() error {
		for _, level := range wanted {
			if l.ledger().streamedPlace(level) != nil {
				continue
			}
			if _, err := l.spawn(place{level: level, streamed: true}, l.standAt(vec(level.Bounds.Min))); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	g := l.open()
	g.anchors, g.encoded = anchors, nil
	for _, p := range slices.Clone(g.places) {
		switch now, stays := g.place(p.body), slices.Contains(wanted, p.level); {
		case now == nil || !p.streamed:
		case stays || p.dormant || l.tracking.Remember != nil && l.tracking.Remember(p.level):
			l.setDormant(now, !stays)
		default:
			l.remove(p.body)
		}
	}
	l.tidy()
	return nil
}
