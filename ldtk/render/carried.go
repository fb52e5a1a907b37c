package render

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
)

// deepest is the longest chain of carriers that is followed. It also ends a ring of mounts.
const deepest = 16

// Pose returns where to draw an entity, a fraction alpha of the way through the last tick. What a ship carries
// follows the ship's arc, and is as upright as it is in the ship. A removed entity gives the zero Pose.
func (s *Scene) Pose(entity donburi.Entity, alpha float64) Pose {
	_, now, _ := s.path(entity, alpha, deepest)
	return now
}

// path returns an entity's poses at the start of the last tick, a fraction of the way through, and at its end.
func (s *Scene) path(entity donburi.Entity, alpha float64, depth int) (start, now, end Pose) {
	at := func(alpha float64) Pose {
		return Pose{Pos: s.physics.Interpolate(entity, alpha), Angle: s.physics.InterpolateAngle(entity, alpha)}
	}
	start, now, end = at(0), at(alpha), at(1)
	var carrierStart, carrierNow, carrierEnd Pose
	if carrier := s.carrierOf(entity); carrier != donburi.Null && depth > 0 {
		// In the carrier's axes its path is straight, and for most it is no path at all.
		carrierStart, carrierNow, carrierEnd = s.path(carrier, alpha, depth-1)
		now.Pos = carrierNow.ToWorld(carrierStart.ToLocal(start.Pos).Lerp(carrierEnd.ToLocal(end.Pos), alpha))
	}
	if body, ok := s.physics.Body(entity); ok && !s.physics.ECS().World.Entry(entity).HasComponent(components.Angle) {
		lean := body.Angle - carrierEnd.Angle
		start.Angle, now.Angle, end.Angle = carrierStart.Angle+lean, carrierNow.Angle+lean, body.Angle
	}
	return start, now, end
}

// GeoM returns the transform for an entity's sprite, whose top-left corner is at offset from its Pos, in its own
// axes. The sprite turns with the entity, and snaps to pixels as the ship that carries it does.
func (s *Scene) GeoM(screen image.Rectangle, view View, entity donburi.Entity, alpha float64, offset geom.Vec2) ebiten.GeoM {
	at := s.siteOf(entity, alpha, offset)
	return view.GeoM(screen, at.Pose, at.corner)
}

// siteOf returns the site of a picture at an offset from an entity: in the outermost carrier that it is upright in.
func (s *Scene) siteOf(entity donburi.Entity, alpha float64, offset geom.Vec2) site {
	own := s.Pose(entity, alpha)
	at := site{Pose: own, corner: offset}
	for range deepest {
		carrier := s.carrierOf(entity)
		if carrier == donburi.Null {
			break
		}
		pose := s.Pose(carrier, alpha)
		if !aligned(pose.Angle, own.Angle) {
			return at
		}
		entity, at = carrier, site{Pose: pose, corner: pose.ToLocal(own.Pos).Add(offset)}
	}
	world := s.physics.ECS().World
	if at.Angle == 0 && world.Valid(entity) && (isStatic(world.Entry(entity)) || !s.isShip(entity)) {
		return site{corner: at.ToWorld(at.corner)}
	}
	return at
}

func (s *Scene) isShip(entity donburi.Entity) bool {
	entry := s.physics.ECS().World.Entry(entity)
	return entry.HasComponent(components.Tilemap) || entry.HasComponent(components.Frame)
}

// carrierOf returns what an entity is mounted on, or else the frame that it is in, or Null.
func (s *Scene) carrierOf(entity donburi.Entity) donburi.Entity {
	if world := s.physics.ECS().World; world.Valid(entity) {
		if carrier, ok := s.physics.Entity(valueOf(world.Entry(entity), components.Mount)); ok {
			return carrier
		}
	}
	body, _ := s.physics.Body(entity)
	return body.Frame
}
