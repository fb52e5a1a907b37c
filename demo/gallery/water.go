package gallery

import (
	"math"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/demo/gallery/exhibit"
	"github.com/ballast/ballast/demo/ui"
	"github.com/ballast/ballast/geom"
)

// addFluids draws each box of fluid twice: solidly behind the bodies, and as a tint over what is under.
func (g *Gallery) addFluids(cam camera, layer depth) {
	if g.isHeavy() {
		return // they have none, and many props to search
	}
	seconds := float64(g.Tick()) / float64(g.scene.Physics.Config().TickRate)
	for _, prop := range g.scene.Props {
		entry := g.scene.Physics.ECS().World.Entry(prop.Entity)
		shape := components.Collider.GetValue(entry)
		area, fluid := shape.Bounds().Add(components.Pos.GetValue(entry)), shape.Fluid()
		switch {
		case fluid == components.FluidData{} || !area.Touches(cam.view):
		case fluid.Flow.IsZero():
			g.addPool(cam, area, seconds, layer)
			if layer == inFront {
				g.addBanks(cam)
			}
		case layer == inFront:
			g.addStream(cam, area, fluid.Flow.Scale(seconds), prop.Tint)
		}
	}
}

// addPool ripples its surface by a pixel or so. The fluid's own is flat.
func (g *Gallery) addPool(cam camera, area geom.Rect, seconds float64, layer depth) {
	const pitch = 4
	top, bottom, phase := solid(sea).mix(solid(deepSea), 0.35), solid(deepSea).mix(solid(ui.Navy), 0.6), 2.0
	if layer == inFront {
		top, bottom, phase = solid(sea).faded(0.3), solid(deepSea).faded(0.35), 0
	}
	surface := func(x float64) geom.Vec2 {
		return cam.toScreen(geom.V(x, area.Min.Y+0.8*math.Sin(x/13+2*seconds+phase)+0.5*math.Sin(x/5.3-3*seconds)))
	}
	for x := area.Min.X; x < area.Max.X; x += pitch {
		next := min(x+pitch, area.Max.X)
		a, b := surface(x), surface(next)
		g.mesh.blend(a, b, top, cam.toScreen(geom.V(x, area.Max.Y)), cam.toScreen(geom.V(next, area.Max.Y)), bottom)
		if layer == inFront {
			g.mesh.line(a, b, cam.pixel(), solid(ui.Cyan))
		}
	}
}

// addBanks draws the ground again, over the part of a pool's box that is buried in it.
func (g *Gallery) addBanks(cam camera) {
	g.addTiles(cam)
	for _, prop := range g.scene.Props {
		if prop.Tint == exhibit.Earth {
			g.addProp(cam, prop)
		}
	}
}

// addStream draws streaks that have been carried some way.
func (g *Gallery) addStream(cam camera, area geom.Rect, carried geom.Vec2, tint exhibit.Tint) {
	shade, density := rampOf(tint), 1.0
	if tint == exhibit.White { // air
		density = 0.25
		g.mesh.gradient(cam.rect(area), paint{}, shade.mid.faded(0.15))
	} else {
		g.mesh.rect(cam.rect(area), shade.mid.faded(0.55))
	}
	size, tail := area.Size(), carried.Unit().Scale(9)
	for i := range int(density * size.X * size.Y / 60) {
		at := geom.V(noise(2*i), noise(2*i+1)).Mul(size).Add(carried.Scale(0.6 + 0.4*noise(i)))
		at = area.Min.Add(geom.V(at.X-size.X*math.Floor(at.X/size.X), at.Y-size.Y*math.Floor(at.Y/size.Y)))
		g.mesh.line(cam.toScreen(at), cam.toScreen(area.Clamp(at.Sub(tail))), cam.pixel(), shade.light.faded(0.6*math.Sqrt(density)))
	}
}
