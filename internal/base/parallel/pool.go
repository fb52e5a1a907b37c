// Package parallel splits a loop between goroutines, with no allocation. A job
// writes only to its own chunk of the results, so they are the same for any
// number of workers.
package parallel

import (
	"runtime"
	"sync/atomic"
)

// Job is a loop that can be done in chunks.
type Job interface {
	Do(chunk, of int)
}

// Padding keeps two workers' results out of one cache line.
type Padding [64]byte

// Split returns a chunk's range of n items.
func Split(n, chunk, of int) (from, to int) {
	return int(int64(n) * int64(chunk) / int64(of)), int(int64(n) * int64(chunk+1) / int64(of))
}

// Pool is some workers, the caller among them. A nil Pool works alone.
type Pool struct {
	size  int
	queue *queue
}

// queue is all that the helper goroutines see, so that an unused Pool can be collected.
type queue struct {
	job      Job
	tickets  atomic.Uint64 // the number of chunks in the low half, and the next to be taken in the high one
	left     atomic.Int32  // chunks that are not finished, the caller's first apart
	polling  atomic.Bool   // whether idle helpers poll for a job, or sleep
	sleeping atomic.Int32
	wake     chan struct{}
}

// New returns a pool of up to size workers. The helpers start when first
// needed, and end when the Pool is collected.
func New(size int) *Pool {
	if size < 2 || runtime.GOARCH == "wasm" {
		return nil
	}
	return &Pool{size: min(size, maxSize)}
}

const (
	maxSize  = 64
	minChunk = 4096    // items: waking a helper costs as much as a smaller chunk saves
	maxPolls = 1 << 20 // polls, about a millisecond, before the caller yields: it may come back on another core
	maxIdle  = 50000   // some milliseconds: a helper waits out a tick's serial parts, since waking it is slow
)

// Chunks returns how many chunks n items are worth.
func (p *Pool) Chunks(n int) int {
	if p == nil {
		return 1
	}
	return min(max(n/minChunk, 1), p.size)
}

// Run does every chunk of a job, and returns when all are done.
func (p *Pool) Run(chunks int, job Job) {
	if chunks == 1 {
		job.Do(0, 1)
		return
	}
	if p.queue == nil {
		p.start()
	}
	q := p.queue
	q.job = job
	q.left.Store(int32(chunks - 1))
	q.polling.Store(true)
	q.tickets.Store(1<<32 | uint64(chunks))
	for range q.sleeping.Load() {
		select {
		case q.wake <- struct{}{}:
		default:
		}
	}
	// The first chunk is always the caller's, so each job finds its bodies in the cache
	// where the last one left them. It takes more if a helper is slow to wake.
	job.Do(0, chunks)
	q.work()
	for polls := 0; q.left.Load() > 0; polls++ {
		if polls > maxPolls {
			runtime.Gosched()
		}
	}
	q.job = nil
}

// Park lets the helpers sleep at once, as no job will follow soon.
func (p *Pool) Park() {
	if p != nil && p.queue != nil {
		p.queue.polling.Store(false)
	}
}

func (p *Pool) start() {
	p.queue = &queue{wake: make(chan struct{}, p.size)}
	for range p.size - 1 {
		go p.queue.help()
	}
	runtime.AddCleanup(p, func(q *queue) { close(q.wake) }, p.queue)
}

func (q *queue) work() (worked bool) {
	for {
		tickets := q.tickets.Load()
		chunk, of := tickets>>32, tickets&(1<<32-1)
		if chunk == of {
			return worked
		}
		if q.tickets.CompareAndSwap(tickets, tickets+1<<32) {
			q.job.Do(int(chunk), int(of))
			q.left.Add(-1)
			worked = true
		}
	}
}

func (q *queue) help() {
	for open := true; open; {
		for idle := 0; idle < maxIdle && q.polling.Load(); idle++ {
			if q.work() {
				idle = 0
			}
			runtime.Gosched()
		}
		q.sleeping.Add(1)
		_, open = <-q.wake
		q.sleeping.Add(-1)
	}
}
