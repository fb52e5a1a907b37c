// Package udp carries a netplay session over UDP. Packets are neither encrypted nor signed.
package udp

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"slices"

	"github.com/ballast/ballast/internal/network/inbox"
)

// largestDatagram sizes the read buffer: some systems fail a read that does not fit, instead of cutting it.
const largestDatagram = 1 << 16

// mostNames limits each cache of addresses, which strangers could otherwise swell.
const mostNames = 256

// A Socket is a netplay.Transport. Its methods are for one goroutine at a time.
type Socket struct {
	conn  *net.UDPConn
	out   *sender
	peers []string
	inbox inbox.Inbox
	done  chan struct{}
}

// Listen opens a socket at a local address, such as ":7000", to play with peers, such as "192.0.2.7:7000".
func Listen(address string, peers ...string) (*Socket, error) {
	s := &Socket{done: make(chan struct{})}
	for _, peer := range peers {
		if err := s.AddPeer(peer); err != nil {
			return nil, err
		}
	}
	local, err := net.ResolveUDPAddr("udp", address)
	if err == nil {
		s.conn, err = net.ListenUDP("udp", local)
	}
	if err != nil {
		return nil, fmt.Errorf("udp: listening at %q: %w", address, err)
	}
	if s.out, err = newSender(s.conn); err != nil {
		return nil, errors.Join(fmt.Errorf("udp: listening at %q: %w", address, err), s.conn.Close())
	}
	go s.read()
	return s, nil
}

// AddPeer adds a machine to play with. A host name is looked up once, here, which may block: in a frame, give this
// and [Listen] IP addresses.
func (s *Socket) AddPeer(address string) error {
	peer, err := net.ResolveUDPAddr("udp", address)
	if err != nil {
		return fmt.Errorf("udp: peer %q: %w", address, err)
	}
	if peer.IP == nil || peer.IP.IsUnspecified() || peer.Port == 0 {
		return fmt.Errorf("udp: peer %q needs a host and a port, such as 127.0.0.1:7000", address)
	}
	if name := nameOf(peer.AddrPort()); !slices.Contains(s.peers, name) {
		s.peers = append(s.peers, name)
	}
	return nil
}

// Addr returns the local address, with the port that the system chose if Listen was given port 0.
func (s *Socket) Addr() string { return s.conn.LocalAddr().String() }

// Peers returns the machines given to Listen and AddPeer.
func (s *Socket) Peers() []string { return s.peers }

// Send sends a packet, or loses it. It does not wait for room in the system's buffer, as when a link is down.
func (s *Socket) Send(to string, packet []byte) {
	if address, err := netip.ParseAddrPort(to); err == nil {
		s.out.send(packet, address)
	}
}

// Receive copies the next waiting packet to buffer.
func (s *Socket) Receive(buffer []byte) (size int, from string, ok bool) { return s.inbox.Take(buffer) }

// Close frees the port.
func (s *Socket) Close() error {
	err := s.conn.Close()
	<-s.done
	return err
}

func (s *Socket) read() {
	defer close(s.done)
	names := map[netip.AddrPort]string{} // spares an allocation for each packet
	buffer := make([]byte, largestDatagram)
	for {
		size, from, err := s.conn.ReadFromUDPAddrPort(buffer)
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err != nil {
			continue // some systems report here that an earlier packet found no listener
		}
		if names[from] == "" {
			if len(names) == mostNames {
				clear(names)
			}
			names[from] = nameOf(from)
		}
		s.inbox.Put(names[from], buffer[:size])
	}
}

// nameOf spells an IPv4 address the same way whether or not it came through an IPv6 socket.
func nameOf(a netip.AddrPort) string { return netip.AddrPortFrom(a.Addr().Unmap(), a.Port()).String() }
