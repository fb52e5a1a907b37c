package game

import (
	"math"

	"github.com/yohamta/donburi/ecs"
)

const (
	rightingEase = 0.07  // of the way to a ship's upright, in a tick
	mostRighting = 0.03  // rad in a tick
	righted      = 0.001 // rad: near enough to finish
	turningFade  = 0.96  // what is left after a tick in open space
)

// Suit returns what a player is doing. In a world that has no suits, that is nothing.
func (w *World) Suit(player int) SuitData {
	if entry := w.Entry(w.Crew[player]); entry.HasComponent(Suit) {
		return Suit.GetValue(entry)
	}
	return SuitData{}
}

// turnBearings keeps each player's screen upright in the ship that they are in. In open space it comes to a stop,
// and on boarding it swings round. This is a rule, and not the view's, because the jetpack is steered by it.
func (w *World) turnBearings(*ecs.ECS) {
	for player, id := range w.Crew {
		suit, body := Suit.Get(w.Entry(id)), w.body(id)
		switch {
		case w.Aboard(id) != 0:
			suit.settle(body.FrameAngle, body.FrameSpin)
		case player > 0: // they may be sharing the first player's screen
			suit.settle(w.Suit(0).Bearing, w.Suit(0).Turning)
		default:
			suit.Turning = float64(suit.Turning * turningFade)
			suit.Bearing += suit.Turning / TickRate
		}
	}
}

// settle turns with a frame, and closes what gap is left, so that it never trails a ship that is turning.
func (s *SuitData) settle(angle, spin float64) {
	gap := shortest(angle - s.Bearing - spin/TickRate)
	if gap -= clamped(float64(gap*rightingEase), mostRighting); math.Abs(gap) < righted {
		gap = 0
	}
	s.Bearing, s.Turning = angle-gap, spin
}
