package netplay

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ballast/ballast/internal/engine/save"
	"github.com/ballast/ballast/internal/network/netcode"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/rollback"
)

// The reasons for which a session ends, to test with [errors.Is]. The error's text has the details.
var (
	ErrVersion    = netcode.ErrVersion    // a peer speaks another version of the protocol
	ErrConfig     = netcode.ErrConfig     // it has another Config, input type or plugin.Config
	ErrStartState = netcode.ErrStartState // it built another world
	ErrNoSeat     = netcode.ErrNoSeat     // other machines have the seats that this one wants
	ErrClosed     = netcode.ErrClosed     // Close was called
)

// A DesyncError reports the first confirmed tick on which this machine and another differ.
type DesyncError struct {
	Tick uint64
	Peer string // the other's address

	// Local and Remote are the two snapshots of that tick. Remote is nil if the peer did not send it in time.
	Local, Remote []byte
	// Differences is their [rollback.Diff], with the local value as A.
	Differences []rollback.Difference

	suspects string
}

// Error names the peer, the tick and one difference: in a component if there is any, since hidden state follows from those.
// It ends with the components that do not roll back.
func (e *DesyncError) Error() string {
	text := fmt.Sprintf("netplay: desync with %s on tick %d", e.Peer, e.Tick)
	if len(e.Differences) == 0 {
		return text + e.suspects
	}
	inComponent := func(d rollback.Difference) bool { return !strings.HasPrefix(d.Component, "@") }
	text += ": " + e.Differences[max(slices.IndexFunc(e.Differences, inComponent), 0)].String()
	if more := len(e.Differences) - 1; more > 0 {
		text += fmt.Sprintf(", and %d more", more)
	}
	return text + e.suspects
}

// explain turns the protocol's error into this package's.
func explain(err error, physics *plugin.Physics) error {
	var d *netcode.Desync
	if !errors.As(err, &d) {
		return fmt.Errorf("netplay: %w", err)
	}
	differences, _ := rollback.Diff(d.Local, d.Remote) // a missing or bad snapshot leaves none
	return &DesyncError{
		Tick: uint64(d.Tick), Peer: d.Peer, Local: d.Local, Remote: d.Remote, Differences: differences,
		suspects: save.Of(physics.ECS().World).Suspects(),
	}
}
