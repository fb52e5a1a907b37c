// Package components holds Ballast's Donburi component types. They are plain
// data: write them in any way, and the next tick takes notice.
//
// What an entity is follows from its components:
//
//	Pos and a Collider or Tilemap     static
//	... and Vel                       dynamic
//	... and Vel and Kinematic         moved by its velocity alone
//	Pos and Vel only                  moves itself: no gravity, no collisions
//
// With an [Angle] any of these is turned, and with a [Spin] as well it turns. Without them it stays upright.
//
// By task:
//
//   - Shapes: [Box], [Circle], [Capsule], [RoundedBox], [Slope], [Polygon], [Polyline], [Compound].
//   - Tiles: [TilesFromText], [NewGrid], [NewTilemap], [Tile].
//   - Surfaces: [Material], [Layers], [OneWayPlatform], [SurfaceVel].
//   - Motion: [Mass], [GravityScale], [Force], [Drag], [MaxSpeed], [Lock], [Frozen], [Unpushable].
//   - Turning: [Angle], [Spin], [Torque], [AngularDrag], [Inertia], [CenterOfMass], [RollingResistance].
//   - Water, wind and planets: [Fluid], [Water], [Attractor].
//   - Ships: [Frame], [Rooms], [FittedHull], [Mount].
//   - Joints: [Joint], [JointLimit], [Motor], [JointAxis], [RestAngle], [JointCollision].
//   - Filled in by the plugin: [PrevPos], [Aabb], [Rollback], [Patches].
//   - Creating entities: [Create], [SpawnStatic], [SpawnDynamic], [SpawnKinematic], [SpawnTilemap].
//   - Changing which components an entity has: [Add], [Remove].
//
// An optional component that is created but never set behaves as if it were
// absent. Units are pixels and seconds, and y points down. Angles are radians, clockwise on the screen.
package components
