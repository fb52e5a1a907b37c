package pixelmap

import (
	"fmt"
	"image"
	"io/fs"
	"strings"
)

// Load renders the source of the image NAME.png: the pixel map NAME.txt, in the colours of palette.txt.
func Load(art fs.FS, imageName string) (*image.NRGBA, error) {
	const paletteName = "palette.txt"
	text, err := fs.ReadFile(art, paletteName)
	if err != nil {
		return nil, err
	}
	palette, err := ParsePalette(string(text))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", paletteName, err)
	}

	mapName := strings.TrimSuffix(imageName, ".png") + ".txt"
	if text, err = fs.ReadFile(art, mapName); err != nil {
		return nil, err
	}
	img, err := Render(string(text), palette)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", mapName, err)
	}
	return img, nil
}
