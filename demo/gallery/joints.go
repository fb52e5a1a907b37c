package gallery

import (
	"math"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/demo/gallery/exhibit"
	"github.com/ballast/ballast/demo/ui"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

// addJoints draws every joint that holds: ropes, rods, springs and rails behind the bodies, and pins in front.
func (g *Gallery) addJoints(cam camera, layer depth) {
	for entry := range g.joints.Iter(g.scene.Physics.ECS().World) {
		joint, holds := g.scene.Physics.Joint(entry.Entity())
		switch {
		case !holds:
		case layer == behind:
			g.addLinkage(cam, entry, joint)
		default:
			g.addPin(cam, components.Joint.Get(entry).Kind, joint)
		}
	}
}

func (g *Gallery) addLinkage(cam camera, entry *donburi.Entry, joint plugin.Joint) {
	settings, steel := components.Joint.Get(entry), rampOf(exhibit.White)
	a, b := cam.toScreen(joint.PointA), cam.toScreen(joint.PointB)
	switch settings.Kind {
	case components.FixedJoint:
		g.mesh.line(g.centreOf(cam, settings.A), b, 3*cam.zoom, steel.mid)
	case components.DistanceJoint:
		g.mesh.line(a, b, cam.pixel(), steel.at(0.4))
	case components.RopeJoint:
		tint := rampOf(exhibit.Rust)
		if settings.BreakForce > 0 {
			tint = rampOf(exhibit.Red)
		}
		g.mesh.rope(a, b, settings.Length*cam.zoom, cam.pixel(), tint.at(0.4))
	case components.SpringJoint:
		g.mesh.coil(a, b, cam.pixel(), steel.at(0.4))
	case components.WheelJoint:
		g.mesh.line(b, b.Lerp(g.centreOf(cam, settings.A), 0.8), 2.5*cam.zoom, steel.dark)
	case components.SliderJoint:
		// Its rail, as far as the limits let it go.
		mount, _ := g.scene.Physics.Entity(settings.A)
		body, _ := g.scene.Physics.Body(mount)
		way, limit := components.JointAxis.Get(entry).Unit().Rotate(body.Angle).Scale(cam.zoom), components.JointLimit.Get(entry)
		if limit.Max-limit.Min < cam.view.Size().Y {
			from, to := a.Add(way.Scale(limit.Min)), a.Add(way.Scale(limit.Max))
			g.mesh.line(from, to, 12*cam.zoom, rampOf(exhibit.Steel).mid)
			g.mesh.line(from, to, 6*cam.zoom, solid(ui.Black))
		}
	case components.HingeJoint, components.PullJoint:
	}
}

func (g *Gallery) addPin(cam camera, kind components.JointKind, joint plugin.Joint) {
	a, b := cam.toScreen(joint.PointA), cam.toScreen(joint.PointB)
	switch kind {
	case components.HingeJoint, components.WheelJoint:
		g.mesh.disc(b, 1.7*cam.zoom, solid(ui.Navy).faded(0.8))
		g.mesh.disc(b, 0.9*cam.zoom, rampOf(exhibit.White).light)
	case components.PullJoint:
		white, width := solid(ui.White), cam.stroke()
		g.mesh.line(a, b, width, white)
		g.mesh.disc(b, 2*width, white)
		g.mesh.ring(a, 4*width, 5*width, white, white)
	default:
	}
}

func (g *Gallery) centreOf(cam camera, id components.ID) geom.Vec2 {
	entity, _ := g.scene.Physics.Entity(id)
	body, _ := g.scene.Physics.Body(entity)
	return cam.toScreen(body.Pos)
}

// rope hangs in a parabola if it is slack. One of length l over a span s sags by about √(3·s·(l-s)/8).
func (m *mesh) rope(from, to geom.Vec2, length, width float64, p paint) {
	const pieces = 12
	span := to.Sub(from).Len()
	sag, last := math.Sqrt(3*span*max(length-span-0.5, 0)/8), from
	for i := range pieces {
		t := float64(i+1) / pieces
		next := from.Lerp(to, t).Add(geom.V(0, 4*sag*t*(1-t)))
		m.line(last, next, width, p)
		last = next
	}
}
