package sim

import (
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/broad"
)

// maxFrameDepth is the longest chain of frames: something mounted on a
// passenger, in a zone, that is mounted on a ship.
const maxFrameDepth = 4

// tie is what a mover needs in a world that has frames, joints or mounts.
type tie struct {
	zone     Slot      // the frame that it is in
	carrier  Slot      // that frame if it can move, or what it is mounted on
	load     float64   // the mass of its passengers
	reach    geom.Rect // if it is in a frame that moves: its bounds, swept by its move within that
	expected geom.Vec2 // its velocity if its ship did nothing to it
	jolt     geom.Vec2 // what impacts did to its velocity
	strain   geom.Vec2 // the impulse from contacts and from joints that are not fixed
	tethers  int32     // how many ropes and rods hold it
	bonds    int32     // how many fixed joints hold it to its root's tree
	bondSum  int32     // their indexes, xored: the last one is what is left
}

// zones finds the frames that hold a point. It is rebuilt.
type zones struct {
	fresh bool
	areas []geom.Rect
	all   geom.Rect
	grid  broad.Grid
}

// summonLinked makes movers of the bodies that a joint or a mount refers to, even if they sleep.
func (w *World) summonLinked() {
	w.summoned = w.summoned[:0]
	enlist := func(id ID) {
		b := &w.Bodies[w.Find(id)]
		if !b.movable() {
			return
		}
		if w.summoned = append(w.summoned, b.slot); !b.is(listed) {
			b.Flags |= Linked
			w.place(b.slot)
		}
	}
	for _, slot := range w.mounts {
		enlist(w.Bodies[slot].options.Mount)
	}
	for _, slot := range w.joints {
		if j := &w.Bodies[slot].options.Joint; j.A != j.B && w.Bodies[w.Find(j.A)].Present() && w.Bodies[w.Find(j.B)].Present() {
			enlist(j.A)
			enlist(j.B)
		}
	}
}

// tie arranges the movers into fixed groups and frames, and makes their velocities relative.
func (w *World) tie() {
	clear(w.ties)
	w.blows = w.blows[:0]
	w.findCarriers()
	w.findZones()
	w.findBonds()
	for m := int32(1); int(m) < len(w.movers); m++ {
		if carrier := w.ties[m].carrier; carrier != 0 && w.movers[m].root == m {
			w.board(m, w.movers[w.moverAt[carrier]].root)
		}
	}
	w.loadShips()
	for m := int32(1); int(m) < len(w.movers); m++ {
		if w.movers[m].flags&(awake|linked) == awake|linked {
			w.vel[m] = w.startingVel(m)
			w.ties[m].expected = w.vel[m].Sub(w.stride(m))
		}
	}
	w.pullSprings()
}

// board puts a root in a frame, unless fixed joints have made that a circle.
func (w *World) board(root, frame int32) {
	for at := frame; at != 0; at = w.movers[at].frame {
		if at == root {
			return
		}
	}
	w.movers[root].frame = frame
}

func (w *World) findCarriers() {
	for _, slot := range w.frames {
		if b := &w.Bodies[slot]; b.movable() {
			w.movers[w.moverAt[slot]].flags |= host | linked
		}
	}
	for _, slot := range w.mounts {
		b := &w.Bodies[slot]
		at := w.Find(b.options.Mount)
		if carrier := &w.Bodies[at]; carrier.movable() && carrier.options.Mount == 0 {
			w.ties[w.moverAt[slot]].carrier = at
			w.movers[w.moverAt[at]].flags |= linked | w.movers[w.moverAt[slot]].flags&host
		}
	}
}

func (w *World) fileZones() {
	z := &w.zones
	if z.fresh {
		return
	}
	z.fresh, z.areas, z.all = true, z.areas[:0], nowhere()
	for _, slot := range w.frames {
		b := &w.Bodies[slot]
		area := b.options.Frame.Area.Add(b.Pos)
		z.areas, z.all, z.fresh = append(z.areas, area), z.all.Union(area), z.fresh && !b.movable()
	}
	z.grid.BuildOf(z.areas)
}

