package memnet

import (
	"slices"
	"time"
)

// mostQueued limits the packets on their way to one endpoint. More are lost.
const mostQueued = 4096

// An Endpoint is a netplay.Transport.
type Endpoint struct {
	network *Network
	address string
	peers   []string
	queue   []packet // in order of arrival
}

type packet struct {
	from    string
	arrival time.Duration
	data    []byte
}

// Peers returns the addresses of the other endpoints.
func (e *Endpoint) Peers() []string {
	e.network.mu.Lock()
	defer e.network.mu.Unlock()
	return e.peers
}

// Send puts a copy of a packet on its way.
func (e *Endpoint) Send(to string, packet []byte) {
	e.network.mu.Lock()
	defer e.network.mu.Unlock()
	for _, receiver := range e.network.endpoints {
		if receiver.address == to {
			e.network.carry(e.address, receiver, packet)
		}
	}
}

// Receive copies to buffer the next packet that has arrived by the network's clock.
func (e *Endpoint) Receive(buffer []byte) (size int, from string, ok bool) {
	n := e.network
	n.mu.Lock()
	defer n.mu.Unlock()
	if len(e.queue) == 0 || e.queue[0].arrival > n.elapsed {
		return 0, "", false
	}
	p := e.queue[0]
	e.queue = slices.Delete(e.queue, 0, 1)
	n.spare = append(n.spare, p.data)
	return copy(buffer, p.data), p.from, true
}

func (e *Endpoint) enqueue(p packet) {
	if len(e.queue) == mostQueued {
		return
	}
	i := len(e.queue)
	for i > 0 && e.queue[i-1].arrival > p.arrival {
		i--
	}
	e.queue = slices.Insert(e.queue, i, p)
}
