package determinism

import (
	"math"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/hash"
	"github.com/ballast/ballast/internal/test/worldgen"
	"github.com/ballast/ballast/plugin"
)

// water is the value of the pool's tiles.
const water = 7

// entry returns a fixture.
func (w *World) entry(id components.ID) *donburi.Entry {
	entity, _ := w.Entity(id)
	return w.entities.Entry(entity)
}

// script plays the game's part in a tick.
func (w *World) script(*ecs.ECS) {
	tick, r := w.Tick(), worldgen.NewHashRand(w.Tick())
	w.runMachines(float64(tick) / 47)
	if tick%4 == 0 {
		w.steer(r)
	}
	if tick%200 == 0 {
		tile := worldgen.Pick(r, components.Tile{}, components.SolidTile(), components.SlopeTile(components.BottomLeft, 0.1, 0.9))
		if err := components.Tilemap.Get(w.entry(w.level)).SetTile(r.Int(20, 23), 20, tile); err != nil {
			panic(err) // the cell is within the level
		}
	}
	if tick%600 == 0 {
		kind := components.JointKind(tick/600%2) * components.FixedJoint
		components.Joint.SetValue(w.entry(w.dock), components.JointData{Kind: kind, A: w.ship, B: w.tug})
	}
	hit, ok := w.Nearest(geom.V(r.Float(20, 1000), r.Float(100, 330)), 30, plugin.Filter{})
	if ok && tick%5 == 0 {
		// Only debris has a Mass.
		if body := w.entities.Entry(hit.Entity); body.HasComponent(components.Mass) {
			w.meddle(r, body)
		}
	}
}

func (w *World) runMachines(angle float64) {
	sin, cos := geom.Sin(angle), geom.Cos(angle)
	components.Vel.SetValue(w.entry(w.lift), geom.V(0, 60.6).Scale(cos))
	components.Vel.SetValue(w.entry(w.paddle), geom.V(50.5, 9.1).Scale(cos))
	components.Vel.SetValue(w.entry(w.shipLift), geom.V(0, -7.7).Scale(sin))

	ship := w.entry(w.ship)
	goal := geom.V(410, -600).Add(geom.V(cos, sin).Scale(70))
	components.Force.SetValue(ship, goal.Sub(components.Pos.GetValue(ship)).Scale(25))
	tug := w.entry(w.tug)
	w.Impulse(tug.Entity(), components.Pos.GetValue(ship).Sub(components.Pos.GetValue(tug)).Scale(0.05))
}

// meddle does to a body one of the things that games do.
func (w *World) meddle(r *worldgen.Rand, body *donburi.Entry) {
	top := geom.V(r.Float(40, 980), 10)
	switch r.Int(0, 7) {
	case 0:
		w.Impulse(body.Entity(), r.FloatVec(500))
	case 1:
		w.Displace(body.Entity(), r.FloatVec(6))
	case 2:
		w.DropThrough(body.Entity())
	case 3:
		components.Pos.SetValue(body, top)
	case 4:
		components.Vel.SetValue(body, geom.V(r.Float(-20000, 20000), r.Float(0, 900)))
	case 5:
		components.Collider.SetValue(body, components.Circle(r.Float(3, 9)))
	case 6:
		body.Remove()
		w.addDebris(r, top)
	case 7:
		bad := worldgen.Pick(r, 1e30, -1e30, 3e9, math.NaN())
		if r.OneIn(8) {
			components.Pos.Get(body).X = bad // which quarantines it for good
			w.addDebris(r, top)
		}
	}
}

// react replaces what has left the level, and splashes what has entered the pool.
func (w *World) react(*ecs.ECS) {
	r := worldgen.NewHashRand(^w.Tick())
	for _, event := range w.Events() {
		switch {
		case event.Kind == plugin.LeftBounds:
			w.addDebris(r, geom.V(r.Float(40, 980), 10))
		case event.Kind == plugin.SensorEntered && event.B.Value == water && w.entities.Valid(event.A.Entity):
			w.Impulse(event.A.Entity, geom.V(0, -0.1).Scale(event.Speed))
		}
	}
}

// Answers returns a hash of what the game is told and the checksum leaves out:
// the last tick's events, and the results of one query of each kind.
func (w *World) Answers() uint64 {
	h, r := hash.Seed, worldgen.NewHashRand(w.Tick())
	for _, e := range w.Events() {
		h = hashPiece(hashPiece(h, e.A), e.B).Uint(uint64(e.Kind)).Vec(e.Point).Vec(e.Normal).Float(e.Speed)
	}
	at, move, all := geom.V(r.Float(0, 1024), r.Float(200, 350)), r.FloatVec(300), plugin.Filter{Sensors: true}
	probe := components.Capsule(9.1, 21.7)
	ray, _ := w.RayCast(at, move, all)
	cast, _ := w.ShapeCast(probe, at, move, all)
	nearest, _ := w.Nearest(at, math.Inf(1), plugin.Filter{Mask: ghostLayer})
	w.hits = w.AtPoint(w.Overlap(append(w.hits[:0], ray, cast, nearest), probe, at, all), at, all)
	for _, hit := range w.hits {
		h = hashPiece(h, hit.Piece).Vec(hit.Point).Vec(hit.Normal).Float(hit.Distance)
	}
	w.contacts = w.Contacts(w.contacts[:0], nearest.Entity)
	for _, c := range w.contacts {
		h = hashPiece(h, c.Other).Vec(c.Point).Vec(c.Normal).Vec(c.Vel).Float(c.Depth)
	}
	return uint64(h.Float(geom.Atan2(move.Y, move.X)))
}

func hashPiece(h hash.Sum, p plugin.Piece) hash.Sum {
	return h.Uint(uint64(p.ID)).Uint(uint64(p.Index)).Uint(uint64(p.Col)).Uint(uint64(p.Row))
}
