package rigid

// island is a set of contacts that share no node but Static with any other.
type island struct {
	nodes, contacts int32 // how many
	end             int32 // of its contacts in islands.sorted
}

// islands groups contacts by union-find. Islands, and the contacts in each, keep the contacts' order.
type islands struct {
	parent []int32 // by node
	number []int32 // by root node: its island, plus one
	of     []int32 // by contact: its island, or -1
	all    []island
	sorted []int32
}

// find groups the contacts that have points, less those that substeps have solved if rigidOnly is set.
func (g *islands) find(s *Solver, rigidOnly bool) {
	g.parent, g.number = resized(g.parent, len(s.Nodes)), zeroed(g.number, len(s.Nodes))
	for i := range g.parent {
		g.parent[i] = int32(i)
	}
	g.of, g.all = resized(g.of, len(s.Contacts)), g.all[:0]
	for i := range s.Contacts {
		c := &s.Contacts[i]
		if c.Count == 0 || rigidOnly && c.soft {
			g.of[i] = -1
			continue
		}
		g.of[i] = c.A
		if c.B != Static {
			a, b := g.root(c.A), g.root(c.B)
			g.parent[max(a, b)] = min(a, b)
		}
	}
	for i, node := range g.of {
		if node < 0 {
			continue
		}
		root := g.root(node)
		if g.number[root] == 0 {
			g.all = append(g.all, island{})
			g.number[root] = int32(len(g.all))
		}
		g.of[i] = g.number[root] - 1
		g.all[g.of[i]].contacts++
	}
	for node := range int32(len(g.parent)) {
		if number := g.number[g.root(node)]; number != 0 {
			g.all[number-1].nodes++
		}
	}
	g.sort()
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
		total += g.all[i].contacts
	}
	g.sorted = resized(g.sorted, int(total))
	for contact, i := range g.of {
		if i >= 0 {
			g.sorted[g.all[i].end] = int32(contact)
			g.all[i].end++
		}
	}
}

func (g *islands) contactsOf(is island) []int32 { return g.sorted[is.end-is.contacts : is.end] }
