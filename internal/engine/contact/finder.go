package contact

import (
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/buffer"
	"github.com/ballast/ballast/internal/base/parallel"
	"github.com/ballast/ballast/internal/base/prefetch"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/collide"
	"github.com/ballast/ballast/internal/engine/shape"
	"github.com/ballast/ballast/internal/engine/step"
)

// Finder finds the contacts that hold at the start of a tick, and matches each with a cached one for the warm start.
type Finder struct {
	s      *step.Step
	rows   *Rows
	wanted step.PairFlags // the Solid and Tiles flags of the pairs in hand
	chunks []finderChunk
	placer placer
}

type finderChunk struct {
	Narrowphase
	contacts     []step.Contact
	ownManifolds []step.Manifold
	manifoldList *[]step.Manifold // those, or for the first chunk the Step's
	_            parallel.Padding
}

// NewFinder returns the stage.
func NewFinder(s *step.Step, rows *Rows) *Finder {
	f := &Finder{s: s, rows: rows, chunks: step.PerChunk[finderChunk](s), placer: placer{s}}
	for i := range f.chunks {
		f.chunks[i].Narrowphase, f.chunks[i].manifoldList = NewNarrowphase(s), &f.chunks[i].ownManifolds
	}
	f.chunks[0].manifoldList = &s.Manifolds
	return f
}

// Reserve makes room for each worker's share to double.
func (f *Finder) Reserve(step.Load) {
	for i := range f.chunks {
		buffer.Reserve(step.FewItems, &f.chunks[i].found)
		buffer.Reserve(2*len(f.chunks[i].contacts), &f.chunks[i].contacts)
		buffer.Reserve(2*len(f.chunks[i].ownManifolds), &f.chunks[i].ownManifolds)
	}
}

// batchSize is about how many pairs go through each loop together. Short loops let the processor wait
// for many misses at once, and a batch is still in the nearest cache when its rows are made.
const batchSize = 64

// Find adds the contacts, with their rows, of the pairs whose Solid and Tiles flags are as given.
func (f *Finder) Find(wanted step.PairFlags) {
	s := f.s
	f.wanted = wanted
	if s.AnyPlaced && wanted == step.Solid {
		s.Lones = step.BySolverBody(s, s.Lones)
		s.Run(step.PairWork*len(s.Lones), &f.placer)
	}
	if s.Store.AnySoft && wanted == step.Solid {
		s.Soft = buffer.Resize(s.Soft, len(s.Pairs))
	}
	chunks := s.Run(step.PairWork*len(s.Pairs), f)
	for i := 1; i < chunks; i++ {
		f.takeManifolds(&f.chunks[i])
		for batch := range slices.Chunk(f.chunks[i].contacts, batchSize) {
			s.Contacts = append(s.Contacts, batch...)
			f.rows.addFrom(len(s.Contacts) - len(batch))
		}
	}
}

// takeManifolds moves a chunk's to the Step.
func (f *Finder) takeManifolds(own *finderChunk) {
	for i := 0; len(own.ownManifolds) > 0 && i < len(own.contacts); i++ {
		if c := &own.contacts[i]; c.Manifold != 0 {
			c.Manifold += int32(len(f.s.Manifolds))
		}
	}
	f.s.Manifolds = append(f.s.Manifolds, own.ownManifolds...)
}

// Do is a chunk of Find. The first chunk's contacts come first, so it makes their rows at once.
func (f *Finder) Do(chunk, of int) {
	s, own := f.s, &f.chunks[chunk]
	from, to := parallel.Split(len(s.Pairs), chunk, of)
	own.contacts, own.ownManifolds = own.contacts[:0], own.ownManifolds[:0]
	for ; from < to; from += batchSize {
		if chunk > 0 {
			own.contacts = f.collide(own, own.contacts, from, min(from+batchSize, to))
			continue
		}
		first := len(s.Contacts)
		s.Contacts = f.collide(own, s.Contacts, from, min(from+batchSize, to))
		f.rows.addFrom(first)
	}
}

// nextOwner returns the first pair, from one on, that begins an owner's run.
func nextOwner(pairs []step.Pair, pair int) int {
	for pair < len(pairs) && pairs[pair].Next != 0 {
		pair++
	}
	return min(pair, len(pairs))
}

