// Command figures draws the manual's pictures of rotation and joints. Each panel is a small
// world, run and then drawn by [plugin.Physics.DebugLines].
//
//	go run ./demo/figures docs/media
package main

import (
	"log"
	"os"
	"path/filepath"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: figures FOLDER")
	}
	for name, panels := range map[string][]panel{"rotation.svg": rotation(), "joints.svg": joints()} {
		if err := os.WriteFile(filepath.Join(os.Args[1], name), figure(panels), 0o644); err != nil {
			log.Fatal(err)
		}
	}
}
