package render_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ballast/ballast/internal/test/testenv"
)

// Pixels can be read only inside a running game, and a game needs a display. So TestOnAVirtualDisplay runs this
// test binary again under Xvfb with inGame set, and there TestMain runs the tests from inside a game.
const inGame = "BALLAST_TEST_IN_GAME"

func TestMain(m *testing.M) {
	if os.Getenv(inGame) == "" {
		m.Run()
		return
	}
	if err := ebiten.RunGame(testGame{m}); err != nil {
		fmt.Println(err)
		os.Exit(1)
	}
}

type testGame struct{ m *testing.M }

func (g testGame) Update() error            { g.m.Run(); return ebiten.Termination }
func (testGame) Draw(*ebiten.Image)         {}
func (testGame) Layout(_, _ int) (int, int) { return 16, 16 }

func TestOnAVirtualDisplay(t *testing.T) {
	if os.Getenv(inGame) != "" || runtime.GOOS != "linux" {
		t.Skip("there is no display to start")
	}
	xvfb := testenv.Tool(t, "xvfb-run")
	ctx := t.Context()
	if deadline, ok := t.Deadline(); ok {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, deadline)
		defer cancel()
	}
	again := exec.CommandContext(ctx, xvfb, "-a", os.Args[0], "-test.v")
	again.Env = append(os.Environ(), inGame+"=1")
	if output, err := again.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	} else {
		t.Logf("%s", output)
	}
}

func needGame(t *testing.T) {
	t.Helper()
	if os.Getenv(inGame) == "" {
		t.Skip("TestOnAVirtualDisplay runs this")
	}
}
