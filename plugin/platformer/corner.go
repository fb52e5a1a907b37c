package platformer

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

// A box stands on a step as soon as it is over the edge. A round foot rolls over the corner, where
// the normal is the foot's own: it changes on every tick, and can be steeper than any ground. To run
// along that would throw the character. So a corner counts as level ground, and only its height is followed.

// isCorner reports whether the character's foot touches the edge of some ground, and not a face.
func (c *character) isCorner(point, normal geom.Vec2) bool {
	const inset, leastBend = 16 * hair, 0.02
	if normal.Dot(c.up) <= askew || math.Abs(normal.Dot(c.right)) < leastBend || c.isPlainBox() {
		return false
	}
	headroom := float64(inset*c.tuning.MaxSlope) + inset
	past := point.Sub(c.right.Scale(math.Copysign(inset, normal.Dot(c.right))))
	top, found := c.physics.RayCast(past.Add(c.up.Scale(headroom)), c.up.Scale(-2*headroom), c.solids())
	return found && c.isGround(top.Normal) && top.Normal.Sub(normal).Len() > leastBend
}

// groundNormal returns the normal by which the character moves on what is under it, and whether that is ground at all.
func (c *character) groundNormal(point, normal geom.Vec2) (geom.Vec2, bool) {
	gentle := c.isGround(normal)
	atRest := math.Abs(c.aim.Sub(c.base).Dot(c.right)) < parting // then only the true normal keeps it from sliding
	if gentle && atRest || !c.Grounded || !c.isCorner(point, normal) {
		return normal, gentle
	}
	return c.up, gentle || c.isStep(point)
}

// isStep tells the corner of a step from that of a cliff, by the ground under the character's middle.
func (c *character) isStep(corner geom.Vec2) bool {
	from := c.middle().Add(c.up.Scale(corner.Sub(c.middle()).Dot(c.up)))
	drop := max(c.tuning.StepHeight, c.tuning.SnapDistance) + hair
	floor, found := c.physics.RayCast(from, c.up.Scale(-drop), c.solids())
	return found && c.isGround(floor.Normal)
}

// liftOverCorner returns how far the character must rise for a level move to clear a corner, and whether it may. The
// corner is what it came down on, at the end of that move, when it was raised by some height.
func (c *character) liftOverCorner(corner *plugin.Hit, height, ahead float64) (float64, bool) {
	way := corner.Point.Sub(c.feet())
	lift := height - corner.Distance
	if float64(corner.Normal.Dot(c.right)*ahead) > 0 {
		lift = way.Dot(c.up) // it passes right over
	}
	// To end touching the corner would be a blow, which takes its speed.
	return min(lift+hair/corner.Normal.Dot(c.up), height), way.Dot(c.up) <= c.tuning.StepHeight+hair
}
