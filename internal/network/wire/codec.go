package wire

import (
	"errors"
	"math"
)

// mark starts every packet.
const mark = "Bl"

// The reasons for which Decode refuses a packet.
var (
	ErrOversized = errors.New("packet is too long")
	ErrForeign   = errors.New("packet is of another protocol")
	ErrVersion   = errors.New("packet is of another version")
	ErrMalformed = errors.New("packet is malformed")
)

// A Codec encodes and decodes the packets of one game, without allocating once its buffers have grown.
type Codec struct {
	players, inputSize int
	blank              Row
	encoded            []byte
	decoded            Packet
	rows               []Row
}

// NewCodec returns a codec for a number of players and a size of input, both within the format's limits.
func NewCodec(players, inputSize int) *Codec {
	rows := NewRows(1+MaxRows, players, inputSize)
	return &Codec{players: players, inputSize: inputSize, blank: rows[0], rows: rows[1:]}
}

// Encode returns the bytes of p, valid until the next Encode, and how many of p.Rows fitted: at least one, if any.
func (k *Codec) Encode(p *Packet) (packet []byte, rows int) {
	c := coder{bytes: append(k.encoded[:0], mark...)}
	c.bytes = append(c.bytes, Version, byte(p.Kind))
	k.body(&c, p)
	if p.hasRows() {
		rows = k.writeRows(&c, p)
	}
	k.encoded = c.bytes
	return c.bytes, rows
}

// Decode parses a packet. The result is valid until the next Decode, and while the bytes are unchanged.
// With ErrVersion, only its Version and Kind are set.
func (k *Codec) Decode(packet []byte) (*Packet, error) {
	const prefix = len(mark) + 2
	switch {
	case len(packet) > MaxPacket:
		return nil, ErrOversized
	case len(packet) < prefix || string(packet[:len(mark)]) != mark:
		return nil, ErrForeign
	}
	p := &k.decoded
	p.Version, p.Kind, p.Rows = packet[len(mark)], Kind(packet[len(mark)+1]), nil
	if p.Version != Version {
		return p, ErrVersion
	}
	c := coder{bytes: packet[prefix:], reading: true}
	k.body(&c, p)
	if p.hasRows() {
		k.readRows(&c, p)
	}
	if c.failed || len(c.bytes) > 0 {
		return nil, ErrMalformed
	}
	return p, nil
}

func (k *Codec) body(c *coder, p *Packet) {
	fixed(c, &p.Token, 8)
	c.time(&p.Sent)
	c.time(&p.Echo)
	switch p.Kind {
	case KindHello, KindRefusal:
		hello(c, &p.Hello)
	case KindLobby:
		k.lobby(c, &p.Lobby)
	case KindStatus:
		k.status(c, &p.Status)
		c.tick(&p.First)
	case KindFollow:
		fixed(c, &p.Before, 4)
		c.tick(&p.First)
	case KindFeed:
		c.tick(&p.First)
	case KindWant:
		want(c, &p.Want)
	case KindChunk:
		chunk(c, &p.Chunk)
	case KindBye:
	default:
		c.require(false)
	}
}

func hello(c *coder, h *Hello) {
	fixed(c, &h.Machine, 8)
	fixed(c, &h.Token, 8)
	c.require(h.Machine != 0)
	c.flag(&h.Answer)
	s := &h.Settings
	number(c, &s.Players, MaxPlayers)
	number(c, &s.Window, math.MaxUint8)
	number(c, &s.InputSize, MaxInput)
	fixed(c, &s.InputLayout, 8)
	fixed(c, &s.Game, 8)
	fixed(c, &s.Physics, 8)
	c.tick(&s.StartTick)
	fixed(c, &s.StartSum, 8)
}

func (k *Codec) lobby(c *coder, l *Lobby) {
	k.view(c, &l.View)
	c.tick(&l.Confirmed)
	c.flag(&l.Lapsed)
	c.flag(&l.Fresh)
	k.mask(c, &l.Wants)
	c.flag(&l.AnySeat)
	number(c, &l.Quorum, MaxPlayers)
	fixed(c, &l.Follows, 8)
	list(c, &l.Reach, MaxReach)
	for i := range l.Reach {
		fixed(c, &l.Reach[i], 8)
	}
}

func (k *Codec) status(c *coder, s *Status) {
	c.serial(&s.Epoch)
	k.view(c, &s.View)
	c.require(s.View.Epoch == 0 || s.View.Epoch == s.Epoch)
	k.mask(c, &s.Seats)
	c.tick(&s.Tick)
	c.signed(&s.Lead)
	for player := range k.players {
		c.tick(&s.Held[player])
	}
	k.proposal(c, &s.Proposal)
	c.tick(&s.Compared)
	c.tick(&s.FirstSum)
	list(c, &s.Sums, MaxSums)
	for i := range s.Sums {
		fixed(c, &s.Sums[i], 4)
	}
}

func (k *Codec) proposal(c *coder, p *Proposal) {
	k.mask(c, &p.Leavers)
	k.mask(c, &p.Seats)
	if p.Seats == 0 {
		p.Joiner, p.Horizon = 0, 0
		return
	}
	fixed(c, &p.Joiner, 8)
	c.require(p.Joiner != 0)
	c.tick(&p.Horizon)
}

func (k *Codec) view(c *coder, v *View) {
	c.serial(&v.Epoch)
	if v.Epoch == 0 {
		*v = View{}
		return
	}
	c.tick(&v.Base)
	for player := range k.players {
		seat := &v.Seats[player]
		fixed(c, &seat.Owner, 8)
		c.tick(&seat.From)
		number(c, &seat.Until, Forever)
		c.require(seat.Owner == 0 || seat.From > 0)
	}
	c.require(v.Taken() != 0)
}

func (k *Codec) mask(c *coder, m *Mask) {
	fixed(c, m, 1)
	c.require(*m>>k.players == 0)
	if c.failed {
		*m = 0
	}
}

func want(c *coder, w *Want) {
	c.serial(&w.Transfer)
	c.flag(&w.Latest)
	c.tick(&w.Tick)
	list(c, &w.Chunks, MaxWanted)
	for i := range w.Chunks {
		number(c, &w.Chunks[i], math.MaxInt32/ChunkSize-1)
	}
}

func chunk(c *coder, k *Chunk) {
	c.serial(&k.Transfer)
	number(c, &k.Total, math.MaxInt32)
	number(c, &k.Index, math.MaxInt32/ChunkSize-1)
	if !c.reading {
		c.raw(k.Data)
		return
	}
	k.Data, c.bytes = c.bytes, nil
	c.require(len(k.Data) > 0 && len(k.Data) == min(ChunkSize, k.Total-k.Index*ChunkSize))
}
