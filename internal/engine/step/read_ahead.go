package step

import "runtime"

// ReadAheadOutlines is for a pass that turns the solver bodies in order, which calls it for each. In a heap every body may have
// a shape of its own, and the pass would wait for memory more than it computes. So before each batch a loop that does
// nothing else reads a word of each cache line that the batch needs, and waits for many at once.
func (s *Step) ReadAheadOutlines(i int32) {
	if i%readAheadBatch == 0 {
		s.readAheadOutlines(s.SolverBodies[i:min(i+readAheadBatch, s.Count())])
	}
}

// readAheadBatch is few enough that the first is still in the nearest cache after the last.
const readAheadBatch = 32

func (s *Step) readAheadOutlines(batch []SolverBody) {
	if s.Bodies[batch[0].Slot].Definition == s.Bodies[batch[len(batch)-1].Slot].Definition { // then mostly all share it
		return
	}
	read := 0.0
	for i := range batch {
		if b := &s.Bodies[batch[i].Slot]; b.Compound != nil {
			c := b.Compound
			read += float64(b.Options().Components) + c.Center.X + c.LoneCenter.Y + c.Lone.Vertices[0].X + c.Lone.Vertices[4].X
		}
	}
	runtime.KeepAlive(read)
}
