package exhibit

import (
	"math"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

func queries() *Exhibit {
	e := empty(0)
	e.Title, e.About = "Queries", "Move the pointer: it casts 720 rays, finds the nearest surface, and has a box cast at it."
	e.Ammo.Bounce, e.Ammo.Speed = 1, 120
	e.Focus = e.View.Center()
	places := e.lay("obt",
		`########################################`,
		`##F..........7####F..................7##`,
		`#F....................................7#`,
		`#....o.................b...............#`,
		`#........./\...............##....o.....#`,
		`#.........7F....o..........##..........#`,
		`#...b..................................#`,
		`#..................................b...#`,
		`#............b...........o.............#`,
		`#.......o..............................#`,
		`#............................../\......#`,
		`#..............................7F......#`,
		`#.................##....b..............#`,
		`#.................##...............o...#`,
		`#.t.........o..............o...........#`,
		`#......................................#`,
		`#......................([##])........./#`,
		`########################################`,
	)
	e.drift(places['o'], components.Circle(9))
	e.drift(places['b'], components.Box(18, 18))
	e.annotate(e.shine)
	e.annotate(e.findNearest)
	e.annotate(func(n *Notes) { e.castBox(n, places['t'][0]) })
	e.annotate(e.scan)
	return e
}

// drift spawns bodies that wander for ever.
func (e *Exhibit) drift(places []geom.Vec2, collider components.ColliderData) {
	for _, pos := range places {
		body, heading := e.body(pos, collider, Orange), pos.X+pos.Y
		components.Vel.SetValue(body, geom.V(geom.Cos(heading), geom.Sin(heading)).Scale(14))
		components.Material.SetValue(body, components.MaterialData{Restitution: 1})
	}
}

// probe is the pointer, or without one a point that wanders.
func (e *Exhibit) probe() geom.Vec2 {
	if e.Input.Pointing {
		return e.Input.Pointer
	}
	return e.View.Center().Add(geom.V(110, 20).Mul(geom.V(e.wave(900), e.wave(400))))
}

// shine lights what the probe can see.
func (e *Exhibit) shine(n *Notes) {
	const rays, reach = 720, 360
	source := e.probe()
	n.dot(source, White)
	n.Labels = append(n.Labels, Label{"RayCast", source.Sub(geom.V(0, 18)), White})
	if len(e.Physics.AtPoint(nil, source, plugin.Filter{})) > 0 {
		return // a ray ignores what it starts inside
	}
	cast := func(i int) geom.Vec2 {
		angle := float64(turn*float64(i)) / rays
		ray := geom.V(geom.Cos(angle), geom.Sin(angle)).Scale(reach)
		if hit, ok := e.Physics.RayCast(source, ray, plugin.Filter{}); ok {
			return hit.Point
		}
		return source.Add(ray)
	}
	last := cast(0)
	for i := 1; i <= rays; i++ {
		next := cast(i)
		n.Glows, last = append(n.Glows, Glow{Source: source, A: last, B: next, Reach: reach}), next
	}
}

func (e *Exhibit) findNearest(n *Notes) {
	if hit, ok := e.Physics.Nearest(e.probe(), math.Inf(1), plugin.Filter{}); ok {
		n.Lines = append(n.Lines, Line{From: e.probe(), To: hit.Point, Tint: White})
		n.dot(hit.Point, White)
		n.read("px to the nearest", int(hit.Distance))
	}
}

// castBox shows how far a box would get on its way to the probe, and the normal of what stops it.
func (e *Exhibit) castBox(n *Notes, from geom.Vec2) {
	box, move := components.Box(20, 20), e.probe().Sub(from)
	if hit, ok := e.Physics.ShapeCast(box, from, move, plugin.Filter{}); ok {
		move = move.Unit().Scale(hit.Distance)
		n.Lines = append(n.Lines, Line{From: hit.Point, To: hit.Point.Add(hit.Normal.Scale(14)), Tint: White})
	}
	n.Lines = append(n.Lines, Line{From: from, To: from.Add(move), Tint: Gold})
	n.Boxes = append(n.Boxes, Box{box.Bounds().Add(from), Gold}, Box{box.Bounds().Add(from.Add(move)), Gold})
	n.Labels = append(n.Labels, Label{"ShapeCast", from.Add(geom.V(6, 20)), Gold})
}

// scan sweeps a box to and fro, and marks each body and tile in it.
func (e *Exhibit) scan(n *Notes) {
	area := geom.R(470, 100, 590, 188).Add(geom.V(0, 56).Scale(e.wave(700)))
	hits := e.Physics.InBox(nil, area, plugin.Filter{})
	for _, hit := range hits {
		body, _ := e.Physics.Body(hit.Entity)
		if hit.Tile {
			body.Bounds = geom.R(0, 0, tileSize, tileSize).Add(cell(geom.Vec2{}, geom.V(tileSize, tileSize), int(hit.Col), int(hit.Row)))
		}
		n.Boxes = append(n.Boxes, Box{body.Bounds, Green})
	}
	n.Boxes = append(n.Boxes, Box{area, Green})
	n.Labels = append(n.Labels, Label{"InBox", geom.V(area.Center().X, area.Min.Y-8), Green})
	n.read("in the box", len(hits))
}
