package logic

import "iter"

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

// alone yields what a number proves by itself.
func (b *Board) alone(number Spot) iter.Seq[step] {
	return func(yield func(step) bool) {
		switch c := b.cells[number]; {
		case c.unknown == 0:
		case c.need == 0:
			yield(step{spent: number, centre: number, safe: c.unknown})
		case int(c.need) == c.unknown.count():
			yield(step{full: number, centre: number, mines: c.unknown})
		}
	}
}

// paired yields what a number proves with each number that shares a cell with it.
func (b *Board) paired(number Spot) iter.Seq[step] {
	return func(yield func(step) bool) {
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
				more := int(c.need - o.need)
				if more == ours.count() && !yield(step{number, other, number, ours, theirs}) ||
					-more == theirs.count() && !yield(step{other, number, number, theirs, ours}) {
					return
				}
			}
		}
	}
}

// Deduce marks every cell that follows from steps of one number or two. It
// looks only at what has changed since it last ran.
func (b *Board) Deduce() {
	var unpaired []Spot
	for len(b.changed) > 0 || len(unpaired) > 0 {
		if last := len(b.changed) - 1; last >= 0 {
			number := b.changed[last]
			b.changed, b.cells[number].queued = b.changed[:last], false
			for s := range b.alone(number) {
				b.apply(s)
			}
			if b.cells[number].unknown != 0 {
				unpaired = append(unpaired, number)
			}
			continue
		}
		number := unpaired[len(unpaired)-1]
		unpaired = unpaired[:len(unpaired)-1]
		for s := range b.paired(number) {
			b.apply(s)
			b.touch(number)
			break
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
