package main

import (
	"bufio"
	"io"
	"strings"
	"testing"

	"github.com/ballast/ballast/internal/network/matchbox"
)

func TestSignalServesRoomsAtTheURLItPrints(t *testing.T) {
	printed, stdout := io.Pipe()
	go run([]string{"signal", "-listen", "127.0.0.1:0", "-rooms", "1"}, stdout, stdout) // until the tests end
	line, _ := bufio.NewReader(printed).ReadString('\n')
	url := strings.TrimSpace(strings.TrimPrefix(line, "signalling at "))
	client, err := matchbox.Dial(t.Context(), url)
	if err != nil {
		t.Fatalf("after %q: %v", line, err)
	}
	defer client.Close()
	if _, err := matchbox.Dial(t.Context(), url+"2"); err == nil || !strings.Contains(err.Error(), "limit of 1 rooms") {
		t.Fatalf("a second room: %v", err)
	}
}

func TestSignalExplainsItself(t *testing.T) {
	for args, want := range map[string]struct {
		status int
		words  string
	}{
		"-h":                {exitOK, `(default "127.0.0.1:3536")`},
		"-rooms 0":          {exitUsage, "at least 1"},
		"extra":             {exitUsage, `"extra"`},
		"-listen 127.0.0.1": {exitFailure, "missing port"},
	} {
		var out strings.Builder
		if status := run(strings.Fields("signal "+args), &out, &out); status != want.status || !strings.Contains(out.String(), want.words) {
			t.Errorf("signal %s: exit status %d after:\n%s", args, status, &out)
		}
	}
}
