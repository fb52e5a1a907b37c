package netcode

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"
	"time"

	"github.com/ballast/ballast/internal/network/wire"
)

// The handshake is three Hellos, each giving the receiver a token to put on its packets. A token is made from
// the address that it is sent to, so only a machine that receives there can speak for that address, and nothing
// is stored, nor anything larger than a Hello sent, until it has.

func (m *Machine) tokenFor(address string) uint64 {
	var scratch [128]byte
	sum := sha256.Sum256(append(append(scratch[:0], m.secret[:]...), address...))
	return binary.LittleEndian.Uint64(sum[:]) | 1
}

// greet says hello to each of the transport's peers that is not being heard.
func (m *Machine) greet() {
	if !m.due(&m.greetedAt, greetingPeriod) {
		return
	}
	for _, address := range m.transport.Peers() {
		if l := m.linkAt(address); l == nil || !m.live(l) {
			m.sendHello(wire.KindHello, address, 0, true)
		}
	}
}

func (m *Machine) sendHello(kind wire.Kind, address string, token uint64, answer bool) {
	m.out.Kind, m.out.Token, m.out.Sent, m.out.Echo = kind, token, 0, 0
	m.out.Hello = wire.Hello{Machine: m.id, Token: m.tokenFor(address), Answer: answer, Settings: m.config.Settings}
	m.transmit(address)
}

// onHello takes a Hello or a Refusal, of any version.
func (m *Machine) onHello(from string, p *wire.Packet) verdict {
	listed := slices.Contains(m.transport.Peers(), from)
	if !listed && !m.config.AcceptStrangers {
		return foreign
	}
	if err := m.mismatch(p); err != nil {
		if p.Kind == wire.KindHello {
			m.sendHello(wire.KindRefusal, from, 0, false)
		}
		m.refuse(from, listed, err)
		return foreign
	}
	switch {
	case p.Kind == wire.KindRefusal || p.Hello.Machine == m.id:
		return foreign
	case m.err != nil:
		return stale
	case p.Token == 0:
		m.sendHello(wire.KindHello, from, p.Hello.Token, true)
	case p.Token != m.tokenFor(from) || !m.addLink(from, &p.Hello):
		return foreign
	case p.Hello.Answer:
		m.sendHello(wire.KindHello, from, p.Hello.Token, false)
	}
	return accepted
}

// refuse ends a session that was waiting for the peer. A game under way is only told, at most once a second.
func (m *Machine) refuse(from string, listed bool, reason error) {
	err := fmt.Errorf("peer %s has %w", from, reason)
	if listed && m.fresh && m.State() == Connecting {
		m.fail(err)
	} else if m.err == nil && m.due(&m.refusedAt, time.Second) {
		m.events = append(m.events, Event{Kind: Refused, Player: -1, Tick: m.current, Err: err})
	}
}

func (m *Machine) mismatch(p *wire.Packet) error {
	theirs, ours := &p.Hello.Settings, &m.config.Settings
	switch {
	case p.Version != wire.Version:
		return fmt.Errorf("%w: %d, not %d", ErrVersion, p.Version, wire.Version)
	case theirs.Game != ours.Game:
		return fmt.Errorf("%w: its Game differs", ErrConfig)
	case theirs.Players != ours.Players:
		return fmt.Errorf("%w: %d players, not %d", ErrConfig, theirs.Players, ours.Players)
	case theirs.Window != ours.Window:
		return fmt.Errorf("%w: a window of %d ticks, not %d", ErrConfig, theirs.Window, ours.Window)
	case theirs.InputSize != ours.InputSize || theirs.InputLayout != ours.InputLayout:
		return fmt.Errorf("%w: its input type has other fields", ErrConfig)
	case theirs.Physics != ours.Physics:
		return fmt.Errorf("%w: its physics settings differ", ErrConfig)
	case theirs.StartTick != ours.StartTick || theirs.StartSum != ours.StartSum:
		return fmt.Errorf("%w: checksum %016x on tick %d, not %016x on tick %d",
			ErrStartState, theirs.StartSum, theirs.StartTick, ours.StartSum, ours.StartTick)
	default:
		return nil
	}
}
