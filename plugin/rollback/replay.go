package rollback

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/ballast/ballast/internal/storage/plain"
	"github.com/ballast/ballast/internal/storage/snapshot"
)

// ErrDiverged is the cause of an error for a replay that no longer plays as it was recorded.
var ErrDiverged = errors.New("the replay has diverged")

func inputCodec[I any](caller string) (*plain.Codec[I], snapshot.Schema) {
	codec, err := plain.For[I]()
	if err != nil {
		misuse("%s: the input: %v", caller, err)
	}
	return codec, snapshot.Schema{Name: "Input", Fields: codec.Fields()}
}

// Recorder makes a replay: a snapshot, the input of each tick, and a checksum every 60 ticks.
type Recorder[I any] struct {
	history   *History
	codec     *plain.Codec[I]
	replay    snapshot.Replay
	start     uint64
	startSum  uint64
	astray    bool // the world went back before the start, and has not returned to it
	loads     int
	checksums []uint64 // of every tick, since any may turn out to be the last
	scratch   []byte
}

// NewRecorder starts a replay from the world as it is now. The input I must be
// plain data, as for [Register]; with several players, make it an array.
func NewRecorder[I any](history *History) *Recorder[I] {
	codec, schema := inputCodec[I]("NewRecorder")
	return &Recorder[I]{
		history: history, codec: codec, replay: snapshot.Replay{Start: history.Snapshot(), Input: schema},
		start: history.physics.Tick(), startSum: history.physics.Checksum(), loads: history.loads,
	}
}

// Record adds the tick that has just run. After a restore it replaces that tick
// and drops the later ones. It is an error to skip a tick, to go back before the
// start, or to load a snapshot; what was recorded is then left as it was.
func (r *Recorder[I]) Record(input I) error {
	tick := r.history.physics.Tick()
	if tick <= r.start {
		r.astray = r.history.physics.Checksum() != r.startSum
	}
	switch last := r.start + uint64(len(r.checksums)); {
	case r.loads != r.history.loads:
		return errors.New("ballast: cannot record: a snapshot was loaded since the recording began")
	case tick <= r.start || tick > last+1:
		return fmt.Errorf("ballast: cannot record tick %d: the recording began after tick %d and has reached %d", tick, r.start, last)
	case r.astray:
		return fmt.Errorf("ballast: cannot record tick %d: the world went back before tick %d, where the recording began", tick, r.start)
	}
	before := int(tick - r.start - 1)
	r.checksums = append(r.checksums[:before], r.history.physics.Checksum())
	r.scratch = r.codec.Append(r.scratch[:0], &input)
	r.replay.Cut(before)
	r.replay.Add(r.scratch)
	return nil
}

// Bytes returns the replay so far, less any ticks that a restore has undone.
func (r *Recorder[I]) Bytes() []byte {
	replay, checksums := r.replay, r.checksums
	if done := r.history.physics.Tick() - r.start; r.loads == r.history.loads && !r.astray && done < uint64(len(checksums)) {
		replay.Runs, checksums = slices.Clone(replay.Runs), checksums[:done]
		replay.Cut(len(checksums))
	}
	for i, sum := range checksums {
		if (i+1)%snapshot.CheckPeriod == 0 || i+1 == len(checksums) {
			replay.Checksums = append(replay.Checksums, sum)
		}
	}
	return replay.Encode()
}

// Player plays a replay.
type Player[I any] struct {
	history *History
	codec   *plain.Codec[I]
	replay  *snapshot.Replay
	apply   func(I)
	start   uint64
}

// NewPlayer checks a replay and loads its first state, as [History.Load] does.
// apply hands a tick's input to the game, just before that tick.
func NewPlayer[I any](history *History, replay []byte, apply func(input I)) (*Player[I], error) {
	if apply == nil {
		misuse("NewPlayer was given no function")
	}
	codec, schema := inputCodec[I]("NewPlayer")
	decoded, err := snapshot.DecodeReplay(replay)
	if err == nil {
		err = decoded.Input.Matches(&schema)
	}
	for i := 0; err == nil && i < len(decoded.Runs); i++ {
		run := &decoded.Runs[i]
		run.Input, err = bytes.Clone(run.Input), codec.Check(run.Input)
	}
	if err != nil {
		return nil, fmt.Errorf("ballast: cannot play the replay: %w", err)
	}
	if err := history.Load(decoded.Start); err != nil {
		return nil, err
	}
	decoded.Start = nil
	return &Player[I]{history, codec, decoded, apply, history.physics.Tick()}, nil
}

// Len returns the number of ticks in the replay.
func (p *Player[I]) Len() int { return p.replay.Len() }

// Step runs and saves the tick after the world's current one, so a restore
// rewinds the replay too. Past the end it returns [io.EOF].
//
// If the game or the physics has changed since the recording, a checksum will
// not match, and the error is [ErrDiverged]. The tick has still run, and playing may go on.
func (p *Player[I]) Step() error {
	done := p.history.physics.Tick() - p.start
	if done >= uint64(p.Len()) {
		return io.EOF
	}
	var input I
	if err := p.codec.Decode(p.replay.At(int(done)), &input); err != nil {
		return err
	}
	play(p.history, p.apply, input)
	if (done+1)%snapshot.CheckPeriod != 0 && done+1 != uint64(p.Len()) {
		return nil
	}
	if p.history.physics.Checksum() != p.replay.Checksums[done/snapshot.CheckPeriod] {
		return fmt.Errorf("ballast: %w by tick %d: the game or its physics differs from the one that recorded it", ErrDiverged, p.start+done+1)
	}
	return nil
}
