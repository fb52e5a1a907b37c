package rigid

import "github.com/ballast/ballast/internal/base/parallel"

// The contacts of a colour share no node, so workers can split it with no effect on the result. Each takes the same
// part of every colour and of the nodes, which are all in one order, and so mostly keeps its nodes in its own cache.

// What a contact and a node count for, in the items by which a pool judges a job. A pass is short, but the workers
// are already spinning, and leaving one to the caller would move all its data between cores.
const (
	contactWork = 16
	nodeWork    = 8
)

// passes runs a substepper's kernels.
type passes struct {
	pool     *parallel.Pool
	contacts []SoftContact
	nodes    []softNode
	pass     *pass

	// The job in hand.
	batches   []batch
	onBatches batchKernel
	onNodes   nodeKernel
}

// overColours runs a kernel on each colour in turn, given where they end.
func (w *passes) overColours(kernel batchKernel, batches []batch, ends []int) {
	if w.pool.Chunks(len(batches)*batchSize*contactWork/4) == 1 { // a pile has four large colours at least
		kernel(batches, w.nodes, w.contacts, w.pass)
		return
	}
	w.onBatches, w.onNodes = kernel, nil
	for i := range ends {
		colour, from := i+w.pass.backwards*(len(ends)-1-2*i), 0
		if colour > 0 {
			from = ends[colour-1]
		}
		w.batches = batches[from:ends[colour]]
		w.pool.Run(w.pool.Chunks(len(w.batches)*batchSize*contactWork), w)
	}
}

func (w *passes) overNodes(kernel nodeKernel) {
	w.onNodes = kernel
	w.pool.Run(w.pool.Chunks(len(w.nodes)*nodeWork), w)
}

// Do is a chunk of a colour, or of the nodes.
func (w *passes) Do(chunk, of int) {
	if w.onNodes != nil {
		from, to := parallel.Split(len(w.nodes), chunk, of)
		w.onNodes(w.nodes[from:to], w.pass)
		return
	}
	from, to := parallel.Split(len(w.batches), chunk, of)
	w.onBatches(w.batches[from:to], w.nodes, w.contacts, w.pass)
}
