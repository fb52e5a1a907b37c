package platformer

import (
	"math"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

// The controller works in the axes of the character's frame, and this file takes
// places and velocities to and from the world's. It rounds off the last bits, which
// depend on how the frame is going: so a character does the same in a ship at any
// speed and angle, level is exactly level, and rest is exactly zero.
const (
	velocityGrid  = 1 << 24
	gravityGrid   = 1 << 30
	directionGrid = 1 << 40
)

func rounded(v geom.Vec2, grid float64) geom.Vec2 {
	v = v.Scale(grid)
	return geom.V(math.RoundToEven(v.X), math.RoundToEven(v.Y)).Scale(1 / grid).Add(geom.Vec2{})
}

// loadAxes finds the character's axes, and its place and its gravity in them.
func (c *character) loadAxes() {
	c.at, c.gravity = *c.pos, c.body.Gravity
	if c.body.FrameAngle == 0 && c.body.FrameSpin == 0 {
		return
	}
	c.turned, c.xAxis = c.body.Frame, geom.V(1, 0).Rotate(c.body.FrameAngle)
	c.at = c.body.LocalPos.Add(c.fromWorld(c.pos.Sub(c.body.Pos))) // the game may have moved it since
	c.gravity = rounded(c.fromWorld(c.gravity), gravityGrid)
}

func (c *character) isTurned() bool { return c.turned != donburi.Null }

// fromWorld returns a vector of the world in the character's axes.
func (c *character) fromWorld(v geom.Vec2) geom.Vec2 {
	if !c.isTurned() {
		return v
	}
	return geom.V(v.Dot(c.xAxis), v.Dot(c.xAxis.Perp()))
}

// direction is fromWorld for a normal.
func (c *character) direction(v geom.Vec2) geom.Vec2 {
	if !c.isTurned() {
		return v
	}
	return rounded(c.fromWorld(v), directionGrid)
}

// pointInWorld returns where in the world a place in the character's axes is.
func (c *character) pointInWorld(point geom.Vec2) geom.Vec2 {
	if !c.isTurned() {
		return point
	}
	return c.body.Pos.Add(turnedTo(c.xAxis, point.Sub(c.body.LocalPos)))
}

// turnedTo returns v turned as the x axis would be, to lie along a unit vector.
func turnedTo(xAxis, v geom.Vec2) geom.Vec2 { return xAxis.Scale(v.X).Add(xAxis.Perp().Scale(v.Y)) }

// toWorld returns a push or a move in the world's axes. It goes by the frame's
// Angle as the coming tick will find it, which the game may have just written.
func (c *character) toWorld(v geom.Vec2) geom.Vec2 {
	angle, world := c.body.FrameAngle, c.entry.World
	if c.body.Frame == donburi.Null || v.IsZero() {
		return v
	}
	if frame := world.Entry(c.body.Frame); frame.HasComponent(components.Angle) && finite(geom.V(components.Angle.GetValue(frame), 0)) {
		angle = components.Angle.GetValue(frame)
	}
	switch angle {
	case 0:
		return v
	case c.body.FrameAngle:
		return turnedTo(c.xAxis, v)
	}
	return v.Rotate(angle)
}

// ownVel returns the character's velocity in its frame, given its Vel.
func (c *character) ownVel(vel geom.Vec2) geom.Vec2 {
	switch {
	case !c.isTurned():
		return rounded(vel.Sub(c.frameVel), velocityGrid)
	case vel == c.body.Vel:
		return rounded(c.body.LocalVel, velocityGrid)
	}
	return rounded(c.fromWorld(vel.Sub(c.body.FrameVel)), velocityGrid)
}

// velAfterMove returns what the engine will make of that, once a crouch or a step has moved the character's middle.
// A Vel that was written, as by a thaw, is fixed in the world, and a spinning frame goes at another velocity there.
func (c *character) velAfterMove(own, move geom.Vec2) geom.Vec2 {
	if c.body.FrameSpin == 0 || components.Vel.GetValue(c.entry) == c.body.Vel {
		return own
	}
	return own.Sub(move.Perp().Scale(c.body.FrameSpin))
}

// inFrame takes the velocity of something at a point, both in the world, and makes it relative to the frame.
func (c *character) inFrame(vel, point geom.Vec2) geom.Vec2 {
	if !c.isTurned() {
		return rounded(vel.Sub(c.frameVel), velocityGrid)
	}
	carried := c.body.FrameVel.Add(point.Sub(c.body.CenterOfMass).Perp().Scale(c.body.FrameSpin))
	return rounded(c.fromWorld(vel.Sub(carried)), velocityGrid)
}

// motion is how a point of another body moves, relative to the character's frame.
type motion struct {
	vel  geom.Vec2
	arm  geom.Vec2 // of the point, from the body's centre of mass
	spin float64
}

// motionOf returns that of a body's point, which is given in the world.
func (c *character) motionOf(entity donburi.Entity, point geom.Vec2) motion {
	if entity == c.turned {
		return motion{}
	}
	other, _ := c.physics.Body(entity)
	m := motion{vel: c.inFrame(other.Vel, other.CenterOfMass), spin: other.Spin - c.body.FrameSpin}
	if c.isTurned() && other.Frame == c.turned {
		m.vel, m.spin = rounded(other.LocalVel, velocityGrid), other.LocalSpin
	}
	if m.spin != 0 {
		m.arm = c.fromWorld(point.Sub(other.CenterOfMass))
		m.vel = rounded(m.vel.Add(m.arm.Perp().Scale(m.spin)), velocityGrid)
	}
	return m
}

// overTick returns the velocity that keeps pace with the point for a tick. That is along
// the chord of its circle: along the tangent, a rider would creep outwards.
func (m motion) overTick(dt float64) geom.Vec2 {
	if m.spin == 0 {
		return m.vel
	}
	chord := m.arm.Rotate(float64(m.spin * dt)).Sub(m.arm)
	return rounded(m.vel.Sub(m.arm.Perp().Scale(m.spin)).Add(chord.Scale(1/dt)), velocityGrid)
}

// velocityOf returns the velocity that keeps pace with what a query has found.
func (c *character) velocityOf(hit *plugin.Hit) geom.Vec2 {
	return c.motionOf(hit.Entity, c.pointInWorld(hit.Point)).overTick(c.dt)
}

// changeFrame carries what the character remembers over from the frame that it has left.
func (c *character) changeFrame(boarded bool) {
	var left plugin.Body
	if entity, ok := c.physics.Entity(c.frame); ok {
		left, _ = c.physics.Body(entity)
	}
	turn := left.Angle - c.body.FrameAngle
	c.turnMemory(turn)
	if change := c.fromWorld(c.frameVel.Sub(c.body.FrameVel)); !change.IsZero() || turn != 0 {
		c.base, c.aim, c.wallVel = c.base.Add(change), c.aim.Add(change), c.wallVel.Add(change)
		if boarded && !c.Grounded {
			c.base, c.belt = geom.Vec2{}, geom.Vec2{}
		}
	}
}

// followHandover notices that the character's ship has been split or welded since the last tick.
// Its frame, or that one's velocity, is then another, but it goes on as it did within it.
func (c *character) followHandover() {
	if !c.sensed || c.body.Frame == donburi.Null {
		return
	}
	frame := c.physics.ID(c.body.Frame)
	movedAlike := c.body.FrameVel != c.frameVel && c.body.LocalVel.Sub(c.vel).Len() < still
	if frame == c.frame && !movedAlike {
		return
	}
	if frame != c.frame {
		c.turnMemory(c.body.LocalAngle)
	}
	c.frame, c.frameVel, c.place = frame, c.body.FrameVel, c.body.Pos
}

func (c *character) turnMemory(angle float64) {
	if angle == 0 {
		return
	}
	for _, v := range [...]*geom.Vec2{&c.vel, &c.base, &c.belt, &c.aim, &c.wallVel, &c.wall, &c.GroundNormal} {
		*v = v.Rotate(angle)
	}
}
