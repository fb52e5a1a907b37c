// Package inbox hands packets from a transport's goroutines to a game loop that must not wait for them.
package inbox

import (
	"sync"

	"github.com/ballast/ballast/internal/network/wire"
)

// Capacity is how many packets can wait.
const Capacity = 512

// An Inbox is a queue of fixed size. The zero value is empty, and it is safe for concurrent use.
type Inbox struct {
	mu           sync.Mutex
	slots        [Capacity]slot
	first, count int
}

type slot struct {
	from string
	size int
	data [wire.MaxPacket + 1]byte // one byte over is enough to show that a packet was too long
}

// Put copies a packet in. A full inbox loses its oldest, since a newer packet repeats whatever still matters.
func (b *Inbox) Put(from string, packet []byte) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.count == Capacity {
		b.pop()
	}
	s := &b.slots[(b.first+b.count)%Capacity]
	s.from, s.size = from, copy(s.data[:], packet)
	b.count++
}

// Take copies the oldest packet out, if there is one.
func (b *Inbox) Take(buffer []byte) (size int, from string, ok bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.count == 0 {
		return 0, "", false
	}
	s := b.pop()
	return copy(buffer, s.data[:s.size]), s.from, true
}

func (b *Inbox) pop() *slot {
	s := &b.slots[b.first]
	b.first, b.count = (b.first+1)%Capacity, b.count-1
	return s
}
