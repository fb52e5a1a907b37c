package rigid_test

import (
	"math"
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/manifold"
	"github.com/ballast/ballast/internal/engine/rigid"
)

// The standard scenes are laid out in units of 1/1024 m with y up, at 16 px a metre.
const (
	metre = 16.0
	unit  = metre / 1024
	thick = 2048
)

func units(x, y int) geom.Vec2 { return geom.V(float64(x)*unit, float64(-y)*unit) }

// dice is the standard scenes' generator.
type dice uint32

func newDice() *dice {
	d := dice(12345)
	return &d
}

func (d *dice) roll(low, high int) int {
	*d = *d*1664525 + 1013904223
	return low + int(int64(*d>>8)*int64(high-low+1)>>24)
}

func newWorld(gravity float64) *world {
	return &world{Solver: rigid.Solver{Instructions: rigid.Widest()}, bodies: make([]body, 1), gravity: geom.V(0, gravity), friction: 0.5}
}

func onEarth() *world { return newWorld(10 * metre) }

// add makes a body whose inertia is its mass times gyration. With no mass it is immovable, and with no gyration upright.
func (w *world) add(shape manifold.Convex, pos geom.Vec2, mass, gyration float64) *body {
	b := body{shape: &shape, pos: pos, mass: mass, inertia: mass * gyration, girth: math.Inf(1)}
	for i, v := range shape.Vertices {
		b.reach = max(b.reach, v.Len())
		if len(shape.Normals) > 0 {
			b.girth = min(b.girth, math.Abs(shape.Normals[i].Dot(v))+shape.Radius)
		} else {
			b.girth = shape.Radius
		}
	}
	if mass > 0 {
		b.invMass.Linear = geom.V(1/mass, 1/mass)
	}
	if b.inertia > 0 {
		b.invMass.Angular = 1 / b.inertia
	}
	if len(w.bodies) > 1 && w.last().shape.Radius == shape.Radius && slices.Equal(w.last().shape.Vertices, shape.Vertices) {
		b.shape = w.last().shape
	}
	w.bodies = append(w.bodies, b)
	return w.last()
}

func (w *world) last() *body { return &w.bodies[len(w.bodies)-1] }

func (w *world) addBox(half, pos geom.Vec2, mass float64) *body {
	return w.add(manifold.Box(half, 0), pos, mass, half.Dot(half)/3)
}

func (w *world) addBall(radius float64, pos geom.Vec2, mass float64) *body {
	return w.add(manifold.NewConvex([]geom.Vec2{{}}, radius), pos, mass, radius*radius/2)
}

// box and wall take the standard scenes' units.
func (w *world) box(halfX, halfY, x, y int, mass float64) *body {
	return w.addBox(units(halfX, -halfY), units(x, y), mass)
}

func (w *world) wall(x0, y0, x1, y1 int) {
	w.addBox(units(x1-x0, y0-y1).Scale(0.5), units(x0+x1, y0+y1).Scale(0.5), 0)
}

func grounded() *world {
	w := onEarth()
	w.wall(-102400, -thick, 102400, 0)
	return w
}

func tower(height int) *world {
	w, d := grounded(), newDice()
	for i := range height {
		w.box(512, 512, d.roll(-32, 32), 1024*i+512, 1)
	}
	return w
}

func pyramid(rows int) *world {
	w := grounded()
	for r := range rows {
		for i := range rows - r {
			w.box(512, 512, (2*i+r-rows+1)*512, 1024*r+512, 1)
		}
	}
	return w
}

func smashedPyramid(rows int) *world {
	w := pyramid(rows)
	w.wall(-1024*rows-thick, 0, -1024*rows, 102400)
	w.wall(1024*rows, 0, 1024*rows+thick, 102400)
	w.box(1024, 1024, -30720*rows/100-1024*(100-rows)/40, 512*rows, 200).vel.Linear.X = 20 * metre
	return w
}

func heap(columns, rows int) *world {
	w, d, width := onEarth(), newDice(), 1280*columns+640
	w.wall(-thick, -thick, width+thick, 0)
	w.wall(-thick, 0, 0, 81920)
	w.wall(width, 0, width+thick, 81920)
	for i := range columns * rows {
		r := i / columns
		x := i%columns*1280 + 640 + r%2*640 + d.roll(-96, 96)
		pos := units(x, 1280*r+640+d.roll(-96, 96))
		radius, corners := float64(d.roll(320, 512))*unit, d.roll(1, 8)
		square, sides := radius*radius, float64(corners)
		switch corners {
		case 1:
			w.addBall(radius, pos, math.Pi*square/metre/metre)
		case 2:
			w.add(manifold.NewConvex([]geom.Vec2{{X: -radius / 2}, {X: radius / 2}}, radius/2), pos, (1+math.Pi/4)*square/metre/metre, 0.352*square)
		default:
			vertices, step := make([]geom.Vec2, corners), turn(2*math.Pi/sides)
			for j := range vertices {
				vertices[j] = turn(2 * math.Pi * float64(j) / sides).Apply(geom.V(radius, 0))
			}
			w.add(manifold.NewConvex(vertices, 0), pos, sides*square*step.Sin/2/metre/metre, square*(2+step.Cos)/6)
		}
	}
	return w
}

