package mines

import (
	"pegmine/bot/internal/pad"
	"pegmine/engine"
	"pegmine/engine/minesweeper"
)

// controls is the state of the buttons, stored as five bytes: the switches, the
// pad's column and row, and those of the last move.
type controls struct {
	flagMode, everFlagged bool
	pad                   minesweeper.Area
	last                  minesweeper.Cell
}

const (
	flagModeBit = 1 << iota
	everFlaggedBit
)

const controlsSize = 5

func saveControls(c controls) []byte {
	var switches byte
	if c.flagMode {
		switches |= flagModeBit
	}
	if c.everFlagged {
		switches |= everFlaggedBit
	}
	return []byte{switches, byte(c.pad.First.Column), byte(c.pad.First.Row), byte(c.last.Column), byte(c.last.Row)}
}

func restoreControls(l minesweeper.Level, data []byte) (controls, error) {
	if len(data) != controlsSize {
		return controls{}, engine.ErrDamaged
	}
	c := controls{
		flagMode: data[0]&flagModeBit != 0, everFlagged: data[0]&everFlaggedBit != 0,
		pad:  pad.At(l, minesweeper.Cell{Column: int(data[1]), Row: int(data[2])}),
		last: minesweeper.Cell{Column: int(data[3]), Row: int(data[4])},
	}
	if !l.Area().Contains(c.last) {
		return controls{}, engine.ErrDamaged
	}
	return c, nil
}
