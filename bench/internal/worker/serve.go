package worker

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/pprof"
	"time"

	"github.com/ballast/ballast/bench/internal/engines"
	"github.com/ballast/ballast/internal/test/scenes"
)

// Argument is the only argument of a process that must call [Serve].
const Argument = "serve-worker"

// Serve answers requests until its input ends.
func Serve(in io.Reader, out io.Writer) error {
	var s server
	requests, replies := json.NewDecoder(in), json.NewEncoder(out)
	for {
		var request Request
		if err := requests.Decode(&request); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("reading a request: %w", err)
		}
		reply, err := s.answer(request)
		if err != nil {
			reply.Error = err.Error()
		}
		if err := replies.Encode(reply); err != nil {
			return fmt.Errorf("writing a reply: %w", err)
		}
	}
}

type server struct {
	scene   scenes.Scene
	load    engines.Workload
	profile *os.File

	bytesBefore int64 // with the scene's description, and without the workload
}

func (s *server) answer(request Request) (Reply, error) {
	switch {
	case request.Open != nil:
		return Reply{}, s.open(*request.Open)
	case s.load.Step == nil:
		return Reply{}, errors.New("no workload is open")
	case request.Run != nil:
		return s.run(*request.Run), nil
	case request.Look:
		return s.look(), nil
	default:
		return s.finish()
	}
}

func (s *server) open(job Job) (err error) {
	if s.scene, err = scenes.Named(job.Scene); err != nil {
		return err
	}
	s.scene.Warmup, s.load = job.Warmup, engines.Workload{}
	s.bytesBefore = liveBytes()
	if s.load, err = engines.Open(job.Engine, job.Task, s.scene); err != nil {
		return err
	}
	runtime.GC() // or the garbage of building would be collected during the steps
	if job.Profile == "" {
		return nil
	}
	if s.profile, err = os.Create(job.Profile); err != nil {
		return err
	}
	return pprof.StartCPUProfile(s.profile)
}

func (s *server) run(turn Turn) Reply {
	times := make([]time.Duration, 0, turn.Steps)
	var untimedAllocs uint64
	began, allocsBefore := time.Now(), allocations()
	for len(times) < turn.Steps {
		if s.load.Prepare != nil {
			before := allocations()
			s.load.Prepare()
			untimedAllocs += allocations() - before
		}
		start := time.Now()
		s.load.Step()
		times = append(times, time.Since(start))
		if turn.Limit > 0 && time.Since(began) >= turn.Limit {
			break
		}
	}
	return Reply{Times: times, Allocs: allocations() - allocsBefore - untimedAllocs}
}

func (s *server) look() Reply {
	motions := make([]engines.Motion, len(s.scene.Bodies))
	for i := range motions {
		motions[i] = s.load.Motion(i)
	}
	return Reply{Motions: motions}
}

func (s *server) finish() (reply Reply, err error) {
	if s.profile != nil {
		pprof.StopCPUProfile()
		if err := s.profile.Close(); err != nil {
			return reply, err
		}
		s.profile = nil
	}
	reply.Bodies = s.load.Bodies
	if s.load.Figures != nil {
		reply.Figures, err = s.load.Figures()
	}
	reply.Bytes = liveBytes() - s.bytesBefore
	return reply, err
}

func allocations() uint64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.Mallocs
}

func liveBytes() int64 {
	// What a sync.Pool holds, and all that it points to, takes several collections to go.
	for range 3 {
		runtime.GC()
	}
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}
