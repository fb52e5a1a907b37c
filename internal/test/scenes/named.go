package scenes

import (
	"fmt"
	"strconv"
	"strings"
)

// MaxSize is the largest size that [Named] accepts.
const MaxSize = 1_000_000

// Named returns the scene with a name such as "swarm-25000", "small" or
// "pile-10000-shuffled": a family, its size if it has one, then any variants.
func Named(name string) (Scene, error) {
	words := strings.Split(name, "-")
	if len(words) > 1 && words[0] == "spin" { // spin-swarm and spin-fleet are each one family
		words = append([]string{"spin-" + words[1]}, words[2:]...)
	}
	s, variants, err := family(words[0], words[1:])
	if err != nil {
		return Scene{}, fmt.Errorf("scene %q: %w", name, err)
	}
	for _, word := range variants {
		variant, ok := map[string]func(Scene) Scene{
			"shuffled": Scene.Shuffled, "churned": Scene.Churned, "circles": Scene.Circles, "manual": Scene.Manual,
			"sleeping": Scene.Sleeping, "turning": Scene.Turned, "sensors": Scene.Sensors, "ghosts": Scene.Ghosts,
			"bare": Bare.given, "equipped": Equipped.given, "loaded": Loaded.given,
		}[word]
		if !ok {
			return Scene{}, fmt.Errorf("scene %q: there is no variant %q", name, word)
		}
		if word == "churned" && len(s.Hinges) > 0 {
			return Scene{}, fmt.Errorf("scene %q: churning would leave its hinges without their bodies", name)
		}
		s = variant(s)
	}
	return s, nil
}

// family makes a plain scene, and returns the words that it did not use.
func family(name string, words []string) (Scene, []string, error) {
	if fixed, ok := map[string]func() Scene{"ratio": Ratio, "small": SmallGame}[name]; ok {
		return fixed(), words, nil
	}
	sized, ok := map[string]func(int) Scene{
		"swarm": Swarm, "pile": Pile, "brick": Brick, "tower": Tower, "sleepy": Sleepy, "bullets": Bullets,
		"mixed": Mixed, "clusters": Clusters, "turnover": Turnover, "fleet": Fleet, "crowd": Crowd,
		"pyramid": Pyramid, "smash": Smash, "tumbler": Tumbler, "heap": Heap, "spin-swarm": SpinSwarm,
		"net": Net, "chain": Chain, "spin-fleet": SpinFleet,
		"horde": Horde, "huddle": Huddle, "ring": Ring, "muzzle": Muzzle, "scanner": Scanner,
	}[name]
	if !ok {
		return Scene{}, nil, fmt.Errorf("there is no family %q", name)
	}
	least := 1
	if name == "bullets" {
		least = 0 // its number is a trial
	}
	if len(words) > 0 {
		if n, err := strconv.Atoi(words[0]); err == nil && n >= least && n <= MaxSize {
			return sized(n), words[1:], nil
		}
	}
	return Scene{}, nil, fmt.Errorf("it needs a size from %d to %d, as in %s-100", least, MaxSize, name)
}
