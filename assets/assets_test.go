package assets_test

import (
	"image"
	"image/color"
	"image/png"
	"os"
	"testing"

	"github.com/ballast/ballast/assets"
	"github.com/ballast/ballast/assets/internal/pixelmap"
)

func decode(t *testing.T, name string) image.Image {
	t.Helper()
	file, err := assets.FS.Open(name)
	if err != nil {
		t.Fatal(err)
	}
	img, err := png.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	return img
}

func TestImagesMatchTheirSource(t *testing.T) {
	for _, name := range []string{assets.Tiles, assets.Sprites, assets.Font} {
		t.Run(name, func(t *testing.T) {
			want, err := pixelmap.Load(os.DirFS("art"), name)
			if err != nil {
				t.Fatal(err)
			}
			got := decode(t, name)
			if got.Bounds() != want.Bounds() {
				t.Fatalf("bounds are %v, want %v: run go generate ./assets", got.Bounds(), want.Bounds())
			}
			for y := range want.Rect.Dy() {
				for x := range want.Rect.Dx() {
					if color.NRGBAModel.Convert(got.At(x, y)) != want.At(x, y) {
						t.Fatalf("pixel %d,%d differs from its source: run go generate ./assets", x, y)
					}
				}
			}
		})
	}
}

func everySprite() map[image.Rectangle]bool {
	sprites := map[image.Rectangle]bool{assets.Crate(): true, assets.Cargo(): true, assets.Lift(): true, assets.Booster(): true}
	for frame := -8; frame < 8; frame++ {
		for pose := assets.Idle; pose <= assets.Jetpack; pose++ {
			sprites[assets.Astronaut(assets.Orange, pose, frame)] = true
			sprites[assets.Astronaut(assets.Green, pose, frame)] = true
		}
		for _, action := range []assets.Action{assets.Left, assets.Right, assets.Up, assets.Down, assets.Dock, assets.Steer} {
			sprites[assets.Terminal(action, frame < 0)] = true
			if flame, _ := assets.Flame(action, frame); !flame.Empty() {
				sprites[flame] = true
			}
		}
	}
	return sprites
}

func TestSpritesCoverTheSheetWithoutOverlap(t *testing.T) {
	sheet := decode(t, assets.Sprites)
	sprites := everySprite()
	drawn := map[image.Rectangle]bool{}
	for y := range sheet.Bounds().Dy() {
		for x := range sheet.Bounds().Dx() {
			if _, _, _, alpha := sheet.At(x, y).RGBA(); alpha == 0 {
				continue
			}
			owners := 0
			for sprite := range sprites {
				if image.Pt(x, y).In(sprite) {
					drawn[sprite] = true
					owners++
				}
			}
			if owners != 1 {
				t.Fatalf("pixel %d,%d is in %d sprites, want 1", x, y, owners)
			}
		}
	}
	for sprite := range sprites {
		if !drawn[sprite] || !sprite.In(sheet.Bounds()) {
			t.Errorf("sprite %v is blank or off the sheet", sprite)
		}
	}
}

func TestEachCharacterHasItsOwnGlyph(t *testing.T) {
	sheet := decode(t, assets.Font)
	characters := []rune("←↑→↓")
	for r := '!'; r <= '~'; r++ {
		characters = append(characters, r)
	}
	seen := map[string]rune{"": ' '}
	for _, r := range characters {
		cell, ink := assets.Glyph(r), ""
		for y := range cell.Dy() {
			for x := range cell.Dx() {
				if _, _, _, alpha := sheet.At(cell.Min.X+x, cell.Min.Y+y).RGBA(); alpha != 0 {
					ink += image.Pt(x, y).String()
				}
			}
		}
		if other, ok := seen[ink]; ok {
			t.Errorf("%q looks like %q", r, other)
		}
		seen[ink] = r
	}
	if assets.Glyph('é') != assets.Glyph('?') {
		t.Error("a missing character is not a question mark")
	}
}
