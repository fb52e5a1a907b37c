package platformer

import (
	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
)

// crouch swaps the character's box for a lower one and back. Its feet and its
// origin stay where they are, so neither its sprite nor a camera jumps.
func (c *character) crouch(held bool) {
	held = held && c.Mode == Walking && c.tuning.CrouchHeight > 0
	switch {
	case !c.Crouching:
		if held && c.Grounded {
			c.duck()
		}
	case c.collider.Bounds() != c.crouched: // the game has given it another shape
		c.endCrouch(*c.collider)
	case !held:
		c.standUp()
	}
}

func (c *character) duck() {
	size := c.collider.Bounds().Size()
	cut := size.Dot(abs(c.up)) - c.tuning.CrouchHeight
	if upright := c.up.X == 0 || c.up.Y == 0; !upright || cut <= 0 || *c.collider != components.Box(size.X, size.Y) {
		return
	}
	low := components.Box(size.X-float64(abs(c.up).X*cut), size.Y-float64(abs(c.up).Y*cut))
	low = low.Moved(size.Sub(low.Bounds().Size()).Mul(c.up).Scale(-0.5))
	c.Crouching, c.standing, c.crouched, c.density = true, size, low.Bounds(), components.Material.Get(c.entry).Density
	c.reshape(low, c.body.Mass/(c.crouched.Size().X*c.crouched.Size().Y)) // denser, so as to weigh the same
}

// standUp grows from the feet if there is room, or else from the head, which
// is the end on the ground once gravity has turned over.
func (c *character) standUp() {
	tall := components.Box(c.standing.X, c.standing.Y)
	solids := c.solids()
	solids.SkipOneWay = true
	for _, offset := range [...]geom.Vec2{{}, c.crouched.Center().Scale(2)} {
		c.hits = c.physics.Overlap(c.hits[:0], c.leaning(tall), c.at.Add(offset), solids)
		if len(c.hits) == 0 {
			c.shift(offset)
			c.endCrouch(tall)
			return
		}
	}
}

func (c *character) endCrouch(collider components.ColliderData) {
	c.Crouching = false
	c.reshape(collider, c.density)
}

func (c *character) reshape(collider components.ColliderData, density float64) {
	*c.collider, components.Material.Get(c.entry).Density = collider, density
	c.physics.Changed(c.entry.Entity())
}
