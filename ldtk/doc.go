// Package ldtk turns projects from the LDtk level editor into bodies. It reads versions 0.6 to 1.5.3.
//
// By task:
//
//   - Load a project: [Load], [LoadFile]. Load it again when it is saved: [Project.Watch].
//   - Find a level: [Project.Level], [Project.Levels], [Level.Neighbours], [World.LevelAt].
//   - Spawn it: [Level.Spawn] for a static world, [Level.SpawnShip] for one that moves, and a [Stream] for a
//     world of many levels. [Instance.Remove] takes it out again.
//   - Have levels roll back, save and load, and follow any number of players: [Track], [Levels.Follow]. Carry a thing
//     out of its level: [Levels.Release]. Keep a level as it was left: [Tracking].
//   - Say what is solid: [Mapping], [Rule], [Mapping.WithWater]. See what was decided: [Collision].
//   - Spawn entities: [SpawnFunc], [Static], [Dynamic], [Sensor]. Read their fields: [Field].
//   - Move platforms along their points: [AddPlatforms], [MovingPlatform].
//   - Place a player in any project: [Project.StartLevel], [Instance.Start].
//   - Draw it: package render.
//
// Lengths are pixels, and y points down.
package ldtk
