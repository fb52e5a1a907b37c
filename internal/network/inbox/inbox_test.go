package inbox_test

import (
	"strconv"
	"testing"

	"github.com/ballast/ballast/internal/network/inbox"
)

func TestAFullInboxKeepsTheNewest(t *testing.T) {
	var box inbox.Inbox
	const extra = 10
	for i := range inbox.Capacity + extra {
		box.Put("a", []byte(strconv.Itoa(i)))
	}
	buffer := make([]byte, 8)
	for i := range inbox.Capacity {
		if n, from, _ := box.Take(buffer); from != "a" || string(buffer[:n]) != strconv.Itoa(i+extra) {
			t.Fatalf("packet %d is %q from %q", i, buffer[:n], from)
		}
	}
	if _, _, ok := box.Take(buffer); ok {
		t.Fatal("the inbox grew")
	}
}
