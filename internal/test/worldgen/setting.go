package worldgen

import (
	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/storage/store"
)

// Way is a way of writing to a component.
type Way int

// The ways that Donburi offers.
const (
	BySetValue Way = iota
	BySet
	ByPointer
)

// Setting is a component with its value.
type Setting struct {
	Type  donburi.IComponentType
	value any // only to be printed
	write func(*donburi.Entry, Way)
}

// Set returns the setting of a component to a value.
func Set[T any](component *donburi.ComponentType[T], value T) Setting {
	return Setting{component, value, func(entry *donburi.Entry, way Way) {
		switch way {
		case BySetValue:
			component.SetValue(entry, value)
		case BySet:
			own := value
			component.Set(entry, &own)
		case ByPointer:
			*component.Get(entry) = value
		}
	}}
}

// Tag returns the setting that adds a component and leaves it unset.
func Tag(component donburi.IComponentType) Setting {
	return Setting{component, "", func(*donburi.Entry, Way) {}}
}

// Apply writes s to an entity, adding the component if it is missing.
func (s Setting) Apply(entry *donburi.Entry, way Way) {
	store.Add(entry, s.Type)
	s.write(entry, way)
}

// Option returns a valid setting of any component that tunes a body's motion or surface.
func (r *Rand) Option() Setting {
	switch r.Int(0, 10) {
	case 0:
		return Set(components.Mass, Pick(r, 0, 0.01, 1, 30, 1000))
	case 1:
		return Set(components.GravityScale, Pick(r, 0, 0.5, 2, -1))
	case 2:
		return Set(components.Force, r.Vec(600))
	case 3:
		return Set(components.Drag, r.Pixels(0, 8))
	case 4:
		return Set(components.MaxSpeed, r.Pixels(0, 400))
	case 5:
		return Set(components.Lock, components.Axes(r.Int(0, 3)))
	case 6:
		return Tag(components.Unpushable)
	case 7:
		return Set(components.Layers, r.Layers())
	case 8:
		return Set(components.OneWayPlatform, r.direction())
	case 9:
		return Set(components.SurfaceVel, geom.V(r.Pixels(-90, 90), 0))
	}
	return Set(components.Material, r.Material())
}

// Joint returns a joint of any kind between two bodies.
func (r *Rand) Joint(a, b components.ID) Setting {
	return Set(components.Joint, components.JointData{
		A: a, B: b, AnchorA: r.Vec(4), AnchorB: r.Vec(4), Kind: components.JointKind(r.Int(1, 4)),
		Length: r.Pixels(8, 96), Stiffness: r.Pixels(1, 200), Damping: r.Pixels(0, 10), BreakForce: Pick(r, 0, 2e3, 1e5),
	})
}

// Zone returns a frame of reference around its entity.
func (r *Rand) Zone() Setting {
	area := geom.Rect{}.Grow(r.Pixels(8, 64))
	return Set(components.Frame, components.FrameData{Area: area, Gravity: r.Vec(900), Priority: int64(r.Int(-1, 1))})
}
