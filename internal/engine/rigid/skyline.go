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
	x      []float64

	factored bool // since it was last shaped
}

// shape makes room for nodes, given each one's lowest neighbour.
func (m *skyline) shape(lowest []int32, invMass []Motion) {
	m.first, m.origin, m.scale = m.first[:0], m.origin[:0], zeroed(m.scale, len(lowest))
	size := 0
	m.factored = false
	for node := 1; node < len(lowest); node++ {
		w := invMass[node]
		m.scale[node] = Motion{geom.V(math.Sqrt(w.Linear.X), math.Sqrt(w.Linear.Y)), math.Sqrt(w.Angular)}
		first := firstLine(lowest[node])
		for range 3 {
			m.first, m.origin = append(m.first, first), append(m.origin, size-first)
			size += len(m.first) - first
		}
	}
	m.cells, m.x = resized(m.cells, size), resized(m.x, len(m.first))
}

func firstLine(node int32) int { return 3 * int(node-1) }

// span returns the cells of a line from one column up to another.
func (m *skyline) span(line, from, to int) []float64 {
	return m.cells[m.origin[line]+from : m.origin[line]+to]
}

func (m *skyline) setIdentity() {
	clear(m.cells)
	for line, origin := range m.origin {
		m.cells[origin+line] = 1
	}
}

// addOuter adds weight·j·jᵀ, where j is onA at node a and -onB at node b, each scaled.
func (m *skyline) addOuter(a, b int32, onA, onB Motion, weight float64) {
	onA, onB = onA.mul(m.scale[a]), onB.mul(m.scale[b])
	if a < b {
		a, b, onA, onB = b, a, onB, onA
	}
	m.addDiagonal(a, onA, weight)
	if b == Static {
		return
	}
	m.addDiagonal(b, onB, weight)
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

// factorise replaces H by L, where H = L·Lᵀ, and keeps the reciprocals of L's diagonal.
func (m *skyline) factorise() {
	m.factored = true
	for i, first := range m.first {
		line := m.span(i, first, i+1)
		for j := first; j < i; j++ {
			from := max(first, m.first[j])
			above := m.span(j, from, j+1)
			line[j-first] = float64((line[j-first] - dot(line[from-first:j-first], above)) * above[j-from])
		}
		// H is the identity and more, so only rounding could take a pivot under 1.
		line[i-first] = 1 / math.Sqrt(max(line[i-first]-dot(line[:i-first], line), 1))
	}
}

// solve replaces an impulse p on each node by S H⁻¹ S p.
func (m *skyline) solve(p []Motion) {
	x := m.x
	for node := 1; node < len(p); node++ {
		scaled, line := p[node].mul(m.scale[node]), firstLine(int32(node))
		x[line], x[line+1], x[line+2] = scaled.Linear.X, scaled.Linear.Y, scaled.Angular
	}
	for i, first := range m.first {
		line := m.span(i, first, i+1)
		x[i] = float64((x[i] - dot(x[first:i], line)) * line[i-first])
	}
	for i := len(x) - 1; i >= 0; i-- {
		first := m.first[i]
		line := m.span(i, first, i+1)
		x[i] = float64(x[i] * line[i-first])
		for j, cell := range line[:i-first] {
			x[first+j] -= float64(cell * x[i])
		}
	}
	p[Static] = Motion{}
	for node := 1; node < len(p); node++ {
		line := firstLine(int32(node))
		p[node] = Motion{geom.V(x[line], x[line+1]), x[line+2]}.mul(m.scale[node])
	}
}

// dot uses as much of b as a has.
func dot(a, b []float64) (sum float64) {
	b = b[:len(a)]
	for i := range a {
		sum += float64(a[i] * b[i])
	}
	return sum
}
