package exhibit

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

// MaxLaunched is how many launched balls a scene keeps. One more takes the place of the oldest.
const MaxLaunched = 100

// Ammo is the ball that a scene launches.
type Ammo struct {
	Radius, Mass, Bounce float64
	Speed                float64 // of a plain click, in px/s
}

// Aim returns the velocity of a ball that is dragged from one point to another. A plain click throws it towards the
// middle of the scene.
func (e *Exhibit) Aim(from, to geom.Vec2) geom.Vec2 {
	drag := to.Sub(from).Scale(1 / e.View.Size().Y)
	if drag.Len() < 0.02 {
		return e.View.Center().Sub(from).Unit().Scale(e.Ammo.Speed)
	}
	return drag.Scale(4).Scale(e.Ammo.Speed)
}

// CanLaunch reports whether a point is in the scene and outside its walls.
func (e *Exhibit) CanLaunch(from geom.Vec2) bool {
	isWall := func(hit plugin.Hit) bool {
		body, _ := e.Physics.Body(hit.Entity)
		return !body.Dynamic
	}
	return e.View.Contains(from) && !slices.ContainsFunc(e.Physics.AtPoint(nil, from, plugin.Filter{SkipOneWay: true}), isWall)
}

// Launch throws a ball as [Exhibit.Aim] says, if [Exhibit.CanLaunch] allows it.
func (e *Exhibit) Launch(from, to geom.Vec2) {
	if !e.CanLaunch(from) {
		return
	}
	if len(e.launched) == MaxLaunched {
		e.remove(e.launched[0])
		e.launched = e.launched[1:]
	}
	var ball *donburi.Entry
	if shape := components.Circle(e.Ammo.Radius); e.ballsRoll {
		ball = e.turning(from, shape, Red)
		components.RollingResistance.SetValue(ball, 0.05)
	} else {
		ball = e.body(from, shape, Red)
	}
	components.Vel.SetValue(ball, e.Aim(from, to))
	components.Mass.SetValue(ball, e.Ammo.Mass)
	components.Material.SetValue(ball, components.MaterialData{Friction: 0.1, Restitution: e.Ammo.Bounce})
	e.launched = append(e.launched, ball.Entity())
	e.Physics.Sync() // so that it shows while the scene is paused
}
