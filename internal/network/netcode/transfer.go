package netcode

import (
	"fmt"
	"time"

	"github.com/ballast/ballast/internal/network/wire"
)

// A snapshot moves in chunks that the receiver asks for by number, and asks for again if they do not come.
const (
	chunksInFlight = 64
	uploadPeriod   = 500 * time.Millisecond // between snapshots made for one machine
	arrived        = time.Duration(-1)
)

// A download is a snapshot on its way here.
type download struct {
	from       *link // nil if there is none
	want       wire.Want
	data       []byte          // nil until the first chunk tells the size
	askedAt    []time.Duration // for each chunk: when, or 0, or arrived
	missing    int             // the first chunk that has not arrived
	progressAt time.Duration
}

// An upload is the snapshot that a link is fetching.
type upload struct {
	transfer        uint64
	data            []byte
	madeAt, askedAt time.Duration
	sent            int // chunks in this update

	keeping  bool // whether the link may need older ticks than the backlog has
	keepFrom tick // the snapshot's tick, and then the last that the link has been fed
}

func (m *Machine) startDownload(from *link, want wire.Want) {
	want.Transfer = m.download.want.Transfer + 1
	m.download = download{from: from, want: want, askedAt: make([]time.Duration, 1), progressAt: m.now}
}

func (d *download) stop() { *d = download{want: wire.Want{Transfer: d.want.Transfer}} }

func (d *download) complete() bool { return d.from != nil && d.missing == len(d.askedAt) }

func (m *Machine) downloadStalled() bool { return m.since(m.download.progressAt) >= m.config.DropAfter }

func (m *Machine) askForChunks() {
	d := &m.download
	if d.from == nil || m.err != nil {
		return
	}
	patience := min(d.from.roundTrip*3/2+greetingPeriod/2, m.config.DropAfter/8)
	d.want.Chunks = d.want.Chunks[:0]
	for i, inFlight := d.missing, 0; i < len(d.askedAt) && inFlight < chunksInFlight && len(d.want.Chunks) < wire.MaxWanted; i++ {
		if d.askedAt[i] == arrived {
			continue
		}
		inFlight++
		if m.due(&d.askedAt[i], patience) {
			d.want.Chunks = append(d.want.Chunks, i)
		}
	}
	if len(d.want.Chunks) > 0 {
		m.out.Want = d.want
		m.sendTo(d.from, wire.KindWant)
	}
}

func (m *Machine) onChunk(l *link, chunk *wire.Chunk) verdict {
	d := &m.download
	switch {
	case l != d.from || chunk.Transfer != d.want.Transfer:
		return stale
	case chunk.Total > MaxSnapshot:
		if m.inquest == nil {
			m.fail(fmt.Errorf("the snapshot from %s has %d bytes, and the limit is %d", l.address, chunk.Total, MaxSnapshot))
		}
		return oversized
	case d.data == nil:
		d.data = make([]byte, chunk.Total)
		d.askedAt = make([]time.Duration, (chunk.Total+wire.ChunkSize-1)/wire.ChunkSize)
	case chunk.Total != len(d.data):
		return malformed
	case d.askedAt[chunk.Index] == arrived:
		return stale
	}
	copy(d.data[chunk.Index*wire.ChunkSize:], chunk.Data)
	d.askedAt[chunk.Index], d.progressAt = arrived, m.now
	for d.missing < len(d.askedAt) && d.askedAt[d.missing] == arrived {
		d.missing++
	}
	return accepted
}

func (m *Machine) onWant(l *link, want *wire.Want) verdict {
	u := &l.upload
	if want.Transfer > u.transfer && m.due(&u.madeAt, uploadPeriod) {
		u.transfer, u.data = want.Transfer, m.snapshotFor(want)
		u.keeping, u.keepFrom = want.Latest && u.data != nil, m.confirmed
	}
	if want.Transfer != u.transfer || u.data == nil {
		return stale
	}
	u.askedAt = m.now
	for _, index := range want.Chunks {
		if start := index * wire.ChunkSize; start < len(u.data) && u.sent < chunksInFlight {
			data := u.data[start:min(start+wire.ChunkSize, len(u.data))]
			m.out.Chunk = wire.Chunk{Transfer: u.transfer, Total: len(u.data), Index: index, Data: data}
			m.sendTo(l, wire.KindChunk)
			u.sent++
		}
	}
	m.out.Chunk.Data = nil
	return accepted
}

// snapshotFor returns nil if the tick is not confirmed, or has left the game's history.
func (m *Machine) snapshotFor(want *wire.Want) []byte {
	at := want.Tick
	if want.Latest {
		at = m.confirmed
	}
	if !m.playing() || at > m.confirmed {
		return nil
	}
	snapshot, err := m.game.Snapshot(at)
	if err != nil {
		return nil
	}
	return snapshot
}

func (m *Machine) tidyUpload(l *link) {
	l.upload.sent = 0
	if m.since(l.upload.askedAt) >= m.config.DropAfter {
		l.upload.data = nil
	}
}
