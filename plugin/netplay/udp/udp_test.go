//go:build !js

package udp_test

import (
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/ballast/ballast/internal/network/wire"
	"github.com/ballast/ballast/plugin/netplay/internal/arena"
	"github.com/ballast/ballast/plugin/netplay/udp"
)

func listen(t *testing.T, peers ...string) *udp.Socket {
	t.Helper()
	socket, err := udp.Listen("127.0.0.1:0", peers...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = socket.Close() })
	return socket
}

func receive(t *testing.T, socket *udp.Socket) (packet, from string) {
	t.Helper()
	buffer := make([]byte, 4000)
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		if size, from, ok := socket.Receive(buffer); ok {
			return string(buffer[:size]), from
		}
	}
	t.Fatal("nothing came")
	return "", ""
}

func TestAPeerAnswersFromTheAddressThatIsListed(t *testing.T) {
	a := listen(t)
	b := listen(t, a.Addr(), strings.Replace(a.Addr(), "127.0.0.1", "[::ffff:127.0.0.1]", 1))
	if _, _, ok := a.Receive(nil); ok || len(b.Peers()) != 1 {
		t.Fatalf("a packet: %v; peers: %v", ok, b.Peers())
	}
	b.Send(b.Peers()[0], make([]byte, 3000))
	packet, from := receive(t, a)
	if len(packet) != wire.MaxPacket+1 {
		t.Fatalf("an oversized packet came as %d bytes", len(packet))
	}
	a.Send(from, []byte("pong"))
	if packet, from = receive(t, b); packet != "pong" || from != b.Peers()[0] {
		t.Fatalf("%q from %q", packet, from)
	}
}

func TestBadAddressesAreNamed(t *testing.T) {
	for _, peer := range []string{"127.0.0.1", ":7000", "0.0.0.0:7000", "127.0.0.1:0", "127.0.0.1:99999"} {
		if _, err := udp.Listen("127.0.0.1:0", peer); err == nil || !strings.Contains(err.Error(), peer) {
			t.Errorf("peer %s: %v", peer, err)
		}
	}
	busy := listen(t).Addr()
	if _, err := udp.Listen(busy); err == nil || !strings.Contains(err.Error(), busy) {
		t.Errorf("a busy port: %v", err)
	}
}

func TestASessionMatchesOffline(t *testing.T) {
	const ticks = 200
	a := listen(t)
	b := listen(t, a.Addr())
	if err := a.AddPeer(b.Addr()); err != nil {
		t.Fatal(err)
	}
	want := arena.Describe(ticks, arena.Offline(2, ticks))
	var players sync.WaitGroup
	for _, socket := range []*udp.Socket{a, b} {
		game := arena.New(2) // here, since donburi.NewWorld is not safe for concurrent use
		players.Go(func() {
			if got, err := game.Play(socket, ticks); got != want {
				t.Errorf("got %q, %v; want %q", got, err, want)
			}
		})
	}
	players.Wait()
}
