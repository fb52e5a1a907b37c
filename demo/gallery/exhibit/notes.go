package exhibit

import "github.com/ballast/ballast/geom"

// Notes is what a scene wants drawn besides its bodies. Places are in the world.
type Notes struct {
	Glows    []Glow // behind the bodies, as are the lines
	Lines    []Line
	Boxes    []Box // in front of them, as are the labels
	Labels   []Label
	Readings []Reading
}

// Glow is a triangle of light, which fades with the distance from its source.
type Glow struct {
	Source, A, B geom.Vec2
	Reach        float64
}

// Line is a rope, a ray or a trail.
type Line struct {
	From, To geom.Vec2
	Tint     Tint
	Faded    float64 // from 0 to 1, which is invisible
	Coiled   bool
}

// Box is an outlined area.
type Box struct {
	Rect geom.Rect
	Tint Tint
}

// Label is a few words, centred on a point.
type Label struct {
	Text string
	At   geom.Vec2
	Tint Tint
}

// Reading is a live count.
type Reading struct {
	Name  string
	Value int
}

// Notes describes the scene as it is now. It changes nothing.
func (e *Exhibit) Notes() Notes {
	n := Notes{Labels: append([]Label(nil), e.captions...)}
	for _, note := range e.notes {
		note(&n)
	}
	return n
}

func (e *Exhibit) annotate(note func(*Notes)) { e.notes = append(e.notes, note) }

func (e *Exhibit) caption(text string, x, y float64) {
	e.captions = append(e.captions, Label{Text: text, At: geom.V(x, y)})
}

func (n *Notes) read(name string, value int) { n.Readings = append(n.Readings, Reading{name, value}) }

func (n *Notes) dot(at geom.Vec2, tint Tint) {
	n.Boxes = append(n.Boxes, Box{geom.Rect{Min: at, Max: at}.Grow(1.5), tint})
}
