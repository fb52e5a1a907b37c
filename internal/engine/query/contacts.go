package query

import (
	"math"

	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/exact"
)

// Contacts visits every cached contact that a body has, and says whether the body is its owner.
func Contacts(store *body.Store, b *body.Body, visit func(other *body.Body, c *body.CachedContact, owned bool)) {
	if !b.Present() {
		return
	}
	own := store.Contacts(b)
	for i := range own {
		if other := store.Find(own[i].Other); other.Present() {
			visit(other, &own[i], true)
		}
	}
	visitTheirs := func(slot int32) {
		other := &store.Bodies[slot]
		theirs := store.Contacts(other)
		for i := body.FirstWith(theirs, b.ID); i < len(theirs) && theirs[i].Other <= b.ID; i++ {
			if theirs[i].Other == b.ID {
				visit(other, &theirs[i], false)
			}
		}
	}
	trees, box := store.Index.Fresh(), store.Reached(b).Grow(exact.Margin)
	trees[body.SleeperTree].Query(box, math.MaxUint64, visitTheirs)
	trees[body.AwakeTree].Query(box, math.MaxUint64, visitTheirs)
}
