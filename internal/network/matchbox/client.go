package matchbox

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/coder/websocket"
)

const (
	keepAlivePeriod = 10 * time.Second
	writeTimeout    = 10 * time.Second
)

// A Client is one peer's connection to a room. Only Next is limited to one goroutine at a time.
type Client struct {
	ID   string
	conn *websocket.Conn
	stop context.CancelFunc
}

// Dial enters the room at a URL such as ws://127.0.0.1:3536/ROOM?next=2. The context limits only the dialling.
func Dial(ctx context.Context, url string) (*Client, error) {
	conn, _, err := websocket.Dial(ctx, url, nil) //nolint:bodyclose // the library closes it
	if err != nil {
		return nil, err
	}
	conn.SetReadLimit(2 * MaxMessage) // the server's envelope is a little longer than a sender's
	alive, stop := context.WithCancel(context.WithoutCancel(ctx))
	c := &Client{conn: conn, stop: stop}
	first, err := c.Next(ctx)
	if err == nil && first.IDAssigned == "" {
		err = errors.New("the server did not begin with IdAssigned")
	}
	if err != nil {
		go c.Close()
		return nil, err
	}
	c.ID = first.IDAssigned
	go c.keepAlive(alive)
	return c, nil
}

// Next waits for an event. One of a kind that is not known here has no field set.
func (c *Client) Next(ctx context.Context) (Event, error) {
	var event Event
	_, message, err := c.conn.Read(ctx)
	if err != nil {
		return event, err
	}
	if err := json.Unmarshal(message, &event); err != nil {
		return event, fmt.Errorf("the server does not speak Matchbox's protocol: %w", err)
	}
	return event, nil
}

// Send passes a signal to another peer.
func (c *Client) Send(ctx context.Context, to string, signal Signal) error {
	data, _ := json.Marshal(signal) // strings always encode
	message, _ := json.Marshal(request{Signal: &addressed{Receiver: to, Data: data}})
	return write(ctx, c.conn, message)
}

// Close leaves the room. It waits for the server's answer, which in a browser can take a minute.
func (c *Client) Close() {
	c.stop()
	_ = c.conn.Close(websocket.StatusNormalClosure, "") // it is closed whatever the server answers
}

func (c *Client) keepAlive(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(keepAlivePeriod):
			if write(ctx, c.conn, []byte(keepAlive)) != nil {
				return
			}
		}
	}
}

func write(ctx context.Context, conn *websocket.Conn, message []byte) error {
	ctx, cancel := context.WithTimeout(ctx, writeTimeout)
	defer cancel()
	return conn.Write(ctx, websocket.MessageText, message)
}
