package engines

import (
	"fmt"
	"time"

	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/test/scenes"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/netplay"
	"github.com/ballast/ballast/plugin/netplay/memnet"
)

const (
	// NetplayPeers is how many peers' frames make one step of the task [Netplay].
	NetplayPeers = 2

	frameTime    = time.Second / scenes.TickRate
	lateTicks    = 4
	settleFrames = 240 // to connect, and for the peer that starts first to let the other draw level
)

// push is a player's input. It is never the same twice running, so every prediction is wrong.
type push int8

func readPush(_ int, tick uint64) push { return push(tick%3) - 1 }

// match is peers in one process, whose packets take lateTicks frames.
type match struct {
	network  *memnet.Network
	sessions [NetplayPeers]*netplay.Session[push]
	frames   int
	err      error
}

func openNetplay(scene scenes.Scene) (Workload, error) {
	m := &match{network: memnet.New(1, memnet.Conditions{Latency: lateTicks * frameTime})}
	for player := range m.sessions {
		if err := m.join(player, scene); err != nil {
			return Workload{}, err
		}
	}
	for range settleFrames {
		m.frame()
	}
	replayedBefore := m.replayed()
	m.frames = 0
	figures := func() (Figures, error) {
		depth := float64(m.replayed()-replayedBefore) / float64(NetplayPeers*m.frames)
		if m.err == nil && depth != lateTicks {
			return Figures{}, fmt.Errorf("a frame replayed %.2f ticks, so its time is not that of %d", depth, lateTicks)
		}
		return Figures{}, m.err
	}
	return Workload{Step: m.frame, Bodies: len(scene.Bodies), Figures: figures}, m.err
}

// join adds a peer. Each player pushes one of the scene's last bodies.
func (m *match) join(player int, scene scenes.Scene) error {
	world := scene.Build(plugin.Config{ManualStep: true})
	world.Run(scene.Warmup)
	config := netplay.Config{Local: []int{player}, Now: m.network.Now}
	session, err := netplay.New(world.Physics, m.network.Join(fmt.Sprint("peer ", player)), readPush, config)
	if err != nil {
		return err
	}
	world.Physics.AddSystem(plugin.Input, "Push", func(*ecs.ECS) {
		for player, body := range world.Entities[len(world.Entities)-NetplayPeers:] {
			world.Physics.Impulse(body, geom.V(float64(session.Input(player)), 0))
		}
	})
	m.sessions[player] = session
	return nil
}

func (m *match) frame() {
	m.network.Advance(frameTime)
	for _, session := range m.sessions {
		if m.err == nil {
			m.err = session.Update()
		}
	}
	m.frames++
}

func (m *match) replayed() (ticks uint64) {
	for _, session := range m.sessions {
		ticks += session.Stats().Replayed
	}
	return ticks
}
