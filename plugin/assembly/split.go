package assembly

import (
	"fmt"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/shape"
	"github.com/ballast/ballast/plugin"
)

// Split makes a body of each group of a tilemap's tiles that no longer touches the rest. Tiles hold together
// where their cells share a side; sensors hold nothing. It returns nil if the tilemap is in one piece or has no
// tiles left, which is quick enough to ask after every edit.
//
// Otherwise it returns the pieces, the heaviest first. That one is the entity itself, with its Pos and its columns
// and rows. The others are new entities whose grids are cut to size. They have the settings of the whole, but no
// Force or Torque, and none of the game's own components: give those as extra, and they are added unset.
//
// Every tile keeps its place and its velocity. Each piece takes its share of any Mass, of the interior and of the
// hull, and the passengers, mounts and joints that are on it. A split reads the components, as [plugin.Physics.Sync] does.
func Split(physics *plugin.Physics, entity donburi.Entity, extra ...donburi.IComponentType) ([]Placement, error) {
	y := yardOf(physics)
	m, err := y.tilemap(entity)
	if err == nil && m.Whole() {
		return nil, nil
	}
	if err == nil {
		y.MarkChanged(entity)
		physics.Sync()
		err = y.absence(entity)
	}
	if err != nil {
		return nil, fmt.Errorf("ballast: Split: the entity %w", err)
	}
	return y.split(entity, extra), nil
}

func (y yard) split(entity donburi.Entity, extra []donburi.IComponentType) []Placement {
	s, whole := y.Store, y.Body(entity)
	id, stance, plan := whole.ID, s.Stance(whole), planSplit(whole)
	riders, motion := y.riders(id), y.motionOf(whole)

	pieces := make([]Placement, len(plan.fragments))
	for i, f := range plan.fragments {
		pieces[i] = Placement{Entity: entity}
		if i > 0 {
			pieces[i] = Placement{Entity: y.createLike(entity, extra), Shift: geom.Vec2{}.Sub(f.bounds.Min)}
			set(y, pieces[i].Entity, components.Pos, stance.ToWorld(f.bounds.Min))
		}
	}
	y.dividePatches(entity, pieces, plan)
	ids := make([]body.ID, len(pieces))
	for i, piece := range pieces {
		y.fitOut(piece, plan.fragments[i], &plan.options)
		ids[i] = body.ID(y.physics.ID(piece.Entity))
	}
	y.balance(entity, plan)
	for _, mount := range y.mountedOn(id) {
		on := plan.nearest(stance.ToLocal(y.middleOf(mount)))
		set(y, mount, components.Mount, components.ID(ids[on]))
	}
	y.moveJoints(id, func(anchor geom.Vec2) (body.ID, Placement) {
		on := plan.nearest(anchor)
		return ids[on], pieces[on]
	}, 0)
	y.physics.Sync()

	for _, id := range ids {
		if b := s.Find(id); plan.options.Posed && b.Present() { // it has no Angle to inherit
			s.SetPosed(b, true)
			s.SetAngle(b, stance.Angle)
		}
		y.carryOn(s.Find(id), &motion)
	}
	for i := range riders {
		if r := &riders[i]; r.parent == id {
			on := slices.Index(ids, s.Find(r.id).Options().Mount)
			if on < 0 {
				on = plan.holding(r.Pos)
			}
			r.parent, r.Pos = ids[on], pieces[on].Point(r.Pos)
		}
	}
	y.seat(riders)
	return pieces
}

// middleOf returns the middle of an entity's shapes in the world. Its origin may be far from them.
func (y yard) middleOf(entity donburi.Entity) geom.Vec2 {
	if b := y.Body(entity); b.Present() {
		return y.Store.Bounds(b).Center()
	}
	return get(y, entity, components.Pos)
}

// inherited is a component that a piece has if the whole has.
type inherited struct {
	component donburi.IComponentType
	copy      func(from, to *donburi.Entry) // nil leaves it unset
}

func copied[T any](component *donburi.ComponentType[T]) inherited {
	return inherited{component, func(from, to *donburi.Entry) { component.SetValue(to, component.GetValue(from)) }}
}

func inheritance() []inherited {
	return []inherited{
		copied(components.Vel), copied(components.Angle), copied(components.Spin), copied(components.Mount),
		copied(components.Material), copied(components.Layers), copied(components.OneWayPlatform), copied(components.SurfaceVel),
		copied(components.GravityScale), copied(components.Drag), copied(components.AngularDrag), copied(components.MaxSpeed),
		copied(components.Lock), copied(components.Frozen), copied(components.RollingResistance), copied(components.Rooms), copied(components.Frame), copied(components.Fluid),
		{component: components.Pos}, {component: components.Tilemap}, {component: components.Mass}, {component: components.FittedHull},
		{component: components.Kinematic}, {component: components.Unpushable}, {component: components.Force}, {component: components.Torque},
		{component: components.PrevPos}, {component: components.Aabb}, {component: components.Rollback},
	}
}

