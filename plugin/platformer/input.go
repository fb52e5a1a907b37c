package platformer

import (
	"math"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/geom"
)

// Input is what a character's player is holding. It lasts until it is changed.
var Input = donburi.NewComponentType[InputData]().SetName("platformer.Input")

// InputData holds levels, never edges: the controller works out the presses.
// So repeating the last input is a good prediction of the next.
type InputData struct {
	// Move is the stick, in the axes of the character's frame, or else the screen's: (1, 0)
	// is right and (0, 1) is down. On a planet, down is towards its centre.
	// Each coordinate is held to -1 to 1, and NaN counts as 0.
	Move   geom.Vec2
	Jump   bool
	Crouch bool
}

// firmly is how far the stick must lean to mean a ladder, a drop or a wall slide.
const firmly = 0.5

func (in *InputData) stick() geom.Vec2 {
	axis := func(x float64) float64 {
		if math.IsNaN(x) {
			return 0
		}
		return clamp(x, -1, 1)
	}
	return geom.V(axis(in.Move.X), axis(in.Move.Y))
}
