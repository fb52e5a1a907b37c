package webrtc_test

import (
	"context"
	"log"

	"github.com/ballast/ballast/plugin/netplay/webrtc"
)

func ExampleConnect() {
	room, err := webrtc.Connect("ws://127.0.0.1:3536/my-game", webrtc.Config{})
	if err != nil {
		log.Fatal(err)
	}
	// Give the room to netplay.New, and play. Show room.Err() to a player who is kept waiting.
	// Close the session first, so that its goodbye gets out.
	_ = room.Close()
	<-room.Done() // only on the way out of main, never in a frame
}

func ExampleJoin() {
	room, err := webrtc.Join(context.Background(), "ws://127.0.0.1:3536/my-game", webrtc.Config{})
	if err != nil {
		log.Fatal(err)
	}
	// Give the room to netplay.New, and play. Close the session first, so that its goodbye gets out.
	_ = room.Close()
	<-room.Done()
}
