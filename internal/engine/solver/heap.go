package solver

import (
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/branchless"
	"github.com/ballast/ballast/internal/engine/shape"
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
func (s *Solver) InHeap(node int32) bool { return s.nodes[node].heap != 0 }

// HeapOf returns the number of a node's heap, from 1 to Heaps, or 0. Heaps that a later row joins keep their numbers.
func (s *Solver) HeapOf(node int32) int { return int(s.nodes[node].heap) }

// Heaps returns how many have been found since the last Reset.
func (s *Solver) Heaps() int { return s.heaps }

// growHeaps takes in whatever has joined a heap since the last Find.
func (s *Solver) growHeaps() {
	joined := s.all.Nodes[:0]
	join := func(node, other int32) {
		if s.InHeap(node) && other != Static && !s.InHeap(other) {
			s.nodes[other].heap, joined = s.nodes[node].heap, append(joined, other)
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
