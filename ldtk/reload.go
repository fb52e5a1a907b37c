package ldtk

import (
	"errors"
	"slices"
)

// Reload swaps in a new version of a tracked project, as from a [Watcher]. Its levels that come and go with the players
// are spawned afresh, remembered or not. Those spawned by hand and released entities stay as they are. A player whose
// level is gone is new to the next [Levels.Follow].
//
// It is for development: call it between ticks, and not online. A bad file or mapping changes nothing. After an error
// from a [SpawnFunc] the old levels are gone, and the next Follow tries again.
func (l *Levels) Reload(project *Project) error {
	old := l.catalogue
	i := slices.IndexFunc(old.projects, func(p *Project) bool { return p.File == project.File })
	if i < 0 {
		return &Error{File: project.File, Err: errors.New("no tracked project was loaded by this name")}
	}
	l.catalogue = old.with(i, project)
	var next ledger
	err := l.catalogue.decode(encodeLedger(nil, l.ledger()), &next)
	anchors := slices.DeleteFunc(next.anchors, func(a anchor) bool { return slices.Contains(l.catalogue.retired, a.level) })
	if err == nil {
		_, err = l.wanted(anchors)
	}
	if err != nil {
		l.catalogue = old
		return err
	}
	next.anchors = nil
	next.changed()
	*l.open() = next
	for _, p := range slices.Clone(next.places) {
		if p.streamed && p.level.World.Project.File == project.File {
			l.remove(p.body)
		} else if in := l.instances[p.body]; in != nil { // the game may be holding it
			in.Collision, _ = l.catalogue.collision(p.level)
		}
	}
	return l.settle(anchors)
}

// with returns a catalogue in which the i'th project is replaced.
func (c *catalogue) with(i int, project *Project) *catalogue {
	next := newCatalogue(slices.Replace(slices.Clone(c.projects), i, i+1, project), c.mapping)
	next.retired = slices.DeleteFunc(slices.Concat(c.levels, c.retired), func(level *Level) bool {
		_, err := next.find(level.IID, level.String())
		return err == nil
	})
	return next
}
