package contact

import (
	"runtime"

	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/step"
)

// The shapes and the cached contacts of a heap lie scattered in memory. These loops only read a word of each cache line that a
// batch of pairs will need, and so wait for many at once.

// readAheadLones reads the shapes and the cached contacts of the owners that have a step.Lone.
// The other body of a pair was mostly an owner a moment ago.
func readAheadLones(s *step.Step, pairs []step.Pair) {
	read := 0.0
	for i := range pairs {
		if p := &pairs[i]; p.Next == 0 && s.SolverBodies[p.A].Flags&step.Placed != 0 {
			l := &s.Lones[p.A]
			read += l.Radius + l.Vertices[3].X + l.Vertices[7].X + l.Normals[0].X + l.Normals[4].X + readAheadCached(s, l.Cached)
		}
	}
	runtime.KeepAlive(read)
}

func readAheadCached(s *step.Step, owned body.Span) (read float64) {
	cached := s.Store.ContactCache.All[owned.Start:][:owned.Count]
	for i := range cached {
		read += cached[i].Normal.X + float64(cached[i].SecondImpulse)
	}
	return read
}

// readAheadSolved reads the contacts of some soft pairs, and their places in the cache.
func readAheadSolved(s *step.Step, pairs []int32) {
	read, cache := float32(0), s.Store.ContactCache.All
	for _, i := range pairs {
		solved := &s.Soft[i]
		read += solved.First.Separation + float32(cache[solved.Key].Separation) + cache[solved.Key].SecondImpulse
	}
	runtime.KeepAlive(read)
}
