// Package memnet is a network in memory, for testing games that use netplay. It has its own clock, and delays,
// loses, duplicates and reorders packets the same way for the same seed.
package memnet

import (
	"math/rand/v2"
	"slices"
	"sync"
	"time"
)

// holdBack is the extra delay of a reordered packet: about three ticks.
const holdBack = 50 * time.Millisecond

// Conditions describe one direction of a link. The zero value is instant and perfect.
type Conditions struct {
	Latency     time.Duration // one way
	Jitter      time.Duration // each packet takes up to this much more or less, and so may overtake others
	Loss        float64       // the chance, from 0 to 1, that a packet vanishes
	Duplication float64       // the chance that it arrives twice
	Reordering  float64       // the chance that it is held back for another 50 ms
}

// A Network joins endpoints. It and they are safe for concurrent use.
type Network struct {
	mu        sync.Mutex
	random    *rand.Rand
	elapsed   time.Duration
	usual     Conditions
	special   map[route]Conditions
	endpoints []*Endpoint
	spare     [][]byte // the buffers of delivered packets
}

type route struct{ from, to string }

// New returns an empty network whose links all have the given conditions.
func New(seed uint64, conditions Conditions) *Network {
	return &Network{random: rand.New(rand.NewPCG(seed, 0)), usual: conditions, special: map[route]Conditions{}}
}

// Now reads the network's clock. Use it as netplay.Config.Now.
func (n *Network) Now() time.Time {
	n.mu.Lock()
	defer n.mu.Unlock()
	return time.Unix(0, 0).Add(n.elapsed)
}

// Advance moves the clock on. Nothing else does.
func (n *Network) Advance(d time.Duration) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.elapsed += d
}

// SetConditions changes what happens to packets sent from now on, from one address to another.
// A Loss of 1 cuts that direction.
func (n *Network) SetConditions(from, to string, conditions Conditions) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.special[route{from, to}] = conditions
}

// Join adds an endpoint, which is a peer of all the others. It takes the place of any that had the address,
// as a restarted game would.
func (n *Network) Join(address string) *Endpoint {
	n.mu.Lock()
	defer n.mu.Unlock()
	joined := &Endpoint{network: n, address: address}
	n.endpoints = slices.DeleteFunc(n.endpoints, func(e *Endpoint) bool { return e.address == address })
	for _, e := range n.endpoints {
		joined.peers = append(joined.peers, e.address)
		if !slices.Contains(e.peers, address) {
			e.peers = append(e.peers, address)
		}
	}
	n.endpoints = append(n.endpoints, joined)
	return joined
}

func (n *Network) carry(from string, to *Endpoint, data []byte) {
	c, ok := n.special[route{from, to.address}]
	if !ok {
		c = n.usual
	}
	if n.happens(c.Loss) {
		return
	}
	to.enqueue(packet{from, n.elapsed + n.delay(c), n.copyOf(data)})
	if n.happens(c.Duplication) {
		to.enqueue(packet{from, n.elapsed + n.delay(c), n.copyOf(data)})
	}
}

func (n *Network) happens(chance float64) bool { return n.random.Float64() < chance }

func (n *Network) delay(c Conditions) time.Duration {
	delay := c.Latency
	if c.Jitter > 0 {
		delay += time.Duration(n.random.Int64N(int64(2*c.Jitter+1))) - c.Jitter
	}
	if n.happens(c.Reordering) {
		delay += holdBack
	}
	return max(delay, 0)
}

func (n *Network) copyOf(data []byte) []byte {
	var buffer []byte
	if last := len(n.spare) - 1; last >= 0 {
		buffer, n.spare = n.spare[last], n.spare[:last]
	}
	return append(buffer[:0], data...)
}
