package rigid

import "slices"

// Which islands are cheap enough to factorise. A node's width is how far back in the
// order its furthest neighbour is, and a factorisation costs the sum of the widths' squares.
const (
	fewNodes      = 24   // an island of no more always is
	mostContacts  = 1024 // and one of more never
	widthsSquared = 9    // the greatest mean, between the two: towers, rows and chains are well under it

	// Joints gain more from it, and have no friction to search for. So a mechanism may
	// cost this much whatever its size, and a tree may have this many loops.
	mechanismCost = 2048
	fewLoops      = 8
)

// ordering numbers an island's nodes so that neighbours are close.
type ordering struct {
	nodes  []int32 // by number: the solver's node
	number []int32 // by the solver's node; zero outside the island
	lowest []int32 // by number: the lowest of its own and its neighbours', but for Static

	pairs     [][2]int32 // the solver's nodes at the ends of each contact and joint, unless one is Static
	firstLink []int32    // by number: an index of links, plus one
	links     []link
	queue     []int32
	branches  []branch // by number
	sorted    []int32
}

type link struct{ neighbour, next int32 }

// branch is a node's place in the tree that a search makes.
type branch struct {
	parent   int32 // 0 until it is reached
	size     int32 // of all that hangs from it, itself included
	heaviest int32 // its child of the greatest size
	next     int32 // the first number that is left for its other children
}

// list numbers the nodes of some contacts and joints as it meets them.
func (o *ordering) list(s *Solver, contacts, joints []int32) {
	for _, node := range o.nodes {
		o.number[node] = 0
	}
	o.nodes, o.number, o.pairs = append(o.nodes[:0], Static), resized(o.number, len(s.Nodes)), o.pairs[:0]
	for _, i := range contacts {
		o.meet(s.Contacts[i].A, s.Contacts[i].B)
	}
	for _, i := range joints {
		o.meet(s.Joints[i].A, s.Joints[i].B)
	}
}

func (o *ordering) meet(a, b int32) {
	for _, node := range [2]int32{a, b} {
		if node != Static && o.number[node] == 0 {
			o.number[node], o.nodes = int32(len(o.nodes)), append(o.nodes, node)
		}
	}
	if a != Static && b != Static {
		o.pairs = append(o.pairs, [2]int32{a, b})
	}
}

// narrow renumbers the nodes, and reports whether the island is then cheap enough to factorise.
func (o *ordering) narrow(jointed bool) bool {
	count := len(o.nodes) - 1
	isTree := jointed && len(o.pairs) < count+fewLoops
	if len(o.pairs) > mostContacts && !isTree {
		return false
	}
	if count > 3 {
		o.byLevels()
	}
	cost := o.findLowest()
	if count <= fewNodes || cost <= widthsSquared*int64(count) || jointed && cost <= mechanismCost {
		return true
	}
	if !isTree {
		return false
	}
	o.byBranches()
	o.findLowest()
	return true
}

// findLowest returns the sum of the widths' squares.
func (o *ordering) findLowest() (cost int64) {
	o.lowest = resized(o.lowest, len(o.nodes))
	for i := range o.lowest {
		o.lowest[i] = int32(i)
	}
	for _, pair := range o.pairs {
		a, b := o.number[pair[0]], o.number[pair[1]]
		o.lowest[a], o.lowest[b] = min(o.lowest[a], b), min(o.lowest[b], a)
	}
	for i, lowest := range o.lowest {
		width := int64(i) - int64(lowest)
		cost += width * width
	}
	return cost
}

// byLevels is reverse Cuthill-McKee, which suits whatever is long and thin.
func (o *ordering) byLevels() {
	o.findLinks()
	o.search(1)
	o.search(o.queue[len(o.queue)-1]) // from a far end, the levels are narrowest
	slices.Reverse(o.queue)
	o.renumber(o.queue)
}

// byBranches suits a tree, whose levels may be wide. Each node comes after all that hangs from it, and its
// largest branch comes first, so a node's line spans only its lesser branches: a tree then costs about n·log² n.
func (o *ordering) byBranches() {
	o.findLinks()
	o.search(int32(len(o.nodes) - 1))
	for _, i := range slices.Backward(o.queue[1:]) {
		b := &o.branches[i]
		parent := &o.branches[b.parent]
		parent.size += b.size
		if b.size > o.branches[parent.heaviest].size {
			parent.heaviest = i
		}
	}
	o.sorted = resized(o.sorted, len(o.queue))
	for place, i := range o.queue {
		b, first := &o.branches[i], int32(0)
		if parent := &o.branches[b.parent]; place > 0 && parent.heaviest == i {
			first = o.lowest[b.parent]
		} else if place > 0 {
			first, parent.next = parent.next, parent.next+b.size
		}
		o.lowest[i], b.next, o.sorted[first+b.size-1] = first, first+o.branches[b.heaviest].size, i
	}
	o.renumber(o.sorted)
}

func (o *ordering) findLinks() {
	o.firstLink, o.links = zeroed(o.firstLink, len(o.nodes)), o.links[:0]
	for _, pair := range o.pairs {
		a, b := o.number[pair[0]], o.number[pair[1]]
		o.links = append(o.links, link{b, o.firstLink[a]}, link{a, o.firstLink[b]})
		o.firstLink[a], o.firstLink[b] = int32(len(o.links)-1), int32(len(o.links))
	}
}

// search fills queue breadth first.
func (o *ordering) search(from int32) {
	o.queue, o.branches = append(o.queue[:0], from), zeroed(o.branches, len(o.nodes))
	o.branches[from] = branch{parent: from, size: 1}
	for i := 0; i < len(o.queue); i++ {
		for at := o.firstLink[o.queue[i]]; at != 0; at = o.links[at-1].next {
			if next := o.links[at-1].neighbour; o.branches[next].parent == 0 {
				o.branches[next], o.queue = branch{parent: o.queue[i], size: 1}, append(o.queue, next)
			}
		}
	}
}

// renumber puts the nodes in an order, which lists their old numbers. It overwrites that.
func (o *ordering) renumber(order []int32) {
	for i, old := range order {
		order[i] = o.nodes[old]
	}
	for i, node := range order {
		o.nodes[i+1], o.number[node] = node, int32(i+1)
	}
}
