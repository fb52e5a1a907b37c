package rollback

import (
	"errors"
	"fmt"

	"github.com/ballast/ballast/internal/engine/save"
	"github.com/ballast/ballast/internal/storage/undo"
	"github.com/ballast/ballast/plugin"
)

// Config is the settings of a History. The zero Config is valid.
type Config struct {
	// Window is how many saves before the last one can be restored. The default
	// is 8. Memory follows what changed during those ticks, not the size of the world.
	Window int
	// Strict makes [History.Save] and [History.Snapshot] panic anywhere in a tick but its last system.
	// Without it they take the world as it is there, and the rest of that tick never runs after a restore or a load.
	Strict bool
}

// ErrNotSaved is the cause of an error for a tick that was never saved, or has left the window.
var ErrNotSaved = errors.New("the tick is not in the history")

// History is the recent past of one world. Like the world, it is for one goroutine at a time.
type History struct {
	physics *plugin.Physics
	world   *save.World
	past    *save.History
	window  int
	strict  bool

	saves     undo.Ring[save.Mark] // by tick
	reached   uint64               // the latest tick before any restore
	confirmed uint64
	loads     int
	outbox    outbox
}

// New returns a history that has saved nothing yet. A world has one history at
// a time: an earlier one must not be used again.
func New(physics *plugin.Physics, config Config) *History {
	if config.Window < 0 {
		misuse("rollback.Config.Window is %d: give a number of ticks, or 0 for 8", config.Window)
	}
	if config.Window == 0 {
		config.Window = 8
	}
	world := worldOf(physics)
	h := &History{physics: physics, world: world, past: world.NewHistory(), window: config.Window, strict: config.Strict}
	if physics.Config().PublishConfirmed {
		h.OnConfirmed(func(_ uint64, event plugin.Event) {
			plugin.DonburiEvents.Publish(world.Entities, event)
			plugin.DonburiEvents.ProcessEvents(world.Entities)
		})
	}
	return h
}

// Save records the world as it is now, under the current tick. Call it after
// each tick. It changes nothing in the world, and a second call on one tick replaces the first.
//
// The last system of [plugin.AfterPhysics] may call it, unless the world has RemoveOutOfBounds, which acts later.
// It panics before the tick's physics has run; see also [Config.Strict].
func (h *History) Save() {
	h.mustBeCurrent()
	running := h.world.Running
	if running != 0 && (running != h.physics.Tick() || h.physics.Config().RemoveOutOfBounds) || h.refusesMidTick() {
		misuseMidTick("Save")
	}
	mark := h.past.Save()
	if h.saves.Len() == 0 || h.saves.Last().Tick != mark.Tick {
		h.outbox.post(mark.Tick, h.physics.Events())
		h.saves.Push()
	}
	*h.saves.Last() = mark
	if h.saves.Len()-1 > h.window {
		h.saves.DropOldest(1)
	}
	oldest := *h.saves.At(0)
	h.past.Forget(oldest)
	h.Confirm(oldest.Tick)
}

// Restore returns the world to a saved tick, and gives up the saves after it.
// It wakes nothing and raises no events. After an error nothing has changed.
// Call it between ticks, and not while iterating over entities.
func (h *History) Restore(tick uint64) error {
	h.mustBeBetweenTicks("Restore")
	i, err := h.find(tick)
	if err != nil {
		return err
	}
	if tick < h.confirmed {
		return fmt.Errorf("ballast: cannot restore tick %d: tick %d is confirmed", tick, h.confirmed)
	}
	h.reached = max(h.reached, h.physics.Tick())
	h.outbox.withdraw(tick)
	kept := h.outbox.letters.Len()
	h.past.Restore(*h.saves.At(i))
	h.saves.DropNewest(h.saves.Len() - i - 1)
	h.world.Announce(false)
	h.outbox.letters.DropNewest(h.outbox.letters.Len() - kept) // deferred by callbacks
	return nil
}

// Rewind is [History.Restore] for a game that turns time back for good: the
// ticks that follow count as new, and not as replayed.
func (h *History) Rewind(tick uint64) error {
	err := h.Restore(tick)
	if err == nil {
		h.reached = tick
	}
	return err
}

// Replaying reports whether the tick that is running has run before. Between
// ticks it answers for the next one.
func (h *History) Replaying() bool {
	if h.mustBeCurrent(); h.world.Running != 0 {
		return h.world.Running <= h.reached
	}
	return h.physics.Tick() < h.reached
}

// Span returns the first and the last tick that can be restored, or false if nothing is saved.
func (h *History) Span() (first, last uint64, ok bool) {
	for i := range h.saves.Len() {
		if first = h.saves.At(i).Tick; first >= h.confirmed {
			return first, h.saves.Last().Tick, true
		}
	}
	return 0, 0, false
}

// Size returns the size, in bytes, of the changes that the history holds. It also holds one copy of the world.
func (h *History) Size() int { return h.past.Bytes() }

func (h *History) find(tick uint64) (int, error) {
	for i := h.saves.Len() - 1; i >= 0; i-- {
		if h.saves.At(i).Tick == tick {
			return i, nil
		}
	}
	if h.saves.Len() == 0 {
		return 0, fmt.Errorf("ballast: tick %d: %w: nothing has been saved", tick, ErrNotSaved)
	}
	return 0, fmt.Errorf("ballast: tick %d: %w, whose saves run from tick %d to %d", tick, ErrNotSaved, h.saves.At(0).Tick, h.saves.Last().Tick)
}

func (h *History) mustBeCurrent() {
	if h.past.Retired() {
		misuse("this History was replaced by a later rollback.New or netplay.New on the same world: use the newer one")
	}
}

func (h *History) mustBeBetweenTicks(method string) {
	if h.mustBeCurrent(); h.world.Running != 0 {
		misuse("%s was called during a tick: call it from the game's loop, not from a system in a phase", method)
	}
}

// refusesMidTick reports whether the history is strict, and some of a tick has yet to run.
func (h *History) refusesMidTick() bool { return h.strict && h.world.Running != 0 && !h.world.Ending }

func misuseMidTick(method string) {
	misuse("%s was called before the end of a tick: call it from the game's loop, or from the last system of AfterPhysics if RemoveOutOfBounds is off", method)
}

func worldOf(physics *plugin.Physics) *save.World { return save.Of(physics.ECS().World) }

func misuse(format string, values ...any) { panic("ballast: " + fmt.Sprintf(format, values...)) }
