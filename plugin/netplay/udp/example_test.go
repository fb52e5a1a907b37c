package udp_test

import (
	"errors"
	"fmt"
	"log"
	"time"

	"github.com/ballast/ballast/plugin/netplay/udp"
)

func ExampleListen() {
	socket, err := udp.Listen("127.0.0.1:7000", "127.0.0.1:7001")
	if err != nil {
		log.Fatal(err)
	}
	// Give the socket to netplay.New, and play. Close the session first, so that its goodbye gets out.
	_ = socket.Close()
}

// With port 0 the system picks a free one, so peers are added once their addresses are known.
func ExampleSocket_AddPeer() {
	left, errLeft := udp.Listen("127.0.0.1:0")
	right, errRight := udp.Listen("127.0.0.1:0")
	if err := errors.Join(errLeft, errRight); err != nil {
		log.Fatal(err)
	}
	if err := errors.Join(left.AddPeer(right.Addr()), right.AddPeer(left.Addr())); err != nil {
		log.Fatal(err)
	}

	// A session does this part: it sends until it is heard, and never waits.
	buffer := make([]byte, 16)
	for range 300 {
		left.Send(right.Addr(), []byte("hello"))
		time.Sleep(time.Second / 60)
		if size, from, ok := right.Receive(buffer); ok {
			fmt.Println(string(buffer[:size]), from == left.Addr())
			break
		}
	}
	_, _ = left.Close(), right.Close()
	// Output: hello true
}
