//go:build !js

package webrtc_test

import (
	"os"
	"os/exec"
	"testing"
	"time"
)

// The test runs itself as the program that leaves. A busy machine can lose any one goodbye, so it has several tries.
func TestAProgramThatExitsRightAfterCloseSaysGoodbye(t *testing.T) {
	buffer := make([]byte, 100)
	if url := os.Getenv("BALLAST_TEST_ROOM"); url != "" {
		room, to := join(t, url), ""
		eventually(t, "a greeting", func() (ok bool) {
			_, to, ok = room.Receive(buffer)
			return ok
		})
		room.Send(to, []byte("goodbye"))
		_ = room.Close()
		os.Exit(3)
	}
	heard := 0
	for range 12 {
		url, _ := signalling(t)
		room, leaver := join(t, url), exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		leaver.Env = append(os.Environ(), "BALLAST_TEST_ROOM="+url)
		exited := make(chan error, 1)
		go func() { exited <- leaver.Run() }()
		eventually(t, "the exit", func() bool {
			for _, peer := range room.Peers() {
				room.Send(peer, []byte("hello"))
			}
			return len(exited) > 0
		})
		time.Sleep(100 * time.Millisecond)
		if _, _, ok := room.Receive(buffer); ok {
			if heard++; heard == 4 {
				return
			}
		}
	}
	t.Errorf("%d goodbyes of 12 were heard", heard)
}
