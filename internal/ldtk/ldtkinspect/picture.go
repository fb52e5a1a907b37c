package ldtkinspect

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"

	"github.com/ballast/ballast/internal/ldtk/ldtkpaint"
	"github.com/ballast/ballast/ldtk"
)

// Picture draws what the default mapping makes of a level, a pixel to a pixel, with its entities as outlines.
func Picture(level *ldtk.Level) (*image.RGBA, error) {
	size := level.Bounds.Size()
	if int64(size.X)*int64(size.Y) > ldtkpaint.MaxPixels {
		return nil, &ldtk.Error{File: level.World.Project.File, Level: level.Name, Err: fmt.Errorf(
			"a picture of %d by %d pixels is over the limit of %d", size.X, size.Y, ldtkpaint.MaxPixels)}
	}
	collision, err := level.Collision(ldtk.Mapping{})
	if err != nil {
		return nil, err
	}
	picture := image.NewRGBA(image.Rectangle{Max: size})
	draw.Draw(picture, picture.Rect, image.NewUniform(color.RGBA{R: 0x14, G: 0x16, B: 0x20, A: 0xff}), image.Point{}, draw.Src)
	ldtkpaint.Collision(picture, collision)

	entities, err := level.Entities()
	for _, entity := range entities {
		ldtkpaint.Box(picture, ldtkpaint.Pixels(entity.Bounds), entity.Color, 1)
	}
	return picture, err
}
