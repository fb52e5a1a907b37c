// Browser is the side of TestChromiumAgainstNative that runs as WebAssembly. Its argument is the room.
package main

import (
	"fmt"
	"os"

	"github.com/ballast/ballast/plugin/netplay/internal/arena"
	"github.com/ballast/ballast/plugin/netplay/webrtc"
)

func main() {
	room, err := webrtc.Connect(os.Args[1], webrtc.Config{})
	if err != nil {
		fmt.Println(err)
		return
	}
	defer func() {
		_ = room.Close()
		<-room.Done()
	}()
	result, err := arena.New(2).Play(room, 300)
	if err != nil {
		fmt.Println(err, room.Err())
		return
	}
	fmt.Println(result)
}
