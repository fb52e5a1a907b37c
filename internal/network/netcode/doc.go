// Package netcode is the rollback protocol: a state machine with no goroutines, clock or sockets of its own.
//
// # Ticks
//
// Each machine sends only its own players' inputs, to every other, and reports how much of everyone's it holds.
// Four ticks follow from that, each no later than the next:
//
//	verified    every machine's checksum for it has been compared; the history reaches back to here
//	confirmed   every machine holds every input up to it, so nothing can change it
//	held        this machine holds every input up to it
//	current     the last one simulated: at most a window after held
//
// # Views
//
// Who is playing is a wire.View, and changes only by a vote of all who stay. A leaver's input ends at the last
// tick that all of them hold, so no machine ever needs another to pass it on. See vote.go.
//
// # Followers
//
// A machine with no seat follows a sponsor: it loads a snapshot and is fed confirmed ticks. A spectator does no
// more. A late or returning player catches up that way, and only then asks for a seat, so nobody waits for it.
//
// A machine that is throttled gives up its seat and follows, until its frames are quick again. See throttle.go.
//
// # Splits
//
// Each part of a split network plays on. When they meet again, one gives up its game and follows. See split.go.
//
// # Loss
//
// No packet is sent again. Each says all that the sender has to say, and is replaced by the next.
package netcode
