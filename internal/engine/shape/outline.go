package shape

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"
	"unique"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/hash"
	"github.com/ballast/ballast/internal/engine/exact"
)

// Limits on the points that one outline is given.
const (
	MaxPolygonPoints  = 256
	MaxPolylinePoints = 16384
	maxCoordinate     = exact.MaxSize / 2
)

// Why an outline is refused.
var (
	errPolygonPoints  = errors.New("a polygon may have at most 256 points")
	errPolylinePoints = errors.New("a polyline may have at most 16384 points")
	errPointRange     = errors.New("each point of its outline must be within 2^26 px")
	errNoArea         = errors.New("its outline has no area: it needs three points that are not in a line, and to be 1/256 px thick")
	errNoLength       = errors.New("a polyline needs two different points")
	errCrossing       = errors.New("its outline crosses or touches itself")
)

// Outline is a polygon or a polyline, with the convex pieces that it collides as.
// It is interned, so == compares contents. The zero Outline is none.
type Outline struct{ data unique.Handle[outlineData] }

type outlineData struct {
	points string // two float64s each, since a slice cannot be interned
	closed bool

	// The rest follows from those.
	fault  error
	hash   hash.Sum
	unit   Mass // at a density of 1
	pieces unique.Handle[pieceNode]
}

// WithOutline returns p shaped as a polygon, which is closed, or as a polyline.
// The points are measured from p's offset, in its own axes. The offset then moves to the
// middle of their bounds. Given the Points of its own Outline, a part stays as it is.
func (p Part) WithOutline(points []geom.Vec2, closed bool) Part {
	data := outlineData{closed: closed}
	points, data.fault = checkedPoints(points, closed)
	p.Shape = Shape{}
	if data.fault == nil {
		corners := cornersOf(points, closed)
		center, half := centered(corners)
		data.fault = data.split(corners)
		if data.fault == nil {
			points, p.Half = corners, half
			p.Offset = exact.RoundVec(p.Offset.Add(RotOf(p.Angle).Apply(center)))
		}
	}
	encoded := make([]byte, 0, pointSize*len(points))
	data.hash = hash.Seed.Bool(closed)
	for _, point := range points {
		encoded = binary.LittleEndian.AppendUint64(encoded, math.Float64bits(point.X))
		encoded = binary.LittleEndian.AppendUint64(encoded, math.Float64bits(point.Y))
		data.hash = data.hash.Vec(point)
	}
	data.points = string(encoded)
	p.Outline = Outline{unique.Make(data)}
	return p.WithAngle(p.Angle)
}

const pointSize = 16 // bytes

// checkedPoints returns a copy of some points, on the number grid. Of bad ones it keeps
// what can be saved and is refused again for the same reason: at least one, and no NaN.
func checkedPoints(given []geom.Vec2, closed bool) (points []geom.Vec2, fault error) {
	most, tooMany := MaxPolylinePoints, errPolylinePoints
	if closed {
		most, tooMany = MaxPolygonPoints, errPolygonPoints
	}
	points = make([]geom.Vec2, min(max(len(given), 1), most+1))
	copy(points, given)
	for i, p := range points {
		if !exact.Within(p, maxCoordinate) {
			p, fault = geom.V(2*maxCoordinate, 0), errPointRange
		}
		points[i] = exact.RoundVec(p)
	}
	if len(points) > most {
		fault = tooMany
	}
	return points, fault
}

// cornersOf returns the points at which an outline turns. Those of a polygon run
// clockwise from the leftmost, so that one polygon is one value however it was given.
func cornersOf(points []geom.Vec2, closed bool) []geom.Vec2 {
	corners := slices.Clone(points)
	for count := 0; count != len(corners); {
		count = len(corners)
		corners = withoutStraights(corners, closed)
	}
	if !closed {
		return corners
	}
	if polygonMass(corners).Mass < 0 {
		slices.Reverse(corners)
	}
	first := 0
	for i, p := range corners {
		if p.X < corners[first].X || p.X == corners[first].X && p.Y < corners[first].Y {
			first = i
		}
	}
	return slices.Concat(corners[first:], corners[:first])
}

// withoutStraights makes one pass, in place, that drops each point that lies between its neighbours.
func withoutStraights(points []geom.Vec2, closed bool) []geom.Vec2 {
	points = slices.Compact(points)
	kept, last := points[:0], len(points)-1
	for i, p := range points {
		before, after := points[last], points[(i+1)%len(points)]
		if len(kept) > 0 {
			before = kept[len(kept)-1]
		}
		isEnd := !closed && (i == 0 || i == last)
		if isEnd || len(kept)+last-i < 2 || distanceToSegment(p, before, after) > exact.Noise {
			kept = append(kept, p)
		}
	}
	return kept
}

// distanceToSegment gives the same bits for either order of the ends.
func distanceToSegment(p, from, to geom.Vec2) float64 {
	from, to = from.Sub(p), to.Sub(p)
	along := to.Sub(from)
	if from.Dot(along) >= 0 || to.Dot(along) <= 0 {
		return min(from.Len(), to.Len())
	}
	return math.Abs(from.Cross(to)) / along.Len()
}

// centered moves points so that the middle of their bounds is the origin. It returns where that was, and their half-size.
func centered(points []geom.Vec2) (center, half geom.Vec2) {
	bounds := boundsOf(points)
	center = exact.RoundVec(bounds.Center())
	for i := range points {
		points[i] = points[i].Sub(center)
	}
	low, high := center.Sub(bounds.Min), bounds.Max.Sub(center)
	return center, geom.V(max(low.X, high.X, exact.MinSize/2), max(low.Y, high.Y, exact.MinSize/2))
}

// split finds the pieces and the mass of an outline, or returns why it has none.
func (d *outlineData) split(corners []geom.Vec2) error {
	if !d.closed {
		if len(corners) < 2 {
			return errNoLength
		}
		d.unit, d.pieces = wireMass(corners), linked(segmentsOf(corners))
		return nil
	}
	if crossesItself(corners) {
		return errCrossing
	}
	unit := polygonMass(corners)
	if len(corners) < 3 || unit.Mass < float64(exact.MinSize/2*boundsOf(corners).Size().Len()) {
		return errNoArea
	}
	loops, ok := decompose(corners)
	if !ok {
		return errCrossing // by so little that only rounding shows it
	}
	d.unit, d.pieces = unit, linked(polygonsOf(corners, loops))
	return nil
}

// Exists reports whether o is an outline at all.
func (o Outline) Exists() bool { return o != Outline{} }

// Closed reports whether o is a polygon.
func (o Outline) Closed() bool { return o.Exists() && o.data.Value().closed }

// Len returns the number of o's points.
func (o Outline) Len() int {
	if !o.Exists() {
		return 0
	}
	return len(o.data.Value().points) / pointSize
}

// Point returns one of o's points, from the centre of its part and before that is turned.
func (o Outline) Point(i int) geom.Vec2 {
	encoded := []byte(o.data.Value().points[i*pointSize:][:pointSize])
	return geom.V(math.Float64frombits(binary.LittleEndian.Uint64(encoded)), math.Float64frombits(binary.LittleEndian.Uint64(encoded[8:])))
}

// Points returns all of them.
func (o Outline) Points() (points []geom.Vec2) {
	for i := range o.Len() {
		points = append(points, o.Point(i))
	}
	return points
}
