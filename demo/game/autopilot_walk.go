package game

import (
	"math"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/platformer"
)

// Each ship has two decks. These are the height of the upper one, and the way between the two, in its axes.
const (
	bridgeDeck, liftShaft  = 112, 192
	wreckDeck, wreckLadder = 80, 152
)

// goTo heads for a place in the world, which is aboard a ship or, for 0, in open space.
func (a *Autopilot) goTo(ship components.ID, place geom.Vec2) Input {
	w := a.world
	switch here := w.Aboard(a.me); {
	case w.Suit(0).AtHelm:
		return Input{Jump: true}
	case here == 0 && ship == 0:
		return a.jetTo(place)
	case here == 0:
		return a.board(ship)
	case here == ship:
		return a.walkTo(here, w.ToLocal(here, place))
	case here == w.Hauler:
		return a.walkTo(here, w.ToLocal(here, w.Hatch(here)).Add(geom.V(40, 0)))
	default:
		return a.walkTo(here, geom.V(-40, 110))
	}
}

func (a *Autopilot) walkTo(ship components.ID, place geom.Vec2) Input {
	w, state := a.world, platformer.State.Get(a.world.Entry(a.me))
	here, deck, shaft := w.ToLocal(ship, w.Pos(a.me)), float64(bridgeDeck), float64(liftShaft)
	if ship != w.Hauler {
		deck, shaft = wreckDeck, wreckLadder
	}
	above := here.Y+SuitHeight/2 < deck+1
	if state.Mode == platformer.Climbing {
		above = here.Y+SuitHeight/2 < deck-4 // clear of the deck's edge
	}
	switch {
	case state.Mode == platformer.Climbing && place.Y > deck && !state.Grounded:
		return Input{Y: 1}
	case above == (place.Y < deck):
		return a.runTo(ship, place.X)
	case above && ship != w.Hauler:
		return a.runTo(ship, 0) // off the edge
	case math.Abs(shaft-here.X) > 6:
		return a.runTo(ship, shaft)
	case above:
		return Input{Y: 1, Jump: state.Grounded && a.hop()}
	case ship == w.Hauler:
		return Input{Jump: a.hop()}
	default:
		return Input{Y: -1}
	}
}

// runTo jumps over whatever is in the way.
func (a *Autopilot) runTo(ship components.ID, x float64) Input {
	w, entry := a.world, a.world.Entry(a.me)
	here, state := w.ToLocal(ship, w.Pos(a.me)), platformer.State.Get(entry)
	way := sign(x-here.X, 3)
	hit, found := w.Physics.RayCast(here, geom.V(float64(way)*min(28, math.Abs(x-here.X)), 0), plugin.Filter{As: entry.Entity(), In: w.Entry(ship).Entity()})
	blocked := found && math.Abs(hit.Normal.X) > 0.75 || way != 0 && state.Walls != 0 // and not by a slope
	return Input{X: way, Jump: a.hop() && (blocked || !state.Grounded)}
}

// hop holds jump for long enough to reach its height, and lets go so that it can jump again.
func (a *Autopilot) hop() bool {
	state, held := platformer.State.Get(a.world.Entry(a.me)), Crew.Get(a.world.Entry(a.me)).Input.Jump
	return state.Grounded && !held || held && state.Vel.Y < 0 && !state.Grounded
}

// board lines up with a ship's hatch, and flies in.
func (a *Autopilot) board(ship components.ID) Input {
	w := a.world
	outwards := geom.V(40, 0)
	if ship != w.Hauler {
		outwards = outwards.Neg()
	}
	hatch, here := Ship.Get(w.Entry(ship)).Hatch, w.ToLocal(ship, w.Pos(a.me))
	if off := here.Sub(hatch); math.Abs(off.Y) < 12 && off.Dot(outwards.Unit()) > -24 {
		return a.thrust(w.ToWorld(ship, hatch.Sub(outwards)))
	}
	return a.jetTo(w.ToWorld(ship, hatch.Add(outwards)))
}

// jetTo flies straight if it can. If not, it goes by the gap between the docked ships, and over their roofs.
func (a *Autopilot) jetTo(place geom.Vec2) Input {
	const overhead = -50
	w, entry := a.world, a.world.Entry(a.me)
	open := func(to geom.Vec2) bool {
		from := w.Pos(a.me)
		hit, blocked := w.Physics.ShapeCast(components.Collider.GetValue(entry), from, to.Sub(from), plugin.Filter{As: entry.Entity()})
		return !blocked || hit.Distance > to.Sub(from).Len()-SuitHeight
	}
	here, there := w.ToLocal(w.Hauler, w.Pos(a.me)), w.ToLocal(w.Hauler, place)
	gap := Ship.Get(w.Entry(w.Hauler)).Hatch.X + dockGap/2
	if open(place) {
		return a.thrust(place)
	}
	detours := [...]geom.Vec2{{X: there.X, Y: overhead}, {X: gap, Y: overhead}, {X: gap, Y: here.Y}, {X: here.X, Y: overhead}}
	if there.Y > 64 { // it is down by the hatches
		detours[0] = geom.V(gap, there.Y)
	}
	for _, detour := range detours {
		if detour := w.ToWorld(w.Hauler, detour); open(detour) {
			return a.thrust(detour)
		}
	}
	return a.thrust(place)
}

// thrust steers the jetpack to a place that moves with the hauler.
func (a *Autopilot) thrust(place geom.Vec2) Input {
	w := a.world
	want := velocityAt(w.body(w.Hauler), w.Pos(a.me)).Add(limited(place.Sub(w.Pos(a.me)).Scale(4), 130))
	change := want.Sub(w.Vel(a.me)).Rotate(-w.Suit(0).Bearing)
	return Input{X: sign(change.X, 8), Y: sign(change.Y, 8)}
}
