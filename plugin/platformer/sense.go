package platformer

import (
	"math"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

// footing is ground that the character may be standing on.
type footing struct {
	piece     plugin.Piece
	normal    geom.Vec2
	vel, belt geom.Vec2 // its body's, relative to the frame, and its surface's on top of that
	gap       float64
	friction  float64
	oneWay    bool
}

// sense fills the state in from what the tick did.
func (c *character) sense() {
	if !c.body.Dynamic {
		c.leaveGround()
		c.sensed = false
		return
	}
	c.loadGravity(c.able && c.sensed && !c.Mode.weightless()) // an ability that ended on this tick still had it
	c.senseFrame()
	c.place, c.heft = *c.pos, c.heftNow()
	if c.sensed && c.asleep && c.body.Asleep || c.frozen[c.entry.Entity()] {
		return
	}
	c.vel = c.ownVel(c.body.Vel)
	if c.weightless {
		c.Mode = c.weightlessMode()
	} else if c.Mode.weightless() {
		c.Mode = Walking
	}

	c.contacts = c.physics.Contacts(c.contacts[:0], c.entry.Entity())
	for i := range c.contacts {
		c.contacts[i].Normal = c.direction(c.contacts[i].Normal)
	}
	c.senseGround()
	c.senseWalls()
	c.senseCrush()

	if c.Vel = c.vel; c.Grounded || c.Mode == Climbing {
		c.Vel = c.vel.Sub(c.base)
	}
	c.sensed, c.asleep = true, c.body.Asleep
}

// senseFrame carries the remembered velocities over into a new frame.
func (c *character) senseFrame() {
	var frame components.ID
	if c.body.Frame != donburi.Null {
		frame = c.physics.ID(c.body.Frame)
	}
	if frame != c.frame {
		c.changeFrame(frame != 0)
	}
	c.frame, c.frameVel = frame, c.body.FrameVel
}

func (c *character) senseGround() {
	if c.Mode.weightless() {
		c.leaveGround()
		return
	}
	ground, found := c.groundTouched()
	if !found && c.Grounded && c.Mode == Walking {
		ground, found = c.groundBelow()
	}
	if found {
		c.standOn(&ground)
	} else if c.Grounded {
		thrown := !c.follows(c.base)
		if c.leaveGround(); !thrown {
			c.coyote = timer(c.tuning.CoyoteTicks)
		}
	}
}

// follows reports whether the character is still going along the ground that it
// was on, if that moves at vel. At the crest of a slope it is, though it rises;
// thrown by a spring it is not.
func (c *character) follows(vel geom.Vec2) bool {
	return c.Grounded && c.vel.Sub(vel).Dot(c.GroundNormal) <= parting
}

// groundTouched returns the flattest ground among the contacts; of equals, the one that it was on.
func (c *character) groundTouched() (best footing, found bool) {
	oneWay := true
	for i := range c.contacts {
		contact := &c.contacts[i]
		if contact.IsSensor() || !c.isGround(contact.Normal) {
			continue
		}
		f := footing{piece: contact.Other, normal: contact.Normal, friction: contact.Material.Friction}
		var m motion
		if point, surface := c.bearing(contact); !surface.IsZero() {
			m = c.motionOf(f.piece.Entity, point)
			tangent := f.normal.Perp()
			f.vel, f.belt = m.overTick(c.dt), tangent.Scale(surface.Sub(m.vel).Dot(tangent))
		}
		borne := m.spin != 0 && c.Grounded && contact.Impulse > 0 // on what turns, a load says more than a speed
		if !borne && c.vel.Sub(m.vel).Dot(f.normal) > parting+c.swerve(m) && !c.follows(f.vel) {
			continue
		}
		oneWay = oneWay && contact.OneWay
		if flatter := f.normal.Sub(best.normal).Dot(c.up); flatter > 0 || flatter == 0 && f.piece.ID == c.Ground {
			best, found = f, true
		}
	}
	best.oneWay = oneWay
	return best, found
}

// swerve returns by how much a surface's turning can have changed the speed at which the character parts from it,
// since the tick set that. The point has a centripetal acceleration, and a runner a Coriolis one:
//
//	(ω²·r + 2·ω·v)·dt
func (c *character) swerve(m motion) float64 {
	if m.spin == 0 {
		return 0
	}
	spin := math.Abs(m.spin)
	return c.perTick(spin * (float64(spin*m.arm.Len()) + float64(2*c.vel.Sub(m.vel).Len())))
}

// bearing returns the point of a contact, in the world, that bears the character, and the surface's
// velocity there. Of two, that is the one which is rising: ground that tilts leaves the other behind.
func (c *character) bearing(contact *plugin.Contact) (point, surface geom.Vec2) {
	first, second := &contact.Points[0], &contact.Points[1]
	point, surface = first.Pos, c.inFrame(first.Vel, first.Pos)
	if contact.PointCount == 2 && (second.Vel != first.Vel || c.isTurned()) {
		if other := c.inFrame(second.Vel, second.Pos); other.Sub(surface).Dot(contact.Normal) > 0 {
			return second.Pos, other
		}
	}
	return point, surface
}

// groundBelow returns ground that the character has only just overshot, at a
// crest or a step down. It counts as standing there, and the next tick closes the gap.
func (c *character) groundBelow() (footing, bool) {
	t := c.tuning
	if t.SnapDistance == 0 {
		return footing{}, false
	}
	stride := c.vel.Sub(c.base).Add(c.belt).Scale(c.dt)
	deepest := func(rise float64) float64 {
		return t.SnapDistance + hair + max(stride.Dot(c.up), 0) + math.Abs(float64(stride.Dot(c.right)*rise))
	}
	hit, found := c.cast(geom.Vec2{}, c.up.Scale(-deepest(t.MaxSlope)))
	if !found {
		return footing{}, false
	}
	normal, found := c.groundNormal(hit.Point, hit.Normal)
	if !found || hit.Distance > deepest(c.rise(normal)) {
		return footing{}, false
	}
	f := footing{piece: hit.Piece, normal: normal, vel: c.velocityOf(&hit), gap: hit.Distance, friction: c.friction}
	return f, c.follows(c.base) || c.follows(f.vel)
}

func (c *character) standOn(f *footing) {
	if !c.Grounded && c.sensed {
		c.Events |= Landed
		c.LandingSpeed = max(f.vel.Sub(c.aim).Dot(f.normal), 0)
	}
	c.Grounded, c.Ground, c.GroundValue, c.GroundNormal = true, f.piece.ID, f.piece.Value, f.normal
	c.base, c.belt, c.gap, c.friction, c.oneWay = f.vel.Add(f.belt), f.belt, f.gap, f.friction, f.oneWay
	c.jumping, c.Sliding, c.airJumps, c.wallKick, c.wallGrace = false, false, 0, 0, 0
}

func (c *character) senseWalls() {
	c.Walls, c.Ceiling, c.steep = 0, false, false
	for i := range c.contacts {
		contact := &c.contacts[i]
		switch normal := contact.Normal; {
		case contact.IsSensor():
		case c.Mode.weightless():
			c.Walls |= sideOf(normal)
		case c.isGround(normal):
		case c.isCeiling(normal):
			c.Ceiling = true
		default:
			vel := c.motionOf(contact.Other.Entity, contact.Point).overTick(c.dt)
			// Between two walls, the one that it faces counts.
			if c.Walls == 0 || normal.Dot(c.Facing) < 0 || c.wall.Dot(c.Facing) >= 0 {
				c.wall, c.wallVel, c.steep = normal, vel, c.isSteep(&contact.Other, normal)
			}
			c.Walls |= sideOf(c.right.Scale(normal.Dot(c.right)))
			if !c.Grounded {
				c.wallGrace = timer(c.tuning.CoyoteTicks + 1)
				// The wall has taken whatever a platform had given it in that direction.
				c.base = c.base.Add(normal.Scale(max(vel.Sub(c.base).Dot(normal), 0)))
			}
		}
	}
}

// senseCrush looks for two surfaces that face each other across too small a gap.
func (c *character) senseCrush() {
	const opposed = -0.5 // the cosine of 120 degrees; from a wider wedge it slips out
	was := c.Crushed
	c.Crushed = false
	for i := range c.contacts {
		for j := range i {
			a, b := &c.contacts[i], &c.contacts[j]
			c.Crushed = c.Crushed || a.Normal.Dot(b.Normal) < opposed && a.Depth+b.Depth > c.tuning.CrushDepth
		}
	}
	if c.Crushed && !was {
		c.Events |= Crushed
	}
}
