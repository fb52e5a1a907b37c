package plugin

import (
	"cmp"
	"math"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
)

// ChainConfig describes a rope, a chain or a bridge. The zero one is a taut rope.
type ChainConfig struct {
	Links  int     // how many, up to 10,000; the default is one for each 8 px
	Length float64 // in px; more than the ends are apart makes it sag, and less counts as that
	Width  float64 // of a link, in px; the default is 2
	Mass   float64 // of a link; the default is its area times its density

	// Shape makes a link that lies along x. The default is components.Capsule; components.Box makes planks.
	Shape func(length, width float64) components.ColliderData
	// Extra components go on each link, unset.
	Extra []donburi.IComponentType
}

const (
	mostLinks        = 10000
	defaultLinkPitch = 8 // px
	defaultLinkWidth = 2 // px
)

// Chain hangs hinged links from a point of A to a point of B, and returns them and the hinges, in
// that order. If B is nil, the far end is free. The links move as the ends do, and collide with all
// but their neighbours: so put the points on the bodies' outlines, or give the links Layers.
func (j Joiner) Chain(onA, onB geom.Vec2, config ChainConfig) (links, hinges []*donburi.Entry) {
	way := onB.Sub(onA)
	length := max(config.Length, way.Len())
	if !inRange(onA) || !inRange(onB) || !(length > 0) || math.IsInf(length, 0) || config.Links < 0 || config.Links > mostLinks {
		misuse("Chain needs two points within 2^27 px, a length above 0, and from 0 to 10,000 Links")
	}
	count := cmp.Or(config.Links, int(min(math.Ceil(length/defaultLinkPitch), mostLinks)))
	if count == 1 {
		length = way.Len() // which cannot sag
	}
	if config.Shape == nil {
		config.Shape = components.Capsule
	}
	pitch := length / float64(count)
	shape := config.Shape(pitch, cmp.Or(config.Width, defaultLinkWidth))
	types := append(slices.Clip(config.Extra), components.Angle, components.Spin, components.Mass)
	velA := j.velocity(j.a, onA)
	velB, spin := velA, 0.0
	if j.b != nil {
		if velB = j.velocity(j.b, onB); !way.IsZero() {
			spin = way.Cross(velB.Sub(velA)) / way.Dot(way)
		}
	}

	bend := arcBend(count, way.Len()/pitch)
	if way.Cross(cmp.Or(j.physics.config.Gravity, geom.V(0, 1))) < 0 {
		bend = -bend
	}
	last, at := j.a, onA
	for i := range count {
		angle := way.Angle() + float64(bend*float64(count-1-2*i)*0.5)
		next := at.Add(geom.V(pitch, 0).Rotate(angle))
		link := components.SpawnDynamic(j.physics.ecs.World, at.Lerp(next, 0.5), shape, types...)
		components.Angle.SetValue(link, angle)
		components.Spin.SetValue(link, spin)
		components.Mass.SetValue(link, config.Mass)
		components.Vel.SetValue(link, velA.Lerp(velB, (float64(i)+0.5)/float64(count)))
		links, hinges = append(links, link), append(hinges, j.physics.Join(last, link, j.extra...).Hinge(at))
		last, at = link, next
	}
	if j.b != nil {
		hinges = append(hinges, j.physics.Join(last, j.b, j.extra...).Hinge(onB))
	}
	return links, hinges
}

// arcBend returns the angle φ between neighbours at which n links of length 1, on an arc of a circle, have a span:
//
//	sin(n·φ/2) = span·sin(φ/2)
func arcBend(n int, span float64) float64 {
	const rounding = 1e-9
	if span >= float64(n)-rounding {
		return 0
	}
	low, high := 0.0, math.Pi/float64(n) // of φ/2
	for range 52 {
		if half := float64((low + high) / 2); geom.Sin(float64(float64(n)*half)) > float64(span*geom.Sin(half)) {
			low = half
		} else {
			high = half
		}
	}
	return low + high
}

// velocity returns that of a point of a body in the world, by its components. Until a body has been read, it is taken to turn about its Pos.
func (j Joiner) velocity(entry *donburi.Entry, point geom.Vec2) geom.Vec2 {
	var vel geom.Vec2
	for range deepestMount {
		center := valueOr0(entry, components.Pos)
		if b, ok := j.physics.Body(entry.Entity()); ok && b.Pos == center {
			center = b.CenterOfMass
		}
		own := valueOr0(entry, components.Vel)
		vel = vel.Add(point.Sub(center).Perp().Scale(valueOr0(entry, components.Spin)))
		carrier, mounted := j.physics.Entity(valueOr0(entry, components.Mount))
		if !mounted {
			return vel.Add(own)
		}
		entry = entry.World.Entry(carrier)
		vel = vel.Add(own.Rotate(valueOr0(entry, components.Angle))) // a mount's is in its carrier's axes
	}
	return geom.Vec2{}
}

// deepestMount ends the search among mounts that form a circle, and carry nothing.
const deepestMount = 64
