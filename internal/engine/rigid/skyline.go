package rigid

import (
	"math"

	"github.com/ballast/ballast/geom"
)

// skyline is a symmetric matrix with three lines for each node but Static. It holds
// each line from its first neighbour's columns to the diagonal: a Cholesky factor fills no more.
type skyline struct {
	first  []int // by line: its first column
	origin []int // by line: where its column 0 would be in cells
	cells  []float64
	scale  []Motion // by node: √M⁻¹
	stale  int32    // the first node whose lines do not hold the factor

	unknowns []float64 // by line, for solve
}

// shape makes room for nodes, given each one's lowest neighbour.
func (m *skyline) shape(lowest []int32, invMass []Motion) {
	m.first, m.origin, m.scale = m.first[:0], m.origin[:0], zeroed(m.scale, len(lowest))
	size := 0
	m.stale = 1
	for node := 1; node < len(lowest); node++ {
		w := invMass[node]
		m.scale[node] = Motion{geom.V(math.Sqrt(w.Linear.X), math.Sqrt(w.Linear.Y)), math.Sqrt(w.Angular)}
		first := firstLine(lowest[node])
		for range 3 {
			m.first, m.origin = append(m.first, first), append(m.origin, size-first)
			size += len(m.first) - first
		}
	}
	m.cells, m.unknowns = resized(m.cells, size), resized(m.unknowns, len(m.first))
}

func firstLine(node int32) int { return 3 * int(node-1) }

// span returns the cells of a line from one column up to another.
func (m *skyline) span(line, from, to int) []float64 {
	return m.cells[m.origin[line]+from : m.origin[line]+to]
}

// lines returns the three of a node, each from their first column to its diagonal, and that column.
func (m *skyline) lines(node int32) (x, y, angle []float64, first int) {
	line := firstLine(node)
	first = m.first[line]
	width, cells := line-first, m.cells[m.origin[line]+first:]
	return cells[:width+1], cells[width+1:][:width+2], cells[2*width+3:][:width+3], first
}

// reopen makes the lines of a node, and all after them, those of the identity. The lines before keep their part of the factor.
func (m *skyline) reopen(node int32) {
	m.stale = node
	from := firstLine(node)
	clear(m.cells[m.origin[from]+m.first[from]:])
	for line := from; line < len(m.origin); line++ {
		m.cells[m.origin[line]+line] = 1
	}
}

// addOuter adds weight·j·jᵀ to the open lines, where j is onA at node a and -onB at node b, each scaled. One of the two must be open.
func (m *skyline) addOuter(a, b int32, onA, onB Motion, weight float64) {
	onA, onB = onA.mul(m.scale[a]), onB.mul(m.scale[b])
	if a < b {
		a, b, onA, onB = b, a, onB, onA
	}
	m.addDiagonal(a, onA, weight)
	if b == Static {
		return
	}
	if b >= m.stale {
		m.addDiagonal(b, onB, weight)
	}
	onA = onA.scale(weight)
	for i, factor := range [3]float64{onA.Linear.X, onA.Linear.Y, onA.Angular} {
		cells := m.span(firstLine(a)+i, firstLine(b), firstLine(b)+3)
		cells[0] -= float64(factor * onB.Linear.X)
		cells[1] -= float64(factor * onB.Linear.Y)
		cells[2] -= float64(factor * onB.Angular)
	}
}

func (m *skyline) addDiagonal(node int32, j Motion, weight float64) {
	line, weighted := firstLine(node), j.scale(weight)
	x, y, angle := m.origin[line]+line, m.origin[line+1]+line, m.origin[line+2]+line
	m.cells[x] += float64(weighted.Linear.X * j.Linear.X)
	m.cells[y] += float64(weighted.Linear.Y * j.Linear.X)
	m.cells[y+1] += float64(weighted.Linear.Y * j.Linear.Y)
	m.cells[angle] += float64(weighted.Angular * j.Linear.X)
	m.cells[angle+1] += float64(weighted.Angular * j.Linear.Y)
	m.cells[angle+2] += float64(weighted.Angular * j.Angular)
}

