// Package pixelmap turns pixel art that is written as text into images.
//
// A pixel map is a list of commands. Positions and sizes are in pixels, and a line that starts with # is a comment.
//
//	size W H            the size of the sheet; comes first
//	at X Y              the lines that follow are rows of palette letters, drawn from here; spaces are ignored
//	copy X Y W H X2 Y2  repeats a rectangle at X2, Y2
//	swap X Y W H AB CD  recolours a rectangle: A becomes C, B becomes D
//	mirror X Y W H      reverses a rectangle from left to right
//	turn X Y W H X2 Y2  repeats a rectangle at X2, Y2, a quarter turn clockwise
package pixelmap

import (
	"errors"
	"fmt"
	"image"
	"iter"
	"strconv"
	"strings"
)

// maxSide is the largest size or coordinate.
const maxSide = 1024

// Render draws a pixel map in the palette's colours.
func Render(text string, palette Palette) (*image.NRGBA, error) {
	c := canvas{palette: palette}
	for number, words := range lines(text) {
		if err := c.run(words); err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
	}
	if c.bounds.Empty() {
		return nil, errors.New("the sheet has no size")
	}
	return c.image(), nil
}

// run carries out one line.
func (c *canvas) run(words []string) error {
	args := arguments{rest: words[1:]}
	var do func() error
	switch words[0] {
	case "size":
		size := args.point()
		do = func() error { return c.resize(size) }
	case "at":
		to := args.point()
		do = func() error { c.pen = to; return nil }
	case "copy":
		from, to := args.rect(), args.point()
		do = func() error { return c.copy(from, to) }
	case "turn":
		from, to := args.rect(), args.point()
		do = func() error { return c.turn(from, to) }
	case "mirror":
		area := args.rect()
		do = func() error { return c.mirror(area) }
	case "swap":
		area, from, to := args.rect(), args.word(), args.word()
		do = func() error { return c.swap(area, from, to) }
	default:
		return c.drawRow(strings.Join(words, ""))
	}
	if err := args.finish(); err != nil {
		return fmt.Errorf("%s: %w", words[0], err)
	}
	return do()
}

// lines yields the number and the words of each line that is neither blank nor a comment.
func lines(text string) iter.Seq2[int, []string] {
	return func(yield func(int, []string) bool) {
		for i, line := range strings.Split(text, "\n") {
			words := strings.Fields(line)
			if len(words) > 0 && words[0][0] != '#' && !yield(i+1, words) {
				return
			}
		}
	}
}

// arguments reads a command's words in order and keeps the first error.
type arguments struct {
	rest []string
	err  error
}

func (a *arguments) fail(err error) {
	if a.err == nil {
		a.err = err
	}
}

func (a *arguments) word() string {
	if len(a.rest) == 0 {
		a.fail(errors.New("too few arguments"))
		return ""
	}
	word := a.rest[0]
	a.rest = a.rest[1:]
	return word
}

func (a *arguments) number() int {
	word := a.word()
	n, err := strconv.Atoi(word)
	if err != nil || n < 0 || n > maxSide {
		a.fail(fmt.Errorf("%q is not a number from 0 to %d", word, maxSide))
	}
	return n
}

func (a *arguments) point() image.Point { return image.Pt(a.number(), a.number()) }

func (a *arguments) rect() image.Rectangle {
	corner := a.point()
	return image.Rectangle{Max: a.point()}.Add(corner)
}

func (a *arguments) finish() error {
	if len(a.rest) > 0 {
		a.fail(errors.New("too many arguments"))
	}
	return a.err
}
