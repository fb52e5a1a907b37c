package ldtk

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
)

// ledger is all that [Levels] saves. It is one component of one entity, and names others only by their stable
// ids, so rollback needs to know nothing of levels. What has been edited or moved is in those entities themselves.
type ledger struct {
	places  []place  // in the order of spawning
	members []member // likewise
	anchors []anchor // by follower

	// Rebuilt when they are nil: see changed.
	encoded  []byte
	byBody   map[components.ID]int
	byID     map[components.ID]int
	byOrigin map[origin]int
}

var ledgerComponent = donburi.NewComponentType[ledger]().SetName("ldtk.Levels")

// place is one spawning of a level. It outlasts its body for as long as anything is left of it.
type place struct {
	body     components.ID
	level    *Level
	streamed bool // it comes and goes with the followers
	dormant  bool // it is remembered, and out of play
}

// member is an entity that a level has spawned or adopted. It outlasts the entity, to record that it is gone.
type member struct {
	id     components.ID
	owner  components.ID // the body of a place, or 0 once it is released
	origin origin        // zero for one that no level spawned
	paused bool          // it is Disabled only because its owner is dormant
	culled bool          // it was removed along with its owner, and not by the game
}

// origin names an entity of the project, in one copy of its level.
type origin struct {
	level  *Level
	home   components.ID // see place.home
	entity entityKey
}

// anchor is the level that a follower was last in. Follower 0 stands for all who have yet to be in one.
type anchor struct {
	follower components.ID
	level    *Level
}

// home tells the copies of a level apart. Each streamed copy is the same room come back, so all have the home 0.
func (p place) home() components.ID {
	if p.streamed {
		return 0
	}
	return p.body
}

// changed must follow every write to the lists that moves an item. Any other must at least drop encoded.
func (g *ledger) changed() { g.encoded, g.byBody, g.byID, g.byOrigin = nil, nil, nil, nil }

// disown must follow the dropping of places, so that no member names one that is not there.
func (g *ledger) disown() {
	listed := map[components.ID]bool{}
	for _, p := range g.places {
		listed[p.body] = true
	}
	for i := range g.members {
		if m := &g.members[i]; !listed[m.owner] {
			m.owner = 0
		}
	}
	g.changed()
}

// The pointers that these return are good until the lists next change.

func (g *ledger) place(body components.ID) *place {
	g.index()
	return at(g.places, g.byBody[body]-1)
}

func (g *ledger) streamedPlace(level *Level) *place {
	return at(g.places, slices.IndexFunc(g.places, func(p place) bool { return p.streamed && p.level == level }))
}

func (g *ledger) anchor(follower components.ID) *anchor {
	return at(g.anchors, slices.IndexFunc(g.anchors, func(a anchor) bool { return a.follower == follower }))
}

func (g *ledger) member(id components.ID) *member {
	g.index()
	return at(g.members, g.byID[id]-1)
}

func (g *ledger) memberFrom(from origin) *member {
	g.index()
	return at(g.members, g.byOrigin[from]-1)
}

func (g *ledger) add(p place) {
	g.index()
	g.places = append(g.places, p)
	g.byBody[p.body], g.encoded = len(g.places), nil
}

// put adds a member, or replaces the one with its id. It keeps the indexes, since a level puts many in a row.
func (g *ledger) put(m member) {
	if g.member(m.id) == nil {
		g.members = append(g.members, m)
		g.byID[m.id] = len(g.members)
	}
	n := g.byID[m.id]
	delete(g.byOrigin, g.members[n-1].origin)
	if m.origin.level != nil {
		g.byOrigin[m.origin] = n
	}
	g.members[n-1], g.encoded = m, nil
}

// index numbers the places and the members from 1.
func (g *ledger) index() {
	if g.byID != nil {
		return
	}
	g.byBody, g.byID, g.byOrigin = map[components.ID]int{}, make(map[components.ID]int, len(g.members)), make(map[origin]int, len(g.members))
	for i, p := range g.places {
		g.byBody[p.body] = i + 1
	}
	for i, m := range g.members {
		if g.byID[m.id] = i + 1; m.origin.level != nil {
			g.byOrigin[m.origin] = i + 1
		}
	}
}

func at[T any](list []T, i int) *T {
	if i < 0 {
		return nil
	}
	return &list[i]
}
