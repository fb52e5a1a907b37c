package sim

import (
	"errors"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/shape"
	"github.com/ballast/ballast/internal/engine/tiles"
)

// Fault is why a body is set aside: the name of a component, and what is wrong with it.
type Fault struct {
	Component string
	Reason    error
}

var (
	errNoPos     = errors.New("it is missing; a collider, a tilemap, a frame or a mount needs one")
	errPos       = errors.New("each coordinate must be within 2^27 px")
	errSpeed     = errors.New("each coordinate must be within 2^26 px/s")
	errFinite    = errors.New("it must be a number within 1e24")
	errNegative  = errors.New("it must be from 0 to 1e24")
	errMass      = errors.New("it must be 0, or from 1e-15 to 1e15")
	errAxes      = errors.New("it names an axis that does not exist")
	errDirection = errors.New("it names a direction that does not exist")
	errUnset     = errors.New("it was never set, or has no size")
	errParts     = errors.New("it has more than 1024 parts")
	errGrids     = errors.New("it has more than 256 grids")
	errGridPlace = errors.New("its grids must lie within 2^27 px of the body's origin")
	errArea      = errors.New("its area must lie within 2^27 px of the entity, with Min before Max")
	errGravity   = errors.New("its gravity must be within 1e24")
	errJointKind = errors.New("its Kind must be one of the four kinds of joint")
	errAnchors   = errors.New("its anchors must be within 2^27 px")
	errJointSize = errors.New("its length must be from 0 to 2^27 px, and its other numbers from 0 to 1e24")
)

// Fault returns the first thing that is wrong with the body, or the zero Fault.
func (b *Body) Fault() Fault {
	o := b.Options()
	if b.has(HasDisabled) {
		return Fault{}
	}
	if err := o.Joint.check(); err != nil {
		return Fault{"Joint", err}
	}
	if !b.has(Placed) {
		return Fault{}
	}
	for _, fault := range [...]Fault{
		{"Pos", unless(b.has(HasPos), errNoPos)},
		{"Pos", unless(exact.Within(b.Pos, exact.MaxPos), errPos)},
		{"Vel", unless(exact.Within(b.Vel, exact.MaxSpeed), errSpeed)},
		{"Collider", b.checkCollider()},
		{"Tilemap", b.checkTilemap()},
		{"Material", o.Material.Check()},
		{"Mass", unless(o.Mass == 0 || exact.Between(o.Mass, exact.MinMass, exact.MaxMass), errMass)},
		{"GravityScale", unless(exact.Between(o.GravityScale, -exact.MaxValue, exact.MaxValue), errFinite)},
		{"Force", unless(exact.Within(o.Force, exact.MaxValue), errFinite)},
		{"Drag", unless(exact.Between(o.Drag, 0, exact.MaxValue), errNegative)},
		{"MaxSpeed", unless(exact.Between(o.MaxSpeed, 0, exact.MaxValue), errNegative)},
		{"Lock", unless(o.Lock <= AxisX|AxisY, errAxes)},
		{"OneWayPlatform", unless(o.OneWay <= shape.AllSides, errDirection)},
		{"SurfaceVel", unless(exact.Within(o.SurfaceVel, exact.MaxSpeed), errSpeed)},
		{"Frame", unless(inRange(o.Frame.Area), errArea)},
		{"Frame", unless(exact.Within(o.Frame.Gravity, exact.MaxValue), errGravity)},
	} {
		if fault.Reason != nil {
			return fault
		}
	}
	return Fault{}
}

func unless(ok bool, err error) error {
	if ok {
		return nil
	}
	return err
}

func inRange(r geom.Rect) bool {
	return exact.Within(r.Min, exact.MaxSize) && exact.Within(r.Max, exact.MaxSize) && r.Min.X <= r.Max.X && r.Min.Y <= r.Max.Y
}

func (b *Body) checkCollider() error {
	if b.Collider == (shape.Collider{}) {
		return unless(!b.has(HasCollider) || b.options.Tilemap.Grids() != nil, errUnset)
	}
	return CheckCollider(b.Collider)
}

// CheckCollider returns why a collider cannot be simulated, or nil.
func CheckCollider(c shape.Collider) error {
	count := 0
	for part := range c.Parts() {
		if count++; count > shape.MaxParts {
			return errParts
		}
		if err := part.Check(); err != nil {
			return err
		}
	}
	return nil
}

func (b *Body) checkTilemap() error {
	grids := b.options.Tilemap.Grids()
	if len(grids) > tiles.MaxGrids {
		return errGrids
	}
	for _, grid := range grids {
		if !inRange(grid.Bounds()) {
			return errGridPlace
		}
	}
	return unless(len(grids) > 0 || !b.has(HasTilemap) || b.has(HasCollider), errUnset)
}

func (j *Joint) check() error {
	switch {
	case j.Kind > SpringJoint, j.Kind == 0 && j.A != 0 && j.B != 0:
		return errJointKind
	case !exact.Within(j.AnchorA, exact.MaxSize) || !exact.Within(j.AnchorB, exact.MaxSize):
		return errAnchors
	}
	for _, x := range [...]float64{j.Stiffness, j.Damping, j.BreakForce} {
		if !exact.Between(x, 0, exact.MaxValue) {
			return errJointSize
		}
	}
	return unless(exact.Between(j.Length, 0, exact.MaxSize), errJointSize)
}