func tumbler(columns, rows int) *world {
	w, d := onEarth(), newDice()
	inner := float64(columns) / 5 * metre
	for quarter := range 4 {
		outer := inner + metre
		side := w.add(manifold.NewConvex([]geom.Vec2{{X: -outer, Y: inner}, {X: outer, Y: inner}, {X: outer, Y: outer}, {X: -outer, Y: outer}}, 0), geom.Vec2{}, 0, 0)
		side.angle, side.vel.Angular = float64(quarter)*math.Pi/2, -0.5
	}
	for i := range columns * rows {
		x := (2*(i%columns)-columns+1)*176 + d.roll(-32, 32)
		w.box(128, 128, x, i/columns*352-9216*columns/50+d.roll(-32, 32), 1)
	}
	return w
}

func spinSwarm(side int) *world {
	const pitch, jitter = 2643, 777
	w, d, width := newWorld(0), newDice(), side*pitch+95
	w.friction, w.restitution = 0, 1
	w.wall(-thick, -thick, width+thick, 0)
	w.wall(-thick, width, width+thick, width+thick)
	w.wall(-thick, 0, 0, width)
	w.wall(width, 0, width+thick, width)
	for i := range side * side {
		x := i%side*pitch + pitch/2 + d.roll(-jitter, jitter)
		b := w.box(512, 512, x, i/side*pitch+pitch/2+d.roll(-jitter, jitter), 1)
		b.vel = rigid.Motion{Linear: units(d.roll(-5120, 5120), d.roll(-5120, 5120)), Angular: float64(-d.roll(-5120, 5120)) / 1024}
	}
	return w
}

// mixedPit drops 200 upright boxes, circles, capsules and rounded boxes into a pit 160 px wide.
func mixedPit(d *dice) *world {
	w := newWorld(900)
	w.addBox(geom.V(112, 16), geom.V(80, 16), 0)
	w.addBox(geom.V(16, 500), geom.V(-16, -500), 0)
	w.addBox(geom.V(16, 500), geom.V(176, -500), 0)
	for i := range 200 {
		half := geom.V(float64(d.roll(4, 20))/2, float64(d.roll(4, 20))/2)
		least := min(half.X, half.Y)
		shape := manifold.Box(half, 0)
		switch core := half.Sub(geom.V(least, least)); i % 4 {
		case 1:
			shape = manifold.NewConvex([]geom.Vec2{{}}, half.X)
		case 2:
			core.Y += 0.5
			shape = manifold.NewConvex([]geom.Vec2{core.Neg().Mul(geom.V(0, 1)), core.Mul(geom.V(0, 1))}, least)
		case 3:
			shape = manifold.Box(half.Sub(geom.V(least, least).Scale(0.5)), least/2)
		}
		w.add(shape, geom.V(float64(14+i%7*22+d.roll(-1, 1)), float64(-12-i/7*22)), half.X*half.Y/64, 0)
	}
	return w
}

func (w *world) energy() (sum float64) {
	for _, b := range w.bodies {
		sum += (b.mass*b.vel.Linear.Dot(b.vel.Linear) + b.inertia*b.vel.Angular*b.vel.Angular) / 2
	}
	return sum
}

// fastest returns the greatest speed of any point of a dynamic body.
func (w *world) fastest() (speed float64) {
	for _, b := range w.bodies {
		if b.mass > 0 {
			speed = max(speed, b.vel.Linear.Len()+math.Abs(b.vel.Angular)*(b.reach+b.shape.Radius))
		}
	}
	return speed
}

func (w *world) overlap() (depth float64) {
	w.findPairs()
	var m manifold.Manifold
	for _, p := range w.pairs {
		a, b := &w.bodies[p.a], &w.bodies[p.b]
		manifold.Collide(&m, a.shape, b.shape, manifold.Relative(a.pos.Sub(b.pos), a.rotation, b.rotation), 0)
		depth = max(depth, -m.Separation)
	}
	return depth
}

// until runs the world to the first tick after which something is true, and returns that tick, or 0.
func (w *world) until(most int, done func() bool) int {
	for tick := 1; tick <= most; tick++ {
		w.tick()
		if done() {
			return tick
		}
	}
	return 0
}
