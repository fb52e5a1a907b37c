package format1

// SeatColumn is sparse: it has a Seat for each body that a turned body carries, or that has an angle with no Angle component.
const SeatColumn = "@Seat"

// Seat is a body's place and motion in the axes of what carries it.
type Seat struct {
	On                       uint64
	Pos, Vel                 Vec2
	Angle, Spin, CarrierSpin float64
	Posed                    bool
	Effort                   Vec2 // the part of its pending impulse that pushes off its ship
}
