// Package option binds each optional component to its field of body.Options.
//
// A new saved option takes three edits: its component, its field, and its row in All.
// Reading it, checking it, rollback, the checksum and snapshots all follow from the row.
package option

import (
	"errors"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/shape"
	"github.com/ballast/ballast/internal/engine/tiles"
	"github.com/ballast/ballast/internal/storage/store"
)

// All returns the options, in the order in which their faults are reported. A bit is never reused, since snapshots hold them.
func All() []Option {
	type o = body.Options
	tilemap := converted(components.Tilemap, body.HasTilemap, func(o *o) *tiles.Map { return &o.Tilemap }, nil,
		func(c *components.TilemapData) tiles.Map { return tiles.Map(*c) })
	return []Option{
		converted(components.Material, body.HasMaterial, func(o *o) *shape.Material { return &o.Material }, shape.Material.Check,
			func(c *components.MaterialData) shape.Material { return shape.Material(*c) }),
		plain(components.Mass, 1<<7, func(o *o) *float64 { return &o.Mass }, mass),
		plain(components.GravityScale, 1<<8, func(o *o) *float64 { return &o.GravityScale }, finite),
		plain(components.Force, 1<<9, func(o *o) *geom.Vec2 { return &o.Force }, finiteVec),
		plain(components.Drag, 1<<10, func(o *o) *float64 { return &o.Drag }, notNegative),
		plain(components.MaxSpeed, 1<<11, func(o *o) *float64 { return &o.MaxSpeed }, notNegative),
		converted(components.Lock, 1<<12, func(o *o) *body.Axes { return &o.Lock }, axes,
			func(c *components.Axes) body.Axes { return body.Axes(*c) }),
		converted(components.Layers, 1<<14, func(o *o) *shape.Layers { return &o.Layers }, nil,
			func(c *components.LayersData) shape.Layers { return shape.Layers(*c) }),
		converted(components.OneWayPlatform, 1<<15, func(o *o) *shape.Sides { return &o.OneWay }, sides, blockingSides),
		plain(components.SurfaceVel, 1<<16, func(o *o) *geom.Vec2 { return &o.SurfaceVel }, speed),
		converted(components.Frame, body.HasFrame, func(o *o) *body.Frame { return &o.Frame }, body.Frame.Check,
			func(c *components.FrameData) body.Frame { return body.Frame(*c) }),
		converted(components.Mount, body.HasMount, func(o *o) *body.ID { return &o.Mount }, nil,
			func(c *components.ID) body.ID { return body.ID(*c) }),
		plain(components.Torque, 1<<22, func(o *o) *float64 { return &o.Torque }, finite),
		plain(components.AngularDrag, 1<<23, func(o *o) *float64 { return &o.AngularDrag }, notNegative),
		plain(components.Inertia, 1<<24, func(o *o) *float64 { return &o.Inertia }, inertia),
		plain(components.CenterOfMass, 1<<25, func(o *o) *geom.Vec2 { return &o.CenterOfMass }, offset),
		plain(components.RollingResistance, 1<<26, func(o *o) *float64 { return &o.RollingResistance }, notNegative),
		converted(components.Rooms, body.HasRooms, func(o *o) *body.Rooms { return &o.Rooms }, hatch,
			func(c *components.RoomsData) body.Rooms { return body.Rooms(*c) }),
		converted(components.FittedHull, 1<<33, func(o *o) *bool { return &o.FittedHull }, nil, func(*donburi.Tag) bool { return true }),
		plain(components.Frozen, body.HasFrozen, func(o *o) *bool { return &o.Frozen }, nil),
		converted(components.Fluid, 1<<35, func(o *o) *shape.Fluid { return &o.Fluid }, shape.Fluid.Check,
			func(c *components.FluidData) shape.Fluid { return shape.Fluid(*c) }),
		converted(components.Attractor, body.HasAttractor, func(o *o) *body.Attractor { return &o.Attractor }, body.Attractor.Check,
			func(c *components.AttractorData) body.Attractor { return body.Attractor(*c) }),
		// A body checks the rest itself.
		comparedAsJoints(converted(components.Joint, body.HasJoint, func(o *o) *body.Joint { return &o.Joint }, nil, jointOf)),
		converted(components.JointLimit, 1<<27, func(o *o) *body.Limit { return &o.JointSettings.Limit }, nil,
			func(c *components.JointLimitData) body.Limit { return body.Limit(*c) }),
		converted(components.Motor, 1<<28, func(o *o) *body.Motor { return &o.JointSettings.Motor }, nil,
			func(c *components.MotorData) body.Motor { return body.Motor(*c) }),
		plain(components.JointAxis, 1<<29, func(o *o) *geom.Vec2 { return &o.JointSettings.Axis }, nil),
		plain(components.RestAngle, 1<<30, func(o *o) *float64 { return &o.JointSettings.RestAngle }, nil),
		converted(components.JointCollision, 1<<31, func(o *o) *body.Collision { return &o.JointSettings.Collision }, nil,
			func(c *components.Collision) body.Collision { return body.Collision(*c) }),
		comparedByContents(tilemap),
	}
}

