// Generate writes each PNG that its arguments name, from the pixel map of the same name in the folder art.
package main

import (
	"bytes"
	"fmt"
	"image/png"
	"os"

	"github.com/ballast/ballast/assets/internal/pixelmap"
)

func main() {
	for _, name := range os.Args[1:] {
		if err := write(name); err != nil {
			fmt.Fprintln(os.Stderr, "generate:", err)
			os.Exit(1)
		}
	}
}

func write(name string) error {
	img, err := pixelmap.Load(os.DirFS("art"), name)
	if err != nil {
		return err
	}
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, img); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return os.WriteFile(name, encoded.Bytes(), 0o644)
}