func (y yard) createLike(whole donburi.Entity, extra []donburi.IComponentType) donburi.Entity {
	kept := slices.DeleteFunc(inheritance(), func(c inherited) bool { return !y.has(whole, c.component) })
	var types []donburi.IComponentType
	for _, c := range kept {
		types = append(types, c.component)
	}
	entry := components.Create(y.Entities, append(types, extra...)...)
	for _, c := range kept {
		if c.copy != nil {
			c.copy(y.Entities.Entry(whole), entry)
		}
	}
	return entry.Entity()
}

// fitOut gives a piece its shapes, its mass and its interior.
func (y yard) fitOut(piece Placement, f *fragment, whole *body.Options) {
	entity := piece.Entity
	set(y, entity, components.Tilemap, components.TilemapData(f.tiles.Moved(piece.Shift)))
	parts := slices.Concat(f.parts, f.hull)
	for i := range parts {
		parts[i].Offset = piece.Point(parts[i].Offset)
	}
	y.setCollider(entity, parts)
	if f.entangled {
		y.strip(entity, components.FittedHull)
	}
	if whole.Mass != 0 {
		set(y, entity, components.Mass, max(f.mass.Mass, exact.MinMass))
	}
	switch {
	case !f.hasFrame:
		y.strip(entity, components.Frame)
		y.strip(entity, components.Rooms)
	case hasArea(whole.Frame.Area):
		frame := components.FrameData(whole.Frame)
		frame.Area = piece.rect(f.area)
		set(y, entity, components.Frame, frame)
	}
}

// balance leaves the heaviest piece with any CenterOfMass and Inertia, changed so that the pieces together have those of the whole:
//
//	M·c = Σ mᵢ·cᵢ,   I = Σ(Iᵢ + mᵢ·|cᵢ − c|²)
func (y yard) balance(entity donburi.Entity, plan *splitPlan) {
	if plan.options.Components&body.HasAngle == 0 || plan.options.Inertia == 0 && plan.options.CenterOfMass.IsZero() {
		return
	}
	own, rest := plan.fragments[0].mass, shape.Mass{}
	for _, f := range plan.fragments[1:] {
		rest = rest.Add(f.mass)
	}
	shift := plan.options.CenterOfMass.Scale((own.Mass + rest.Mass) / own.Mass)
	if !shift.IsZero() {
		set(y, entity, components.CenterOfMass, shift)
	}
	inertia := plan.inertia - rest.Add(shape.Mass{Mass: own.Mass, Center: own.Center.Add(shift)}).Inertia
	if inertia < exact.MinMass { // the whole had less than its pieces can
		inertia = 0
	}
	set(y, entity, components.Inertia, inertia)
}

// motion is how all the points of a body move, and how the last tick moved them.
type motion struct {
	pos, center geom.Vec2
	vel         geom.Vec2
	spin        float64
	axes        shape.Rot // of vel: a mount's are its carrier's
	delta       geom.Vec2
	turn        float64
	thawVel     geom.Vec2 // of a frozen body
	thawSpin    float64
}

func (y yard) motionOf(b *body.Body) motion {
	s := y.Store
	m := motion{pos: b.Pos, center: s.Center(b), vel: b.Vel, delta: s.Last[b.Slot].Delta, thawVel: s.ShownVel(b)}
	if b.Has(body.HasSpin) {
		m.spin, m.turn, m.thawSpin = s.Rotation(b).Spin, s.Rotation(b).Delta, s.ShownSpin(b)
	}
	if carrier := s.MountOf(b); carrier != nil {
		m.axes = s.Rot(carrier)
	}
	return m
}

// carryOn makes a body move as a part of another did: v = v₀ + ω × r. It is drawn between ticks as that part was.
func (y yard) carryOn(b *body.Body, m *motion) {
	s := y.Store
	if !b.Movable() {
		return
	}
	apart := b.Pos.Sub(m.pos)
	tangent := m.axes.Unapply(apart.Add(s.Center(b)).Sub(m.center)).Perp()
	if b.Frozen() {
		y.Editor.SetVel(b.Slot, m.thawVel.Add(tangent.Scale(m.thawSpin)))
	}
	y.Editor.SetMotion(b, m.vel.Add(tangent.Scale(m.spin)), m.spin)
	s.Last[b.Slot].Delta = m.delta.Add(exact.RoundVec(apart.Sub(apart.Rotate(-m.turn))))
	if b.Has(body.HasSpin) {
		s.Poses[b.Slot].Delta = m.turn
	}
	y.writeBack(b)
}
