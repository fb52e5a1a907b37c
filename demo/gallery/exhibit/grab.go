package exhibit

import (
	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

// Pick returns the dynamic body at a point, or else the nearest within a reach: a finger needs more than a mouse.
func (e *Exhibit) Pick(at geom.Vec2, reach float64) (plugin.Hit, bool) {
	var passed []donburi.Entity
	for {
		hit, found := e.Physics.Nearest(at, reach, plugin.Filter{Exclude: passed})
		if body, _ := e.Physics.Body(hit.Entity); !found || body.Dynamic {
			return hit, found
		}
		passed = append(passed, hit.Entity)
	}
}

// Grab takes hold of what [Exhibit.Pick] has found. From then on a spring draws it to the Input's Pointer.
func (e *Exhibit) Grab(hit plugin.Hit) {
	e.Release()
	if e.world.Valid(hit.Entity) {
		e.grip = e.Physics.Join(nil, e.world.Entry(hit.Entity)).Pull(hit.Point)
	}
}

// Release lets go. The body keeps its velocity, and that is the throw.
func (e *Exhibit) Release() {
	if e.grip != nil {
		e.grip.Remove()
		e.grip = nil
	}
}

// Held returns the body that the pointer holds.
func (e *Exhibit) Held() (donburi.Entity, bool) {
	if e.grip == nil {
		return donburi.Null, false
	}
	return e.Physics.Entity(components.Joint.Get(e.grip).B)
}

func (e *Exhibit) moveGrip() {
	if _, ok := e.Held(); !ok {
		e.Release() // the scene may have removed it
		return
	}
	components.Joint.Get(e.grip).AnchorA = e.View.Clamp(e.Input.Pointer)
}
