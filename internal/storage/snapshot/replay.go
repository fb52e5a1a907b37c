package snapshot

import (
	"bytes"
	"encoding/binary"
	"sort"
)

// CheckPeriod is how many ticks of a replay pass between two checksums.
const CheckPeriod = 60

// Replay is a starting state and the inputs that follow it.
type Replay struct {
	Start     []byte // a snapshot
	Input     Schema
	Runs      []InputRun
	Checksums []uint64 // after each CheckPeriod ticks, and after the last
}

// InputRun is a stretch of ticks that have one input.
type InputRun struct {
	End   int // ticks from the start of the replay to the end of the run
	Input []byte
}

func replayEnvelope() Envelope { return Envelope{Magic: "BALLASTR", Version: 1, Limit: 2 * MaxBytes} }

// maxTicks is over half a year at 60 Hz.
const maxTicks = 1 << 30

// Len returns the number of ticks.
func (p *Replay) Len() int {
	if len(p.Runs) == 0 {
		return 0
	}
	return p.Runs[len(p.Runs)-1].End
}

func (p *Replay) run(tick int) int {
	return sort.Search(len(p.Runs), func(i int) bool { return p.Runs[i].End > tick })
}

// At returns the input of a tick, counting from 0.
func (p *Replay) At(tick int) []byte { return p.Runs[p.run(tick)].Input }

// Cut drops the inputs of all but the first ticks.
func (p *Replay) Cut(ticks int) {
	if ticks == 0 {
		p.Runs = p.Runs[:0]
	} else if ticks < p.Len() {
		p.Runs = p.Runs[:p.run(ticks-1)+1]
		p.Runs[len(p.Runs)-1].End = ticks
	}
}

// Add appends a tick with a copy of an input.
func (p *Replay) Add(input []byte) {
	if last := len(p.Runs) - 1; last >= 0 && bytes.Equal(p.Runs[last].Input, input) {
		p.Runs[last].End++
	} else {
		p.Runs = append(p.Runs, InputRun{p.Len() + 1, bytes.Clone(input)})
	}
}

// Encode returns the replay's bytes.
func (p *Replay) Encode() []byte {
	body, start := appendInt(p.Input.Append(AppendBytes(nil, p.Start)), len(p.Runs)), 0
	for _, run := range p.Runs {
		body, start = append(appendInt(body, run.End-start), run.Input...), run.End
	}
	for _, sum := range p.Checksums {
		body = binary.LittleEndian.AppendUint64(body, sum)
	}
	return replayEnvelope().Seal(body)
}

// DecodeReplay checks a replay's structure, but not its snapshot or its inputs. The result refers to data.
func DecodeReplay(data []byte) (*Replay, error) {
	r, err := replayEnvelope().Open(data)
	if err != nil {
		return nil, err
	}
	p := &Replay{Start: r.Bytes("the snapshot's length", MaxBytes), Input: r.Schema()}
	for range r.Count("the number of runs of input", 1+p.Input.size(), MaxEntries) {
		ticks := r.Int("a run's length", maxTicks-p.Len())
		if ticks == 0 {
			r.Fail("it is corrupt: a run of input has no ticks")
			break
		}
		p.Runs = append(p.Runs, InputRun{p.Len() + ticks, r.Take(p.Input.size())})
	}
	for sums := r.Take(8 * ((p.Len() + CheckPeriod - 1) / CheckPeriod)); len(sums) > 0; sums = sums[8:] {
		p.Checksums = append(p.Checksums, binary.LittleEndian.Uint64(sums))
	}
	return p, r.Close()
}