func (w *World) findZones() {
	z := &w.zones
	if len(z.areas) == 0 {
		return
	}
	for m := range w.movers {
		mv, t := &w.movers[m], &w.ties[m]
		if mv.flags&free == 0 {
			continue
		}
		b := &w.Bodies[mv.slot]
		if !z.all.Contains(b.Pos) {
			continue
		}
		z.grid.Query(broad.Between(b.Pos, b.Pos), func(i int32) {
			zone := &w.Bodies[w.frames[i]]
			fits := mv.flags&host == 0 && (!b.tiled() || holds(z.areas[i], b.Bounds()))
			if zone != b && z.areas[i].Contains(b.Pos) && (fits || !zone.movable()) && (t.zone == 0 || zone.encloses(&w.Bodies[t.zone])) {
				t.zone = w.frames[i]
			}
		})
		if t.zone != 0 && w.Bodies[t.zone].movable() {
			t.carrier, mv.flags = t.zone, mv.flags|linked
		}
	}
}

// zoneID returns the id of the frame that a mover is in on this tick, or 0.
func (w *World) zoneID(m int32) ID {
	if !w.tied {
		return 0
	}
	return w.Bodies[w.ties[m].zone].ID
}

// encloses reports whether b's frame wins where it overlaps other's.
func (b *Body) encloses(other *Body) bool {
	mine, theirs := &b.options.Frame, &other.options.Frame
	if mine.Priority != theirs.Priority {
		return mine.Priority > theirs.Priority
	}
	area := func(f *Frame) float64 { return float64(f.Area.Size().X * f.Area.Size().Y) }
	if area(mine) != area(theirs) {
		return area(mine) < area(theirs)
	}
	return b.ID < other.ID
}

// ship returns the first dynamic root that carries a root, or 0.
func (w *World) ship(root int32) int32 {
	ship, _, _ := w.below(w.movers[root].frame, 0)
	return ship
}

func (w *World) loadShips() {
	for m := int32(1); int(m) < len(w.movers); m++ {
		root := w.movers[m].root
		if w.movers[root].flags&(free|linked) != free|linked || w.ship(root) == 0 {
			continue
		}
		// The load goes on the very body that carries it, for docking keeps each ship's momentum.
		carrier := w.moverAt[w.ties[root].carrier]
		if under := w.ties[carrier].carrier; under != 0 {
			carrier = w.moverAt[under]
		}
		w.ties[carrier].load += w.body(m).mass
	}
}

// carrierVel returns the world velocity of what carries a mover, and how much of it the game has just added.
func (w *World) carrierVel(m int32) (vel, thrust geom.Vec2) {
	for range maxFrameDepth {
		slot := w.ties[m].carrier
		if slot == 0 {
			break
		}
		b := &w.Bodies[slot]
		vel, thrust, m = vel.Add(b.Vel), thrust.Add(w.Extras[slot].Thrust), w.moverAt[slot]
	}
	return vel, thrust
}

// wrote returns the axes of its velocity that the game has just set. Those
// are meant as given, and inherit nothing.
func (b *Body) wrote() Axes { return Axes(b.Flags & (WroteX | WroteY)) }

// ownVel returns a dynamic mover's world velocity at the start of the tick.
func (w *World) ownVel(m int32) geom.Vec2 {
	_, thrust := w.carrierVel(m)
	return w.body(m).Vel.Add(w.body(m).wrote().without(thrust))
}

// stride returns how the game has just changed a passenger's velocity in its
// ship. That is taken for walking or jumping, which push the ship back.
func (w *World) stride(m int32) geom.Vec2 {
	b, e := w.body(m), &w.Extras[w.movers[m].slot]
	if b.wrote() == 0 || w.ties[m].carrier == 0 || e.Zone != w.Bodies[w.ties[m].carrier].ID {
		return geom.Vec2{}
	}
	_, thrust := w.carrierVel(m)
	return (^b.wrote()).without(e.Thrust.Sub(thrust))
}

// startingVel returns a dynamic root's velocity in its frame, from the momentum of its whole group.
func (w *World) startingVel(root int32) geom.Vec2 {
	mass, _ := w.weigh(root, true)
	own := w.ownVel(root)
	vel := own
	for m := w.movers[root].fellow; m != 0; m = w.movers[m].fellow {
		vel = vel.Add(w.ownVel(m).Sub(own).Scale(w.weight(m) / mass))
	}
	carried, _ := w.carrierVel(root)
	return vel.Sub(carried)
}
