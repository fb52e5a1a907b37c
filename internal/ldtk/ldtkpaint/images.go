package ldtkpaint

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/draw"
	_ "image/gif"  // the editor takes GIF,
	_ "image/jpeg" // JPEG
	_ "image/png"  // and PNG
	"slices"

	"github.com/ballast/ballast/ldtk"
)

// MaxPixels is the size of the largest image, such as 8192 by 8192.
const MaxPixels = 1 << 26

// Images holds the images of one project, and decodes each once.
type Images struct {
	project *ldtk.Project
	byName  map[string]decoded
}

type decoded struct {
	pixels *image.RGBA
	err    error
}

// NewImages returns an empty store for a project's images.
func NewImages(project *ldtk.Project) *Images {
	return &Images{project: project, byName: map[string]decoded{}}
}

func (m *Images) get(what, name string) decoded {
	result, ok := m.byName[name]
	if !ok {
		if result.pixels, result.err = m.decode(name); result.err != nil {
			result.err = &ldtk.Error{File: m.project.File, Err: fmt.Errorf("the image %q of %s: %w", name, what, result.err)}
		}
		m.byName[name] = result
	}
	return result
}

func (m *Images) decode(name string) (*image.RGBA, error) {
	if name == "" {
		return nil, errors.New("it has no file; the editor's own icons cannot be drawn outside it")
	}
	data, err := m.project.ReadFile(name)
	if err != nil {
		return nil, err
	}
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	switch {
	case errors.Is(err, image.ErrFormat):
		return nil, fmt.Errorf("%w; export it as PNG, GIF or JPEG", err)
	case err != nil:
		return nil, err
	case int64(config.Width)*int64(config.Height) > MaxPixels:
		return nil, fmt.Errorf("%d by %d pixels is over the limit of %d", config.Width, config.Height, MaxPixels)
	}
	picture, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	pixels := image.NewRGBA(picture.Bounds())
	draw.Draw(pixels, pixels.Rect, picture, pixels.Rect.Min, draw.Src)
	return pixels, nil
}

// imageLoader notes the images that one level lacks.
type imageLoader struct {
	images   *Images
	problems []error
}

func (l *imageLoader) tileset(tileset *ldtk.Tileset) *image.RGBA {
	return l.load(fmt.Sprintf("the tileset %q", tileset.Name), tileset.Image)
}

// load returns nil for an image that cannot be had.
func (l *imageLoader) load(what, name string) *image.RGBA {
	result := l.images.get(what, name)
	if result.err != nil && !slices.Contains(l.problems, result.err) {
		l.problems = append(l.problems, result.err)
	}
	return result.pixels
}
