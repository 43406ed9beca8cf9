package cursorremoval

import "example.com/broadphase/exercises/03-containertree/cursor-removal/given"

// Remove deletes the entity with the given id from c, if it is there, in O(n). It advances
// the cursor first, because List.Remove clears the links of the removed element.
func Remove(c *given.Container, id int) {
	for element := c.List.Front(); element != nil; element = element.Next() {
		e := element.Value.(given.Entity)
		if e.ID != id {
			continue
		}
		if c.Cursor == element {
			c.Cursor = element.Next()
		}
		c.List.Remove(element)
		if e.Active {
			c.NumActives--
		}
		return
	}
}
