package snapshot

import (
	"cmp"
	"errors"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/shape"
	"github.com/ballast/ballast/internal/storage/format1"
)

// traitCodec stores in an annex what both the parts of a collider and the kinds of a tilemap may have besides a format1.Part.
type traitCodec struct {
	fluids    *Codec[[]format1.PartFluid]
	ownEvents *Codec[[]format1.PartNumber]
}

func newTraitCodec() traitCodec {
	return traitCodec{plainLists[format1.PartFluid](), plainLists[format1.PartNumber]()}
}

// traits is the lists of those that some parts have.
type traits struct {
	fluids    []format1.PartFluid
	ownEvents []format1.PartNumber
	next      uint32 // the number of the next part
}

// add notes those of the next part.
func (t *traits) add(p *shape.Part) {
	if p.Fluid.Exists() {
		t.fluids = append(t.fluids, format1.PartFluid{Part: t.next, Density: p.Fluid.Density, Drag: p.Fluid.Drag, Flow: format1.Vec2(p.Fluid.Flow)})
	}
	if p.OwnEvents {
		t.ownEvents = append(t.ownEvents, format1.PartNumber{Part: t.next})
	}
	t.next++
}

// take gives the next part its own, and takes them off the lists.
func (t *traits) take(p *shape.Part) {
	if len(t.fluids) > 0 && t.fluids[0].Part == t.next {
		p.Fluid = shape.Fluid{Density: t.fluids[0].Density, Drag: t.fluids[0].Drag, Flow: geom.Vec2(t.fluids[0].Flow)}
		t.fluids = t.fluids[1:]
	}
	if len(t.ownEvents) > 0 && t.ownEvents[0].Part == t.next {
		p.OwnEvents, t.ownEvents = true, t.ownEvents[1:]
	}
	t.next++
}

var errTraitOrder = errors.New("it is corrupt: its fluids or its tiles with their own events are out of order, or for a part that it does not have")

// close returns an error unless all have been taken.
func (t *traits) close() error {
	if len(t.fluids)+len(t.ownEvents) > 0 {
		return errTraitOrder
	}
	return nil
}

func (c traitCodec) put(s *Snapshot, t *traits) (extra annex) {
	if t.fluids != nil {
		extra[fluidsAnnex] = optionalRef{c.fluids.Put(s, &t.fluids), true}
	}
	if t.ownEvents != nil {
		extra[ownEventsAnnex] = optionalRef{c.ownEvents.Put(s, &t.ownEvents), true}
	}
	return extra
}

func (c traitCodec) get(s *Snapshot, ref Ref, t *traits) error {
	extra := s.annexes[ref]
	return cmp.Or(getOptional(s, c.fluids, extra[fluidsAnnex], &t.fluids), getOptional(s, c.ownEvents, extra[ownEventsAnnex], &t.ownEvents))
}

// traitFields is a kind's traits, for a diff.
type traitFields struct {
	Fluid     shape.Fluid
	OwnEvents bool
}

func traitFieldsOf(p *shape.Part) *traitFields { return &traitFields{p.Fluid, p.OwnEvents} }
