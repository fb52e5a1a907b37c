package platformer

import (
	"cmp"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
)

// crouch swaps the character's collider for a lower one and back. Its feet and its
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
	size, density := c.bounds.Size(), components.Material.Get(c.entry).Density
	cut := size.Dot(abs(c.up)) - c.tuning.CrouchHeight
	if upright := c.up.X == 0 || c.up.Y == 0; !upright || cut <= 0 {
		return
	}
	// Either way it is made denser, so as to weigh the same.
	switch tall, lowSize := *c.collider, size.Sub(abs(c.up).Scale(cut)); {
	case c.isPlainBox():
		low := c.onSameFeet(components.Box(lowSize.X, lowSize.Y))
		c.reshape(low, c.body.Mass/(low.Bounds().Size().X*low.Bounds().Size().Y))
	case len(tall.Parts()) > 1:
		low := c.onSameFeet(tall.Scaled(geom.V(lowSize.X/size.X, lowSize.Y/size.Y)))
		stood, err := newPosture(c.physics.ID(c.entry.Entity()), tall)
		if err != nil {
			return // the engine is about to set it aside
		}
		c.postures.begun = append(c.postures.begun, stood)
		c.reshape(low, cmp.Or(density, defaultDensity)*tall.SolidArea()/low.SolidArea())
		c.reweighed = true // a part with a material of its own is now lighter
		c.settle(cut / 2)
	default:
		return
	}
	c.Crouching, c.standing, c.crouched, c.density = true, size, c.collider.Bounds(), density
}

// settle lifts the character clear of its ground, by no more than most. A squashed foot is
// less round, so it reaches into a slope.
func (c *character) settle(most float64) {
	raised := c.up.Scale(most)
	if ground, found := c.cast(raised, raised.Neg()); found && ground.Distance < most-hair {
		c.shift(c.up.Scale(most - ground.Distance))
	}
}

func (c *character) isPlainBox() bool {
	size := c.bounds.Size()
	return *c.collider == components.Box(size.X, size.Y)
}

// onSameFeet moves a collider up or down, so that its feet are where the character's are.
func (c *character) onSameFeet(collider components.ColliderData) components.ColliderData {
	sole := func(r geom.Rect) float64 { return min(r.Min.Dot(c.up), r.Max.Dot(c.up)) }
	return collider.Moved(c.up.Scale(sole(c.bounds) - sole(collider.SolidBounds())).Add(geom.Vec2{}))
}

// standUp grows from the feet if there is room, or else from the head, which
// is the end on the ground once gravity has turned over.
func (c *character) standUp() {
	tall := components.Box(c.standing.X, c.standing.Y)
	solid := tall
	stood, remembered := c.postures.byOwner[c.physics.ID(c.entry.Entity())]
	if remembered {
		tall, solid = stood.standing, stood.solid
	}
	solids := c.solids()
	solids.SkipOneWay = true
	for _, offset := range [...]geom.Vec2{{}, c.bounds.Center().Sub(solid.Bounds().Center()).Scale(2)} {
		c.hits = c.physics.Overlap(c.hits[:0], c.leaning(solid), c.at.Add(offset), solids)
		if len(c.hits) == 0 {
			c.shift(offset)
			c.endCrouch(tall)
			c.reweighed = c.reweighed || remembered
			return
		}
	}
}

func (c *character) endCrouch(collider components.ColliderData) {
	c.Crouching = false
	c.reshape(collider, c.density)
}

func (c *character) reshape(collider components.ColliderData, density float64) {
	*c.collider, c.bounds, components.Material.Get(c.entry).Density = collider, collider.SolidBounds(), density
	c.physics.Changed(c.entry.Entity())
}
