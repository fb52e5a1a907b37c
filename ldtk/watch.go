package ldtk

import (
	"io/fs"
	"time"
)

// Watcher loads a project again when any of its files is saved: the project's, a level's or an image.
type Watcher struct {
	project *Project
	stamps  map[string]stamp // by path in the project's file system
}

// stamp tells one save of a file from another. It is zero for a missing file.
type stamp struct {
	size     int64
	modified time.Time
}

// Watch returns a watcher of the project's files, as they are now.
func (p *Project) Watch() *Watcher {
	w := &Watcher{project: p, stamps: map[string]stamp{}}
	w.add(p)
	return w
}

// Poll returns nil, nil if no file has changed since the last call. Otherwise it returns the new project
// with all its levels read, or the error in it, once. It looks at every file, so call it a few times a second.
func (w *Watcher) Poll() (*Project, error) {
	changed := false
	for name, old := range w.stamps {
		if now := w.stamp(name); now.size != old.size || !now.modified.Equal(old.modified) {
			w.stamps[name], changed = now, true
		}
	}
	if !changed {
		return nil, nil
	}
	project, err := load(w.project.fsys, w.project.path, w.project.File)
	if err != nil {
		return nil, err
	}
	w.add(project) // first, since the editor may not have written a new level's file yet
	for _, level := range project.Levels() {
		if _, err := level.Layers(); err != nil {
			return nil, err
		}
	}
	w.project = project
	return project, nil
}

func (w *Watcher) add(project *Project) {
	watch := func(path string) {
		if _, known := w.stamps[path]; !known {
			w.stamps[path] = w.stamp(path)
		}
	}
	watch(project.path)
	for _, name := range project.namedFiles() {
		if path, ok := project.resolve(name); ok && name != "" {
			watch(path)
		}
	}
}

func (w *Watcher) stamp(path string) stamp {
	info, err := fs.Stat(w.project.fsys, path)
	if err != nil {
		return stamp{}
	}
	return stamp{info.Size(), info.ModTime()}
}

// namedFiles lists the names of level files and images. Some are empty.
func (p *Project) namedFiles() []string {
	var names []string
	for _, tileset := range p.Tilesets {
		names = append(names, tileset.Image)
	}
	for _, level := range p.Levels() {
		names = append(names, level.file)
		if level.Background != nil {
			names = append(names, level.Background.Image)
		}
	}
	return names
}
