package platformer

import (
	"cmp"
	"encoding/binary"
	"errors"
	"slices"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/plugin"
)

// A posture is the shape in which a crouching character stood, if that was a compound: State has room only for a size.
// It is on an entity of its own, which lasts as long as the crouch, so that the character needs no other component.
type posture struct {
	owner   components.ID
	encoded string // the standing collider as JSON, made once since every save asks for it

	// Rebuilt from that.
	standing components.ColliderData
	solid    components.ColliderData // the parts that need room
}

var postureComponent = donburi.NewComponentType[posture]().SetName("platformer.Posture")

func newPosture(owner components.ID, standing components.ColliderData) (posture, error) {
	encoded, err := standing.MarshalJSON()
	if err != nil {
		return posture{}, err
	}
	return posture{owner, string(encoded), standing, components.Compound(solidParts(standing)...)}, nil
}

// solidParts returns the parts that give a collider its mass.
func solidParts(collider components.ColliderData) []components.ColliderData {
	if solid := slices.DeleteFunc(collider.Parts(), components.ColliderData.IsSensor); len(solid) > 0 {
		return solid
	}
	return collider.Parts()
}

const idSize = 8

func encodePosture(dst []byte, p *posture) []byte {
	return append(binary.LittleEndian.AppendUint64(dst, uint64(p.owner)), p.encoded...)
}

func decodePosture(src []byte, p *posture) (err error) {
	if len(src) < idSize {
		return errors.New("it ends within its character's id")
	}
	var standing components.ColliderData
	if err := standing.UnmarshalJSON(src[idSize:]); err != nil {
		return err
	}
	*p, err = newPosture(components.ID(binary.LittleEndian.Uint64(src)), standing)
	return err
}

// postures is one tick's index of them.
type postures struct {
	query   *donburi.Query
	byOwner map[components.ID]*posture
	begun   []posture // on this tick
}

func newPostures() postures {
	return postures{query: donburi.NewQuery(filter.Contains(postureComponent)), byOwner: map[components.ID]*posture{}}
}

// list indexes the postures, and removes those whose character has stood up or gone.
func (p *postures) list(physics *plugin.Physics) {
	clear(p.byOwner)
	world := physics.ECS().World
	physics.EachByID(p.query, func(entry *donburi.Entry) {
		held := postureComponent.Get(entry)
		owner, ok := physics.Entity(held.owner)
		if ok && world.Entry(owner).HasComponent(State) && State.Get(world.Entry(owner)).Crouching {
			p.byOwner[held.owner] = held
		} else {
			entry.Remove()
		}
	})
}

// store gives each new posture its entity, in an order that all peers share, since that decides the entity's id.
func (p *postures) store(world donburi.World) {
	slices.SortFunc(p.begun, func(a, b posture) int { return cmp.Compare(a.owner, b.owner) })
	for _, begun := range p.begun {
		postureComponent.SetValue(components.Create(world, postureComponent, components.Rollback), begun)
	}
	p.begun = p.begun[:0]
}
