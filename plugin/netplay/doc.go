// Package netplay puts a game online, peer to peer, with rollback.
//
// Every machine builds the same world and makes a [Session] for it. Each frame, [Session.Update] takes the place of
// stepping the physics. The session sends only inputs; it predicts those that are late, and when a prediction
// proves wrong it restores an earlier tick and steps again. The game's systems read [Session.Input], and have
// nothing else to do.
//
//   - Connect: packages udp and webrtc, or any [Transport]. Package memnet is a bad network for tests.
//   - Choose players, spectators, delay and window: [Config].
//   - Show who comes and goes, and how the network is doing: [Session.Events], [Session.State], [Session.Stats].
//   - Act only on what is final: [Session.Confirmed], [Session.ChecksumAt], [Session.InputAt].
//   - Find the cause of a desync: [DesyncError].
package netplay
