package matchbox_test

import (
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/coder/websocket"

	"github.com/ballast/ballast/internal/network/matchbox"
)

// patience only keeps a broken test from hanging.
func patience(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	return ctx
}

func serve(t testing.TB, handler http.Handler) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return "ws" + strings.TrimPrefix(server.URL, "http")
}

// A raw peer spells the protocol out, so that these tests pin its text.
type raw struct {
	t    *testing.T
	conn *websocket.Conn
	id   string
}

func enter(t *testing.T, url string) *raw {
	t.Helper()
	conn, _, err := websocket.Dial(patience(t), url, nil) //nolint:bodyclose // the library closes it
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.CloseNow() })
	r := &raw{t: t, conn: conn}
	first := r.read()
	id := regexp.MustCompile(`^\{"IdAssigned":"([0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})"\}$`).FindStringSubmatch(first)
	if id == nil {
		t.Fatalf("the first message is %s", first)
	}
	r.id = id[1]
	return r
}

func (r *raw) read() string {
	r.t.Helper()
	kind, message, err := r.conn.Read(patience(r.t))
	if err != nil || kind != websocket.MessageText {
		r.t.Fatal(kind, err)
	}
	return string(message)
}

func (r *raw) expect(want string) {
	r.t.Helper()
	if got := r.read(); got != want {
		r.t.Fatalf("got %s, want %s", got, want)
	}
}

func (r *raw) send(message string) {
	_ = r.conn.Write(patience(r.t), websocket.MessageText, []byte(message)) // what follows shows whether it came
}

func (r *raw) signal(to *raw, data string) {
	r.send(`{"Signal":{"receiver":"` + to.id + `","data":` + data + `}}`)
}

func (r *raw) expectSignal(from *raw, data string) {
	r.t.Helper()
	r.expect(`{"Signal":{"sender":"` + from.id + `","data":` + data + `}}`)
}

func TestTheServerSpeaksMatchbox(t *testing.T) {
	url := serve(t, matchbox.NewServer(10))
	a, b := enter(t, url+"/room"), enter(t, url+"/room")
	a.expect(`{"NewPeer":"` + b.id + `"}`)
	a.send(`"KeepAlive"`)
	a.send(`not JSON`)
	a.signal(b, `{"Offer":"v=0"}`)
	b.expectSignal(a, `{"Offer":"v=0"}`)
	_ = b.conn.CloseNow()
	a.expect(`{"PeerLeft":"` + b.id + `"}`)
}

func TestNextMakesSeparateRooms(t *testing.T) {
	url := serve(t, matchbox.NewServer(10))
	a, other := enter(t, url+"/room?next=2"), enter(t, url+"/room")
	b, c, d := enter(t, url+"/room?next=2"), enter(t, url+"/room?next=2"), enter(t, url+"/room?next=2")
	a.expect(`{"NewPeer":"` + b.id + `"}`)
	c.expect(`{"NewPeer":"` + d.id + `"}`)
	for _, outsider := range []*raw{other, d} {
		outsider.signal(a, `"intruding"`)
		outsider.signal(outsider, `"handled"`)
		outsider.expectSignal(outsider, `"handled"`)
	}
	_ = b.conn.CloseNow()
	a.expect(`{"PeerLeft":"` + b.id + `"}`)
}

func TestRoomsAreLimited(t *testing.T) {
	url := serve(t, matchbox.NewServer(2))
	refused := func(path, want string) {
		t.Helper()
		if _, err := matchbox.Dial(patience(t), url+path); err == nil || !strings.Contains(err.Error(), want) {
			t.Fatalf("%.20s: got %v, want %q", path, err, want)
		}
	}
	for range matchbox.MaxRoomSize {
		enter(t, url+"/full")
	}
	shut := enter(t, url+"/shut?next=1")
	refused("/full", "limit of 32 peers")
	refused("/third", "limit of 2 rooms")
	refused("/room?next=0", "400")
	refused("/room?next=many", "400")
	refused("/"+strings.Repeat("n", matchbox.MaxRoomName+1), "400")

	_ = shut.conn.CloseNow()
	for ctx := patience(t); ctx.Err() == nil; time.Sleep(10 * time.Millisecond) {
		if client, err := matchbox.Dial(ctx, url+"/third"); err == nil {
			client.Close()
			return
		}
	}
	t.Fatal("an empty room was never freed")
}

func TestMessagesAreLimited(t *testing.T) {
	url := serve(t, matchbox.NewServer(10))
	for status, offend := range map[websocket.StatusCode]func(*raw){
		websocket.StatusMessageTooBig: func(r *raw) { r.send(strings.Repeat(" ", matchbox.MaxMessage+1)) },
		websocket.StatusPolicyViolation: func(r *raw) {
			for range 3000 {
				r.send(`"KeepAlive"`)
			}
		},
	} {
		offender := enter(t, url+"/"+status.String())
		offend(offender)
		if _, _, err := offender.conn.Read(patience(t)); websocket.CloseStatus(err) != status {
			t.Errorf("got %v, want %v", err, status)
		}
	}
}

func TestConnectionsAreLimited(t *testing.T) {
	server := matchbox.NewServer(1)
	for range 100_000 {
		response := httptest.NewRecorder()
		if server.ServeHTTP(response, httptest.NewRequest(http.MethodGet, "/room", nil)); response.Code == http.StatusTooManyRequests {
			return
		}
	}
	t.Fatal("no connection was refused")
}

func TestTheClientSpeaksMatchbox(t *testing.T) {
	heard := make(chan string, 1)
	url := serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		conn, err := websocket.Accept(w, r, nil)
		if err != nil {
			return
		}
		defer func() { _ = conn.CloseNow() }()
		_ = conn.Write(r.Context(), websocket.MessageText, []byte(`{"IdAssigned":"me"}`))
		_ = conn.Write(r.Context(), websocket.MessageText, []byte(`{"Signal":{"sender":"you","data":{"Answer":"v=0"}}}`))
		_, message, _ := conn.Read(r.Context())
		heard <- string(message)
	}))
	client, err := matchbox.Dial(patience(t), url)
	if err != nil {
		t.Fatal(err)
	}
	defer client.Close()
	event, err := client.Next(patience(t))
	if err != nil || client.ID != "me" || event.Signal.Sender != "you" || string(event.Signal.Data) != `{"Answer":"v=0"}` {
		t.Fatalf("%q got %+v, %v", client.ID, event, err)
	}
	if err := client.Send(patience(t), "you", matchbox.Signal{IceCandidate: `{"candidate":""}`}); err != nil {
		t.Fatal(err)
	}
	if got := <-heard; got != `{"Signal":{"receiver":"you","data":{"IceCandidate":"{\"candidate\":\"\"}"}}}` {
		t.Fatalf("it sent %s", got)
	}
}

// Whatever a peer sends, the server goes on relaying its signals, as valid JSON.
func FuzzRequest(f *testing.F) {
	for _, seed := range []string{`"KeepAlive"`, `{"Signal":null}`, `{"Signal":{"receiver":"ID"}}`, `{"Signal":{"receiver":"ID","data":[1,"<"]}}`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, message string) {
		peer := enter(t, serve(t, matchbox.NewServer(1))+"/room")
		if message = strings.ReplaceAll(message, "ID", peer.id); len(message) > matchbox.MaxMessage || !utf8.ValidString(message) {
			return
		}
		peer.send(message)
		peer.signal(peer, `"the end"`)
		for got := ""; !strings.Contains(got, `"the end"`); {
			if got = peer.read(); !json.Valid([]byte(got)) {
				t.Fatalf("relayed %s", got)
			}
		}
	})
}
