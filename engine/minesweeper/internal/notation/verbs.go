package notation

import (
	"slices"

	"pegmine/engine"
)

// gap is how far an item stands from the one before it.
type gap int

const (
	touching gap = iota
	spaced
	parted
)

// item is an entry or a verb of a list.
type item struct {
	Entry
	from, to int
	gap      gap
	isVerb   bool
	// settled is set for an entry with a sign or a verb of its own.
	settled bool
}

// entries gives each entry its verb. Verbs go before their cells, unless the list ends in one.
func (p *parser) entries(verb Meaning) ([]Entry, error) {
	if !slices.ContainsFunc(p.items, func(it item) bool { return !it.isVerb }) {
		return nil, &engine.TypedError{Problem: engine.NothingTyped}
	}
	items, after := p.items, p.items[len(p.items)-1].isVerb
	if after {
		slices.Reverse(items)
	}
	var entries []Entry
	for i, it := range items {
		switch {
		case !it.isVerb:
			if !it.settled {
				it.Verb = verb
			}
			entries = append(entries, it.Entry)
		case i+1 == len(items) || items[i+1].isVerb || after && items[i+1].settled:
			return nil, p.Refuse(engine.Ambiguous, it.from, it.to)
		case !after && i > 0 && !items[i-1].settled && it.gap < items[i+1].gap:
			// The verb of "D4 flag, E5" leans towards D4.
			err := p.Refuse(engine.Ambiguous, items[i-1].from, items[i+1].to)
			for _, cell := range []item{items[i-1], items[i+1]} {
				err.Readings = append(err.Readings, p.Piece(it.from, it.to)+" "+p.Piece(cell.from, cell.to))
			}
			return nil, err
		default:
			verb = it.Verb
		}
	}
	if after {
		slices.Reverse(entries)
	}
	return entries, nil
}
