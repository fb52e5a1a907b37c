package exhibit

import (
	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
)

// rigging is a scene's joints, each on an entity of its own.
type rigging struct {
	*Exhibit
	joints []*donburi.Entry
}

func joints() *Exhibit {
	e := empty(600)
	e.Title, e.About = "Joints", "Rods, springs, ropes and welds. The red ropes snap above a set force: hit what they hold."
	for _, wall := range [...]geom.Rect{
		geom.R(0, 0, 640, 8), geom.R(0, 280, 640, 288), geom.R(0, 8, 8, 280), geom.R(632, 8, 640, 280),
	} {
		e.wall(wall, Steel)
	}
	r := &rigging{Exhibit: e}
	r.cradle(geom.V(84, 32))
	r.springs(geom.V(264, 32))
	r.chain(geom.V(440, 32))
	r.lanterns(geom.V(560, 32))
	r.bridge(geom.V(72, 200), 20)
	r.welded(geom.V(540, 190))
	e.annotate(r.describe)
	return e
}

// keep lists a joint to be drawn, and returns its settings.
func (r *rigging) keep(joint *donburi.Entry) *components.JointData {
	r.joints = append(r.joints, joint)
	return components.Joint.Get(joint)
}

// rope ties two bodies' centres, just taut.
func (r *rigging) rope(a, b *donburi.Entry) *components.JointData {
	return r.keep(r.Physics.Join(a, b).Rope(posOf(a), posOf(b)))
}

func (r *rigging) peg(pos geom.Vec2) *donburi.Entry {
	return r.show(components.SpawnStatic(r.world, pos, components.Circle(3)), White)
}

// cradle is Newton's, with its first ball drawn back. The gaps are wider than a tick's travel, so that the balls
// strike one at a time.
func (r *rigging) cradle(first geom.Vec2) {
	r.caption("rods", first.X+46, first.Y-13)
	for i := range 5 {
		peg, rod := cell(first, geom.V(23, 0), i, 0), geom.V(0, 90)
		if i == 0 {
			rod = geom.V(-54, 72)
		}
		ball := r.body(peg.Add(rod), components.Circle(10), Cyan)
		components.Material.SetValue(ball, components.MaterialData{Restitution: 1})
		r.keep(r.Physics.Join(r.peg(peg), ball).Distance(peg, posOf(ball)))
	}
}

func (r *rigging) springs(first geom.Vec2) {
	r.caption("springs", first.X+39, first.Y-13)
	for i := range 4 {
		peg := cell(first, geom.V(26, 0), i, 0)
		hook, weight := r.peg(peg), r.body(peg.Add(geom.V(0, 36)), components.Box(16, 16), Green)
		r.keep(r.Physics.Join(hook, weight).Spring(peg, posOf(weight), float64(16+5*i), 0.02))
	}
}

// chain swings a heavy ball on light links.
func (r *rigging) chain(peg geom.Vec2) {
	const links = 8
	r.caption("chain", peg.X, peg.Y-13)
	last, pitch := r.peg(peg), geom.V(6, 9)
	for i := 1; i <= links; i++ {
		link := r.body(cell(peg, pitch, i, i), components.Circle(3), Gold)
		components.Mass.SetValue(link, 0.5)
		r.rope(last, link)
		last = link
	}
	r.rope(last, r.body(cell(peg, pitch, links+2, links+2), components.Circle(14), Orange))
}

// lanterns hang by ropes that bear twice their weight.
func (r *rigging) lanterns(first geom.Vec2) {
	r.caption("breakable", first.X+24, first.Y-13)
	for i := range 3 {
		peg := cell(first, geom.V(24, 0), i, 0)
		lantern := r.body(cell(peg.Add(geom.V(0, 40)), geom.V(0, 18), 0, i), components.Box(16, 16), Gold)
		r.rope(r.peg(peg), lantern).BreakForce = 2 * r.Physics.Config().Gravity.Y
	}
}

// bridge ropes planks together between two piers, and loads it.
func (r *rigging) bridge(start geom.Vec2, planks int) {
	pitch := geom.V(16, 0)
	end := cell(start, pitch, planks+1, 0)
	r.caption("rope bridge", start.Lerp(end, 0.5).X, 266)
	r.wall(geom.R(8, start.Y+3, start.X+3, 280), Steel)
	r.wall(geom.R(end.X-3, end.Y+3, end.X+45, 280), Steel)
	last := r.peg(start)
	for i := 1; i <= planks; i++ {
		plank := r.body(cell(start, pitch, i, 0), components.Box(13, 6), Rust)
		components.Mass.SetValue(plank, 1)
		components.Drag.SetValue(plank, 1)
		r.rope(last, plank).Length += 0.4
		last = plank
	}
	r.rope(last, r.peg(end))
	for i := range 3 {
		r.body(cell(start.Add(geom.V(120, -16)), geom.V(48, 0), i, 0), components.Box(18, 18), Orange)
	}
}

// welded is five boxes that fall and rest as one cross.
func (r *rigging) welded(centre geom.Vec2) {
	r.caption("welds", centre.X, 208)
	hub := r.body(centre, components.Box(16, 16), White)
	for _, arm := range [...]geom.Vec2{{X: 20}, {X: -20}, {Y: 20}, {Y: -20}} {
		r.keep(r.Physics.Join(hub, r.body(centre.Add(arm), components.Box(16, 16), Cyan)).Fixed())
	}
}

func (r *rigging) describe(n *Notes) {
	place := func(id components.ID) geom.Vec2 {
		entity, _ := r.Physics.Entity(id)
		return posOf(r.world.Entry(entity))
	}
	broken := 0
	for _, entry := range r.joints {
		joint := components.Joint.Get(entry)
		if joint.Broken {
			broken++
			continue
		}
		line := Line{From: place(joint.A), To: place(joint.B), Tint: White, Coiled: joint.Kind == components.SpringJoint}
		switch {
		case joint.BreakForce > 0:
			line.Tint = Red
		case joint.Kind == components.RopeJoint:
			line.Tint = Rust
		}
		n.Lines = append(n.Lines, line)
	}
	n.read("joints", len(r.joints)-broken)
	n.read("broken", broken)
}
