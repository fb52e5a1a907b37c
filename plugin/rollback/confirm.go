package rollback

import (
	"github.com/ballast/ballast/internal/storage/undo"
	"github.com/ballast/ballast/plugin"
)

// outbox holds what must wait until its tick is final.
type outbox struct {
	letters  undo.Ring[letter] // by tick
	handlers []func(tick uint64, event plugin.Event)
}

// letter is an event, or else an effect.
type letter struct {
	tick   uint64
	event  plugin.Event
	effect func()
}

func (o *outbox) post(tick uint64, events []plugin.Event) {
	for i := 0; i < len(events) && len(o.handlers) > 0; i++ {
		*o.letters.Push() = letter{tick: tick, event: events[i]}
	}
}

// withdraw drops the letters of the ticks after one.
func (o *outbox) withdraw(tick uint64) {
	for o.letters.Len() > 0 && o.letters.Last().tick > tick {
		o.letters.DropNewest(1)
	}
}

// Confirm makes the saved ticks up to one final: nothing before it can be
// restored, and their events and deferred effects are delivered. A tick also
// becomes final when it is the oldest in the window.
func (h *History) Confirm(tick uint64) {
	if h.mustBeCurrent(); h.saves.Len() == 0 {
		return
	}
	h.confirmed = max(h.confirmed, min(tick, h.saves.Last().Tick))
	for o := &h.outbox; o.letters.Len() > 0 && o.letters.At(0).tick <= h.confirmed; {
		l := *o.letters.At(0)
		if o.letters.DropOldest(1); l.effect != nil {
			l.effect()
			continue
		}
		// A restore may have brought either party back as another entity.
		for _, piece := range [...]*plugin.Piece{&l.event.A, &l.event.B} {
			if entity, ok := h.physics.Entity(piece.ID); ok {
				piece.Entity = entity
			}
		}
		for _, handler := range o.handlers {
			handler(l.tick, l.event)
		}
	}
}

// OnConfirmed has a handler called once for each event of each saved tick, in
// order, when that tick becomes final. The events of ticks that were undone
// never arrive. Peers confirm at different times, so a handler is for sounds
// and the like: it must not change what rolls back.
func (h *History) OnConfirmed(handler func(tick uint64, event plugin.Event)) {
	if h.mustBeCurrent(); handler == nil {
		misuse("OnConfirmed was given no function")
	}
	h.outbox.handlers = append(h.outbox.handlers, handler)
}

// Defer is [History.OnConfirmed] for a game's own events. A system calls it with an
// effect, which runs once if the current tick becomes final, and never if it is undone.
// Between ticks the effect belongs to the last tick until that is saved, and then to the next.
// One that a callback defers during a restore or a load is dropped.
func (h *History) Defer(effect func()) {
	if h.mustBeCurrent(); effect == nil {
		misuse("Defer was given no function")
	}
	tick := max(h.world.Running, h.physics.Tick())
	if h.world.Running == 0 && h.saves.Len() > 0 && h.saves.Last().Tick == tick {
		tick++
	}
	*h.outbox.letters.Push() = letter{tick: tick, effect: effect}
}
