package main

import (
	"context"
	"fmt"

	"pegmine/cmd/load/internal/drive"
)

// memory presses flat out, which takes less time and more memory than the usual rate.
func (b *bench) memory(ctx context.Context) error {
	s, err := b.warmed(ctx, textMix, b.Running)
	if err != nil {
		return err
	}
	const parts = 10
	var sizes [parts]drive.Megabytes
	b.heading()
	for part := range parts {
		r, err := s.Advance(ctx, after(max(1, b.Presses/parts/b.Running)))
		if err != nil {
			return err
		}
		if sizes[part], _, err = s.Resident(); err != nil {
			return err
		}
		if err := b.row(fmt.Sprintf("part %d of %d", part+1, parts), s, r); err != nil {
			return err
		}
	}
	var running int
	if err := s.db.QueryRowContext(ctx, "SELECT COUNT(*) FROM games WHERE status = 1").Scan(&running); err != nil {
		return err
	}
	_, peak, err := s.Resident()
	b.target(peak < targetMemory, "with %d players, %d of them in a game at the end, the peak was %v", b.Running, running, peak)
	early, late := max(sizes[0], sizes[1]), max(sizes[parts-2], sizes[parts-1])
	b.target(late <= early*sameWithin, "it was %v in the first fifth and %v in the last", early, late)
	return err
}
