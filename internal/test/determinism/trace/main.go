// Trace prints what must be the same on every platform: some tile look-ups,
// and then the checksums of each tick of a busy world.
package main

import (
	"bufio"
	"flag"
	"fmt"
	"io"
	"log"
	"math"
	"os"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/test/determinism"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/rollback"
)

func main() {
	ticks := flag.Uint64("ticks", 3600, "the tick to stop at")
	load := flag.String("load", "", "a `file` with a snapshot to start from")
	save := flag.String("save", "", "a `file` for a snapshot of the last tick")
	crowd := flag.Bool("crowd", false, "play a world of thousands of bodies instead, with rewinds")
	tumble := flag.Bool("tumble", false, "play a drum of turning bodies instead")
	machines := flag.Bool("machines", false, "play a world of joints and motors instead")
	ships := flag.Bool("ships", false, "play a world of ships that turn and break instead")
	waters := flag.Bool("waters", false, "play a world of fluids and attractors instead")
	slow := flag.Bool("time", false, "play the drum, the machines and the ships instead, with changes of time scale and frozen bodies")
	portable := flag.Bool("portable", false, "with -tumble, do without the vector kernel")
	flag.Parse()
	out := bufio.NewWriter(os.Stdout)
	if err := lookUpTiles(out); err != nil {
		log.Fatal(err)
	}
	var err error
	switch {
	case *crowd:
		err = playCrowd(out, *ticks)
	case *tumble:
		playTumble(out, *ticks, *portable)
	case *machines:
		playUntil(out, determinism.NewMachines(), *ticks)
	case *slow:
		for _, physics := range [...]*plugin.Physics{determinism.NewTumble().Physics, determinism.NewMachines(), determinism.NewShips()} {
			playUntil(out, determinism.InChangingTime(physics), *ticks/3)
		}
	case *waters:
		playUntil(out, determinism.NewWaters(), *ticks)
	case *ships:
		playUntil(out, determinism.NewShips(), *ticks)
	default:
		err = play(out, *ticks, *load, *save)
	}
	if err != nil {
		log.Fatal(err)
	}
	if err := out.Flush(); err != nil {
		log.Fatal(err)
	}
}

// lookUpTiles uses numbers that platforms convert to integers in different ways.
func lookUpTiles(out io.Writer) error {
	grid, err := components.NewGrid(16, 4, 4, nil)
	if err != nil {
		return err
	}
	for _, x := range []float64{1e30, -1e30, 3e9, math.NaN(), -0.5} {
		if col, _, ok := grid.Cell(geom.V(x, 0)); ok {
			fmt.Fprintf(out, "x %g column %d\n", x, col)
		} else {
			fmt.Fprintf(out, "x %g out of range\n", x)
		}
	}
	return nil
}

func play(out io.Writer, ticks uint64, load, save string) error {
	world := determinism.NewWorld()
	history := rollback.New(world.Physics, rollback.Config{})
	if load != "" {
		snapshot, err := os.ReadFile(load)
		if err != nil {
			return err
		}
		if err := history.Load(snapshot); err != nil {
			return err
		}
	}
	for world.Tick() < ticks {
		world.Step()
		fmt.Fprintf(out, "tick %d checksum %016x answers %016x\n", world.Tick(), world.Checksum(), world.Answers())
	}
	if save != "" {
		return os.WriteFile(save, history.Snapshot(), 0o600)
	}
	return nil
}

func playTumble(out io.Writer, ticks uint64, portable bool) {
	world := determinism.NewTumble()
	if portable {
		determinism.WithoutVectorKernel(world.Physics)
	}
	playUntil(out, world.Physics, ticks)
}

func playUntil(out io.Writer, physics *plugin.Physics, ticks uint64) {
	for physics.Tick() < ticks {
		physics.Step()
		fmt.Fprintf(out, "tick %d checksum %016x\n", physics.Tick(), physics.Checksum())
	}
}

// playCrowd plays some steps, and after every tenth goes back three ticks.
func playCrowd(out io.Writer, steps uint64) error {
	physics := determinism.NewCrowd()
	history := rollback.New(physics, rollback.Config{})
	for step := range steps {
		physics.Step()
		history.Save()
		if step%10 == 9 {
			if err := history.Restore(physics.Tick() - 3); err != nil {
				return err
			}
		}
		fmt.Fprintf(out, "tick %d checksum %016x\n", physics.Tick(), physics.Checksum())
	}
	return nil
}
