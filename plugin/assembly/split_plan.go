package assembly

import (
	"cmp"
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/shape"
	"github.com/ballast/ballast/internal/engine/tiles"
)

// splitPlan is what each piece of a body will have. All is measured from the origin of the whole.
type splitPlan struct {
	options   body.Options // of the whole
	inertia   float64      // likewise, if it has an Angle
	fragments []*fragment  // the heaviest first

	groups              *tiles.Groups
	nearby, territories *tiles.Shares
	rank                []int // of each group of tiles, among the fragments
}

type fragment struct {
	group       int
	tiles       tiles.Map
	bounds      geom.Rect // of its blocking cells
	parts, hull []shape.Part
	mass        shape.Mass
	entangled   bool // with another, so that it can have no hull

	hasFrame bool
	area     geom.Rect
	rooms    *tiles.Rooms
}

func planSplit(whole *body.Body) *splitPlan {
	p := &splitPlan{options: *whole.Options(), inertia: whole.Compound.Inertia}
	groups := p.options.Tilemap.Groups()
	p.groups, p.nearby, p.territories = groups, groups.Nearest(), groups.Territories()
	for group, m := range groups.Maps(p.territories) {
		p.fragments = append(p.fragments, &fragment{group: group, tiles: m, bounds: groups.Bounds[group]})
	}
	hull, parts := partsOf(whole.Collider)
	for _, part := range parts {
		f := p.fragments[p.nearby.At(part.Extent().Center())]
		f.parts = append(f.parts, part)
	}
	p.weigh(whole.Mass)
	slices.SortStableFunc(p.fragments, func(a, b *fragment) int { return cmp.Compare(b.mass.Mass, a.mass.Mass) })
	p.fragments[0].tiles = p.fragments[0].tiles.Uncut(p.options.Tilemap)
	p.rank = make([]int, len(p.fragments))
	for i, f := range p.fragments {
		p.rank[f.group] = i
	}
	if len(hull) > 0 || p.options.FittedHull {
		p.fitHulls(hull)
	}
	if whole.HasFrameArea() {
		p.divideInterior(whole.FrameBounds())
	}
	p.fragments[0].hasFrame = whole.Has(body.HasFrame)
	return p
}

// weigh shares out the mass of the whole by what the shapes weigh.
func (p *splitPlan) weigh(total float64) {
	sum := 0.0
	for _, f := range p.fragments {
		f.mass = massOf(f.tiles, f.parts, p.options.Material)
		sum += f.mass.Mass
	}
	for _, f := range p.fragments {
		f.mass.Mass, f.mass.Inertia = float64(f.mass.Mass*(total/sum)), float64(f.mass.Inertia*(total/sum))
	}
}

// fitHulls gives a hull to each piece that can have one. A hull that held a part of another piece would throw that out, through any wall.
func (p *splitPlan) fitHulls(old []shape.Part) {
	boxes := make([][]shape.Part, len(p.fragments))
	for i, f := range p.fragments {
		own, _ := partsOf(f.tiles.Hull())
		for j, other := range p.fragments {
			if i != j && overlap(f.bounds, other.bounds) {
				f.entangled = f.entangled || slices.ContainsFunc(own, func(box shape.Part) bool {
					return other.tiles.Covers(box.Extent()) || slices.ContainsFunc(boxes[j], func(theirs shape.Part) bool { return overlap(box.Extent(), theirs.Extent()) })
				})
			}
		}
		if !f.entangled {
			boxes[i], f.hull = own, refitted(old, f.tiles)
		}
	}
}

// divideInterior cuts the frame's rectangle on each side where a piece falls short of the whole. A piece with no
// space inside has no frame, nor has one that lies in a heavier piece's: that is cargo.
func (p *splitPlan) divideInterior(area geom.Rect) {
	all := p.fragments[0].bounds
	for _, f := range p.fragments {
		all = all.Union(f.bounds)
	}
	for i, f := range p.fragments {
		side := func(own, whole, frame float64) float64 {
			if own == whole {
				return frame
			}
			return own
		}
		f.area = geom.Rect{
			Min: area.Clamp(geom.V(side(f.bounds.Min.X, all.Min.X, area.Min.X), side(f.bounds.Min.Y, all.Min.Y, area.Min.Y))),
			Max: area.Clamp(geom.V(side(f.bounds.Max.X, all.Max.X, area.Max.X), side(f.bounds.Max.Y, all.Max.Y, area.Max.Y))),
		}
		if p.options.Components&body.HasRooms != 0 {
			f.rooms = f.tiles.Rooms(p.options.Rooms.Hatch)
		}
		isCargo := slices.ContainsFunc(p.fragments[:i], func(other *fragment) bool { return other.holds(f.bounds) })
		f.hasFrame = i == 0 || !isCargo && f.hasSpace()
	}
}

func (f *fragment) holds(r geom.Rect) bool {
	return f.hasFrame && exact.Holds(f.area, r) && (f.rooms == nil || f.rooms.HoldsAll(r))
}

func (f *fragment) hasSpace() bool {
	if !hasArea(f.area) {
		return false
	}
	if f.rooms == nil && !exact.Holds(f.bounds, f.area) {
		return true
	}
	l := f.tiles.Lattice()
	for col, row := range l.Under(f.area).Each {
		if cell := l.Bounds(tiles.Span{Left: col, Top: row, Right: col + 1, Bottom: row + 1}); !f.tiles.Covers(cell) && (f.rooms == nil || f.rooms.HoldsAll(cell)) {
			return true
		}
	}
	return false
}

// nearest returns the piece with the nearest tile to a point.
func (p *splitPlan) nearest(point geom.Vec2) int { return p.rank[p.nearby.At(point)] }

// holding returns the piece whose frame holds a point, or else the nearest. Of several it takes the smallest, as a tick does.
func (p *splitPlan) holding(point geom.Vec2) int {
	best, least := p.nearest(point), exact.MaxValue
	for i, f := range p.fragments {
		size := float64(f.area.Size().X * f.area.Size().Y)
		if f.hasFrame && f.area.Contains(point) && (f.rooms == nil || f.rooms.Holds(point)) && size < least {
			best, least = i, size
		}
	}
	return best
}

func hasArea(r geom.Rect) bool { return r.Size().X > 0 && r.Size().Y > 0 }

func overlap(a, b geom.Rect) bool {
	return a.Min.X < b.Max.X && b.Min.X < a.Max.X && a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y
}
