package geom_test

import (
	"fmt"
	"math"

	"github.com/ballast/ballast/geom"
)

// Aim a bullet at a target.
func ExampleVec2() {
	gun, target := geom.V(10, 10), geom.V(40, 50)
	fmt.Println(target.Sub(gun).Unit().Scale(500))
	// Output: {300 400}
}

// Keep a camera's centre within a level.
func ExampleRect_Clamp() {
	level := geom.R(0, 0, 640, 480)
	fmt.Println(level.Grow(-100).Clamp(geom.V(20, 300)))
	// Output: {100 300}
}

// Turn a heading by a twelfth of a circle, to the same bits on every platform.
func ExampleAtan2() {
	heading := geom.V(0, 1)
	angle := geom.Atan2(heading.Y, heading.X) - math.Pi/6
	fmt.Printf("%.3f\n", geom.V(geom.Cos(angle), geom.Sin(angle)))
	// Output: {0.500 0.866}
}
