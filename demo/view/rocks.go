package view

import (
	"image"
	"math"
	"math/rand/v2"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/demo/game"
	"github.com/ballast/ballast/demo/ui"
	"github.com/ballast/ballast/geom"
)

// drawRocks draws the rocks that are polygons. Each is painted to fit its outline when it first comes into view.
func (v *View) drawRocks(e *ecs.ECS, screen *ebiten.Image, clouds *noise) {
	visible := v.camera.Visible(screen.Bounds())
	for entry := range game.Rock.Iter(e.World) {
		body, _ := v.world.Physics.Body(entry.Entity())
		if entry.HasComponent(components.Tilemap) || !body.Bounds.Touches(visible) {
			continue
		}
		id := v.world.Physics.ID(entry.Entity())
		if v.rocks[id] == nil {
			dice := rand.New(rand.NewPCG(uint64(id), 0))
			v.rocks[id] = ebiten.NewImageFromImage(paintRock(components.Collider.Get(entry).Outline(), clouds, dice))
		}
		corner := vec(v.rocks[id].Bounds().Size()).Scale(-0.5)
		screen.DrawImage(v.rocks[id], &ebiten.DrawImageOptions{GeoM: v.scene.GeoM(screen.Bounds(), v.camera.View, entry.Entity(), 1, corner)})
	}
}

type crater struct {
	centre geom.Vec2
	radius float64
}

// paintRock paints a convex outline about the middle of an image, with a facet along each edge and a few craters.
func paintRock(outline []geom.Vec2, clouds *noise, dice *rand.Rand) image.Image {
	ramp := []ui.Color{0x262036, 0x3d344c, 0x584b61, ui.Stone, 0xab979b}
	light, radius := geom.V(-0.6, -0.8), 0.0
	for _, corner := range outline {
		radius = max(radius, math.Ceil(corner.Len()))
	}
	craters, turn := make([]crater, 2+int(radius/16)), dice.Float64()
	for i := range craters { // on a spiral, which keeps them apart
		place := geom.V(0.62*radius*math.Sqrt((float64(i)+0.3)/float64(len(craters))), 0).Rotate(2.4 * (float64(i) + 3*turn))
		craters[i] = crater{place.Mul(geom.V(1, 0.75)), 3 + dice.Float64()*radius/6}
	}
	grain := geom.V(1+dice.Float64(), 1+dice.Float64())

	img := image.NewRGBA(image.Rect(0, 0, 2*int(radius), 2*int(radius)))
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			p := geom.V(float64(x)+0.5-radius, float64(y)+0.5-radius)
			depth, outwards := nearestEdge(outline, p)
			if depth < 0 {
				continue
			}
			rough := clouds.at(grain.X+p.X/200, grain.Y+p.Y/200) - 0.5
			shade := 0.45 + 0.16*p.Dot(light)/radius + 0.45*rough
			if depth < radius*(0.2+0.35*rough) {
				shade += 0.3 * outwards.Dot(light)
			}
			for _, c := range craters {
				switch from := p.Sub(c.centre); {
				case from.Len() < c.radius:
					shade -= 0.16 + 0.22*from.Dot(light)/c.radius
				case from.Len() < c.radius+1.6:
					shade += 0.18
				}
			}
			if img.Set(x, y, dither(ramp, shade, x, y)); depth < 1.2 {
				img.Set(x, y, ui.Black)
			}
		}
	}
	return img
}

// nearestEdge returns how far inside a convex outline about the origin a point is, and the normal of that edge.
func nearestEdge(outline []geom.Vec2, point geom.Vec2) (depth float64, outwards geom.Vec2) {
	depth = math.Inf(1)
	for i, corner := range outline {
		normal := outline[(i+1)%len(outline)].Sub(corner).Perp().Unit()
		if normal.Dot(corner) < 0 {
			normal = normal.Neg()
		}
		if inside := corner.Sub(point).Dot(normal); inside < depth {
			depth, outwards = inside, normal
		}
	}
	return depth, outwards
}
