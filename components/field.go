package components

import "github.com/ballast/ballast/geom"

// FluidData is what fills a sensor: water, lava or wind. The zero FluidData is none.
//
// A fluid lifts a dynamic body by the weight that the body displaces, and drags it towards its own velocity.
// Its surface is the sensor's outline: it does not pour, and weighs nothing. Where fluids
// overlap, the densest counts, then the one with the fastest Flow, then the one with the most Drag.
type FluidData struct {
	// Density is in mass a px², as a material's is, and up to 1e15. Here 0 is no lift, as for wind.
	Density float64

	// Drag, up to 1e15, is how fast a body takes on the fluid's velocity, as the [Drag] component is. That is the rate for a body that
	// is all under and as dense as the fluid, or as [Wood] if that is denser. One of twice that density is dragged half as hard.
	Drag float64

	// Flow is the fluid's velocity within its body, in px/s and in that body's axes.
	Flow geom.Vec2
}

// Water returns a still fluid in which [Wood] floats half under, and [Stone] sinks.
func Water() FluidData { return FluidData{Density: 2.0 / 256, Drag: 2} }

// AttractorData is a round zone whose gravity points at its centre: a planet, or a black hole.
//
// For a dynamic body whose centre of mass is within Radius, it takes the place of the world's
// gravity. The pulls of zones that overlap add up. Nothing pulls back on the attractor.
type AttractorData struct {
	Radius  float64   // px, up to 2²⁶; with 0 it holds nothing
	Gravity float64   // px/s²; a negative one pushes away
	Falloff float64   // px: beyond this distance, Gravity falls with the distance squared; 0 keeps it constant
	Center  geom.Vec2 // from the entity's Pos, in its axes
	Adds    bool      // it pulls besides the world's gravity, and not instead
}

// A body in a [Frame] that can move feels only the fluids and attractors that are aboard, and its ship recoils from those.
var (
	// Fluid fills each of the body's sensors, part or tile, that is not a fluid of its own.
	Fluid = named("Fluid", FluidData{})

	// Attractor makes an entity with a [Pos] pull on the bodies around it. It needs no collider.
	Attractor = named("Attractor", AttractorData{})
)
