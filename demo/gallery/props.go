package gallery

import (
	"math"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/demo/gallery/exhibit"
	"github.com/ballast/ballast/demo/ui"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

func (g *Gallery) addProps(cam camera) {
	for _, prop := range g.scene.Props {
		g.addProp(cam, prop)
	}
}

func (g *Gallery) addProp(cam camera, prop exhibit.Prop) {
	body, ok := g.scene.Physics.Body(prop.Entity)
	if !ok || !body.Bounds.Touches(cam.view) {
		return
	}
	pointedAt := prop.Entity == g.pointer.over
	if g.scene.Crowded && body.Dynamic && !prop.Round && !pointedAt {
		// A speck is in whole pixels, so that it does not flicker as it moves.
		corner, side := round(cam.toScreen(body.Bounds.Min)), math.Ceil(body.Bounds.Size().X*cam.zoom)
		g.mesh.rect(geom.R(0, 0, side, side).Add(corner), heat(body.Vel.Len()))
		return
	}
	entry := g.scene.Physics.ECS().World.Entry(prop.Entity)
	parts, shade := g.figures.of(components.Collider.GetValue(entry)), rampOf(prop.Tint)
	switch {
	case pointedAt:
		shade = ramp{shade.mid, shade.light, solid(ui.White)}
	case body.Asleep && !entry.HasComponent(components.Spin): // the scenes of turning bodies keep their colours
		shade = shade.dimmed()
	case prop.Tint == exhibit.Stone: // no two are quite alike
		shade.mid = shade.at(0.5*noise(int(prop.Entity.Id())) - 0.3)
	}
	for i := range parts {
		g.addPart(cam, body, &parts[i], prop, shade, entry.HasComponent(components.Spin))
	}
}

func (g *Gallery) addPart(cam camera, body plugin.Body, f *figure, prop exhibit.Prop, shade ramp, turns bool) {
	p, kind, value := g.penFor(cam, body), f.shape.Kind(), f.shape.Value()
	middle, half := f.shape.Bounds().Center(), f.shape.Size().Scale(0.5)
	switch {
	case f.shape.Fluid() != components.FluidData{}: // see addFluids
	case prop.Tint == exhibit.Earth:
		p.earth(f)
	case value == exhibit.Tyre:
		p.wheel(middle, half.X, shade)
	case value == exhibit.Helmet:
		p.helmet(middle, half.X)
	case value == exhibit.Glass && kind == components.CircleShape: // an atmosphere
		g.mesh.ring(p.at(middle), half.X*cam.zoom/2, half.X*cam.zoom, shade.mid.faded(0.7), paint{})
	case value == exhibit.Glass:
		glass := rampOf(exhibit.Cyan)
		p.bevel(f, cam.stroke(), ramp{glass.mid, glass.mid.faded(0.35), glass.light})
	case value == exhibit.Timber:
		p.bevel(f, cam.stroke(), rampOf(exhibit.Rust))
	case value == exhibit.Cloth:
		p.bevel(f, cam.stroke(), ramp{solid(0xd9b686), solid(ui.Cream), solid(ui.White)})
	case kind == components.CircleShape && prop.Tint == exhibit.Stone:
		p.moon(middle, half.X, shade)
	case kind == components.CircleShape:
		g.mesh.ball(p.at(middle), half.X*cam.zoom, shade)
		if turns { // a spot, to show it
			g.mesh.disc(p.at(middle.Add(geom.V(0.55*half.X, 0))), 0.17*half.X*cam.zoom, shade.dark)
		}
	case kind == components.BoxShape && !turns && f.shape.Angle() == 0:
		g.mesh.block(cam.rect(f.shape.Bounds().Add(body.Pos)), cam.stroke(), shade)
	default:
		p.bevel(f, cam.stroke(), shade)
		p.markings(value, half, shade)
	}
}

func (p pen) markings(value int32, half geom.Vec2, shade ramp) {
	switch value {
	case exhibit.Crate:
		in, groove := half.Scale(0.62), shade.at(-0.55)
		corners := [...]geom.Vec2{in, {X: -in.X, Y: in.Y}, in.Neg(), {X: in.X, Y: -in.Y}}
		p.mesh.polygon(groove, p.at(corners[0]), p.at(corners[1]), p.at(corners[2]), p.at(corners[3]))
		p.line(corners[0], corners[2], half.X/3, shade.mid)
		p.line(corners[1], corners[3], half.X/3, shade.mid)
	case exhibit.Keg:
		for _, y := range [...]float64{-half.Y / 2, half.Y / 2} {
			p.line(geom.V(-half.X, y), geom.V(half.X, y), 1.5, shade.dark)
		}
		p.mesh.disc(p.origin, 2*p.zoom, solid(ui.Cream))
	}
}

func (p pen) wheel(middle geom.Vec2, radius float64, shade ramp) {
	centre, size := p.at(middle), radius*p.zoom
	p.mesh.disc(centre, size, solid(ui.Slate))
	p.mesh.disc(centre, 0.9*size, solid(backWall))
	p.mesh.disc(centre, 0.62*size, shade.light)
	p.mesh.disc(centre, 0.5*size, shade.dark)
	for i := range 5 {
		p.line(middle, middle.Add(geom.V(0.55*radius, 0).Rotate(float64(i)*2*math.Pi/5)), radius/7, shade.light)
	}
}

func (p pen) helmet(middle geom.Vec2, radius float64) {
	white := rampOf(exhibit.White)
	p.mesh.ball(p.at(middle), radius*p.zoom, ramp{white.mid, white.light, solid(ui.White)})
	for _, x := range [...]float64{0.15, 0.32, 0.5} {
		p.mesh.disc(p.at(middle.Add(geom.V(x*radius, 0))), 0.42*radius*p.zoom, solid(deepSea))
	}
	p.mesh.disc(p.at(middle.Add(geom.V(0.5, -0.15).Scale(radius))), 0.13*radius*p.zoom, solid(ui.Cyan))
}

func (p pen) moon(middle geom.Vec2, radius float64, shade ramp) {
	p.mesh.ball(p.at(middle), radius*p.zoom, ramp{shade.dark, shade.mid, shade.mid})
	for i := range 7 {
		crater := p.at(middle.Add(geom.V(0.27*radius*math.Sqrt(float64(i)+0.3), 0).Rotate(2.4 * float64(i))))
		size := (0.07 + 0.1*noise(i)) * radius * p.zoom
		p.mesh.disc(crater.Add(geom.V(size, size).Scale(0.2)), size, shade.at(0.4))
		p.mesh.disc(crater, size, shade.at(-0.5))
	}
}

// earth paints soil that darkens with depth, under turf. Only a round world has turf on every side.
func (p pen) earth(f *figure) {
	soil, grass := rampOf(exhibit.Earth), rampOf(exhibit.Green)
	p.fill(f, soil.dark)
	isRound := f.shape.Kind() == components.CircleShape
	for i := range f.outline {
		if isRound {
			p.band(f, i, -44*p.zoom, -4*p.zoom, soil.dark, soil.light)
		} else if next := f.outline[(i+1)%len(f.outline)]; next.X > f.outline[i].X {
			down := geom.V(0, 44*p.zoom)
			p.mesh.blend(p.at(f.outline[i]), p.at(next), soil.light, p.at(f.outline[i]).Add(down), p.at(next).Add(down), soil.dark)
		}
	}
	for i := range f.outline {
		if isRound || p.normal(f, i).Y < -0.1 {
			p.band(f, i, -6*p.zoom, -4*p.zoom, grass.dark.faded(0.5), grass.dark)
			p.band(f, i, -4*p.zoom, -1.2*p.zoom, grass.at(-0.3), grass.mid)
			p.band(f, i, -1.2*p.zoom, -0.5, grass.light, grass.light)
			p.band(f, i, -0.5, 0.5, grass.light, paint{})
		}
	}
	if isRound {
		p.mesh.ring(p.origin, 0, f.shape.Radius()*p.zoom/2, solid(ui.Gold), solid(ui.Red).faded(0))
	}
}

// noise returns a number from 0 to 1 that has nothing to do with those of its neighbours.
func noise(i int) float64 {
	mixed := uint32(i+1) * 0x9e3779b1
	mixed = (mixed ^ mixed>>15) * 0x85ebca6b
	return float64(mixed^mixed>>13) / (1 << 32)
}
