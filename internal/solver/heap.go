package solver

import (
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/branchless"
	"github.com/ballast/ballast/internal/shape"
)

// A heap is a large island in which many rows are slanted, as among balls. No
// pass can finish it, and something in it is always being struck, so it is solved
// several times on every tick. It is searched for only once, and has a leaner iteration.

const (
	heapRows  = 512 // an island of more would get the fewest iterations
	heapSlant = 4   // at least one row in this many is slanted

	// What a warm start's iterations find lasts into the next tick, so they are worth more.
	warmIterations = 16
	coldIterations = 8
)

func (s *Solver) isHeap(rows []int32) bool {
	if len(rows) <= heapRows {
		return false
	}
	const samples = 64
	slanted := 0
	for i := range samples {
		slanted += branchless.Count(!shape.IsAxis(s.Rows[rows[i*len(rows)/samples]].Normal))
	}
	return slanted*heapSlant >= samples
}

// InHeap reports whether a Find since the last Reset has found a node to be in a heap.
func (s *Solver) InHeap(node int32) bool { return s.nodes[node].heaped }

// growHeaps takes in whatever has joined a heap since the last Find.
func (s *Solver) growHeaps() {
	joined := s.all.Nodes[:0]
	join := func(node, other int32) {
		if s.InHeap(node) && other != Anchor && !s.InHeap(other) {
			s.nodes[other].heaped, joined = true, append(joined, other)
		}
	}
	for i := s.heapedRows; i < len(s.Rows); i++ {
		join(s.Rows[i].A, s.Rows[i].B)
		join(s.Rows[i].B, s.Rows[i].A)
	}
	for i := 0; i < len(joined); i++ {
		s.Neighbours(joined[i], func(_, other int32, _ geom.Vec2) { join(joined[i], other) })
	}
	s.heapedRows = len(s.Rows)
}

// addHeaps makes one island of all heaps. It needs no search, and is in the order of memory.
func (s *Solver) addHeaps() {
	firstRow, firstNode := len(s.all.Rows), len(s.all.Nodes)
	for i := range s.Rows {
		if s.InHeap(s.Rows[i].A) {
			s.all.Rows = append(s.all.Rows, int32(i))
		}
	}
	for n := range int32(len(s.nodes)) {
		if s.InHeap(n) {
			s.all.Nodes = append(s.all.Nodes, n)
		}
	}
	s.addIsland(firstRow, firstNode).Heap = true
}
