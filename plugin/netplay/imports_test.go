//go:build !js

package netplay_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/ballast/ballast/internal/test/testenv"
)

func TestOnlyWebRTCLinksPion(t *testing.T) {
	for path, want := range map[string]bool{".": false, "./udp": false, "./memnet": false, "./webrtc": true} {
		deps, err := exec.Command(testenv.Tool(t, "go"), "list", "-deps", path).Output()
		if got := strings.Contains(string(deps), "github.com/pion/"); err != nil || got != want {
			t.Errorf("%s links pion: %v, %v", path, got, err)
		}
	}
}
