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

// groundNormal returns the normal by which a character that was on the ground moves on what a cast has found under it, and whether that is ground at all.
func (c *character) groundNormal(point, normal geom.Vec2) (geom.Vec2, bool) {
	gentle := c.isGround(normal)
	atRest := math.Abs(c.aim.Sub(c.base).Dot(c.right)) < parting // then only the true normal keeps it from sliding
	if gentle && atRest || !c.isCorner(point, normal) {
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

// liftOver returns how far the character must rise for a level move to pass over a corner that is in its way, or else 0.
func (c *character) liftOver(o *obstacle, ahead float64) float64 {
	way := o.Point.Sub(c.feet())
	if math.Abs(way.Dot(c.right)) > math.Abs(ahead) || !c.isCorner(o.Point, o.Normal) {
		return 0
	}
	return way.Dot(c.up) + hair
}

// liftOnTo returns how far it must rise to end the move on a corner, which a cast down from some height has found,
// and whether that is low enough. It stays a hair clear: to end touching would be a blow, which takes its speed.
func (c *character) liftOnTo(corner *plugin.Hit, height float64) (float64, bool) {
	return height - corner.Distance + hair/corner.Normal.Dot(c.up), corner.Point.Sub(c.feet()).Dot(c.up) <= c.tuning.StepHeight+hair
}
