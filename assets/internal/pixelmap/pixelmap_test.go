package pixelmap_test

import (
	"image/color"
	"strings"
	"testing"

	"github.com/ballast/ballast/assets/internal/pixelmap"
)

// The red channel of each colour is its letter, so that an image reads back as text.
func letters() pixelmap.Palette {
	return pixelmap.Palette{'.': {R: '.'}, 'a': {R: 'a'}, 'b': {R: 'b'}, 'c': {R: 'c'}}
}

func TestCommandsDraw(t *testing.T) {
	for _, c := range []struct{ name, source, want string }{
		{"rows", "size 3 2\n# note\nat 1 0\na b\nc", ".ab .c."},
		{"transparency", "size 2 1\naa\nat 0 0\n.b", "ab"},
		{"overlapping copy", "size 1 3\na\nb\ncopy 0 0 1 2 0 1", "a a b"},
		{"swap", "size 3 1\nabc\nswap 0 0 2 1 abc bab", "bac"},
		{"mirror", "size 3 1\nabc\nmirror 0 0 3 1", "cba"},
		{"turn", "size 4 2\nab\nc.\nturn 0 0 2 2 2 0", "abca c..b"},
	} {
		img, err := pixelmap.Render(c.source, letters())
		if err != nil {
			t.Fatalf("%s: %v", c.name, err)
		}
		rows := make([]string, img.Rect.Dy())
		for y := range rows {
			for x := range img.Rect.Dx() {
				rows[y] += string(rune(img.NRGBAAt(x, y).R))
			}
		}
		if got := strings.Join(rows, " "); got != c.want {
			t.Errorf("%s: drew %q, want %q", c.name, got, c.want)
		}
	}
}

func TestBadMapsNameTheCause(t *testing.T) {
	for source, want := range map[string]string{
		"":                            "no size",
		"size 1":                      "line 1: size: too few",
		"size 1 1 1":                  "too many",
		"size 1 5000":                 "from 0 to 1024",
		"size 1 1\nsize 1 1":          "already has a size",
		"size 1 1\nz":                 "line 2: letter 'z'",
		"size 1 1\naa":                "outside the sheet",
		"size 1 1\nswap 0 0 1 1 ab c": "differ in length",
	} {
		if _, err := pixelmap.Render(source, letters()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", source, err, want)
		}
	}
}

func TestPaletteTakesColoursWithAndWithoutAlpha(t *testing.T) {
	palette, err := pixelmap.ParsePalette("a 010203\nb 01020304")
	if err != nil || palette['a'] != (color.NRGBA{1, 2, 3, 255}) || palette['b'] != (color.NRGBA{1, 2, 3, 4}) {
		t.Errorf("got %v, %v", palette, err)
	}
	for _, bad := range []string{"a", "ab 010203", "a 0102", "a 010203zz", ". 010203", "a 010203\na 010203"} {
		if _, err := pixelmap.ParsePalette(bad); err == nil {
			t.Errorf("%q was accepted", bad)
		}
	}
}

func FuzzRender(f *testing.F) {
	f.Add("a 010203\nb 01020304", "size 4 4\nab\ncopy 0 0 2 1 0 1\nturn 0 0 2 2 2 2\nmirror 0 0 4 4\nswap 0 0 4 4 a b")
	f.Fuzz(func(t *testing.T, colours, source string) {
		palette, err := pixelmap.ParsePalette(colours)
		if err != nil {
			return
		}
		if img, err := pixelmap.Render(source, palette); err == nil && img.Rect.Empty() {
			t.Error("an empty image came with no error")
		}
	})
}
