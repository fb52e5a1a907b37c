package game

import (
	"math"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
	"github.com/yohamta/donburi/filter"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin/rollback"
)

// The asteroid field is a grid of plots, with at most one rock somewhere in each.
const (
	fieldLeft, fieldTop  = -300, -900
	fieldCols, fieldRows = 16, 7
	plotSide             = 330

	smallestRock, largestRock = 34, 88 // px from the middle to the furthest corner: none fits a hatch
	rockCorners               = 8
	rockDrift                 = 14       // px/s at most
	rockSpin                  = 0.7      // rad/s at most, for the smallest
	rockDensity               = 1.0 / 96 // a hull has 1/256
	rockDrag                  = 0.1      // a struck rock goes a long way

	harbourMargin = 260 // px beyond the middle of a berth
	deflector     = 80  // px/s² with which a port pushes rocks out of its harbour
)

// Field returns the part of space that has asteroids.
func Field() geom.Rect {
	return geom.R(fieldLeft, fieldTop, fieldLeft+fieldCols*plotSide, fieldTop+fieldRows*plotSide)
}

func (w *World) spawnField() {
	dice := rollback.Random(w.Physics) // the same on every platform
	between := func(low, high float64) float64 { return low + float64((high-low)*dice.Float64()) }
	harbours := w.harbours()

	for plot := range fieldCols * fieldRows {
		size := between(smallestRock, between(smallestRock, largestRock)) // most are small
		pos := geom.V(float64(fieldLeft+plot%fieldCols*plotSide), float64(fieldTop+plot/fieldCols*plotSide))
		pos = pos.Add(geom.V(between(size, plotSide-size), between(size, plotSide-size)))
		if harbours[0].holds(pos) || harbours[1].holds(pos) || pos.Sub(w.Centre(w.Hauler)).Len() < size+260 {
			continue
		}
		var outline [rockCorners]geom.Vec2
		for i := range outline { // corners on an oval make it convex
			corner := geom.V(size, 0).Rotate((float64(i) + between(-0.35, 0.35)) * (2 * math.Pi / rockCorners))
			outline[i] = corner.Mul(geom.V(1, 0.8))
		}
		rock := components.SpawnDynamic(w.ECS.World, pos, components.Polygon(outline[:]...), Rock,
			components.Angle, components.Spin, components.Material, components.Drag, components.Force)
		components.Angle.SetValue(rock, between(0, math.Pi))
		components.Spin.SetValue(rock, math.Copysign(between(0.3, 1), between(-1, 1))*(rockSpin*smallestRock)/size)
		components.Vel.SetValue(rock, geom.V(between(-rockDrift, rockDrift), between(-rockDrift, rockDrift)))
		components.Material.SetValue(rock, components.MaterialData{Friction: 0.05, Restitution: 0.6, Density: rockDensity})
		components.Drag.SetValue(rock, rockDrag)
	}
}

// A harbour is the circle that a docked hauler sweeps as its port turns.
type harbour struct {
	centre geom.Vec2
	radius float64
}

func (h harbour) holds(pos geom.Vec2) bool { return pos.Sub(h.centre).Len() < h.radius }

func (w *World) harbours() (harbours [2]harbour) {
	for i, port := range [...]components.ID{w.Derelict, w.Outpost} {
		harbours[i] = harbour{w.Centre(port), w.BerthCentre(port).Sub(w.Centre(port)).Len() + harbourMargin}
	}
	return harbours
}

// clearHarbours pushes rocks out of the harbours, so that none is wedged between two ships.
func (w *World) clearHarbours() ecs.System {
	rocks := donburi.NewQuery(filter.Contains(Rock))
	return func(e *ecs.ECS) {
		harbours := w.harbours()
		for entry := range rocks.Iter(e.World) {
			pos := components.Pos.GetValue(entry)
			components.Force.SetValue(entry, geom.Vec2{})
			for _, harbour := range harbours {
				if harbour.holds(pos) {
					w.accelerate(entry, w.wayOut(harbour, pos).Scale(deflector))
				}
			}
		}
	}
}

// wayOut is straight out of a harbour, but sideways off the hauler, which a rock would otherwise hold from its berth.
func (w *World) wayOut(harbour harbour, rock geom.Vec2) geom.Vec2 {
	hull := geom.Rect{Max: Ship.Get(w.Entry(w.Hauler)).Size}
	if local := w.ToLocal(w.Hauler, rock); hull.Grow(largestRock).Contains(local) {
		return geom.V(0, math.Copysign(1, local.Y-hull.Center().Y)).Rotate(w.Angle(w.Hauler))
	}
	return rock.Sub(harbour.centre).Unit()
}
