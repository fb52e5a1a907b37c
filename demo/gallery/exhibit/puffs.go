package exhibit

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/ballast/ballast/geom"
)

// Puff is a disc of smoke, fire or spray. It is no body, and only for show.
type Puff struct {
	Pos    geom.Vec2
	Radius float64
	Tint   Tint
	Faded  float64 // from 0 to 1, when it goes

	vel    geom.Vec2
	life   float64 // s
	growth float64 // of the radius, in px/s
	weight float64 // the share of gravity that it feels
}

// burst scatters copies of a puff from a point, at up to a speed besides its own.
func (e *Exhibit) burst(at geom.Vec2, count int, puff Puff, speed float64) {
	random := rand.New(&e.scatter)
	for range count {
		p := puff
		p.Pos, p.life = at, puff.life*(1+float64(random.Float64()))/2
		p.vel = p.vel.Add(geom.V(speed*math.Sqrt(random.Float64()), 0).Rotate(turn * random.Float64()))
		e.Puffs = append(e.Puffs, p)
	}
}

// movePuffs goes by simulated time, so that they too are in slow motion.
func (e *Exhibit) movePuffs() {
	const drag = 3
	dt, gravity := e.Physics.DeltaTime(), e.Physics.Config().Gravity
	for i := range e.Puffs {
		p := &e.Puffs[i]
		p.vel = p.vel.Add(gravity.Scale(p.weight * dt)).Scale(1 - float64(drag*dt))
		p.Pos = p.Pos.Add(p.vel.Scale(dt))
		p.Radius += float64(p.growth * dt)
		p.Faded += dt / p.life
	}
	e.Puffs = slices.DeleteFunc(e.Puffs, func(p Puff) bool { return p.Faded >= 1 })
}
