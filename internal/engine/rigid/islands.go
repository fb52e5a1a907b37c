package rigid

// island is a set of contacts and joints that share no node but Static with any other.
type island struct {
	count, end           int32 // of its contacts in islands.sorted
	jointCount, jointEnd int32 // likewise, in islands.joints
	givenCount, givenEnd int32 // likewise, of those from AddSoft in islands.given
	bouncy               bool  // some contact has restitution
	soft, wide           bool  // as its nodes are
}

// isLarge reports whether an island is sure to be wide.
func (is *island) isLarge() bool { return is.count+is.givenCount > mostContacts }

// listsGiven is false for most of a pile, whose contacts then need no sorting.
func (is *island) listsGiven() bool { return is.bouncy || !is.isLarge() }

// edge is the little that grouping needs of a contact, so that it need not go through them all again.
type edge struct {
	a, b, contact, island int32
	bouncy                bool
}

// islands groups contacts by union-find. Islands, and the contacts in each, keep the contacts' order.
type islands struct {
	edges  []edge
	parent []int32 // by node
	number []int32 // by root node: its island, plus one
	all    []island
	sorted []int32

	// Of the contacts from AddSoft, which are most of a pile, and so are counted by node.
	given  []edge  // sorted
	degree []int32 // by node: how many it has
	of     []int32 // by node: its island, if it has any

	links  []edge // one for each joint, which its contact names
	joints []int32
}

// findIslands groups the joints, and the contacts that have points, less those that only substeps solve, but with some extra ones.
func (s *Solver) findIslands(extra []int32, given []edge) {
	g := &s.islands
	g.edges, g.parent, g.number = g.edges[:0], resized(g.parent, len(s.Nodes)), resized(g.number, len(s.Nodes))
	for _, i := range s.exact {
		g.add(&s.Contacts[i], i)
	}
	for _, i := range extra {
		g.add(&s.Contacts[i], i)
	}
	for i := s.solved; i < len(s.Contacts); i++ {
		g.add(&s.Contacts[i], int32(i))
	}
	g.links = g.links[:0]
	for i := range s.Joints {
		if s.Joints[i].loose {
			continue
		}
		a, b := s.Joints[i].A, s.Joints[i].B
		g.links = append(g.links, edge{a: max(a, b), b: min(a, b), contact: int32(i)})
		g.parent[a], g.parent[b], g.number[a], g.number[b] = a, b, 0, 0
	}
	g.joinGiven(given)
	g.join(g.edges)
	g.join(g.links)
	g.all = g.all[:0]
	for i := range g.edges {
		is := g.place(&g.edges[i])
		is.count, is.bouncy = is.count+1, is.bouncy || g.edges[i].bouncy
	}
	for i := range g.links {
		g.place(&g.links[i]).jointCount++
	}
	g.countGiven()
	g.sort()
	g.sortGiven(given)
}

func (g *islands) join(edges []edge) {
	for _, e := range edges {
		if e.b != Static {
			a, b := g.root(e.a), g.root(e.b)
			g.parent[max(a, b)] = min(a, b)
		}
	}
}

// joinGiven is join for many edges, of which most are within what is known to be one island.
func (g *islands) joinGiven(given []edge) {
	g.degree = g.degree[:0]
	if len(given) == 0 {
		return
	}
	g.degree, g.of = zeroed(g.degree, len(g.parent)), resized(g.of, len(g.parent))
	parent, degree := g.parent, g.degree
	clear(g.number)
	for i := range parent {
		parent[i] = int32(i)
	}
	for i := range given {
		a, b := given[i].a, given[i].b
		degree[a]++
		degree[b]++
		if parent[a] != parent[b] {
			rootA, rootB := g.root(a), g.root(b)
			root := min(rootA, rootB)
			parent[a], parent[b], parent[max(rootA, rootB)] = root, root, root
		}
	}
}

func (g *islands) countGiven() {
	for node, degree := range g.degree {
		if degree > 0 {
			e := edge{a: int32(node)}
			g.place(&e).givenCount += degree
			g.of[node] = e.island
		}
	}
	for i := 0; len(g.degree) > 0 && i < len(g.all); i++ {
		g.all[i].givenCount /= 2 // each was counted at both ends
	}
}

// place gives an edge its island, and returns that.
func (g *islands) place(e *edge) *island {
	root := g.root(e.a)
	if g.number[root] == 0 {
		g.all = append(g.all, island{})
		g.number[root] = int32(len(g.all))
	}
	e.island = g.number[root] - 1
	return &g.all[e.island]
}

func (g *islands) add(c *Contact, index int32) {
	if c.Count > 0 {
		g.edges = append(g.edges, edge{})
		e := &g.edges[len(g.edges)-1]
		e.a, e.b, e.contact, e.bouncy = c.A, c.B, index, c.Restitution > 0
		g.parent[c.A], g.parent[c.B], g.number[c.A], g.number[c.B] = c.A, c.B, 0, 0
	}
}

func (g *islands) root(node int32) int32 {
	for g.parent[node] != node {
		g.parent[node] = g.parent[g.parent[node]]
		node = g.parent[node]
	}
	return node
}

func (g *islands) sort() {
	var contacts, joints int32
	for i := range g.all {
		is := &g.all[i]
		is.end, is.jointEnd = contacts, joints
		contacts, joints = contacts+is.count, joints+is.jointCount
	}
	g.sorted, g.joints = resized(g.sorted, int(contacts)), resized(g.joints, int(joints))
	for _, e := range g.edges {
		is := &g.all[e.island]
		g.sorted[is.end] = e.contact
		is.end++
	}
	for _, e := range g.links {
		is := &g.all[e.island]
		g.joints[is.jointEnd] = e.contact
		is.jointEnd++
	}
}

func (g *islands) sortGiven(given []edge) {
	count := int32(0)
	for i := 0; len(given) > 0 && i < len(g.all); i++ {
		if is := &g.all[i]; is.listsGiven() {
			is.givenEnd, count = count, count+is.givenCount
		}
	}
	g.given = resized(g.given, int(count))
	for i := 0; count > 0 && i < len(given); i++ {
		if is := &g.all[g.of[given[i].a]]; is.listsGiven() {
			g.given[is.givenEnd] = given[i]
			is.givenEnd++
		}
	}
}

func (g *islands) givenOf(is island) []edge {
	if !is.listsGiven() {
		return nil
	}
	return g.given[is.givenEnd-is.givenCount : is.givenEnd]
}

func (g *islands) contactsOf(is island) []int32 { return g.sorted[is.end-is.count : is.end] }
func (g *islands) jointsOf(is island) []int32 {
	return g.joints[is.jointEnd-is.jointCount : is.jointEnd]
}
