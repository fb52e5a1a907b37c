package engines

import (
	"math"

	"github.com/jakecoffman/cp/v2"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/test/scenes"
)

// chipmunk is cp, in pixels, which its default tolerances assume.
type chipmunk struct {
	scene   scenes.Scene
	space   *cp.Space
	shapes  []*cp.Shape
	dynamic []int
	ticks   uint64
	found   int
	count   cp.SpaceBBQueryFunc // made once, so that a query allocates only what cp does
}

func newChipmunk(scene scenes.Scene, spatialHash bool) *chipmunk {
	const cellSize, slotsPerBody, secondsToSleep = 64, 2, 0.5
	c := &chipmunk{scene: scene, space: cp.NewSpace(), dynamic: scene.Dynamic()}
	c.count = func(*cp.Shape, any) { c.found++ }
	c.space.SetGravity(cp.Vector(scenes.ToPixels(geom.V(0, scene.Gravity))))
	if scene.Sleep {
		c.space.SleepTimeThreshold = secondsToSleep
	}
	if spatialHash {
		c.space.UseSpatialHash(cellSize, slotsPerBody*len(scene.Bodies))
	}
	for _, b := range scene.Bodies {
		c.shapes = append(c.shapes, c.add(b))
	}
	return c
}

func (c *chipmunk) add(b scenes.Body) *cp.Shape {
	body := cp.NewStaticBody()
	if b.Dynamic() {
		body = cp.NewBody(b.Mass, math.Inf(1))
		body.SetVelocityVector(cp.Vector(scenes.ToPixels(b.Vel)))
	}
	if b.Weightless {
		body.SetVelocityUpdateFunc(func(*cp.Body, cp.Vector, float64, float64) {})
	}
	body.SetPosition(cp.Vector(scenes.ToPixels(b.Pos)))
	c.space.AddBody(body)

	var shape *cp.Shape
	if size := b.Half.Scale(2 * scenes.PixelsPerMetre); b.Round {
		shape = cp.NewCircle(body, size.X/2, cp.Vector{})
	} else {
		shape = cp.NewBox(body, size.X, size.Y, 0)
	}
	// cp multiplies the values of the two shapes.
	shape.SetFriction(math.Sqrt(b.Friction))
	shape.SetElasticity(math.Sqrt(b.Restitution))
	return c.space.AddShape(shape)
}

func (c *chipmunk) tick() {
	for k := range c.scene.Turnover {
		c.respawn(c.scene.Leaver(c.dynamic, c.ticks, k))
	}
	c.space.Step(dt)
	c.ticks++
}

func (c *chipmunk) respawn(i int) {
	b, old := c.scene.Bodies[i], c.shapes[i].Body()
	b.Pos, b.Vel = c.posVel(i)
	c.space.RemoveShape(c.shapes[i])
	c.space.RemoveBody(old)
	c.shapes[i] = c.add(b)
}

func (c *chipmunk) posVel(i int) (pos, vel geom.Vec2) {
	body := c.shapes[i].Body()
	return scenes.ToMetres(geom.Vec2(body.Position())), scenes.ToMetres(geom.Vec2(body.Velocity()))
}

func (c *chipmunk) motion(i int) Motion { return motion(c.posVel(i)) }

func (c *chipmunk) ray(from, move geom.Vec2) int {
	if c.space.SegmentQueryFirst(cp.Vector(from), cp.Vector(from.Add(move)), 0, cp.SHAPE_FILTER_ALL).Shape != nil {
		return 1
	}
	return 0
}

// overlap compares bounds alone, which for upright boxes is exact.
func (c *chipmunk) overlap(box geom.Rect) int {
	c.found = 0
	c.space.BBQuery(cp.BB{L: box.Min.X, B: box.Min.Y, R: box.Max.X, T: box.Max.Y}, cp.SHAPE_FILTER_ALL, c.count, nil)
	return c.found
}
