package plugin

import (
	"slices"

	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/events"

	"github.com/yohamta/donburi"
	donburievents "github.com/yohamta/donburi/features/events"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/collide"
)

// EventKind says what happened.
type EventKind uint8

// The kinds of event. Every beginning has exactly one end, even if a body is removed.
const (
	ContactBegan  = EventKind(events.ContactBegan)
	ContactEnded  = EventKind(events.ContactEnded)
	SensorEntered = EventKind(events.SensorEntered)
	SensorExited  = EventKind(events.SensorExited)
	JointBroke    = EventKind(events.JointBroke) // A and B are the bodies that it joined; Point is A's anchor, or B's if A is the world
	LeftBounds    = EventKind(events.LeftBounds) // there is no B
)

// String returns the kind's name.
func (k EventKind) String() string {
	if k < ContactBegan || k > LeftBounds {
		return "NoEvent"
	}
	return [...]string{"ContactBegan", "ContactEnded", "SensorEntered", "SensorExited", "JointBroke", "LeftBounds"}[k-1]
}

// Piece is one shape of a body: a part of its collider, or a tile.
type Piece struct {
	Entity   donburi.Entity // in the event that ends a removed body's contact, no longer valid
	ID       components.ID
	Value    int32 // what the part or the tile carries for the game
	Index    int   // of the part in the collider, or of the grid in the tilemap
	Col, Row int   // of a tile
	Tile     bool
	Sensor   bool
}

func (p *Piece) set(key uint64, id body.ID, f *collide.SubShape) {
	p.Entity, p.ID, p.Value, p.Tile, p.Sensor = donburi.Entity(key), components.ID(id), f.Value, f.Tile, f.Sensor
	p.Index, p.Col, p.Row = int(f.Index), int(f.Col), int(f.Row)
	if !f.Tile {
		p.Col = 0 // an outline is one piece to the game, however it is split
	}
}

func pieceOf(key uint64, id body.ID, f collide.SubShape) (p Piece) {
	p.set(key, id, &f)
	return p
}

// Event is something that happened during a tick.
//
// Tiles of one grid that carry one value and face one way are one surface, so
// a contact with a floor or a pool lasts across the seams.
type Event struct {
	Kind   EventKind
	A, B   Piece
	Point  geom.Vec2     // in the world, at the end of the tick
	Normal geom.Vec2     // from B towards A; zero for a sensor
	Speed  float64       // at a beginning, how fast the two were closing, in px/s
	Joint  components.ID // of the entity whose joint broke

	// Impulse is the blow with which a contact began, along Normal, in mass·px/s. It is an
	// estimate for one that lands on a large heap, which takes it on the next tick.
	Impulse float64

	// At a ContactBegan, the first PointCount of Points are as a [Contact] of A's has them. Their velocities are after the blow.
	Points     [2]ContactPoint
	PointCount int
}

// For reports whether an entity took part, and returns the event with that entity as A.
func (e Event) For(entity donburi.Entity) (Event, bool) {
	if e.A.Entity != entity {
		e = e.Swapped()
	}
	return e, e.A.Entity == entity && entity != donburi.Null
}

// Swapped returns the event as B sees it. A pair is reported once, with either
// as A, so to find every piece of some kind, look at both e and e.Swapped().
func (e Event) Swapped() Event {
	e.A, e.B, e.Normal = e.B, e.A, geom.Vec2{}.Sub(e.Normal)
	for i := range e.Points {
		point := &e.Points[i]
		point.Vel, point.OwnVel = point.OwnVel, point.Vel
	}
	return e
}

// DonburiEvents carries each tick's events to its subscribers before the Sense
// phase, if [Config.PublishEvents] is set. A subscriber may create and remove entities.
// With [Config.PublishConfirmed] it carries only those of final ticks.
var DonburiEvents = donburievents.NewEventType[Event]()

// Events returns the last tick's events: the ends of old contacts, then the
// beginnings, then the ends of those that began in the same tick, then the
// rest. The order is the same for every peer. The next tick overwrites the
// slice; creating and removing entities does not.
//
// Events are not saved, so a tick cannot depend on those of the one before: there
// are none in the phases before the physics, nor after a restore.
func (p *Physics) Events() []Event {
	if len(p.log.Events) == 0 {
		return nil // as after a restore
	}
	return p.events
}

func (p *Physics) deliverEvents() {
	p.events = slices.Grow(p.events[:0], cap(p.log.Events))
	for i := range p.log.Events {
		e := &p.log.Events[i]
		p.events = append(p.events, Event{})
		event := &p.events[i]
		event.Kind, event.Point, event.Normal, event.Speed, event.Joint = EventKind(e.Kind), e.Point, e.Normal, e.Speed, components.ID(e.Joint.ID)
		event.A.set(e.A.Key, e.A.ID, &e.A.SubShape)
		event.B.set(e.B.Key, e.B.ID, &e.B.SubShape)
		if e.Kind.Begins() {
			patch := &p.log.Patches[i]
			event.Impulse, event.PointCount = e.Impulse, patch.Count
			event.Points[0], event.Points[1] = ContactPoint(patch.Points[0]), ContactPoint(patch.Points[1])
		}
	}
	publish := p.config.PublishEvents
	if p.config.PublishConfirmed {
		publish = !p.world.HasHistory() // which would publish them itself
	}
	if publish && len(p.events) > 0 {
		for _, event := range p.events {
			DonburiEvents.Publish(p.ecs.World, event)
		}
		DonburiEvents.ProcessEvents(p.ecs.World)
	}
}

func (p *Physics) removeOutOfBounds() {
	for i := range p.events {
		if p.events[i].Kind == LeftBounds {
			p.ecs.World.Remove(p.events[i].A.Entity)
		}
	}
}
