package rigid

import "slices"

// Which islands are cheap enough to factorise. A node's width is how far back in the
// order its furthest neighbour is, and a factorisation costs the sum of the widths' squares.
const (
	fewNodes      = 24   // an island of no more always is
	mostContacts  = 1024 // and one of more never
	widthsSquared = 9    // the greatest mean, between the two: towers, rows and chains are well under it
)

// ordering numbers an island's nodes so that neighbours are close, by reverse Cuthill-McKee.
type ordering struct {
	nodes  []int32 // by number: the solver's node
	number []int32 // by the solver's node; zero outside the island
	lowest []int32 // by number: the lowest of its own and its neighbours', but for Static

	firstLink []int32 // by number as first met: an index of links, plus one
	links     []link
	queue     []int32
	reached   []bool
}

type link struct{ neighbour, next int32 }

// list numbers the nodes of some contacts as it meets them.
func (o *ordering) list(s *Solver, contacts []int32) {
	for _, node := range o.nodes {
		o.number[node] = 0
	}
	o.nodes, o.number = append(o.nodes[:0], Static), resized(o.number, len(s.Nodes))
	for _, i := range contacts {
		for _, node := range [2]int32{s.Contacts[i].A, s.Contacts[i].B} {
			if node != Static && o.number[node] == 0 {
				o.number[node], o.nodes = int32(len(o.nodes)), append(o.nodes, node)
			}
		}
	}
}

// narrow renumbers the nodes, and reports whether the island is then cheap enough to factorise.
func (o *ordering) narrow(s *Solver, contacts []int32) bool {
	count := len(o.nodes) - 1
	if len(contacts) > mostContacts {
		return false
	}
	if count > 3 {
		o.renumber(s, contacts)
	}
	o.lowest = resized(o.lowest, len(o.nodes))
	for i := range o.lowest {
		o.lowest[i] = int32(i)
	}
	for _, i := range contacts {
		if a, b := o.number[s.Contacts[i].A], o.number[s.Contacts[i].B]; b != Static {
			o.lowest[a], o.lowest[b] = min(o.lowest[a], b), min(o.lowest[b], a)
		}
	}
	cost := 0
	for i, lowest := range o.lowest {
		width := i - int(lowest)
		cost += width * width
	}
	return count <= fewNodes || cost <= widthsSquared*count
}

func (o *ordering) renumber(s *Solver, contacts []int32) {
	o.firstLink, o.links = zeroed(o.firstLink, len(o.nodes)), o.links[:0]
	for _, i := range contacts {
		if a, b := o.number[s.Contacts[i].A], o.number[s.Contacts[i].B]; b != Static {
			o.links = append(o.links, link{b, o.firstLink[a]}, link{a, o.firstLink[b]})
			o.firstLink[a], o.firstLink[b] = int32(len(o.links)-1), int32(len(o.links))
		}
	}
	o.search(1)
	o.search(o.queue[len(o.queue)-1]) // from a far end, the levels are narrowest
	slices.Reverse(o.queue)
	for i, old := range o.queue {
		o.queue[i] = o.nodes[old]
	}
	for i, node := range o.queue {
		o.nodes[i+1], o.number[node] = node, int32(i+1)
	}
}

// search fills queue breadth first.
func (o *ordering) search(from int32) {
	o.queue, o.reached = append(o.queue[:0], from), zeroed(o.reached, len(o.nodes))
	o.reached[from] = true
	for i := 0; i < len(o.queue); i++ {
		for at := o.firstLink[o.queue[i]]; at != 0; at = o.links[at-1].next {
			if next := o.links[at-1].neighbour; !o.reached[next] {
				o.reached[next], o.queue = true, append(o.queue, next)
			}
		}
	}
}
