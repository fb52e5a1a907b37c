// Package platformer is a character controller: running, jumping, crouching,
// climbing and swimming under gravity, and a jetpack or top-down walking without it.
//
// A character is an ordinary dynamic body. It pushes crates, is pushed, carried
// and knocked back, and moves relative to whatever it stands on or flies in.
//
// By task:
//
//   - Start: [Add] once, then [Spawn] for each character.
//   - Steer: write [Input].
//   - Tune: change the [Tuning] in [Character], at any time.
//   - Dash, glide, grab a ledge, stun, or order a jump: write [Ability].
//   - Swim, and lean into wind: it does by itself; tune that with [Swim].
//   - Animate, and react to jumps, landings and crushes: read [State].
//   - Debug: [plugin.Physics.Faults] names a bad tuning.
//
// The package uses only Ballast's public API, so it is also a model for a
// game's own controller. Begin with drive.go, which runs before the physics,
// and sense.go, which runs after it. axes.go takes both into a ship that turns.
package platformer
