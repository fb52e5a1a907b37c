//go:build unix

package udp

import (
	"cmp"
	"net"
	"net/netip"
	"strconv"
	"syscall"
)

// A sender writes to a socket without waiting. Package net would park the caller until the buffer has room.
type sender struct {
	raw       syscall.RawConn
	ipv6      bool                                // whether the socket is, and so takes IPv4 addresses in that form
	addresses map[netip.AddrPort]syscall.Sockaddr // spares an allocation for each packet

	// The arguments of write, which is bound once for the same reason.
	packet []byte
	to     syscall.Sockaddr
	write  func(fd uintptr) (done bool)
}

func newSender(conn syscall.Conn) (*sender, error) {
	raw, err := conn.SyscallConn()
	if err != nil {
		return nil, err
	}
	s := &sender{raw: raw, addresses: map[netip.AddrPort]syscall.Sockaddr{}}
	s.write = func(fd uintptr) bool {
		_ = syscall.Sendto(int(fd), s.packet, 0, s.to) // to the session, a failure is loss
		return true
	}
	var local syscall.Sockaddr
	controlErr := raw.Control(func(fd uintptr) { local, err = syscall.Getsockname(int(fd)) })
	_, s.ipv6 = local.(*syscall.SockaddrInet6)
	return s, cmp.Or(controlErr, err)
}

func (s *sender) send(packet []byte, to netip.AddrPort) {
	if s.addresses[to] == nil {
		if len(s.addresses) == mostNames {
			clear(s.addresses)
		}
		s.addresses[to] = s.sockaddr(to)
	}
	s.packet, s.to = packet, s.addresses[to]
	_ = s.raw.Write(s.write)
	s.packet = nil
}

func (s *sender) sockaddr(to netip.AddrPort) syscall.Sockaddr {
	ip := to.Addr().Unmap()
	if ip.Is4() && !s.ipv6 {
		return &syscall.SockaddrInet4{Port: int(to.Port()), Addr: ip.As4()}
	}
	zone, err := strconv.Atoi(cmp.Or(ip.Zone(), "0"))
	if err != nil {
		if link, err := net.InterfaceByName(ip.Zone()); err == nil {
			zone = link.Index
		}
	}
	return &syscall.SockaddrInet6{Port: int(to.Port()), Addr: ip.As16(), ZoneId: uint32(zone)}
}
