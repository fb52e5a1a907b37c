package arena

import (
	"fmt"
	"time"

	"github.com/ballast/ballast/plugin/netplay"
)

// Play connects, runs by the real clock until a tick is confirmed, and describes that tick.
func (a *Arena) Play(transport netplay.Transport, tick uint64) (string, error) {
	const patience = 2 * time.Minute // tests share their computer
	if err := a.Connect(transport, netplay.Config{DropAfter: patience / 4}); err != nil {
		return "", err
	}
	defer a.Session.Close()
	for start := time.Now(); time.Since(start) < patience; time.Sleep(4 * time.Millisecond) {
		if err := a.Session.Update(); err != nil {
			return "", err
		}
		if checksum, ok := a.Session.ChecksumAt(tick); ok {
			return Describe(tick, checksum), nil
		}
	}
	return "", fmt.Errorf("still %v at tick %d", a.Session.State(), a.Session.Confirmed())
}

// Describe returns the line that Play does.
func Describe(tick, checksum uint64) string {
	return fmt.Sprintf("tick %d checksum %016x", tick, checksum)
}
