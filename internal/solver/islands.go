package solver

import (
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/crew"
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
	efforts []effort
	queue   []int32
	_       crew.Padding
}

// Find returns the islands that hold some rows, and all their rows and nodes
// together. They last until the next call.
func (s *Solver) Find(seeds []int32) ([]Island, Island) {
	s.search++
	// With room for everything, no island's slices are left behind by an append.
	s.found = s.found[:0]
	rows, nodes := slices.Grow(s.all.Rows[:0], cap(s.Rows)), slices.Grow(s.all.Nodes[:0], 2*cap(s.Rows))
	for _, seed := range seeds {
		if s.Rows[seed].seen == s.search {
			continue
		}
		firstRow, firstNode, start := len(rows), len(nodes), s.Rows[seed].A
		s.nodes[start].seen, nodes = s.search, append(nodes, start)
		for i := firstNode; i < len(nodes); i++ {
			for at := s.nodes[nodes[i]].first; at != 0; {
				r := &s.Rows[at-1]
				end, other := r.end(nodes[i])
				if r.seen != s.search {
					r.seen, rows = s.search, append(rows, at-1)
					if other != Anchor && s.nodes[other].seen != s.search {
						s.nodes[other].seen, nodes = s.search, append(nodes, other)
					}
				}
				at = r.next[end&1]
			}
		}
		s.found = append(s.found, Island{})
		island := &s.found[len(s.found)-1]
		island.Rows, island.Nodes = rows[firstRow:], nodes[firstNode:]
	}
	s.all = Island{rows, nodes}
	return s.found, s.all
}

// rowWork is what solving a row costs, in the items by which a crew judges a job.
const rowWork = 4

// Solve changes v so that it meets the rows of the islands last found. A node's
// inverse mass is given for each axis, so that an axis can be locked.
func (s *Solver) Solve(v, invMass []geom.Vec2, workers *crew.Crew) {
	if len(s.found) == 0 {
		return
	}
	s.state = slices.Grow(s.state[:0], cap(s.nodes))[:len(s.nodes)]
	s.owed = slices.Grow(s.owed[:0], cap(s.nodes))[:len(s.nodes)]
	s.state[Anchor], s.v, s.invMass = braced, v, invMass
	shares := min(workers.Shares(rowWork*len(s.all.Rows)), len(s.found))
	s.workers = slices.Grow(s.workers[:0], shares)[:shares]
	workers.Run(shares, (*solveIslands)(s))
}

type solveIslands Solver

func (s *solveIslands) Do(share, of int) {
	w := &s.workers[share]
	w.Solver = (*Solver)(s)
	from, to := crew.Split(len(s.found), share, of)
	for i := from; i < to; i++ {
		w.solve(&s.found[i], s.v, s.invMass)
	}
}
