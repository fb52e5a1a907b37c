package ldtk

import "fmt"

// A file past one of these limits is refused.
const (
	maxFileSize    = 256 << 20 // bytes in one project, level or image file
	maxLayers      = 256       // layers in a project, and in a level
	maxLayerCells  = 1 << 22   // cells in one layer, such as 2048 by 2048
	maxLevelCells  = 1 << 25   // cells in all the layers of one level
	maxSparseCells = 1 << 27   // IntGrid cells in all the levels of a project older than 0.8
	maxGridSize    = 1 << 12   // pixels along the side of a cell or tile
	maxCoordinate  = 1 << 24   // pixels in any size, offset or position, of either sign
)

// bounded is a number from a file, with the range that it must lie in.
type bounded struct {
	name             string
	value, low, high int
}

func coordinate(name string, value int) bounded {
	return bounded{name, value, -maxCoordinate, maxCoordinate}
}

func length(name string, value int) bounded { return bounded{name, value, 1, maxCoordinate} }

// checkBounds reports the first number that is out of its range.
func checkBounds(numbers ...bounded) error {
	for _, n := range numbers {
		if n.value < n.low || n.value > n.high {
			return fmt.Errorf("%s is %d, outside the limits of %d to %d", n.name, n.value, n.low, n.high)
		}
	}
	return nil
}
