package webrtc_test

import (
	"context"
	"log"

	"github.com/ballast/ballast/plugin/netplay/webrtc"
)

func ExampleJoin() {
	room, err := webrtc.Join(context.Background(), "ws://127.0.0.1:3536/my-game", webrtc.Config{})
	if err != nil {
		log.Fatal(err)
	}
	// Give the room to netplay.New, and play. Close the session first, so that its goodbye gets out.
	_ = room.Close()
}
