package game

import (
	"math"

	"github.com/ballast/ballast/assets"
	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/platformer"
)

// Autopilot plays the whole game as the first player, with only a player's buttons. It is the demo's built-in
// script, and the game behind the menu.
type Autopilot struct {
	world *World
	plan  []errand
}

// An errand returns what to hold on this tick, or that it is done.
type errand func() (input Input, done bool)

// NewAutopilot returns an autopilot for a game that has not begun. Its places are measured from each ship's corner.
func NewAutopilot(w *World) *Autopilot {
	a := &Autopilot{world: w}
	a.plan = []errand{
		a.wait(TickRate / 3),
		a.flyTo(w.Derelict, geom.V(-60, 0)), a.dock(),

		// Down through the lift's shaft, over the crates and out.
		a.walkTo(w.Hauler, 196), a.dropBelow(w.Hauler, 130), a.walkTo(w.Hauler, 420),
		a.jetTo(w.Derelict, geom.V(-40, 30)), a.jetTo(w.Derelict, geom.V(0, -50)), a.jetTo(w.Derelict, geom.V(40, -56)),

		// In through the roof, down the ladder and out by the hatch.
		a.jetTo(w.Derelict, geom.V(176, -30)), a.jetTo(w.Derelict, geom.V(176, 8)),
		a.walkTo(w.Derelict, 264), a.dropBelow(w.Derelict, 130), a.walkTo(w.Derelict, -4),
		a.jetTo(w.Hauler, geom.V(408, 120)), a.walkTo(w.Hauler, 340), a.until(ReachHome),

		// Up to the bridge by the lift, and home.
		a.walkTo(w.Hauler, 192), a.jumpAbove(w.Hauler, 78), a.walkTo(w.Hauler, 240),
		a.flyTo(w.Derelict, geom.V(-80, 330)), a.flyTo(w.Outpost, geom.V(-60, 0)), a.dock(),
	}
	return a
}

// Next returns the input for the next tick.
func (a *Autopilot) Next() Input {
	for ; len(a.plan) > 0; a.plan = a.plan[1:] {
		if input, done := a.plan[0](); !done {
			return input
		}
	}
	return Input{}
}

func (a *Autopilot) within(ship components.ID) geom.Vec2 {
	return a.world.Pos(a.world.Crew[0]).Sub(a.world.Pos(ship))
}

func (a *Autopilot) state() *platformer.StateData {
	return platformer.State.Get(a.world.Entry(a.world.Crew[0]))
}

// hop holds jump for long enough to reach its height, and lets go so that it can jump again.
func (a *Autopilot) hop() bool {
	state, held := a.state(), Crew.Get(a.world.Entry(a.world.Crew[0])).Input.Jump
	return state.Grounded && !held || held && state.Vel.Y < 0 && !state.Grounded
}

func (a *Autopilot) wait(ticks int) errand {
	return func() (Input, bool) {
		ticks--
		return Input{}, ticks < 0
	}
}

func (a *Autopilot) until(goal Goal) errand {
	return func() (Input, bool) { return Input{}, Mission.Get(a.world.Entry(a.world.Hauler)).Goal == goal }
}

// walkTo jumps over whatever is in the way.
func (a *Autopilot) walkTo(ship components.ID, x float64) errand {
	return func() (Input, bool) {
		w, way := a.world, sign(x-a.within(ship).X, 3)
		me := plugin.Filter{As: w.Entry(w.Crew[0]).Entity()}
		hit, found := w.Physics.RayCast(w.Pos(w.Crew[0]), geom.V(float64(way)*28, 0), me)
		blocked := found && hit.Normal.Y == 0 // and not by a slope
		return Input{X: way, Jump: a.hop() && (blocked || !a.state().Grounded)}, way == 0
	}
}

func (a *Autopilot) dropBelow(ship components.ID, y float64) errand {
	return func() (Input, bool) {
		return Input{Y: 1, Jump: a.state().Grounded && a.hop()}, a.within(ship).Y > y
	}
}

func (a *Autopilot) jumpAbove(ship components.ID, y float64) errand {
	return func() (Input, bool) { return Input{Jump: a.hop()}, a.state().Grounded && a.within(ship).Y < y }
}

func (a *Autopilot) jetTo(ship components.ID, point geom.Vec2) errand {
	return func() (Input, bool) {
		offset := point.Sub(a.within(ship))
		change := limited(offset.Scale(5), 130).Sub(a.world.Vel(a.world.Crew[0]).Sub(a.world.Vel(ship)))
		return Input{X: sign(change.X, 6), Y: sign(change.Y, 6)}, offset.Len() < 14
	}
}

// flyTo brings the hauler near a point that is measured from a port's berth. It ignores the rocks.
func (a *Autopilot) flyTo(port components.ID, point geom.Vec2) errand {
	w, action := a.world, assets.Right
	return func() (Input, bool) {
		offset := w.Berth(port).Min.Add(point).Sub(w.Pos(w.Hauler))
		change := limited(offset.Scale(0.9), 220).Sub(w.Vel(w.Hauler))
		// Running to another terminal takes time, so it has to be worth it.
		best := change.Dot(Direction(action)) + 40
		for _, other := range [...]assets.Action{assets.Left, assets.Right, assets.Up, assets.Down} {
			if need := change.Dot(Direction(other)); need > best {
				action, best = other, need
			}
		}
		input := a.work(action)
		input.Use = input.Use && change.Dot(Direction(action)) > 0
		return input, offset.Len() < 130
	}
}

func (a *Autopilot) dock() errand {
	return func() (Input, bool) {
		helm, input := Helm.Get(a.world.Entry(a.world.Hauler)), a.work(assets.Dock)
		input.Use = input.Use && helm.Port == 0 && !Crew.Get(a.world.Entry(a.world.Crew[0])).Input.Use
		return input, helm.Docked
	}
}

// work walks to a terminal and uses it.
func (a *Autopilot) work(action assets.Action) Input {
	w, terminal := a.world, a.world.TerminalFor(action)
	return Input{X: sign(w.Pos(terminal).X-w.Pos(w.Crew[0]).X, 6), Use: Crew.Get(w.Entry(w.Crew[0])).Terminal == terminal}
}

// sign returns the way that v points, or 0 if it is small.
func sign(v, small float64) int8 {
	if math.Abs(v) <= small {
		return 0
	}
	return int8(math.Copysign(1, v))
}
