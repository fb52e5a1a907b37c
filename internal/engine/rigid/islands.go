package rigid

// island is a set of contacts that share no node but Static with any other.
type island struct {
	count, end int32 // of its contacts in islands.solved
	bouncy     bool  // some contact has restitution
	soft       bool
}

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
}

// findIslands groups the contacts that have points, less those that substeps have solved.
func (s *Solver) findIslands() {
	g := &s.islands
	g.edges, g.parent, g.number = g.edges[:0], resized(g.parent, len(s.Nodes)), resized(g.number, len(s.Nodes))
	for _, i := range s.exact {
		g.add(&s.Contacts[i], i)
	}
	for i := s.solved; i < len(s.Contacts); i++ {
		g.add(&s.Contacts[i], int32(i))
	}
	for _, e := range g.edges {
		if e.b != Static {
			a, b := g.root(e.a), g.root(e.b)
			g.parent[max(a, b)] = min(a, b)
		}
	}
	g.all = g.all[:0]
	for i := range g.edges {
		e := &g.edges[i]
		root := g.root(e.a)
		if g.number[root] == 0 {
			g.all = append(g.all, island{})
			g.number[root] = int32(len(g.all))
		}
		e.island = g.number[root] - 1
		is := &g.all[e.island]
		is.count, is.bouncy = is.count+1, is.bouncy || e.bouncy
	}
	g.sort()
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
	total := int32(0)
	for i := range g.all {
		g.all[i].end = total
		total += g.all[i].count
	}
	g.sorted = resized(g.sorted, int(total))
	for _, e := range g.edges {
		is := &g.all[e.island]
		g.sorted[is.end] = e.contact
		is.end++
	}
}

func (g *islands) contactsOf(is island) []int32 { return g.sorted[is.end-is.count : is.end] }
