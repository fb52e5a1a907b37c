package rigid

import (
	"cmp"

	"github.com/ballast/ballast/internal/base/buffer"
	"github.com/ballast/ballast/internal/base/parallel"
	"github.com/ballast/ballast/internal/engine/exact"
)

// Packing gives the soft islands' nodes numbers and their contacts lanes, and unpacking takes the results back.

func (t *substepper) reserve(contacts, nodes int) {
	buffer.Reserve(contacts, &t.contacts, &t.edges)
	if cap(t.batches) > 0 {
		buffer.Reserve(contacts/batchSize+overflow, &t.batches)
		buffer.Reserve(contacts, &t.colours.places)
		buffer.Reserve(overflow, &t.colours.partial)
		buffer.Reserve(overflow, &t.colours.ends)
		buffer.Reserve(nodes, &t.number, &t.members)
		buffer.Reserve(nodes, &t.colours.used)
		buffer.Reserve(nodes, &t.nodes)
		buffer.Reserve(nodes, &t.start)
	}
}

func (t *substepper) reset(s *Solver, q quality) {
	for _, node := range t.members {
		t.number[node] = 0
	}
	t.solver, t.quality, t.number, t.members = s, q, resized(t.number, len(s.Nodes)), append(t.members[:0], Static)
	t.pace = cmp.Or(s.Pace, Pace{Length: 1, WholeTicks: 1})
	t.contacts, t.edges, t.joints.links = t.contacts[:0], t.edges[:0], t.joints.links[:0]
}

// add makes a node a member.
func (t *substepper) add(node int32, wide bool) {
	n := &t.solver.Nodes[node]
	t.number[node], t.members, n.Soft, n.Wide = int32(len(t.members)), append(t.members, node), true, wide
}

// take lists those of the contacts from AddSoft that are between members.
func (t *substepper) take(given []edge) {
	if len(t.members) == 1 {
		return
	}
	edges, number, count := resized(t.edges, len(given)), t.number, 0
	for i := range given {
		if from := &given[i]; number[from.a] != 0 {
			to := &edges[count]
			to.a, to.b, to.contact = number[from.a], number[from.b], from.contact
			count++
		}
	}
	t.edges = edges[:count]
}

func (t *substepper) pack() {
	s := t.solver
	t.nodes, t.start = resized(t.nodes, len(t.members)), resized(t.start, len(t.members))
	t.turns.Store(s.NoUpright)
	t.locked.Store(false)
	s.Pool.Run(s.Pool.Chunks(len(t.nodes)*nodeWork), (*nodeLoader)(t))

	t.given, t.converted = len(t.edges), len(s.Soft)
	s.Soft = buffer.Extend(s.Soft, len(t.contacts)+1)
	for i, e := range t.contacts {
		a, b := t.number[e.a], t.number[e.b]
		s.Soft[t.converted+i].set(&s.Contacts[e.contact], &t.start[a], &t.start[b])
		t.edges = append(t.edges, edge{a: a, b: b, contact: int32(t.converted + i)})
	}

	blank := len(s.Soft) - 1 // for the unused lanes
	s.Soft[blank] = SoftContact{}
	t.batches = resized(t.batches, t.colours.assign(t.edges, len(t.nodes)))
	for _, i := range t.colours.partial {
		for lane := range uint32(batchSize) {
			t.batches[i].set(lane, &edge{contact: int32(blank)}, 0)
		}
	}
	t.young.Store(false)
	s.Pool.Run(s.Pool.Chunks(len(t.edges)*contactWork), (*laneFiller)(t))
}

type nodeLoader substepper

// Do loads a chunk of the nodes.
func (t *nodeLoader) Do(chunk, of int) {
	from, to := parallel.Split(len(t.nodes), chunk, of)
	share, turns := 1/float64(t.substeps), false
	clear(t.nodes[from:to])
	for i := from; i < to; i++ {
		n := &t.solver.Nodes[t.members[i]]
		gain := Motion{n.Gain.Linear.Add(n.Steering), n.Gain.Angular}
		t.start[i] = n.Velocity.sub(gain)
		t.nodes[i].velocity.set(gain.scale(share))
		t.nodes[i].invMass.set(n.InvMass)
		turns = turns || n.InvMass.Angular != 0 || gain.Angular != 0
		if n.InvMass.Angular != 0 && (n.InvMass.Linear.X == 0 || n.InvMass.Linear.Y == 0) {
			t.locked.Store(true)
		}
	}
	if turns {
		t.turns.Store(true)
	}
}

type laneFiller substepper

// Do puts a chunk of the contacts in their lanes.
func (t *laneFiller) Do(chunk, of int) {
	from, to := parallel.Split(len(t.edges), chunk, of)
	contacts, locked, young, seconds := t.solver.Soft, t.locked.Load(), false, float32(0)
	for i := from; i < to; i++ {
		e, place := &t.edges[i], t.colours.places[i]
		c, slop := &contacts[e.contact], float32(exact.MaxSize)
		if locked {
			c.heedLocks(&t.solver.Nodes[t.members[e.a]].InvMass, &t.solver.Nodes[t.members[e.b]].InvMass)
		}
		if i < t.given {
			c.setBiases(&t.start[e.a], &t.start[e.b])
		}
		if c.needsSeparating(t.slop) {
			slop, young = t.slop, true
		}
		t.batches[place/batchSize].set(place, e, slop)
		seconds += c.Memory.HasSecond
	}
	if seconds > 0 {
		t.turns.Store(true)
	}
	if young {
		t.young.Store(true)
	}
}

// set names a lane's contact and nodes. The kernel prepare fetches the rest.
func (b *batch) set(lane uint32, e *edge, slop float32) {
	lane %= batchSize
	b.a[lane], b.b[lane], b.contact[lane], b.slop[lane] = uint32(e.a)*nodeWords, uint32(e.b)*nodeWords, uint32(e.contact)*contactWords, slop
}

func (t *substepper) unpack() {
	s := t.solver
	for i, e := range t.contacts {
		s.Soft[t.converted+i].get(&s.Contacts[e.contact])
	}
	s.Soft = s.Soft[:t.converted]
	s.Pool.Run(s.Pool.Chunks(len(t.nodes)*nodeWork), (*nodeStorer)(t))
}

type nodeStorer substepper

// Do takes back a chunk of the nodes.
func (t *nodeStorer) Do(chunk, of int) {
	const leastPush = 1e-3 // of what forces would have added
	from, to := parallel.Split(len(t.nodes), chunk, of)
	for i := max(from, 1); i < to; i++ {
		n, gained := &t.solver.Nodes[t.members[i]], t.nodes[i].velocity.get()
		free := n.Velocity.sub(t.start[i])
		n.Pushed = gained.sub(free).reach(1) > float64(leastPush*free.reach(1))
		n.Velocity, n.Move = t.start[i].add(gained), t.start[i].scale(t.dt).add(t.nodes[i].move.get())
	}
}
