package sectors

import "strconv"

// An ObjectType identifies the game's array that stores an object.
type ObjectType int

// The types of object that the article names.
const (
	Asteroid ObjectType = iota
	Ship
	Projectile
	objectTypeCount
)

// A CollisionObject is an intrusive linked list node that represents one game
// object in a sector's list (Sectors S1).
//
// The link is a field of the object, so appending does not allocate. With one
// link, the object can be in only one list at a time.
type CollisionObject struct {
	ObjectType ObjectType
	ObjectID   int // an index into the game's array for that type
	Next       *CollisionObject
}

// String returns "object" and the ObjectID, or "nil" for a nil node.
func (o *CollisionObject) String() string {
	if o == nil {
		return "nil"
	}
	return "object " + strconv.Itoa(o.ObjectID)
}

// Reset clears the stale link from the previous frame.
func (o *CollisionObject) Reset() { o.Next = nil }

// SetTypeAndID sets the game object that o represents.
func (o *CollisionObject) SetTypeAndID(objectType ObjectType, id int) {
	o.ObjectType = objectType
	o.ObjectID = id
}
