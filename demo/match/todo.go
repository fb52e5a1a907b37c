package match

import "errors"

func openReplay(Options) (Match, error) { return nil, errors.ErrUnsupported }
