package view

import (
	"image"
	"math"
	"math/rand/v2"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ballast/ballast/demo/ui"
	"github.com/ballast/ballast/geom"
)

const (
	skySide   = 512 // the nebula and the stars repeat after this many pixels
	starCount = 260

	nebulaDepth = 0.02 // how far a layer moves for each pixel that the camera does
	planetDepth = 0.035
)

// Sky is the backdrop. It takes a moment to paint, so make one and share it.
type Sky struct {
	nebula, planet *ebiten.Image
	stars          []star
	clouds         *noise
}

type star struct {
	pos   geom.Vec2
	depth float64
	tint  ui.Color
}

// NewSky paints the same sky each time.
func NewSky() *Sky {
	dice := rand.New(rand.NewPCG(3, 0))
	clouds := newNoise(dice)
	s := &Sky{clouds: clouds, nebula: ebiten.NewImageFromImage(paintNebula(clouds)), planet: ebiten.NewImageFromImage(paintPlanet(clouds))}
	tints := [...]ui.Color{ui.White, ui.Grey, ui.Grey, ui.Cyan, ui.Cream}
	for range starCount {
		s.stars = append(s.stars, star{
			pos:   geom.V(dice.Float64(), dice.Float64()).Scale(skySide),
			depth: 0.04 + 0.3*math.Pow(dice.Float64(), 3),
			tint:  tints[dice.IntN(len(tints))],
		})
	}
	return s
}

// draw turns the sky about the middle of the screen. Places on it are measured from there, in the world's axes.
func (s *Sky) draw(screen *ebiten.Image, kit *ui.Kit, camera *camera) {
	canvas := kit.Canvas(screen)
	reach, middle := canvas.Size.Len()/2, canvas.Size.Scale(0.5)
	drawImage := func(img *ebiten.Image, at geom.Vec2) {
		var options ebiten.DrawImageOptions
		options.GeoM.Scale(canvas.Scale, canvas.Scale)
		options.GeoM.Translate(math.Floor(at.X*canvas.Scale), math.Floor(at.Y*canvas.Scale))
		options.GeoM.Rotate(-camera.Angle)
		options.GeoM.Translate(middle.X*canvas.Scale, middle.Y*canvas.Scale)
		screen.DrawImage(img, &options)
	}
	repeat(camera.Center.Scale(-nebulaDepth), reach, func(at geom.Vec2) { drawImage(s.nebula, at) })
	for _, star := range s.stars {
		// Near stars are brighter, and streak at speed.
		streak, tint := camera.vel.Scale(2.5*star.depth).Rotate(-camera.Angle), star.tint.Faded(0.3+3*star.depth)
		repeat(star.pos.Sub(camera.Center.Scale(star.depth)), reach, func(at geom.Vec2) {
			at = at.Rotate(-camera.Angle).Add(middle)
			for along := 0.0; along <= min(streak.Len(), 8) && (geom.Rect{Max: canvas.Size}).Contains(at); along++ {
				canvas.Fill(geom.R(0, 0, 1, 1).Add(at.Add(streak.Unit().Scale(along))), tint)
			}
		})
	}
	drawImage(s.planet, geom.V(100, -150).Sub(camera.Center.Scale(planetDepth)))
}

// repeat calls draw at each copy of a point whose square of sky could be within reach of the middle.
func repeat(point geom.Vec2, reach float64, draw func(geom.Vec2)) {
	first := func(x float64) float64 { return x - skySide*math.Ceil((x+reach)/skySide) }
	for y := first(point.Y); y < reach; y += skySide {
		for x := first(point.X); x < reach; x += skySide {
			draw(geom.V(x, y))
		}
	}
}

func paintNebula(clouds *noise) image.Image {
	ramp := []ui.Color{0x070914, 0x0b0e1e, 0x11132b, 0x1a1839, 0x261d47, 0x35234f}
	img := image.NewRGBA(image.Rect(0, 0, skySide, skySide))
	for y := range skySide {
		for x := range skySide {
			density := clouds.at(float64(x)/skySide, float64(y)/skySide)
			img.Set(x, y, dither(ramp, 2.1*(density-0.33), x, y))
		}
	}
	return img
}

func paintPlanet(clouds *noise) image.Image {
	const radius = 110
	ramp := []ui.Color{0x090b18, 0x0f1a30, 0x132b47, 0x16405e, 0x1d5c78, 0x2f7f92, 0x62aeb0}
	img := image.NewRGBA(image.Rect(0, 0, 2*radius, 2*radius))
	for y := range 2 * radius {
		for x := range 2 * radius {
			p := geom.V(float64(x)+0.5, float64(y)+0.5).Scale(1.0 / radius).Sub(geom.V(1, 1))
			if p.Len() > 1 {
				continue
			}
			z := math.Sqrt(1 - p.Dot(p))
			light := max(-0.55*p.X-0.7*p.Y+0.3*z+0.1, 0)
			bands := clouds.at(1+0.07*p.X, 1+0.5*(p.Y+0.25*p.X-0.2*z))
			img.Set(x, y, dither(ramp, light*(0.05+1.5*bands), x, y))
		}
	}
	return img
}

// dither picks from a ramp of colours, mixing two neighbours in a fixed pattern where shade falls between them.
func dither(ramp []ui.Color, shade float64, x, y int) ui.Color {
	bayer := [4][4]float64{{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}}
	step := shade*float64(len(ramp)-1) + 0.25 + bayer[y%4][x%4]/32
	return ramp[int(min(max(step, 0), float64(len(ramp)-1)))]
}
