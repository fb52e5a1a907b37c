package pixelmap

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"
)

// canvas holds letters, not colours, so that a copy can be recoloured.
type canvas struct {
	palette Palette
	bounds  image.Rectangle
	rows    [][]byte
	pen     image.Point // where the next row of letters goes
}

func (c *canvas) resize(size image.Point) error {
	if c.rows != nil {
		return errors.New("the sheet already has a size")
	}
	c.bounds = image.Rectangle{Max: size}
	c.rows = make([][]byte, size.Y)
	for y := range c.rows {
		c.rows[y] = bytes.Repeat([]byte{transparent}, size.X)
	}
	return nil
}

// view returns the rows of a rectangle. Writing to them changes the canvas.
func (c *canvas) view(area image.Rectangle) ([][]byte, error) {
	if area.Empty() || !area.In(c.bounds) {
		return nil, fmt.Errorf("%v is empty or outside the sheet, %v", area, c.bounds)
	}
	rows := make([][]byte, area.Dy())
	for y := range rows {
		rows[y] = c.rows[area.Min.Y+y][area.Min.X:area.Max.X]
	}
	return rows, nil
}

// stamp draws rows of equal length over what is there.
func (c *canvas) stamp(rows [][]byte, at image.Point) error {
	target, err := c.view(image.Rect(0, 0, len(rows[0]), len(rows)).Add(at))
	for y, row := range target {
		for x, letter := range rows[y] {
			if letter != transparent {
				row[x] = letter
			}
		}
	}
	return err
}

func (c *canvas) drawRow(letters string) error {
	if err := c.palette.check(letters); err != nil {
		return err
	}
	at := c.pen
	c.pen.Y++
	return c.stamp([][]byte{[]byte(letters)}, at)
}

func (c *canvas) copy(from image.Rectangle, to image.Point) error {
	rows, err := c.view(from)
	if err != nil {
		return err
	}
	for y, row := range rows {
		rows[y] = slices.Clone(row) // the two rectangles may overlap
	}
	return c.stamp(rows, to)
}

func (c *canvas) turn(from image.Rectangle, to image.Point) error {
	rows, err := c.view(from)
	if err != nil {
		return err
	}
	turned := make([][]byte, from.Dx())
	for _, row := range slices.Backward(rows) {
		for x, letter := range row {
			turned[x] = append(turned[x], letter)
		}
	}
	return c.stamp(turned, to)
}

func (c *canvas) mirror(area image.Rectangle) error {
	rows, err := c.view(area)
	for _, row := range rows {
		slices.Reverse(row)
	}
	return err
}

func (c *canvas) swap(area image.Rectangle, from, to string) error {
	if len(from) != len(to) {
		return fmt.Errorf("%q and %q differ in length", from, to)
	}
	if err := c.palette.check(from + to); err != nil {
		return err
	}
	rows, err := c.view(area)
	for _, row := range rows {
		for x, letter := range row {
			if i := strings.IndexByte(from, letter); i >= 0 {
				row[x] = to[i]
			}
		}
	}
	return err
}

func (c *canvas) image() *image.NRGBA {
	img := image.NewNRGBA(c.bounds)
	for y, row := range c.rows {
		for x, letter := range row {
			img.SetNRGBA(x, y, c.palette[letter])
		}
	}
	return img
}