// collide appends the contacts of the owners whose pairs begin in a stretch. It writes only to those pairs.
func (f *Finder) collide(own *finderChunk, dst []step.Contact, from, to int) []step.Contact {
	s, first, guess := f.s, len(dst), f.s.Store.Uses(body.GuessMatches)
	anySoft := s.Store.AnySoft
	if anySoft && s.AnyPlaced && f.wanted == step.Solid {
		readAheadLones(s, s.Pairs[from:to])
	}
	if first > 0 && dst[first-1].Cached != 0 { // the cache is mostly in the order of the owners
		prefetch.Range(prefetch.Window(s.Store.ContactCache.All, int(dst[first-1].Cached), batchSize))
	}
	seen := int32(0) // contacts of the owner in hand
	from, to = nextOwner(s.Pairs, from), nextOwner(s.Pairs, to)
	pairs, solverBodies, bodies, last := s.Pairs[:to], s.SolverBodies, s.Bodies, s.Store.Last
	for i := from; i < to; i++ {
		p := &pairs[i]
		if p.Next == 0 {
			seen = 0
		}
		if p.Flags&(step.Solid|step.Tiles) != f.wanted {
			continue
		}
		if p.Flags&step.LonePair != 0 {
			dst = f.collideLones(own, dst, int32(i))
			continue
		}
		a, b := &bodies[solverBodies[p.A].Slot], &bodies[p.Other]
		if anySoft && p.Flags&step.Manifolds == 0 && a.Is(body.OwnsContacts) {
			at, sole := soleContact(s.Store.ContactCache.All, last[a.Slot].Contacts, b.ID)
			if sole && f.followUpright(int32(i), at, a, b) {
				seen++
				continue
			}
			if at >= 0 && wasSoft(s.Store, a, b) {
				p.Flags |= step.Manifolds
			}
		}
		if p.Flags&(step.Primitives|step.Manifolds) != step.Primitives {
			if p.Flags&step.Manifolds != 0 {
				dst = f.collideManifolds(own, dst, int32(i))
			} else {
				dst = f.collideCompounds(&own.Narrowphase, dst, int32(i), a)
			}
			continue
		}
		// This is Narrowphase.touching and appendContact for two primitives, with no call between them.
		halfA, radiusA := a.Collider.PrimitiveSize()
		halfB, radiusB := b.Collider.PrimitiveSize()
		separation := shape.SeparateRounded(halfA.Add(halfB), radiusA+radiusB, a.Pos.Sub(b.Pos))
		touching, marginal := collide.Classify(separation)
		if !touching {
			p.Axis, p.Separation = separation.Normal, separation.Dist
			continue
		}
		dst = append(dst, step.Contact{})
		c := &dst[len(dst)-1]
		c.Other, c.Normal, c.Separation, c.Pair = b.ID, separation.Normal, separation.Dist, int32(i)
		mix(c, &a.Options().Material, &b.Options().Material, b.Options().SurfaceVel.Sub(a.Options().SurfaceVel))
		// An owner's pairs come youngest first and its cached contacts oldest first, so the match is mostly known without a search.
		if cached := last[a.Slot].Contacts; seen < cached.Count && !marginal && guess {
			c.Cached, c.Guessed = cached.Start+cached.Count-seen, true
		} else {
			old := f.match(c, a)
			if marginal && (old == nil || !persists(old, &collide.Contact{Normal: separation.Normal, Separation: separation.Dist})) {
				dst = dst[:len(dst)-1]
				continue
			}
		}
		seen++
	}
	f.checkGuesses(dst[first:])
	return dst
}

func (f *Finder) checkGuesses(contacts []step.Contact) {
	cache := f.s.Store.ContactCache.All
	for i := range contacts {
		if c := &contacts[i]; c.Guessed {
			old := &cache[c.Cached-1]
			c.NormalImpulse, c.TangentImpulse = old.NormalImpulse, old.TangentImpulse
			c.Guessed = old.Other != c.Other || old.Normal != c.Normal || old.Mine != collide.SubShape{} || old.Theirs != collide.SubShape{}
		}
	}
	for i := range contacts {
		if c := &contacts[i]; c.Guessed {
			f.match(c, f.s.Body(f.s.Pairs[c.Pair].A))
		}
	}
}

func (f *Finder) collideCompounds(n *Narrowphase, dst []step.Contact, pair int32, owner *body.Body) []step.Contact {
	all, first := n.touching(&f.s.Pairs[pair], geom.Vec2{}), len(dst)
	for i := range all {
		found := &all[i]
		if found.OneWay && owner.Flags&body.Dropping != 0 {
			continue
		}
		dst = appendContact(f.s, dst, pair, found)
		last := len(dst) - 1
		old := f.match(&dst[last], owner)
		if found.Marginal && (old == nil || !persists(old, found)) {
			dst = dst[:last]
			continue
		}
		keepOneMatch(dst[first:])
	}
	return dst
}

// keepOneMatch takes its match from the last of a pair's contacts if an earlier one has the same: only one can take its place.
func keepOneMatch(contacts []step.Contact) {
	last := &contacts[len(contacts)-1]
	for i := range len(contacts) - 1 {
		if contacts[i].Cached == last.Cached {
			last.Cached = 0
		}
	}
}

// match gives a contact the impulses of the cached one that it goes on from, and returns that, or nil.
func (f *Finder) match(c *step.Contact, owner *body.Body) *body.CachedContact {
	cached := f.s.Store.Contacts(owner)
	i := body.FindMatch(cached, &c.CachedContact)
	if i < 0 {
		c.NormalImpulse, c.TangentImpulse, c.Cached = 0, 0, 0
		return nil
	}
	old := &cached[i]
	c.NormalImpulse, c.TangentImpulse, c.Cached = old.NormalImpulse, old.TangentImpulse, f.s.Store.Last[owner.Slot].Contacts.Start+int32(i)+1
	return old
}
