package gallery

import (
	"math"

	"github.com/ballast/ballast/demo/gallery/exhibit"
	"github.com/ballast/ballast/demo/ui"
	"github.com/ballast/ballast/geom"
)

func (g *Gallery) addBackdrop(cam camera) {
	switch g.scene.Backdrop {
	case exhibit.Panels:
		g.addPanels(cam)
	case exhibit.Dusk:
		g.addDusk(cam)
	case exhibit.Stars:
		g.mesh.gradient(cam.port, solid(ui.Black), solid(ui.Navy))
		g.addStars(cam, cam.rect(g.scene.View), 160)
	}
}

// addPanels adds a wall of 20 panels across.
func (g *Gallery) addPanels(cam camera) {
	g.mesh.rect(cam.port, solid(backWall))
	whole := cam.rect(g.scene.View)
	side, seam := whole.Size().X/20, solid(ui.Navy)
	for along := side; along < max(whole.Size().X, whole.Size().Y); along += side {
		at := round(whole.Min.Add(geom.V(along, along)))
		g.mesh.rect(geom.R(at.X, cam.port.Min.Y, at.X+1, cam.port.Max.Y), seam)
		g.mesh.rect(geom.R(cam.port.Min.X, at.Y, cam.port.Max.X, at.Y+1), seam)
	}
}

// addDusk adds a sky, and two ranges of hills that move more slowly than the view.
func (g *Gallery) addDusk(cam camera) {
	const zenith, haze, glow ui.Color = 0x151b38, 0x3d3a6b, 0xc46a62
	whole := cam.rect(g.scene.View)
	height := whole.Size().Y
	band := func(from, to float64) geom.Rect {
		return geom.R(cam.port.Min.X, whole.Min.Y+from*height, cam.port.Max.X, whole.Min.Y+to*height)
	}
	g.mesh.gradient(band(0, 0.36), solid(zenith), solid(haze))
	g.mesh.gradient(band(0.36, 0.7), solid(haze), solid(glow))
	g.addStars(cam, geom.Rect{Min: whole.Min, Max: geom.V(whole.Max.X, whole.Min.Y+0.3*height)}, 50)

	for i, tint := range [...]ui.Color{0x4b3f68, 0x2d2c50} {
		near := float64(i + 1)
		ridge := func(x float64) geom.Vec2 {
			t := (x-whole.Min.X)/height*(5-near) + g.scene.View.Min.X*near/500 + 4*near
			return geom.V(x, whole.Min.Y+height*(0.48+0.11*near+0.05*math.Sin(t)+0.025*math.Sin(2.3*t+1)+0.008*math.Sin(7.1*t)))
		}
		for x, pitch := cam.port.Min.X, height/60; x < cam.port.Max.X; x += pitch {
			a, b := ridge(x), ridge(x+pitch)
			g.mesh.blend(a.Sub(geom.V(0, 1)), b.Sub(geom.V(0, 1)), paint{}, a, b, solid(tint))
			g.mesh.polygon(solid(tint), a, b, geom.V(b.X, cam.port.Max.Y), geom.V(a.X, cam.port.Max.Y))
		}
	}
}

func (g *Gallery) addStars(cam camera, area geom.Rect, count int) {
	for i := range count {
		at := round(area.Min.Add(area.Size().Mul(geom.V(noise(3*i), noise(3*i+1)))))
		g.mesh.rect(geom.R(0, 0, cam.stroke(), cam.stroke()).Add(at), solid(ui.White).faded(0.1+0.6*math.Pow(noise(3*i+2), 3)))
	}
}
