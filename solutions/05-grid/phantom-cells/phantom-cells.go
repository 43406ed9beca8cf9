package phantomcells

import (
	"math"

	"example.com/broadphase/reference/geom"
)

// Cells returns the cell of the box's centre, and the other cells that it touches.
func Cells(box geom.AABB, edge float32) (home [3]int, phantoms [][3]int) {
	home = findCell(box.Centre(), edge)
	first, last := findCell(box.Min, edge), findCell(box.Max, edge)
	for x := first[0]; x <= last[0]; x++ {
		for y := first[1]; y <= last[1]; y++ {
			for z := first[2]; z <= last[2]; z++ {
				if cell := [3]int{x, y, z}; cell != home {
					phantoms = append(phantoms, cell)
				}
			}
		}
	}
	return home, phantoms
}

func findCell(p geom.Vec3, edge float32) (cell [3]int) {
	for axis := range cell {
		cell[axis] = int(math.Floor(float64(p[axis] / edge)))
	}
	return cell
}
