package solver

import (
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/parallel"
)

// Island is a set of rows that share no node with any other row. So islands
// can be solved side by side, and each for only as long as it needs.
type Island struct {
	Rows  []int32
	Nodes []int32
}

type islands struct {
	found      []Island
	all        Island // the rows and nodes of all of them
	workers    []worker
	v, invMass []geom.Vec2
}

type worker struct {
	*Solver
	prepared []preparedRow
	queue    []int32
	supports []support // room for those of one node
	_        parallel.Padding
}

// Find returns the islands of some violated rows, and all their rows and nodes together. They last until the next call.
func (s *Solver) Find(violated []int32) ([]Island, Island) {
	s.search++
	s.dropIslands()
	for _, row := range violated {
		if r := &s.Rows[row]; r.seen != s.search {
			s.searchFrom(r.A)
		}
	}
	return s.found, s.all
}

// dropIslands leaves room for every row, so that no island's slices are left behind by an append.
func (s *Solver) dropIslands() {
	s.found = s.found[:0]
	s.all.Rows, s.all.Nodes = slices.Grow(s.all.Rows[:0], cap(s.Rows)), slices.Grow(s.all.Nodes[:0], 2*cap(s.Rows))
}

// searchFrom adds a node's island.
func (s *Solver) searchFrom(node int32) {
	firstRow, firstNode := len(s.all.Rows), len(s.all.Nodes)
	s.reach(node)
	for i := firstNode; i < len(s.all.Nodes); i++ {
		s.spread(s.all.Nodes[i])
	}
	s.found = append(s.found, Island{Rows: s.all.Rows[firstRow:], Nodes: s.all.Nodes[firstNode:]})
}

// reach adds a node to the search, unless it is there.
func (s *Solver) reach(node int32) {
	if n := &s.nodes[node]; n.seen != s.search && node != Static {
		n.seen, s.all.Nodes = s.search, append(s.all.Nodes, node)
	}
}

// spread adds a node's rows to the search, and the nodes at their other ends.
func (s *Solver) spread(node int32) {
	for at := s.nodes[node].first; at != 0; at = s.Rows[at-1].nextOf(node) {
		r := &s.Rows[at-1]
		if r.seen != s.search {
			r.seen, s.all.Rows = s.search, append(s.all.Rows, at-1)
			s.reach(r.other(node))
		}
	}
}

// rowWork is what solving a row costs, in the items by which the pool judges a job.
const rowWork = 4

// Solve changes v so that it meets the rows of the islands last found. A node's
// inverse mass is given for each axis, so that an axis can be locked.
func (s *Solver) Solve(v, invMass []geom.Vec2, workers *parallel.Pool) {
	if len(s.found) == 0 {
		s.cold = s.cold[:0]
		return
	}
	s.state = slices.Grow(s.state[:0], cap(s.nodes))[:len(s.nodes)]
	s.pendingLoad = slices.Grow(s.pendingLoad[:0], cap(s.nodes))[:len(s.nodes)]
	s.state[Static], s.v, s.invMass = shockState{supported: true}, v, invMass
	chunks := min(workers.Chunks(rowWork*len(s.all.Rows)), len(s.found))
	s.workers = slices.Grow(s.workers[:0], chunks)[:chunks]
	workers.Run(chunks, (*solveIslands)(s))
	s.cold = s.cold[:0]
}

type solveIslands Solver

func (s *solveIslands) Do(chunk, of int) {
	w := &s.workers[chunk]
	w.Solver = (*Solver)(s)
	from, to := parallel.Split(len(s.found), chunk, of)
	for i := from; i < to; i++ {
		w.solve(&s.found[i], s.v, s.invMass)
	}
}
