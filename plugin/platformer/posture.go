package platformer

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
)

// Posture lets a character crouch that is not a plain box, by remembering the shape
// in which it stood. [Spawn] gives it to one that has a compound collider.
var Posture = donburi.NewComponentType[PostureData]().SetName("platformer.Posture")

// PostureData is the controller's own. It is zero while the character stands.
type PostureData struct {
	encoded string // saved: the standing collider as JSON, made once since every save asks for it

	// Rebuilt from that.
	standing components.ColliderData
	solid    components.ColliderData // the parts that need room
}

func (p *PostureData) remember(standing components.ColliderData) error {
	encoded, err := standing.MarshalJSON()
	if err != nil {
		return err
	}
	*p = PostureData{string(encoded), standing, components.Compound(solidParts(standing)...)}
	return nil
}

func encodePosture(dst []byte, p *PostureData) []byte { return append(dst, p.encoded...) }

func decodePosture(src []byte, p *PostureData) error {
	if len(src) == 0 {
		return nil
	}
	var standing components.ColliderData
	if err := standing.UnmarshalJSON(src); err != nil {
		return err
	}
	return p.remember(standing)
}

// solidParts returns the parts that give a collider its mass.
func solidParts(collider components.ColliderData) []components.ColliderData {
	if solid := slices.DeleteFunc(collider.Parts(), components.ColliderData.IsSensor); len(solid) > 0 {
		return solid
	}
	return collider.Parts()
}
