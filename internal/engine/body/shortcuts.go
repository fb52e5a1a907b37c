package body

// Shortcuts is a set of fast paths. Each must give the same bits as the general code
// that it spares. A test turns each off, by Store.ShortcutsOff, and compares.
type Shortcuts uint16

// The fast paths.
const (
	SkipContactFree    Shortcuts = 1 << iota // a body that overlaps nothing gets no solver body; the order of events follows that of the solver bodies
	SkipConstantVel                          // nor is its velocity integrated, while that changes nothing
	FewStatics                               // static bodies are looked up among the awake ones, and not the reverse
	PrimitivePairs                           // two primitives collide without the code for compounds
	DefaultPairs                             // two default primitives make a pair and a row without a look at either body
	GuessMatches                             // a contact's cached match is guessed from its place in the list
	UpdateInPlace                            // a body whose cached contacts all go on does not list them afresh; upright ones with one body then keep their order, as in the first release
	CommonColumns                            // a table is screened for changes a column at a time, and the commonest is written by a loop of its own
	VelOnlyEdits                             // a write to Vel alone does not redefine the body
	MotionOnlyRestores                       // a body that has only moved is restored without being reclassified
	VectorKernel                             // the general solver uses AVX2 or AVX-512, where the processor has it
	UprightKernel                            // its substeps leave out turning, where nothing can turn
)

// Uses reports whether a fast path is on.
func (s *Store) Uses(path Shortcuts) bool { return s.ShortcutsOff&path == 0 }
