package webrtc

import (
	"encoding/json"
	"errors"
	"syscall/js"
)

type dialer struct{ settings map[string]any }

func newDialer(config Config) dialer {
	servers := []any{}
	for _, s := range config.ICEServers {
		servers = append(servers, map[string]any{"urls": s.URL, "username": s.Username, "credential": s.Password})
	}
	return dialer{map[string]any{"iceServers": servers}}
}

type wire struct {
	peer, channel js.Value
	unlisten      []func()
}

func (d dialer) dial() (w *wire, err error) {
	defer catch(&err)
	class := js.Global().Get("RTCPeerConnection")
	if !class.Truthy() {
		return nil, errors.New("this browser has no WebRTC")
	}
	peer := class.New(d.settings)
	channel := peer.Call("createDataChannel", channelLabel, map[string]any{"ordered": false, "maxRetransmits": 0, "negotiated": true, "id": 0})
	channel.Set("binaryType", "arraybuffer")
	return &wire{peer: peer, channel: channel}, nil
}

// listen handles an event until the wire is closed. A handler must not wait.
func (w *wire) listen(target js.Value, event string, handle func(event js.Value)) {
	callback := js.FuncOf(func(_ js.Value, args []js.Value) any {
		handle(args[0])
		return nil
	})
	target.Call("addEventListener", event, callback)
	w.unlisten = append(w.unlisten, func() {
		target.Call("removeEventListener", event, callback)
		callback.Release()
	})
}

func (w *wire) onState(tell func(state)) {
	w.listen(w.channel, "open", func(js.Value) { tell(opened) })
	w.listen(w.channel, "close", func(js.Value) { tell(closed) })
	w.listen(w.peer, "connectionstatechange", func(js.Value) {
		if s, ok := stateOf(w.peer.Get("connectionState").String()); ok {
			tell(s)
		}
	})
}

func (w *wire) onCandidate(found func(string)) {
	w.listen(w.peer, "icecandidate", func(event js.Value) {
		if c := event.Get("candidate"); c.Truthy() && c.Get("candidate").Truthy() {
			go found(c.Get("candidate").String())
		}
	})
}

func (w *wire) onPacket(receive func([]byte)) {
	w.listen(w.channel, "message", func(event js.Value) {
		if data := event.Get("data"); data.Type() == js.TypeObject { // and not text, which no game sends
			array := js.Global().Get("Uint8Array").New(data)
			packet := make([]byte, array.Length())
			js.CopyBytesToGo(packet, array)
			receive(packet)
		}
	})
}

func (w *wire) describe(kind string) (sdp string, err error) {
	method := "createOffer"
	if kind == sdpAnswer {
		method = "createAnswer"
	}
	description, err := w.await(method)
	if err != nil {
		return "", err
	}
	return description.Get("sdp").String(), nil
}

func (w *wire) setLocal(kind, sdp string) error {
	_, err := w.await("setLocalDescription", map[string]any{"type": kind, "sdp": sdp})
	return err
}

func (w *wire) setRemote(kind, sdp string) error {
	_, err := w.await("setRemoteDescription", map[string]any{"type": kind, "sdp": sdp})
	return err
}

func (w *wire) addCandidate(c candidate) error {
	text, _ := json.Marshal(c) // strings and a number always encode
	_, err := w.await("addIceCandidate", js.Global().Get("JSON").Call("parse", string(text)))
	return err
}

func (w *wire) send(packet []byte) (err error) {
	defer catch(&err)
	array := js.Global().Get("Uint8Array").New(len(packet))
	js.CopyBytesToJS(array, packet)
	w.channel.Call("send", array)
	return nil
}

func (w *wire) unsent() int { return w.channel.Get("bufferedAmount").Int() }

func (w *wire) close() {
	for _, stop := range w.unlisten {
		stop()
	}
	w.unlisten = nil
	w.channel.Call("close")
	w.peer.Call("close")
}

// await calls a method of the peer connection, and waits for its promise.
func (w *wire) await(method string, args ...any) (result js.Value, err error) {
	defer catch(&err)
	settled := make(chan js.Value, 1)
	callback := js.FuncOf(func(_ js.Value, args []js.Value) any {
		settled <- args[0].Index(0)
		return nil
	})
	defer callback.Release()
	js.Global().Get("Promise").Call("allSettled", []any{w.peer.Call(method, args...)}).Call("then", callback)
	outcome := <-settled
	if outcome.Get("status").String() == "rejected" {
		return js.Undefined(), js.Error{Value: outcome.Get("reason")}
	}
	return outcome.Get("value"), nil
}

// catch, deferred, turns an exception into an error.
func catch(err *error) {
	switch thrown := recover().(type) {
	case nil:
	case js.Error:
		*err = thrown
	default:
		panic(thrown)
	}
}
