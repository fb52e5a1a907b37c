//go:build !unix

package udp

import (
	"errors"
	"net"
	"net/netip"
	"os"
	"time"
)

// These systems have no write that fails for want of room. So a write gets a short deadline, and after one has
// missed it, packets are lost for a while without a try.
const (
	writeTimeout = time.Millisecond
	restPeriod   = 50 * time.Millisecond
)

// A sender writes to a socket without holding up a frame.
type sender struct {
	conn     *net.UDPConn
	missedAt time.Time
}

func newSender(conn *net.UDPConn) (*sender, error) { return &sender{conn: conn}, nil }

func (s *sender) send(packet []byte, to netip.AddrPort) {
	now := time.Now()
	if now.Sub(s.missedAt) < restPeriod {
		return
	}
	_ = s.conn.SetWriteDeadline(now.Add(writeTimeout))
	if _, err := s.conn.WriteToUDPAddrPort(packet, to); errors.Is(err, os.ErrDeadlineExceeded) {
		s.missedAt = now // to the session, this and any other failure is loss
	}
}
