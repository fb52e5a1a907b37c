package exhibit

import (
	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

// rigging is a scene's joints, each on an entity of its own.
type rigging struct {
	*Exhibit
	joints []*donburi.Entry
}

func joints() *Exhibit {
	e := empty(600)
	e.Title, e.About = "Joints", "Rods, springs, ropes and welds. The red ropes snap above a set force: hit what they hold."
	e.room()
	r := &rigging{Exhibit: e}
	r.cradle(geom.V(84, 32))
	r.springs(geom.V(264, 32))
	r.chain(geom.V(440, 32))
	r.lanterns(geom.V(560, 32))
	r.bridge(geom.V(72, 200), geom.V(408, 200))
	r.welded(geom.V(540, 190))
	e.annotate(r.count)
	return e
}

// keep lists a joint to be counted, and returns its settings.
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

// bridge hinges planks together between two piers, and loads it. It has too little slack to loop over a pier, and its
// planks pass through each other, so no blow can leave it in a knot.
func (r *rigging) bridge(start, end geom.Vec2) {
	r.caption("rope bridge", start.Lerp(end, 0.5).X, 266)
	west := r.wall(geom.R(8, start.Y-3, start.X, 280), Steel)
	east := r.wall(geom.R(end.X, end.Y-3, end.X+45, 280), Steel)
	planks, hinges := r.Physics.Join(west, east).Chain(start, end, plugin.ChainConfig{
		Links: 20, Length: end.X - start.X + 4, Width: 6, Mass: 1,
		Extra: []donburi.IComponentType{components.Layers, components.Drag},
	})
	for _, plank := range planks {
		components.Layers.SetValue(r.show(plank, Rust), apart())
		components.Drag.SetValue(plank, 1)
	}
	r.joints = append(r.joints, hinges...)
	for i := range 3 {
		r.crate(cell(start.Add(geom.V(120, -16)), geom.V(48, 0), i, 0), 18, Orange)
	}
}

// welded is five boxes that fall and rest as one cross.
func (r *rigging) welded(centre geom.Vec2) {
	r.caption("welds", centre.X, 208)
	hub := r.turning(centre, components.Box(16, 16), White)
	for _, arm := range [...]geom.Vec2{{X: 20}, {X: -20}, {Y: 20}, {Y: -20}} {
		r.keep(r.Physics.Join(hub, r.turning(centre.Add(arm), components.Box(16, 16), Cyan)).Fixed())
	}
}

func (r *rigging) count(n *Notes) {
	broken := 0
	for _, entry := range r.joints {
		if components.Joint.Get(entry).Broken {
			broken++
		}
	}
	n.read("joints", len(r.joints)-broken)
	n.read("broken", broken)
}
