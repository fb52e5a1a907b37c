// Package parallel shares a loop between goroutines, with no allocation. A job
// writes only to its own share of the results, so they are the same for any
// number of workers.
package parallel

import (
	"runtime"
	"sync/atomic"
)

// Job is a loop that can be done in shares.
type Job interface {
	Do(share, of int)
}

// Padding keeps two workers' results out of one cache line.
type Padding [64]byte

// Split returns a share's stretch of n items.
func Split(n, share, of int) (from, to int) {
	return int(int64(n) * int64(share) / int64(of)), int(int64(n) * int64(share+1) / int64(of))
}

// Pool is some workers, the caller among them. A nil Pool works alone.
type Pool struct {
	size  int
	board *board
}

// board is all that the helpers see, so that an unused Pool can be collected.
type board struct {
	job      Job
	tickets  atomic.Uint64 // the number of shares, and above it the next to be taken
	left     atomic.Int32
	onDuty   atomic.Bool
	sleeping atomic.Int32
	bell     chan struct{}
}

// New returns a crew of up to size workers. The helpers start when first
// needed, and end when the Pool is collected.
func New(size int) *Pool {
	if size < 2 || runtime.GOARCH == "wasm" {
		return nil
	}
	return &Pool{size: min(size, maxSize)}
}

const (
	maxSize    = 64
	leastShare = 4096    // items: waking a helper costs as much as a smaller share saves
	patience   = 1 << 20 // polls, about a millisecond, before the caller yields: it may come back on another core
	spins      = 50000   // some milliseconds: a helper waits out a tick's serial parts, since waking it is slow
)

// Chunks returns how many shares n items are worth.
func (c *Pool) Chunks(n int) int {
	if c == nil {
		return 1
	}
	return min(max(n/leastShare, 1), c.size)
}

// Run does every share of a job, and returns when all are done.
func (c *Pool) Run(shares int, job Job) {
	if shares == 1 {
		job.Do(0, 1)
		return
	}
	if c.board == nil {
		c.hire()
	}
	b := c.board
	b.job = job
	b.left.Store(int32(shares - 1))
	b.onDuty.Store(true)
	b.tickets.Store(1<<32 | uint64(shares))
	for range b.sleeping.Load() {
		select {
		case b.bell <- struct{}{}:
		default:
		}
	}
	// The first share is always the caller's, so each job finds its bodies in the cache
	// where the last one left them. It takes more if a helper is slow to wake.
	job.Do(0, shares)
	b.work()
	for polls := 0; b.left.Load() > 0; polls++ {
		if polls > patience {
			runtime.Gosched()
		}
	}
	b.job = nil
}

// Park lets the helpers sleep at once, as no job will follow soon.
func (c *Pool) Park() {
	if c != nil && c.board != nil {
		c.board.onDuty.Store(false)
	}
}

func (c *Pool) hire() {
	c.board = &board{bell: make(chan struct{}, c.size)}
	for range c.size - 1 {
		go c.board.help()
	}
	runtime.AddCleanup(c, func(b *board) { close(b.bell) }, c.board)
}

func (b *board) work() (worked bool) {
	for {
		tickets := b.tickets.Load()
		share, of := tickets>>32, tickets&(1<<32-1)
		if share == of {
			return worked
		}
		if b.tickets.CompareAndSwap(tickets, tickets+1<<32) {
			b.job.Do(int(share), int(of))
			b.left.Add(-1)
			worked = true
		}
	}
}

func (b *board) help() {
	for open := true; open; {
		for idle := 0; idle < spins && b.onDuty.Load(); idle++ {
			if b.work() {
				idle = 0
			}
			runtime.Gosched()
		}
		b.sleeping.Add(1)
		_, open = <-b.bell
		b.sleeping.Add(-1)
	}
}
