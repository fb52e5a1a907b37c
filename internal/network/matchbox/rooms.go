package matchbox

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"sync"

	"github.com/google/uuid"
)

// outboxSize limits the messages waiting for one peer. More are lost, so a slow reader holds nobody up.
const outboxSize = 512

type rooms struct {
	mu          sync.Mutex
	open        map[roomKey]*room // those that take newcomers
	count, most int               // open or not
}

type roomKey struct {
	name string
	next int // the size at which the room shuts; 0 if it never does
}

type room struct {
	key     roomKey
	members []*member
}

type member struct {
	id     string
	room   *room
	outbox chan []byte
}

func (rs *rooms) enter(key roomKey) (*member, error) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	r := rs.open[key]
	switch {
	case r == nil && rs.count >= rs.most:
		return nil, fmt.Errorf("the server is at its limit of %d rooms", rs.most)
	case r == nil:
		r = &room{key: key}
		rs.open[key] = r
		rs.count++
	case len(r.members) == MaxRoomSize:
		return nil, fmt.Errorf("the room is at its limit of %d peers", MaxRoomSize)
	}
	m := &member{id: uuid.NewString(), room: r, outbox: make(chan []byte, outboxSize)}
	tell(Event{IDAssigned: m.id}, m)
	tell(Event{NewPeer: m.id}, r.members...)
	if r.members = append(r.members, m); len(r.members) == key.next {
		delete(rs.open, key)
	}
	return m, nil
}

func (rs *rooms) leave(m *member) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	r := m.room
	r.members = slices.DeleteFunc(r.members, func(other *member) bool { return other == m })
	tell(Event{PeerLeft: m.id}, r.members...)
	if len(r.members) == 0 {
		rs.count--
		if rs.open[r.key] == r {
			delete(rs.open, r.key)
		}
	}
}

// signal reaches only the sender's own room.
func (rs *rooms) signal(from *member, s *addressed) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	for _, to := range from.room.members {
		if to.id == s.Receiver {
			tell(Event{Signal: &Delivered{Sender: from.id, Data: s.Data}}, to)
		}
	}
}

func tell(event Event, members ...*member) {
	var message bytes.Buffer
	encoder := json.NewEncoder(&message)
	encoder.SetEscapeHTML(false) // escapes could swell a signal past what its receiver accepts
	_ = encoder.Encode(event)    // its data has just been parsed
	for _, m := range members {
		select {
		case m.outbox <- bytes.TrimSpace(message.Bytes()):
		default:
		}
	}
}
