package wire

import "bytes"

// A Row is one tick: who played, with what inputs, and what came of it.
type Row struct {
	Present Mask
	Sum     uint64 // the checksum after the tick; packets carry its low 32 bits
	inputs  []byte
	size    int
}

// NewRows returns blank rows that share one allocation.
func NewRows(count, players, inputSize int) []Row {
	stride := players * inputSize
	rows, slab := make([]Row, count), make([]byte, count*stride)
	for i := range rows {
		rows[i] = Row{inputs: slab[i*stride : (i+1)*stride], size: inputSize}
	}
	return rows
}

// Input returns a player's encoded input, to read or write.
func (r *Row) Input(player int) []byte { return r.inputs[player*r.size : (player+1)*r.size] }

// Set copies another row of the same shape.
func (r *Row) Set(from *Row) {
	r.Present, r.Sum = from.Present, from.Sum
	copy(r.inputs, from.inputs)
}

func (p *Packet) hasRows() bool { return p.Kind == KindStatus || p.Kind == KindFeed }

// players returns whose inputs the packet carries.
func (p *Packet) players(all int) Mask {
	if p.Kind == KindStatus {
		return p.Status.Seats
	}
	return Only(all) - 1
}

// Rows run to the end of their packet. Each holds only the inputs that differ from the row before, so a held
// button costs one byte a tick.

func (k *Codec) writeRows(c *coder, p *Packet) (written int) {
	previous := &k.blank
	for i := range min(len(p.Rows), MaxRows) {
		row, start := &p.Rows[i], len(c.bytes)
		var changed Mask
		for player := range p.players(k.players).All {
			if !bytes.Equal(row.Input(player), previous.Input(player)) {
				changed |= Only(player)
			}
		}
		k.row(c, p, row, changed)
		if len(c.bytes) > MaxPacket {
			c.bytes = c.bytes[:start]
			break
		}
		previous, written = row, i+1
	}
	return written
}

func (k *Codec) readRows(c *coder, p *Packet) {
	previous, count := &k.blank, 0
	for ; len(c.bytes) > 0 && count < MaxRows; count++ {
		row := &k.rows[count]
		row.Set(previous)
		k.row(c, p, row, 0)
		previous = row
	}
	p.Rows = k.rows[:count]
}

func (k *Codec) row(c *coder, p *Packet, row *Row, changed Mask) {
	if p.Kind == KindFeed {
		k.mask(c, &row.Present)
		fixed(c, &row.Sum, 4)
	}
	k.mask(c, &changed)
	c.require(changed&^p.players(k.players) == 0)
	for player := range changed.All {
		c.raw(row.Input(player))
	}
}
