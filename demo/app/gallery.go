package app

import (
	"github.com/ballast/ballast/demo/gallery"
	"github.com/ballast/ballast/demo/match"
)

// Visit is a stay in the gallery. It needs no display until it is drawn.
type Visit struct {
	*gallery.Gallery
	last  uint64 // the tick to stop at, or 0
	speed int
	left  bool
}

// OpenGallery starts at a scene. If ticks is set, the scene plays by itself, and is over on that tick.
func OpenGallery(scene string, ticks uint64) (*Visit, error) {
	g, err := gallery.New(scene)
	if err != nil {
		return nil, err
	}
	return &Visit{Gallery: g, last: ticks, speed: 1}, nil
}

// Update is one frame.
func (v *Visit) Update() error {
	if v.last == 0 {
		err := v.Gallery.Update()
		v.left = v.Leaving()
		return err
	}
	for i := 0; i < v.speed && !v.Over(); i++ {
		v.Step()
	}
	return nil
}

// Over reports whether the last tick has run, or the visitor has asked to leave.
func (v *Visit) Over() bool { return v.left || v.last > 0 && v.Tick() >= v.last }

// String names the scene.
func (v *Visit) String() string { return "Gallery: " + v.Title() }

// Result is the state of the scene that is showing.
func (v *Visit) Result() match.Result { return match.Result{Tick: v.Tick(), Checksum: v.Checksum()} }

// Close has nothing to free.
func (*Visit) Close() error { return nil }
