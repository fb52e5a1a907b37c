package matchbox

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/time/rate"
)

// The server's fixed limits.
const (
	MaxRoomSize = 32  // peers
	MaxRoomName = 256 // bytes

	// A newcomer to a full room sends an answer and a dozen candidates to each peer at once.
	messagesPerSecond, messageBurst       = 50, 500 // from one peer
	connectionsPerSecond, connectionBurst = 100, 200

	idleTimeout = 2 * time.Minute
)

// A Server is an http.Handler that serves rooms at /ROOM. With ?next=N, each N arrivals get a room to themselves.
type Server struct {
	rooms    rooms
	arrivals *rate.Limiter
}

// NewServer returns a server that keeps at most maxRooms at once.
func NewServer(maxRooms int) *Server {
	return &Server{
		rooms:    rooms{most: maxRooms, open: map[roomKey]*room{}},
		arrivals: rate.NewLimiter(connectionsPerSecond, connectionBurst),
	}
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	key, err := parseRoom(r)
	switch {
	case err != nil:
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	case !s.arrivals.Allow():
		http.Error(w, "too many connections at once", http.StatusTooManyRequests)
		return
	}
	// Games are served from other origins, and there are no cookies or credentials here for one to borrow.
	conn, err := websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: true})
	if err != nil {
		return // Accept has answered
	}
	conn.SetReadLimit(MaxMessage)
	member, err := s.rooms.enter(key)
	if err != nil {
		_ = conn.Close(websocket.StatusTryAgainLater, err.Error())
		return
	}
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	go deliver(ctx, conn, member)
	status, reason := s.relay(ctx, conn, member)
	s.rooms.leave(member)
	_ = conn.Close(status, reason)
}

func parseRoom(r *http.Request) (roomKey, error) {
	key := roomKey{name: strings.TrimPrefix(r.URL.Path, "/")}
	if len(key.name) > MaxRoomName {
		return key, fmt.Errorf("a room's name is limited to %d bytes", MaxRoomName)
	}
	if query := r.URL.Query(); query.Has("next") {
		var err error
		if key.next, err = strconv.Atoi(query.Get("next")); err != nil || key.next < 1 || key.next > MaxRoomSize {
			return key, fmt.Errorf("next must be a number from 1 to %d", MaxRoomSize)
		}
	}
	return key, nil
}

// relay passes on a member's signals until it leaves or breaks a limit. Like Matchbox, it skips other messages.
func (s *Server) relay(ctx context.Context, conn *websocket.Conn, from *member) (websocket.StatusCode, string) {
	limiter := rate.NewLimiter(messagesPerSecond, messageBurst)
	for {
		idle, cancel := context.WithTimeout(ctx, idleTimeout)
		_, message, err := conn.Read(idle)
		cancel()
		if err != nil {
			return websocket.StatusNormalClosure, ""
		}
		if !limiter.Allow() {
			return websocket.StatusPolicyViolation, fmt.Sprintf("more than %d messages a second", messagesPerSecond)
		}
		var r request
		if json.Unmarshal(message, &r) == nil && r.Signal != nil {
			s.rooms.signal(from, r.Signal)
		}
	}
}

func deliver(ctx context.Context, conn *websocket.Conn, to *member) {
	for {
		select {
		case <-ctx.Done():
			return
		case message := <-to.outbox:
			if write(ctx, conn, message) != nil {
				_ = conn.CloseNow() // which ends its relay
				return
			}
		}
	}
}
