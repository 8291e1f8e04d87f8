package logic

import (
	"context"
	"slices"

	"pegmine/engine/minesweeper/internal/count"
)

// pattern proves the nearest safe cell that numbers alone can, and failing that
// the nearest of all, by the mine total.
func (b *Board) pattern(ctx context.Context, safe []Spot, near Spot) (Lesson, error) {
	// Deducing first keeps the count small where few mines are marked.
	ahead := b.Clone()
	ahead.Deduce()
	p, spots := ahead.problem(ahead.edge())
	res, err := count.Proofs(ctx, p)
	if err != nil {
		return Lesson{}, err
	}
	for i, s := range spots {
		if res.Chance[i] == 0 {
			ahead.Mark(s, Safe)
		}
	}
	byNumbers, byTotal := nearest{board: b, to: near}, nearest{board: b, to: near}
	for _, s := range safe {
		byTotal.offer(Lesson{Cell: s, State: Safe})
		if ahead.State(s) == Safe {
			byNumbers.offer(Lesson{Cell: s, State: Safe})
		}
	}
	if byNumbers.Cell == 0 {
		return byTotal.Lesson, nil
	}
	byNumbers.Numbers = b.witnesses(ctx, byNumbers.Cell)
	return byNumbers.Lesson, ctx.Err()
}

// witnesses finds a few numbers that prove a cell safe, where all the numbers
// linked to it do. Within its budget, none of those it returns can be spared.
func (b *Board) witnesses(ctx context.Context, safe Spot) []Spot {
	work := 0
	proves := func(numbers []Spot) bool {
		p, spots := b.problem(numbers)
		res, err := count.Proofs(ctx, p)
		work += res.Work + len(b.cells)
		i := slices.Index(spots, safe)
		return err == nil && i >= 0 && res.Chance[i] == 0
	}
	numbers := b.linked(safe)
	for n := 4; n < len(numbers) && work < count.Budget; n += n / 2 {
		if proves(numbers[:n]) {
			numbers = numbers[:n]
		}
	}
	for i := len(numbers) - 1; i >= 0 && work < count.Budget; i-- {
		if fewer := slices.Concat(numbers[:i], numbers[i+1:]); proves(fewer) {
			numbers = fewer
		}
	}
	slices.Sort(numbers)
	return numbers
}

// linked lists the numbers that reach a cell through undecided cells, those
// with the fewest links first.
func (b *Board) linked(start Spot) []Spot {
	var numbers []Spot
	seen := make([]bool, len(b.cells))
	visit := func(s Spot) {
		for _, d := range &b.neighbours {
			if n := s + d; b.cells[n].state == Open && !seen[n] {
				seen[n] = true
				numbers = append(numbers, n)
			}
		}
	}
	visit(start)
	for i := 0; i < len(numbers); i++ {
		for s := range b.within(numbers[i], b.cells[numbers[i]].unknown) {
			visit(s)
		}
	}
	return numbers
}