// factorise replaces the open lines of H by those of L, where H = L·Lᵀ, and keeps the reciprocals of L's diagonal:
//
//	Lᵢⱼ = (Hᵢⱼ − Σ over k < j of Lᵢₖ·Lⱼₖ) / Lⱼⱼ
//
// A node's three lines go together, so that no sum waits for the one before.
func (m *skyline) factorise() {
	for ; int(m.stale) < len(m.scale); m.stale++ {
		x, y, angle, first := m.lines(m.stale)
		width := len(x) - 1
		for k := range width {
			from := max(first, m.first[first+k]) - first
			above := m.span(first+k, first+from, first+k+1)
			sumX, sumY, sumAngle := dots(above[:k-from], x[from:], y[from:], angle[from:])
			pivot := above[k-from]
			x[k], y[k], angle[k] = float64((x[k]-sumX)*pivot), float64((y[k]-sumY)*pivot), float64((angle[k]-sumAngle)*pivot)
		}
		xx, xy, xAngle := dots(x[:width], x, y, angle)
		x[width] = inversePivot(x[width] - xx)
		y[width], angle[width] = float64((y[width]-xy)*x[width]), float64((angle[width]-xAngle)*x[width])
		yy, yAngle := dot(y[:width+1], y), dot(y[:width+1], angle)
		y[width+1] = inversePivot(y[width+1] - yy)
		angle[width+1] = float64((angle[width+1] - yAngle) * y[width+1])
		angle[width+2] = inversePivot(angle[width+2] - dot(angle[:width+2], angle))
	}
}

// inversePivot returns 1/√square. H is the identity and more, so only rounding could take that square under 1.
func inversePivot(square float64) float64 { return 1 / math.Sqrt(max(square, 1)) }

// solve replaces an impulse p on each node by S H⁻¹ S p.
func (m *skyline) solve(p []Motion) {
	for node := int32(1); int(node) < len(p); node++ {
		m.substituteDown(node, p[node].mul(m.scale[node]))
	}
	for node := int32(len(p) - 1); node > Static; node-- {
		p[node] = m.substituteUp(node).mul(m.scale[node])
	}
	p[Static] = Motion{}
}

// substituteDown solves a node's lines of L·u = p, given u for the nodes before it.
func (m *skyline) substituteDown(node int32, p Motion) {
	x, y, angle, first := m.lines(node)
	width, u := len(x)-1, m.unknowns[first:]
	sumX, sumY, sumAngle := dots(u[:width], x, y, angle)
	ofX := float64((p.Linear.X - sumX) * x[width])
	ofY := float64((p.Linear.Y - (sumY + float64(ofX*y[width]))) * y[width+1])
	ofAngle := float64((p.Angular - (sumAngle + float64(ofX*angle[width]) + float64(ofY*angle[width+1]))) * angle[width+2])
	u[width], u[width+1], u[width+2] = ofX, ofY, ofAngle
}

// substituteUp returns a node's part of v, where Lᵀ·v = u, and takes that out of u for the nodes before it.
func (m *skyline) substituteUp(node int32) Motion {
	x, y, angle, first := m.lines(node)
	width, u := len(x)-1, m.unknowns[first:]
	ofAngle := float64(u[width+2] * angle[width+2])
	ofY := float64((u[width+1] - float64(angle[width+1]*ofAngle)) * y[width+1])
	ofX := float64((u[width] - float64(angle[width]*ofAngle) - float64(y[width]*ofY)) * x[width])
	for k := range u[:width] {
		u[k] = u[k] - float64(angle[k]*ofAngle) - float64(y[k]*ofY) - float64(x[k]*ofX)
	}
	return Motion{geom.V(ofX, ofY), ofAngle}
}

// dot uses as much of b as a has.
func dot(a, b []float64) (sum float64) {
	b = b[:len(a)]
	for i := range a {
		sum += float64(a[i] * b[i])
	}
	return sum
}

// dots is dot for three at once.
func dots(a, x, y, z []float64) (sumX, sumY, sumZ float64) {
	x, y, z = x[:len(a)], y[:len(a)], z[:len(a)]
	for i, factor := range a {
		sumX, sumY, sumZ = sumX+float64(factor*x[i]), sumY+float64(factor*y[i]), sumZ+float64(factor*z[i])
	}
	return sumX, sumY, sumZ
}
