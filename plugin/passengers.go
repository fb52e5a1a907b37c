package plugin

import (
	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/exact"
)

// PushOff is [Physics.Impulse] by a passenger's own effort, such as a step or a jump. Its ship takes the
// opposite, so no amount of it propels the ship or spins it up. Outside a ship the two are the same.
//
// Sums of floats depend on their order: in a networked game, call it in the order of the passengers' ids.
func (p *Physics) PushOff(entity donburi.Entity, impulse geom.Vec2) {
	slot := acceptPush(p, entity, "PushOff", exact.Within(impulse, exact.MaxValue), errImpulse)
	if slot == 0 {
		return
	}
	store := p.world.Store
	store.Push(slot, impulse, geom.Vec2{})
	b := &store.Bodies[slot]
	frame := store.FrameOf(b)
	if frame == nil || b.Kind != body.Dynamic {
		return
	}
	switch seat, ship := store.Seat(b), store.Base(frame); {
	case ship.Kind != body.Dynamic:
	case seat.On == frame.ID:
		seat.Effort = seat.Effort.Add(impulse)
		store.Sit(b, &seat)
	case ship.Has(body.HasSpin): // the passenger is fixed to it
		store.PushAt(ship.Slot, impulse.Neg(), b.Pos.Add(store.Center(b)).Sub(ship.Pos))
	default:
		store.Push(ship.Slot, impulse.Neg(), geom.Vec2{})
	}
}
