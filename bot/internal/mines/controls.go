package mines

import (
	"pegmine/bot/internal/pad"
	"pegmine/engine/minesweeper"
)

// controls is the state of the buttons, stored as five bytes: the switches, the
// pad's column and row, and those of the last move.
type controls struct {
	flagMode bool
	zoom     zoom
	pad      minesweeper.Area
	last     minesweeper.Cell
}

// zoom is how the player has chosen to see this game. The values are stored.
type zoom byte

const (
	usualZoom zoom = 0
	pictured  zoom = 4
	closeUp   zoom = 8
)

const (
	controlsSize = 5
	flagModeBit  = 1
)

func (c controls) save() []byte {
	switches := byte(c.zoom)
	if c.flagMode {
		switches |= flagModeBit
	}
	return []byte{switches, byte(c.pad.First.Column), byte(c.pad.First.Row), byte(c.last.Column), byte(c.last.Row)}
}

func restoreControls(l minesweeper.Level, data []byte) (c controls, ok bool) {
	if len(data) != controlsSize {
		return c, false
	}
	c = controls{
		flagMode: data[0]&flagModeBit != 0,
		zoom:     zoom(data[0]) & (pictured | closeUp),
		pad:      pad.At(l, minesweeper.Cell{Column: int(data[1]), Row: int(data[2])}),
		last:     minesweeper.Cell{Column: int(data[3]), Row: int(data[4])},
	}
	return c, l.Area().Contains(c.last)
}
