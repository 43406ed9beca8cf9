// Package given defines the types that the answer and the cases of the exercise
// skip-rule share.
package given

// Control stores the control bits of one object.
type Control struct {
	Home    int   // the type of the object's home cell, from 0 to 7
	Touches uint8 // bit t is set if the object overlaps a cell of type t, including its home cell
}
