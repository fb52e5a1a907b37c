// Package plugin adds Ballast's physics to a Donburi game.
//
// By task:
//
//   - Start: [Add] and [Config]. Bodies are made of the types in package components.
//   - Run: the ECS's Update, [Physics.Step], or [Physics.Advance] for frames of any length.
//   - Add game logic that rollback replays: [Physics.AddSystem] and [Phase].
//   - Move a body: write its components, or use [Physics.Impulse], [Physics.ImpulseAt],
//     [Physics.PushOff], [Physics.Displace], [Physics.DropThrough] and [Physics.Teleport].
//   - Learn what happened: [Physics.Events], [Physics.Contacts], [Physics.Body], [Physics.Joint], [Physics.Group].
//     For damage and sound, see the Impulse of an [Event], and [ContactPoint].
//   - Join bodies: [Physics.Join].
//   - Search: [Physics.RayCast], [Physics.ShapeCast], [Physics.AtPoint],
//     [Physics.InBox], [Physics.Overlap], [Physics.Nearest]. Pierce: [Physics.RayCastAll], [Physics.ShapeCastAll].
//   - Set off a blast: [Physics.Explode].
//   - Refer to an entity across peers and rollbacks: [Physics.ID], [Physics.Entity].
//   - Visit entities in an order that every peer shares: [Physics.EachByID].
//   - Draw: [Physics.Interpolate], [Physics.InterpolateAngle].
//   - Debug: [Physics.Faults], [Physics.Report], [Physics.Diagnostics], [Physics.Checksum], [Physics.DebugLines].
//
// Units are pixels and seconds, and y points down. Angles are radians, clockwise on the screen.
package plugin
