package main

import (
	"cmp"
	"image"
	"image/color"
	"image/gif"
	"maps"
	"slices"

	"github.com/ballast/ballast/demo/game"
)

// unchanged is the transparent index, through which the frame before shows. It is what keeps the file small.
const unchanged = 0

// animate stores whole the frames whose numbers are in cuts, and of the rest only what has changed.
func animate(frames []*image.RGBA, cuts []int) *gif.GIF {
	palette, indexes := commonColours(frames), map[color.RGBA]uint8{}
	animation := &gif.GIF{Config: image.Config{ColorModel: palette, Width: width, Height: height}}
	shown := make([]uint8, width*height)
	for n, frame := range frames {
		if slices.Contains(cuts, n) {
			clear(shown)
		}
		changes := image.NewPaletted(frame.Rect, palette)
		for i := range shown {
			colour := frame.RGBAAt(i%width, i/width)
			index, ok := indexes[colour]
			if !ok {
				index = uint8(1 + palette[1:].Index(colour))
				indexes[colour] = index
			}
			if shown[i] == unchanged || !alike(palette[index].(color.RGBA), palette[shown[i]].(color.RGBA)) {
				changes.Pix[i], shown[i] = index, index
			}
		}
		animation.Image = append(animation.Image, changes)
		animation.Delay = append(animation.Delay, (100*ticksPerFrame+game.TickRate/2)/game.TickRate)
		animation.Disposal = append(animation.Disposal, gif.DisposalNone)
	}
	return animation
}

// alike reports whether a change of colour is too slight to store. The nebula is made of such, and it never keeps still.
func alike(a, b color.RGBA) bool {
	const slight = 30
	apart := func(a, b uint8) int { return int(max(a, b) - min(a, b)) }
	return apart(a.R, b.R)+apart(a.G, b.G)+apart(a.B, b.B) <= slight
}

// commonColours suits pixel art, which has few colours but for fading particles.
func commonColours(frames []*image.RGBA) color.Palette {
	counts := map[color.RGBA]int{}
	for _, frame := range frames {
		for i := 0; i < width*height; i += 7 {
			counts[frame.RGBAAt(i%width, i/width)]++
		}
	}
	colours := slices.SortedFunc(maps.Keys(counts), func(a, b color.RGBA) int {
		return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(a.R, b.R), cmp.Compare(a.G, b.G), cmp.Compare(a.B, b.B))
	})
	palette := color.Palette{unchanged: color.RGBA{}}
	for _, colour := range colours[:min(len(colours), 255)] {
		palette = append(palette, colour)
	}
	return palette
}
