package gallery

import (
	"github.com/ballast/ballast/demo/gallery/exhibit"
	"github.com/ballast/ballast/demo/ui"
)

// Colours of the art's palette that package ui has no use for.
const (
	backWall ui.Color = 0x151b30
	deepSea  ui.Color = 0x164d70
	sea      ui.Color = 0x2ba0c8
)

// paint is a colour as a vertex holds it, with its opacity multiplied in.
type paint struct{ r, g, b, a float32 }

func solid(c ui.Color) paint {
	return paint{float32(c>>16&0xff) / 0xff, float32(c>>8&0xff) / 0xff, float32(c&0xff) / 0xff, 1}
}

func (p paint) mix(q paint, share float64) paint {
	t := float32(share)
	return paint{p.r + (q.r-p.r)*t, p.g + (q.g-p.g)*t, p.b + (q.b-p.b)*t, p.a + (q.a-p.a)*t}
}

func (p paint) faded(opacity float64) paint { return paint{}.mix(p, opacity) }

// ramp is the three shades of a tint.
type ramp struct{ dark, mid, light paint }

func shades(tint exhibit.Tint) [3]ui.Color {
	return [...][3]ui.Color{
		exhibit.Steel:  {0x293556, 0x39486e, 0x7789ab},
		exhibit.Orange: {0x9c4126, ui.Orange, ui.Gold},
		exhibit.Gold:   {0xb98555, ui.Gold, ui.Cream},
		exhibit.Cyan:   {deepSea, sea, ui.Cyan},
		exhibit.Green:  {0x1d5c4a, 0x41b06c, ui.Green},
		exhibit.Red:    {0x742238, ui.Red, 0xff8f86},
		exhibit.Rust:   {0x6e4637, 0xb98555, 0xd9b686},
		exhibit.White:  {ui.Slate, ui.Grey, 0xd6e0ed},
		exhibit.Stone:  {0x4a4258, 0x8f8496, 0xcfc4c4},
		exhibit.Earth:  {0x2a1f30, 0x4d3438, 0x6e4637},
	}[tint]
}

func rampOf(tint exhibit.Tint) ramp {
	s := shades(tint)
	return ramp{solid(s[0]), solid(s[1]), solid(s[2])}
}

// at returns the shade of a face, from -1 if it looks away from the light to 1 if it looks into it.
func (r ramp) at(light float64) paint {
	if light < 0 {
		return r.mid.mix(r.dark, -light)
	}
	return r.mid.mix(r.light, light)
}

// dimmed is how a sleeping body looks.
func (r ramp) dimmed() ramp {
	const share = 0.36
	night := solid(ui.Navy)
	return ramp{r.dark.mix(night, share), r.mid.mix(night, share), r.light.mix(night, share)}
}

// heat colours a speed, in px/s.
func heat(speed float64) paint {
	const step = 65
	stops := [...]ui.Color{deepSea, sea, ui.Cyan, ui.Orange, ui.Gold, ui.Cream}
	place := min(speed/step, float64(len(stops)-1))
	i := min(int(place), len(stops)-2)
	return solid(stops[i]).mix(solid(stops[i+1]), place-float64(i))
}
