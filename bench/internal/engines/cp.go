package engines

import (
	"math"
	"slices"

	"github.com/jakecoffman/cp/v2"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/test/scenes"
)

// chipmunk is cp, in pixels, which its default tolerances assume.
type chipmunk struct {
	scene   scenes.Scene
	space   *cp.Space
	bodies  []*cp.Body
	dynamic []int
	ticks   uint64
	found   int
	count   cp.SpaceBBQueryFunc // made once, so that a query allocates only what cp does
}

func newChipmunk(scene scenes.Scene, spatialHash bool) *chipmunk {
	const slotsPerBody, secondsToSleep = 2, 0.5
	c := &chipmunk{scene: scene, space: cp.NewSpace(), dynamic: scene.Dynamic()}
	c.count = func(*cp.Shape, any) { c.found++ }
	c.space.SetGravity(cp.Vector(scenes.ToPixels(geom.V(0, scene.Gravity))))
	if scene.Sleep {
		c.space.SleepTimeThreshold = secondsToSleep
	}
	if spatialHash {
		c.space.UseSpatialHash(cellSize(scene), slotsPerBody*len(scene.Bodies))
	}
	for _, b := range scene.Bodies {
		c.bodies = append(c.bodies, c.add(b))
	}
	for _, h := range scene.Hinges {
		anchorA, anchorB := cp.Vector(scenes.ToPixels(h.AnchorA)), cp.Vector(scenes.ToPixels(h.AnchorB))
		c.space.AddConstraint(cp.NewPivotJoint2(c.bodies[h.A], c.bodies[h.B], anchorA, anchorB))
	}
	return c
}

// cellSize returns the side, in px, of the hash's cells. Bodies that lie
// packed, and are round or turn, are found faster in small ones.
func cellSize(scene scenes.Scene) float64 {
	packed := scene.Gravity != 0 && len(scene.Hinges) == 0 || scene.Pursuit > 0
	if packed && slices.ContainsFunc(scene.Bodies, func(b scenes.Body) bool { return b.Turns || b.Round }) {
		return 16
	}
	return 64
}

func (c *chipmunk) add(b scenes.Body) *cp.Body {
	const scale = scenes.PixelsPerMetre
	var body *cp.Body
	switch {
	case b.Dynamic() && b.Turns:
		body = cp.NewBody(b.Mass, b.Inertia()*scale*scale)
	case b.Dynamic():
		body = cp.NewBody(b.Mass, math.Inf(1))
	case b.Turns:
		body = cp.NewKinematicBody()
	default:
		body = cp.NewStaticBody()
	}
	if b.Weightless {
		body.SetVelocityUpdateFunc(func(*cp.Body, cp.Vector, float64, float64) {})
	}
	body.SetPosition(cp.Vector(scenes.ToPixels(b.Pos)))
	body.SetVelocityVector(cp.Vector(scenes.ToPixels(b.Vel)))
	body.SetAngle(scenes.Mirrored(b.Angle))
	body.SetAngularVelocity(scenes.Mirrored(b.Spin))
	c.space.AddBody(body)

	for _, s := range b.Shapes() {
		shape := chipmunkShape(body, s)
		// cp multiplies the values of the two shapes.
		shape.SetFriction(math.Sqrt(b.Friction))
		shape.SetElasticity(math.Sqrt(b.Restitution))
		if b.Ghost {
			shape.SetFilter(cp.SHAPE_FILTER_NONE)
		}
		c.space.AddShape(shape)
	}
	return body
}

func chipmunkShape(body *cp.Body, s scenes.Shape) *cp.Shape {
	radius := s.Radius * scenes.PixelsPerMetre
	points := make([]cp.Vector, len(s.Vertices))
	for i, v := range s.Vertices {
		points[len(points)-1-i] = cp.Vector(scenes.ToPixels(v)) // mirroring reverses the winding
	}
	switch len(points) {
	case 1:
		return cp.NewCircle(body, radius, points[0])
	case 2:
		return cp.NewSegment(body, points[0], points[1], radius)
	}
	return cp.NewPolyShapeRaw(body, len(points), points, 0)
}

func (c *chipmunk) tick() {
	for k := range c.scene.Turnover {
		c.respawn(c.scene.Leaver(c.dynamic, c.ticks, k))
	}
	if c.scene.Pursuit > 0 {
		player := geom.Vec2(c.bodies[len(c.bodies)-1].Position())
		for _, i := range c.dynamic {
			c.bodies[i].SetVelocityVector(cp.Vector(c.scene.Steered(c.ticks, geom.Vec2(c.bodies[i].Position()), player)))
		}
	}
	c.space.Step(dt)
	c.ticks++
}

func (c *chipmunk) respawn(i int) {
	b := c.body(i)
	c.bodies[i].EachShape(c.space.RemoveShape) // a dynamic body has one
	c.space.RemoveBody(c.bodies[i])
	c.bodies[i] = c.add(b)
}

// body returns the scene's i'th body as it is now.
func (c *chipmunk) body(i int) scenes.Body {
	b, now := c.scene.Bodies[i], c.bodies[i]
	b.Pos, b.Vel = scenes.ToMetres(geom.Vec2(now.Position())), scenes.ToMetres(geom.Vec2(now.Velocity()))
	b.Angle, b.Spin = scenes.Mirrored(now.Angle()), scenes.Mirrored(now.AngularVelocity())
	return b
}

func (c *chipmunk) motion(i int) Motion { return motionOf(c.body(i)) }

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
