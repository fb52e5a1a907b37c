// Package rollback saves and restores a whole game: bodies, the solver's hidden
// state, tiles, the game's own components, and which entities exist. A save
// holds only what changed.
//
// By task:
//
//   - Going back: [New], [History.Save], [History.Restore], [History.Rewind].
//   - The game's own state: [Register], [RegisterFunc], [Random].
//   - Playing a sound once: [History.Replaying], [History.OnConfirmed], [History.Defer], [History.Confirm].
//   - Saved games, and joining a match: [History.Snapshot], [History.Load], [History.LoadExact], [CheckLoad].
//   - Saves from earlier versions of the game: [Migrate], [Renamed], [Dropped].
//   - Rebuilding what does not roll back, such as sprites: [OnRebuild], [AfterRestore].
//   - Finding desyncs: [SyncTest], [Diff].
//   - Replays: [Recorder], [Player].
//
// It covers the entities that have a stable id: bodies, joints, and any other
// with the Rollback component. Refer to them by that id, since an entity that a
// restore brings back is a new [donburi.Entity].
package rollback
