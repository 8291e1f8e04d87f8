package logic

// step is a deduction from one number or two. The number full needs so many
// more mines than the number spent that every cell which only it touches is a
// mine, and every cell which only spent touches is safe. With one of them left
// out this is the rule for a single number, and two numbers prove nothing else.
type step struct {
	full, spent Spot
	// mines and safe are the conclusions, around centre.
	centre      Spot
	mines, safe window
}

func (s step) numbers() []Spot {
	if s.full == 0 || s.spent == 0 {
		return []Spot{s.centre}
	}
	return []Spot{min(s.full, s.spent), max(s.full, s.spent)}
}

// concludes is the cells that the step proves Safe, or those that it proves a Mine.
func (s step) concludes(state State) window {
	if state == Mine {
		return s.mines
	}
	return s.safe
}

// alone appends what a number proves by itself.
func (b *Board) alone(steps []step, number Spot) []step {
	switch c := b.cells[number]; {
	case c.unknown == 0:
	case c.need == 0:
		return append(steps, step{spent: number, centre: number, safe: c.unknown})
	case int(c.need) == c.unknown.count():
		return append(steps, step{full: number, centre: number, mines: c.unknown})
	}
	return steps
}

// paired appends what a number proves with each number that shares a cell with it.
func (b *Board) paired(steps []step, number Spot) []step {
	c := b.cells[number]
	for dy := -2; dy <= 2 && c.unknown != 0; dy++ {
		for dx := -2; dx <= 2; dx++ {
			other := number + Spot(dy*b.stride+dx)
			o := &b.cells[other]
			theirs := o.unknown.moved(dx, dy)
			if theirs&c.unknown == 0 || theirs == c.unknown {
				continue
			}
			ours, theirs := c.unknown&^theirs, theirs&^c.unknown
			switch int(c.need - o.need) {
			case ours.count():
				steps = append(steps, step{number, other, number, ours, theirs})
			case -theirs.count():
				steps = append(steps, step{other, number, number, theirs, ours})
			}
		}
	}
	return steps
}

// Deduce marks every cell that follows from steps of one number or two. It
// looks only at what has changed since it last ran.
func (b *Board) Deduce() {
	var (
		unpaired []Spot
		steps    []step
	)
	for len(b.changed) > 0 || len(unpaired) > 0 {
		if last := len(b.changed) - 1; last >= 0 {
			number := b.changed[last]
			b.changed, b.cells[number].queued = b.changed[:last], false
			if steps = b.alone(steps[:0], number); len(steps) == 0 && b.cells[number].unknown != 0 {
				unpaired = append(unpaired, number)
			}
		} else {
			last = len(unpaired) - 1
			steps, unpaired = b.paired(steps[:0], unpaired[last]), unpaired[:last]
		}
		for _, s := range steps {
			b.apply(s)
		}
	}
}

func (b *Board) apply(s step) {
	for c := range b.within(s.centre, s.mines) {
		b.Mark(c, Mine)
	}
	for c := range b.within(s.centre, s.safe) {
		b.Mark(c, Safe)
	}
}
