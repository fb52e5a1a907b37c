package pixelmap

import (
	"encoding/hex"
	"fmt"
	"image/color"
	"strings"
)

// transparent is the letter that leaves a pixel as it is.
const transparent = '.'

// Palette gives the colour of each letter.
type Palette map[byte]color.NRGBA

// ParsePalette reads lines of a letter and a colour, as RRGGBB or RRGGBBAA.
func ParsePalette(text string) (Palette, error) {
	palette := Palette{transparent: {}}
	for number, words := range lines(text) {
		if len(words) != 2 || len(words[0]) != 1 {
			return nil, fmt.Errorf("line %d: want a letter and a colour, got %q", number, strings.Join(words, " "))
		}
		letter := words[0][0]
		if _, taken := palette[letter]; taken {
			return nil, fmt.Errorf("line %d: letter %q already has a colour", number, letter)
		}
		rgba, err := hex.DecodeString(words[1])
		if len(rgba) == 3 {
			rgba = append(rgba, 0xff)
		}
		if err != nil || len(rgba) != 4 {
			return nil, fmt.Errorf("line %d: colour %q is not RRGGBB or RRGGBBAA", number, words[1])
		}
		palette[letter] = color.NRGBA{R: rgba[0], G: rgba[1], B: rgba[2], A: rgba[3]}
	}
	return palette, nil
}

func (p Palette) check(letters string) error {
	for _, letter := range []byte(letters) {
		if _, ok := p[letter]; !ok {
			return fmt.Errorf("letter %q is not in the palette", letter)
		}
	}
	return nil
}
