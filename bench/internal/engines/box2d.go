package engines

import (
	"github.com/ByteArena/box2d"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/test/scenes"
)

// byteArena is ByteArena's port of Box2D, in metres.
type byteArena struct {
	world  box2d.B2World
	bodies []*box2d.B2Body
}

func newBox2D(scene scenes.Scene) *byteArena {
	w := &byteArena{world: box2d.MakeB2World(box2d.MakeB2Vec2(0, scene.Gravity))}
	w.world.SetAllowSleeping(scene.Sleep)
	w.world.M_continuousPhysics = scene.Fast
	for _, b := range scene.Bodies {
		w.bodies = append(w.bodies, w.add(b, scene.Fast))
	}
	return w
}

func (w *byteArena) add(b scenes.Body, bullet bool) *box2d.B2Body {
	def := box2d.MakeB2BodyDef()
	def.Position, def.LinearVelocity = box2d.B2Vec2(b.Pos), box2d.B2Vec2(b.Vel)
	def.FixedRotation, def.Bullet = true, bullet
	if b.Dynamic() {
		def.Type = box2d.B2BodyType.B2_dynamicBody
	}
	if b.Weightless {
		def.GravityScale = 0
	}
	box := box2d.MakeB2PolygonShape()
	box.SetAsBox(b.Half.X, b.Half.Y)
	fixture := box2d.MakeB2FixtureDef()
	fixture.Shape, fixture.Density = &box, b.Mass/(4*b.Half.X*b.Half.Y)
	fixture.Friction, fixture.Restitution = b.Friction, b.Restitution

	body := w.world.CreateBody(&def)
	body.CreateFixtureFromDef(&fixture)
	return body
}

func (w *byteArena) tick() {
	const velocityIterations, positionIterations = 8, 3
	w.world.Step(dt, velocityIterations, positionIterations)
}

func (w *byteArena) motion(i int) Motion {
	return motion(geom.Vec2(w.bodies[i].GetPosition()), geom.Vec2(w.bodies[i].GetLinearVelocity()))
}
