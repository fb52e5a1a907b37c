package ldtk

import (
	"fmt"
	"image"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"sync/atomic"

	"github.com/ballast/ballast/geom"
)

// Project is a loaded .ldtk file. Treat it and all that it leads to as read-only; it is then safe to
// share between worlds and goroutines.
type Project struct {
	File     string   // the name that it was loaded by
	Version  string   // of the file format, such as "1.5.3"
	Worlds   []*World // a project without multi-worlds has one, with no name
	Layers   []*LayerDef
	Tilesets []*Tileset

	fsys  fs.FS
	path  string       // of the project file, within fsys
	cells atomic.Int64 // in the sparse IntGrid layers that have been read
	definitions
	levelsByName map[string][]*Level // under every name that Level accepts
}

// Layout is the way in which a world arranges its levels.
type Layout string

// The layouts. The linear ones place their levels edge to edge from the origin, in order.
const (
	Free             Layout = "Free"
	GridVania        Layout = "GridVania"
	LinearHorizontal Layout = "LinearHorizontal"
	LinearVertical   Layout = "LinearVertical"
)

// World is a set of levels that share one coordinate system.
type World struct {
	Project *Project
	Name    string
	IID     string // empty in old files
	Layout  Layout
	Levels  []*Level
}

// Load reads the project called name from fsys, and never reads anything from outside fsys. Levels that
// are saved in files of their own are read when they are first needed. A failure is an [*Error].
func Load(fsys fs.FS, name string) (*Project, error) {
	return load(fsys, path.Clean(slashed(name)), name)
}

// LoadFile is [Load] for a path on disk. The project's relative paths may lead anywhere on the same
// volume, so give Load a narrower file system for projects that you do not trust.
func LoadFile(name string) (*Project, error) {
	absolute, err := filepath.Abs(name)
	if err != nil {
		return nil, &Error{File: name, Err: err}
	}
	root := filepath.VolumeName(absolute) + string(filepath.Separator)
	return load(os.DirFS(root), filepath.ToSlash(absolute[min(len(root), len(absolute)):]), name)
}

func load(fsys fs.FS, name, shownName string) (*Project, error) {
	data, err := readBounded(fsys, name)
	if err != nil {
		return nil, &Error{File: shownName, Err: err}
	}
	p := &Project{File: shownName, fsys: fsys, path: name}
	if err := p.parse(data); err != nil {
		return nil, err
	}
	return p, nil
}

// Levels lists the levels of every world, in the file's order.
func (p *Project) Levels() []*Level {
	var levels []*Level
	for _, world := range p.Worlds {
		levels = append(levels, world.Levels...)
	}
	return levels
}

// Level finds a level by its name, its iid, or "World/Level" where several worlds use one name.
func (p *Project) Level(name string) (*Level, error) {
	found := p.levelsByName[name]
	switch len(found) {
	case 0:
		return nil, &Error{File: p.File, Err: absent("level", name, fullNames(p.Levels()))}
	case 1:
		return found[0], nil
	}
	return nil, &Error{File: p.File, Err: fmt.Errorf("%q could be any of the levels %v", name, fullNames(found))}
}

func fullNames(levels []*Level) []string {
	names := make([]string, len(levels))
	for i, level := range levels {
		names[i] = level.String()
	}
	return names
}

// Resolve finds the entity that a field refers to, reading its level's file if need be.
func (p *Project) Resolve(ref Ref) (*Entity, error) {
	level, err := p.Level(ref.LevelIID)
	if err != nil {
		return nil, err
	}
	entities, err := level.Entities()
	if err != nil {
		return nil, err
	}
	for _, entity := range entities {
		if entity.IID == ref.EntityIID {
			return entity, nil
		}
	}
	return nil, level.fail(fmt.Errorf("no entity has the iid %q", ref.EntityIID))
}

// LevelAt returns the first level at the given depth that holds a point of the world, or nil.
// A level holds its top and left edges, so a point on a join is in exactly one.
func (w *World) LevelAt(point geom.Vec2, depth int) *Level {
	for _, level := range w.Levels {
		if level.Depth == depth && level.holds(point) {
			return level
		}
	}
	return nil
}

func vec(p image.Point) geom.Vec2 { return geom.V(float64(p.X), float64(p.Y)) }
