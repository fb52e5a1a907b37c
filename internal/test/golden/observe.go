package golden

import (
	"cmp"
	"slices"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/hash"
	"github.com/ballast/ballast/internal/test/worldgen"
	"github.com/ballast/ballast/plugin"
)

// Every so many ticks, the observer looks closely at up to so many bodies.
const (
	surveyTicks  = 16
	surveyBodies = 32
)

// observer digests what a game is told. It names each field, so that a new one
// changes no digest, and takes ids for entities, which differ between peers.
// As in a checksum, the two zeros are alike.
type observer struct {
	physics *plugin.Physics
	query   *donburi.Query
	sum     hash.Sum

	sortEvents bool
}

func newObserver(physics *plugin.Physics) *observer {
	return &observer{physics: physics, query: donburi.NewQuery(filter.Contains(components.Pos)), sum: hash.Seed}
}

// observe takes in the tick that has just run.
func (o *observer) observe() {
	o.sum = o.sum.Uint(o.physics.Tick())
	events := o.physics.Events()
	if o.sortEvents {
		events = slices.SortedStableFunc(slices.Values(events), func(a, b plugin.Event) int { return cmp.Compare(a.A.ID, b.A.ID) })
	}
	for _, e := range events {
		o.sum = o.sum.Uint(uint64(e.Kind)).Vec(e.Point).Vec(e.Normal).Float(e.Speed).Uint(uint64(e.Joint))
		o.piece(e.A)
		o.piece(e.B)
	}
	for _, fault := range o.physics.Faults() {
		o.sum = foldBytes(o.sum.Uint(uint64(fault.ID)), []byte(fault.Field))
	}
	if o.physics.Tick()%surveyTicks == 0 {
		o.survey()
	}
}

// survey reads bodies spread evenly over the ids, and makes queries around a few.
func (o *observer) survey() {
	var ids []components.ID
	for entry := range o.query.Iter(o.physics.ECS().World) {
		// Only what has been read is asked for its id, since asking sooner hands one out.
		if _, isBody := o.physics.Body(entry.Entity()); isBody {
			ids = append(ids, o.physics.ID(entry.Entity()))
		}
	}
	slices.Sort(ids)
	r := worldgen.NewRand(o.physics.Tick(), 0)
	for i := 0; i < len(ids); i += 1 + len(ids)/surveyBodies {
		entity, _ := o.physics.Entity(ids[i])
		body, _ := o.physics.Body(entity)
		o.body(entity, body)
		o.contacts(entity)
		if r.OneIn(8) {
			o.queries(r, entity, body.Pos.Add(r.Vec(24)))
		}
	}
}

func (o *observer) body(entity donburi.Entity, b plugin.Body) {
	o.sum = o.sum.Vec(b.Pos).Vec(b.Vel).Vec(b.Bounds.Min).Vec(b.Bounds.Max).Float(b.Mass).Vec(b.Gravity)
	o.sum = o.sum.Vec(b.FrameVel).Bool(b.Dynamic).Bool(b.Asleep).Vec(o.physics.Interpolate(entity, 0.25))
	o.entity(b.Frame)
	o.entity(b.Carrier)

	entry := o.physics.ECS().World.Entry(entity)
	for _, component := range []*donburi.ComponentType[geom.Vec2]{components.Pos, components.Vel, components.PrevPos} {
		if entry.HasComponent(component) {
			o.sum = o.sum.Vec(component.GetValue(entry))
		}
	}
	if entry.HasComponent(components.Aabb) {
		box := components.Aabb.GetValue(entry)
		o.sum = o.sum.Vec(box.Min).Vec(box.Max)
	}
}

func (o *observer) contacts(entity donburi.Entity) {
	for _, c := range o.physics.Contacts(nil, entity) {
		o.piece(c.Own)
		o.piece(c.Other)
		o.sum = o.sum.Vec(c.Point).Vec(c.Normal).Float(c.Depth).Vec(c.Vel).Bool(c.OneWay)
		o.sum = o.sum.Float(c.Material.Friction).Float(c.Material.Restitution).Float(c.Material.Density)
	}
}

// queries makes one of each kind.
func (o *observer) queries(r *worldgen.Rand, near donburi.Entity, at geom.Vec2) {
	only := worldgen.Pick(r, plugin.Filter{}, plugin.Filter{Sensors: true}, plugin.Filter{As: near},
		plugin.Filter{Mask: 2, SkipOneWay: true}, plugin.Filter{Exclude: []donburi.Entity{near}})
	collider, move := r.Collider(4, 28), r.Vec(200)

	o.hit(o.physics.RayCast(at, move, only))
	o.hit(o.physics.ShapeCast(collider, at, move, only))
	o.hit(o.physics.Nearest(at, 64, only))
	hits := o.physics.AtPoint(nil, at, only)
	hits = o.physics.InBox(hits, geom.Rect{Min: at, Max: at}.Grow(20), only)
	for _, hit := range o.physics.Overlap(hits, collider, at, only) {
		o.hit(hit, true)
	}
}

func (o *observer) hit(h plugin.Hit, found bool) {
	o.sum = o.sum.Bool(found)
	if found {
		o.piece(h.Piece)
		o.sum = o.sum.Vec(h.Point).Vec(h.Normal).Float(h.Distance).Bool(h.OneWay)
	}
}

func (o *observer) piece(p plugin.Piece) {
	o.sum = foldInts(o.sum.Uint(uint64(p.ID)), int(p.Value), p.Index, p.Col, p.Row).Bool(p.Tile).Bool(p.Sensor)
	o.entity(p.Entity)
}

func (o *observer) entity(entity donburi.Entity) {
	var id components.ID
	if o.physics.ECS().World.Valid(entity) {
		id = o.physics.ID(entity)
	}
	o.sum = o.sum.Uint(uint64(id))
}

func foldCounts(sum hash.Sum, d plugin.Diagnostics) hash.Sum {
	return foldInts(sum, d.Bodies, d.Awake, d.Pairs, d.Contacts)
}

func foldInts(sum hash.Sum, values ...int) hash.Sum {
	for _, value := range values {
		sum = sum.Uint(uint64(value))
	}
	return sum
}

func foldBytes(sum hash.Sum, data []byte) hash.Sum {
	for _, b := range data {
		sum = sum.Uint(uint64(b))
	}
	return sum
}
