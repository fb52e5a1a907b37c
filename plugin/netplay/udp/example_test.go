package udp_test

import (
	"log"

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
