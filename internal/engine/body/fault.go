package body

import (
	"cmp"
	"errors"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/shape"
	"github.com/ballast/ballast/internal/engine/tiles"
)

// Fault is why a body is quarantined: the name of a component, and what is wrong with it.
type Fault struct {
	Component string
	Reason    error
}

// ErrSpeed is the reason for any velocity that is out of range.
var ErrSpeed = errors.New("each coordinate must be within 2^26 px/s")

var (
	errNoPos     = errors.New("it is missing; a collider, a tilemap, a frame, a mount or an attractor needs one")
	errPos       = errors.New("each coordinate must be within 2^27 px")
	errAngle     = errors.New("it must be a number within 1e15 radians")
	errNoAngle   = errors.New("it needs an Angle to turn")
	errSpin      = errors.New("it must be a number within 2^26 rad/s")
	errUnset     = errors.New("it was never set, or has no size")
	errParts     = errors.New("it has more than 1024 parts")
	errGrids     = errors.New("it has more than 256 grids")
	errGridPlace = errors.New("its grids must lie within 2^27 px of the body's origin")
	errArea      = errors.New("its area must lie within 2^27 px of the entity, with Min before Max")
	errGravity   = errors.New("its gravity must be within 1e24")
)

// Fault returns the first thing that is wrong with the body, or the zero Fault.
func (s *Store) Fault(b *Body) Fault {
	if b.Has(HasDisabled) {
		return Fault{}
	}
	if fault := b.options.jointFault(); fault.Reason != nil || !b.Has(Placed) {
		return fault
	}
	r := s.Rotation(b)
	for _, fault := range [...]Fault{
		{"Pos", Unless(b.Has(HasPos), errNoPos)},
		{"Pos", Unless(exact.Within(b.Pos, exact.MaxPos), errPos)},
		{"Vel", Unless(exact.Within(b.Vel, exact.MaxSpeed), ErrSpeed)},
		{"Angle", Unless(exact.Between(r.Angle, -shape.MaxAngle, shape.MaxAngle), errAngle)},
		{"Spin", Unless(b.options.Components&HasAngle != 0 || !b.Has(HasSpin), errNoAngle)},
		{"Spin", Unless(exact.Between(r.Spin, -exact.MaxSpin, exact.MaxSpin), errSpin)},
		{"Collider", b.checkCollider()},
		{"Tilemap", b.checkTilemap()},
	} {
		if fault.Reason != nil {
			return fault
		}
	}
	return b.options.fault
}

// Unless returns err, unless ok.
func Unless(ok bool, err error) error {
	if ok {
		return nil
	}
	return err
}

func inRange(r geom.Rect) bool {
	return exact.Within(r.Min, exact.MaxSize) && exact.Within(r.Max, exact.MaxSize) && r.Min.X <= r.Max.X && r.Min.Y <= r.Max.Y
}

func (d *Definition) checkCollider() error {
	if d.Collider == (shape.Collider{}) {
		return Unless(!d.Has(HasCollider) || d.options.Tilemap.Grids() != nil, errUnset)
	}
	return CheckCollider(d.Collider)
}

// CheckCollider returns why a collider cannot be simulated, or nil.
func CheckCollider(c shape.Collider) error {
	count := 0
	for part := range c.Parts() {
		count++
		if count > shape.MaxParts {
			return errParts
		}
		if err := part.Check(); err != nil {
			return err
		}
	}
	return nil
}

func (d *Definition) checkTilemap() error {
	grids := d.options.Tilemap.Grids()
	if len(grids) > tiles.MaxGrids {
		return errGrids
	}
	for _, grid := range grids {
		if !inRange(grid.Bounds()) {
			return errGridPlace
		}
	}
	return Unless(len(grids) > 0 || !d.Has(HasTilemap) || d.Has(HasCollider), errUnset)
}

// Check returns why f cannot be simulated, or nil.
func (f Frame) Check() error {
	return cmp.Or(Unless(inRange(f.Area), errArea), Unless(exact.Within(f.Gravity, exact.MaxValue), errGravity))
}
