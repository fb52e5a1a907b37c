package match

import "errors"

// Online is a match against a peer.
type Online struct{ Local }

func openOnline(Options, Controls) (Match, error) { return nil, errors.ErrUnsupported }
func openReplay(Options) (Match, error)           { return nil, errors.ErrUnsupported }
