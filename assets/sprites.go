package assets

import "image"

// Suit is the colour of an astronaut. It matches the field "index" of a Player.
type Suit int

// The suits.
const (
	Orange Suit = iota
	Green
)

// Pose is one of the astronaut's animations.
type Pose int

// The poses, in their order on the sheet.
const (
	Idle Pose = iota
	Run
	Jump
	Fall
	Climb
	Crouch
	Jetpack
)

// Action is what a terminal or a thruster does. It matches their field "action".
type Action string

// The actions. A direction is the way that the ship is driven.
const (
	Left  Action = "Left"
	Right Action = "Right"
	Up    Action = "Up"
	Down  Action = "Down"
	Dock  Action = "Dock"
	Steer Action = "Steer" // a helm, which does all of the others
)

// Astronaut is 16x16 and faces right, with the 12x16 body in the middle.
// The frame wraps round, so pass a counter such as tick/6.
func Astronaut(suit Suit, pose Pose, frame int) image.Rectangle {
	frames := [...]int{Idle: 2, Run: 4, Jump: 1, Fall: 1, Climb: 2, Crouch: 1, Jetpack: 2}
	column := wrap(frame, frames[pose])
	for _, count := range frames[:pose] {
		column += count
	}
	return cell(column, wrap(int(suit), 2))
}

// Crate is 16x16.
func Crate() image.Rectangle { return cell(0, 2) }

// Cargo is 16x16.
func Cargo() image.Rectangle { return cell(1, 2) }

// Lift is 32x6.
func Lift() image.Rectangle { return rect(32, 32, 32, 6) }

// Booster is 16x16: an icon of the module, whose own art is tiles.
func Booster() image.Rectangle { return cell(4, 2) }

// Terminal is 16x16 and shows the action's symbol. It is empty for an unknown action.
func Terminal(action Action, on bool) image.Rectangle {
	row := 3
	if on {
		row = 4
	}
	for column, shown := range [...]Action{Left, Right, Up, Down, Dock, Steer} {
		if shown == action {
			return cell(column, row)
		}
	}
	return image.Rectangle{}
}

// Flame is the exhaust of a thruster, 32 long and 16 across. Draw its top-left corner at offset from
// that of the 16x16 Thruster. The frame wraps round. It is empty unless the action is a direction.
func Flame(action Action, frame int) (sprite image.Rectangle, offset image.Point) {
	along := 16 * wrap(frame, 4)
	switch action {
	case Up:
		return rect(along, 80, 16, 32), image.Pt(0, 16)
	case Down:
		return rect(64+48-along, 80, 16, 32), image.Pt(0, -32)
	case Right:
		return rect(128, 48+along, 32, 16), image.Pt(-32, 0)
	case Left:
		return rect(160, 48+along, 32, 16), image.Pt(16, 0)
	default:
		return image.Rectangle{}, image.Point{}
	}
}

func cell(column, row int) image.Rectangle { return rect(16*column, 16*row, 16, 16) }

func rect(x, y, width, height int) image.Rectangle { return image.Rect(x, y, x+width, y+height) }

func wrap(i, count int) int { return (i%count + count) % count }
