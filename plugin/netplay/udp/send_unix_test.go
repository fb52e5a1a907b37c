//go:build unix

package udp

import (
	"net"
	"net/netip"
	"path/filepath"
	"syscall"
	"testing"
)

// UDP on loopback never fills its buffer, so this sends to a Unix socket that nobody reads, which does.
// A send that waited for room would hang the test.
func TestAFullBufferLosesPacketsAndAllocatesNothing(t *testing.T) {
	deaf := &net.UnixAddr{Net: "unixgram", Name: filepath.Join(t.TempDir(), "s")}
	receiver, err := net.ListenUnixgram(deaf.Net, deaf)
	if err != nil {
		t.Skip("no Unix datagram socket:", err)
	}
	defer func() { _ = receiver.Close() }()
	conn, err := net.ListenUnixgram(deaf.Net, &net.UnixAddr{Net: deaf.Net, Name: deaf.Name + "2"})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = conn.Close() }()
	s, err := newSender(conn)
	if err != nil {
		t.Fatal(err)
	}
	var to netip.AddrPort
	s.addresses[to] = &syscall.SockaddrUnix{Name: deaf.Name}
	packet := make([]byte, 1000)
	if allocations := testing.AllocsPerRun(5000, func() { s.send(packet, to) }); allocations != 0 {
		t.Errorf("%v allocations for each packet", allocations)
	}
	if size, err := receiver.Read(make([]byte, 2000)); size != len(packet) {
		t.Errorf("the first packet came as %d bytes: %v", size, err)
	}
}

func TestAddressesTakeTheSocketsForm(t *testing.T) {
	mapped := netip.MustParseAddr("::ffff:127.0.0.1").As16()
	for _, to := range []string{"127.0.0.1:7", "[::ffff:127.0.0.1]:7"} {
		address := netip.MustParseAddrPort(to)
		if got, ok := new(sender).sockaddr(address).(*syscall.SockaddrInet4); !ok || got.Addr != [4]byte{127, 0, 0, 1} || got.Port != 7 {
			t.Errorf("%s on IPv4: %+v", to, got)
		}
		if got, ok := (&sender{ipv6: true}).sockaddr(address).(*syscall.SockaddrInet6); !ok || got.Addr != mapped || got.Port != 7 {
			t.Errorf("%s on IPv6: %+v", to, got)
		}
	}
	if got, ok := (&sender{ipv6: true}).sockaddr(netip.MustParseAddrPort("[fe80::1%3]:7")).(*syscall.SockaddrInet6); !ok || got.ZoneId != 3 {
		t.Errorf("a zone: %+v", got)
	}
}
