//go:build !js

package webrtc_test

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/ballast/ballast/internal/network/matchbox"
	"github.com/ballast/ballast/plugin/netplay/webrtc"
)

// signalling starts a server, and returns a room's URL and a function that hangs up on everyone.
func signalling(t *testing.T) (url string, hangUp func()) {
	ctx, hangUp := context.WithCancel(t.Context())
	rooms := matchbox.NewServer(1)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		rooms.ServeHTTP(w, r.WithContext(ctx))
	}))
	t.Cleanup(server.Close)
	return "ws" + strings.TrimPrefix(server.URL, "http") + "/room", hangUp
}

func join(t *testing.T, url string) *webrtc.Room {
	t.Helper()
	room, err := webrtc.Join(t.Context(), url, webrtc.Config{Loopback: true})
	if err != nil {
		t.Fatal(err)
	}
	return closeAfter(t, room)
}

func closeAfter(t *testing.T, room *webrtc.Room) *webrtc.Room {
	t.Cleanup(func() {
		_ = room.Close()
		<-room.Done()
	})
	return room
}

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !done(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("never happened: %s", what)
		}
	}
}

// exchange has each room send until each has heard from all the others.
func exchange(t *testing.T, message string, rooms ...*webrtc.Room) {
	t.Helper()
	type path struct {
		from string
		to   *webrtc.Room
	}
	heard, buffer := map[path]bool{}, make([]byte, 100)
	eventually(t, message, func() bool {
		for _, room := range rooms {
			for _, peer := range room.Peers() {
				room.Send(peer, []byte(message))
			}
			for n, from, ok := room.Receive(buffer); ok; n, from, ok = room.Receive(buffer) {
				if string(buffer[:n]) == message {
					heard[path{from, room}] = true
				}
			}
		}
		return len(heard) == len(rooms)*(len(rooms)-1)
	})
}

func TestRoomsFormAMeshThatOutlivesTheServer(t *testing.T) {
	url, hangUp := signalling(t)
	a, b, c := join(t, url), join(t, url), join(t, url)
	exchange(t, "with a server", a, b, c)
	if err := a.Err(); err != nil {
		t.Fatal(err)
	}
	hangUp()
	eventually(t, "news of the lost server", func() bool { return errors.Is(a.Err(), webrtc.ErrNoServer) })
	exchange(t, "without one", a, b, c)
	_ = c.Close()
	eventually(t, "forgetting a peer", func() bool { return len(a.Peers()) == 1 })
}

func TestBadSignalsAreReportedAndSurvived(t *testing.T) {
	url, _ := signalling(t)
	a := join(t, url)
	vandal, err := matchbox.Dial(t.Context(), url)
	if err != nil {
		t.Fatal(err)
	}
	defer vandal.Close()
	offer, err := vandal.Next(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for _, signal := range []matchbox.Signal{{}, {IceCandidate: "null"}, {IceCandidate: "{"}, {Answer: "junk"}, {Offer: "junk"}} {
		if err := vandal.Send(t.Context(), offer.Signal.Sender, signal); err != nil {
			t.Fatal(err)
		}
	}
	eventually(t, "a report", func() bool { return a.Err() != nil && strings.Contains(a.Err().Error(), vandal.ID) })
	if errors.Is(a.Err(), webrtc.ErrNoServer) {
		t.Errorf("the server is blamed for %v", a.Err())
	}
	exchange(t, "afterwards", a, join(t, url))
}

func TestJoinNamesWhatIsWrong(t *testing.T) {
	url, _ := signalling(t)
	_, err := webrtc.Join(t.Context(), url, webrtc.Config{Loopback: true, ICEServers: []webrtc.ICEServer{{URL: "no scheme"}}})
	if err == nil || !strings.Contains(err.Error(), "ICE servers") {
		t.Errorf("a bad ICE server: %v", err)
	}
	if _, err = webrtc.Join(t.Context(), url+"?next=0", webrtc.Config{Loopback: true}); err == nil || !strings.Contains(err.Error(), url) {
		t.Errorf("a bad room: %v", err)
	}
}
