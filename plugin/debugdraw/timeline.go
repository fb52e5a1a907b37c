package debugdraw

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/debugdraw/internal/inspect"
	"github.com/ballast/ballast/plugin/rollback"
)

// timeline is which tick the inspector shows.
type timeline struct {
	paused bool
	due    bool            // the player has asked for one more tick
	past   *plugin.Physics // a copy of an earlier tick, or nil for the present
	err    error           // why the last one could not be opened
	views  []sighting      // by tick
}

// sighting is the camera as it was on a tick. Without it, the past of a moving game would be off the screen.
type sighting struct {
	tick uint64
	view View
}

// span returns the ticks that can be shown.
func span(physics *plugin.Physics, history *rollback.History) (first, last uint64) {
	last = physics.Tick()
	if history != nil {
		if first, _, ok := history.Span(); ok {
			return min(first, last), last
		}
	}
	return last, last
}

func (t *timeline) tick(physics *plugin.Physics) uint64 { return cmp.Or(t.past, physics).Tick() }

func (t *timeline) toggle() { t.paused, t.past, t.err = !t.paused, nil, nil }

// step goes one tick back or forth, to the next that was saved. Beyond the present, the game has to run one.
func (t *timeline) step(physics *plugin.Physics, history *rollback.History, way int) {
	first, last := span(physics, history)
	now := t.tick(physics)
	switch t.paused = true; {
	case way > 0 && t.past == nil:
		t.due = true
	case way > 0:
		t.seek(physics, history, min(max(now+1, first), last), last)
	case now > first:
		t.seek(physics, history, min(now-1, last), first)
	}
}

// scrub goes to a share of the way through the span.
func (t *timeline) scrub(physics *plugin.Physics, history *rollback.History, share float64) {
	first, last := span(physics, history)
	t.paused = true
	if tick := first + uint64(math.Round(min(max(share, 0), 1)*float64(last-first))); tick != t.tick(physics) {
		t.seek(physics, history, tick, last)
	}
}

// seek opens the first tick that was saved, on the way from one to another.
func (t *timeline) seek(physics *plugin.Physics, history *rollback.History, tick, end uint64) {
	for ; tick != physics.Tick(); tick = towards(tick, end) {
		past, err := inspect.Open(physics, history, tick)
		if t.err = err; err == nil {
			t.past = past
		}
		if !errors.Is(err, rollback.ErrNotSaved) || tick == end {
			return
		}
	}
	t.past, t.err = nil, nil
}

func towards(tick, end uint64) uint64 {
	if tick < end {
		return tick + 1
	}
	return tick - 1
}

// shown returns the world to draw and the view of it, given the game's.
func (t *timeline) shown(physics *plugin.Physics, history *rollback.History, view View) (*plugin.Physics, View) {
	first, last := span(physics, history)
	t.views = slices.DeleteFunc(t.views, func(s sighting) bool { return s.tick < first || s.tick >= last })
	t.views = append(t.views, sighting{last, view})
	if t.past == nil {
		return physics, view
	}
	return t.past, t.viewAt(t.past.Tick())
}

// viewAt returns the camera of a tick. A slow game does not draw them all, so it may lie between two.
func (t *timeline) viewAt(tick uint64) View {
	i, found := slices.BinarySearchFunc(t.views, tick, func(s sighting, tick uint64) int { return cmp.Compare(s.tick, tick) })
	if found || i == 0 || i == len(t.views) {
		return t.views[min(i, len(t.views)-1)].view
	}
	before, after := t.views[i-1], t.views[i]
	view, share := before.view, float64(tick-before.tick)/float64(after.tick-before.tick)
	view.Center = view.Center.Lerp(after.view.Center, share)
	view.Angle += share * math.Remainder(after.view.Angle-view.Angle, 2*math.Pi)
	return view
}
