package rigid

import "math/bits"

// colouring puts contacts into batches. Each takes the first colour that neither of its
// nodes has yet, so the contacts of a colour can be solved side by side. It needs no saved state.
type colouring struct {
	used    []uint64 // by node: a bit for each colour
	places  []uint32 // by contact: its batch times batchSize, plus its lane
	partial []uint32 // the batches that have unused lanes
	ends    []int    // by colour: one past its last batch
}

// overflow is the colour of a contact whose nodes have used all the others. It gets a batch to itself.
const overflow = 64

// assign sets the places of some contacts, and returns the number of batches.
func (g *colouring) assign(edges []edge, nodes int) int {
	g.used, g.places, g.partial, g.ends = zeroed(g.used, nodes), resized(g.places, len(edges)), g.partial[:0], g.ends[:0]
	used, places := g.used, g.places
	for i := range edges {
		a, b := edges[i].a, edges[i].b
		taken := used[a] | used[b]
		first := ^taken & (taken + 1)
		used[a] |= first
		used[b] |= first
		used[Static], places[i] = 0, uint32(bits.TrailingZeros64(first))
	}
	// Counting has a loop of its own, so that no address above waits for a colour.
	var next [overflow + 1]uint32 // by colour: first a count, and then the next place
	for _, colour := range places {
		next[colour]++
	}
	batches := uint32(0)
	for colour, count := range next[:overflow] {
		next[colour] = batches * batchSize
		batches += (count + batchSize - 1) / batchSize
		if count > 0 {
			g.ends = append(g.ends, int(batches))
		}
		if count%batchSize != 0 {
			g.partial = append(g.partial, batches-1)
		}
	}
	for i, colour := range places {
		if colour == overflow {
			places[i], g.partial = batches*batchSize, append(g.partial, batches)
			batches++
			g.ends = append(g.ends, int(batches))
		} else {
			places[i] = next[colour]
			next[colour]++
		}
	}
	return int(batches)
}