var (
	errFinite    = errors.New("it must be a number within 1e24")
	errNegative  = errors.New("it must be from 0 to 1e24")
	errMass      = errors.New("it must be 0, or from 1e-15 to 1e15")
	errInertia   = errors.New("it must be 0, or from 1e-15 to 1e24")
	errOffset    = errors.New("each coordinate must be within 2^26 px")
	errHatch     = errors.New("its Hatch must be from 0 to 2^27 px")
	errAxes      = errors.New("it names an axis that does not exist")
	errDirection = errors.New("it names a direction that does not exist")
)

func finite(x float64) error      { return finiteVec(geom.V(x, 0)) }
func finiteVec(v geom.Vec2) error { return body.Unless(exact.Within(v, exact.MaxValue), errFinite) }
func notNegative(x float64) error {
	return body.Unless(exact.Between(x, 0, exact.MaxValue), errNegative)
}
func speed(v geom.Vec2) error   { return body.Unless(exact.Within(v, exact.MaxSpeed), body.ErrSpeed) }
func axes(a body.Axes) error    { return body.Unless(a&^(body.AxisX|body.AxisY) == 0, errAxes) }
func sides(s shape.Sides) error { return body.Unless(s&^shape.AllSides == 0, errDirection) }
func mass(m float64) error {
	return body.Unless(m == 0 || exact.Between(m, exact.MinMass, exact.MaxMass), errMass)
}

func inertia(i float64) error {
	return body.Unless(i == 0 || exact.Between(i, exact.MinMass, exact.MaxValue), errInertia)
}

func hatch(r body.Rooms) error {
	return body.Unless(exact.Between(r.Hatch, 0, exact.MaxSize), errHatch)
}

func offset(v geom.Vec2) error { return body.Unless(exact.Within(v, exact.MaxSize/2), errOffset) }

// blockingSides makes a platform that blocks on every face an ordinary body.
func blockingSides(faces *components.Direction) shape.Sides {
	if shape.Sides(*faces) == shape.AllSides {
		return 0
	}
	return shape.Sides(*faces)
}

func jointOf(j *components.JointData) body.Joint {
	return body.Joint{
		A: body.ID(j.A), B: body.ID(j.B), AnchorA: j.AnchorA, AnchorB: j.AnchorB,
		Length: j.Length, Stiffness: j.Stiffness, Damping: j.Damping, BreakForce: j.BreakForce,
		Kind: body.JointKind(j.Kind), Broken: j.Broken,
	}
}

// comparedAsJoints compares each joint where it lies. Converting it first would be most of the cost of reading it.
func comparedAsJoints(joint Option) Option {
	bind := joint.Bind
	joint.Bind = func(view store.View, table int) Column {
		column, joints := bind(view, table), store.ColumnOf(view, table, components.Joint)
		column.Differs = func(row int, o *body.Options) bool {
			j, k := joints.Rows()[row], &o.Joint
			return body.ID(j.A) != k.A || body.ID(j.B) != k.B || j.AnchorA != k.AnchorA || j.AnchorB != k.AnchorB ||
				j.Length != k.Length || j.Stiffness != k.Stiffness || j.Damping != k.Damping || j.BreakForce != k.BreakForce ||
				body.JointKind(j.Kind) != k.Kind || j.Broken != k.Broken
		}
		return column
	}
	return joint
}

// comparedByContents makes equal tiles no change: which maps are one value does not survive a snapshot.
func comparedByContents(tilemap Option) Option {
	bind := tilemap.Bind
	tilemap.Bind = func(view store.View, table int) Column {
		column, maps := bind(view, table), store.ColumnOf(view, table, components.Tilemap)
		column.Differs = func(row int, o *body.Options) bool { return tiles.Map(*maps.Rows()[row]).Hash() != o.Tilemap.Hash() }
		return column
	}
	return tilemap
}
