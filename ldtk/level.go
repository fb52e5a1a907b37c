package ldtk

import (
	"image"
	"image/color"
	"sync"

	"github.com/ballast/ballast/geom"
)

// Level is one level of a world. Positions within it are in pixels from its top-left corner.
type Level struct {
	World      *World
	Name       string
	IID        string          // empty in old files
	Bounds     image.Rectangle // in the world
	Stored     image.Point     // the position in the file, which linear layouts do not use
	Depth      int             // greater is above
	Color      color.RGBA      // of the background
	Background *Background     // nil without a background image
	Fields     Fields

	file string // relative to the project; empty when the level is inside the project file

	mu     sync.Mutex // guards the rest
	read   bool
	layers []*Layer
}

// Background is the picture behind a level.
type Background struct {
	Image   string    // for [Project.ReadFile]
	Crop    geom.Rect // the part of the image that shows
	Scale   geom.Vec2
	TopLeft geom.Vec2 // of the cropped and scaled image, in the level
	Repeat  bool      // the image tiles the level, and Pivot aligns it
	Pivot   geom.Vec2
}

// String returns the level's name, after its world's if that has one.
func (l *Level) String() string {
	if l.World.Name == "" {
		return l.Name
	}
	return l.World.Name + "/" + l.Name
}

// Layers returns the level's layers, the top-most first. For a level in a file of its own, the first call
// that succeeds reads the file.
func (l *Level) Layers() ([]*Layer, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.read {
		if err := l.readExternal(); err != nil {
			return nil, err
		}
	}
	return l.layers, nil
}

// Entities returns the entities of all the level's layers, in the file's order.
func (l *Level) Entities() ([]*Entity, error) {
	layers, err := l.Layers()
	var entities []*Entity
	for _, layer := range layers {
		entities = append(entities, layer.Entities...)
	}
	return entities, err
}

// Neighbours lists the levels at the same depth that touch or overlap this one, if only at a corner.
func (l *Level) Neighbours() []*Level {
	// The file's own list is not used: in linear layouts it knows nothing of where the levels lie.
	reach := l.Bounds.Inset(-1)
	var neighbours []*Level
	for _, other := range l.World.Levels {
		if other != l && other.Depth == l.Depth && other.Bounds.Overlaps(reach) {
			neighbours = append(neighbours, other)
		}
	}
	return neighbours
}

func (l *Level) holds(point geom.Vec2) bool {
	low, high := vec(l.Bounds.Min), vec(l.Bounds.Max)
	return low.X <= point.X && point.X < high.X && low.Y <= point.Y && point.Y < high.Y
}

// fail blames this level in the project file.
func (l *Level) fail(err error) *Error {
	return &Error{File: l.World.Project.File, Level: l.Name, Err: err}
}
