package webrtc

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"github.com/ballast/ballast/internal/network/matchbox"
)

const (
	dialTimeout              = 10 * time.Second
	firstPause, longestPause = 100 * time.Millisecond, time.Second // between attempts

	echoPeriod   = 2 * time.Second
	missedEchoes = 3 // in a row, after which the server counts as lost
)

// A line is the connection to the signalling server, which it dials again whenever it is lost.
type line struct {
	url        string
	echoPeriod time.Duration
	news       chan news
}

// News is one thing that has happened on a line. One field is set.
type news struct {
	server *matchbox.Client // it has been let in
	err    error            // it has been cut off, or has failed to get in
	event  matchbox.Event
}

// hold keeps the line up until the context ends. It starts with a server that has already been dialled, or nil.
func (l line) hold(ctx context.Context, server *matchbox.Client) {
	for pause := firstPause; ; pause = min(2*pause, longestPause) {
		var err error
		if server == nil {
			attempt, cancel := context.WithTimeout(ctx, dialTimeout)
			server, err = matchbox.Dial(attempt, l.url)
			cancel()
		}
		if err == nil {
			since := time.Now()
			err = l.listen(ctx, server)
			go server.Close()
			if server = nil; time.Since(since) > longestPause {
				pause = firstPause
			}
		}
		l.tell(ctx, news{err: err})
		select {
		case <-time.After(pause/2 + rand.N(pause/2)): // so that a restarted server's peers do not all come at once
		case <-ctx.Done():
			return
		}
	}
}

func (l line) tell(ctx context.Context, n news) {
	select {
	case l.news <- n:
	case <-ctx.Done():
	}
}

// listen passes on a server's events until it is lost.
//
// A socket can die without closing, as when a laptop changes networks, and a browser has no ping. So this machine
// signals itself, and listens for the echo. A server that has never echoed is not expected to.
func (l line) listen(ctx context.Context, server *matchbox.Client) error {
	l.tell(ctx, news{server: server})
	alive, giveUp := context.WithCancelCause(ctx)
	defer giveUp(nil)
	var echoes atomic.Bool
	var missed atomic.Int32 // counted and not timed, since this machine's own sleep is no fault of the server's
	go func() {
		for missed.Add(1) <= missedEchoes || !echoes.Load() {
			_ = server.Send(alive, server.ID, matchbox.Signal{}) // Next reports a lost server
			select {
			case <-time.After(l.echoPeriod):
			case <-alive.Done():
				return
			}
		}
		giveUp(errors.New("it has stopped answering"))
	}()
	for {
		event, err := server.Next(alive)
		missed.Store(0)
		switch {
		case alive.Err() != nil:
			return context.Cause(alive)
		case err != nil:
			return err
		case event.Signal != nil && event.Signal.Sender == server.ID:
			echoes.Store(true)
		default:
			l.tell(ctx, news{event: event})
		}
	}
}
