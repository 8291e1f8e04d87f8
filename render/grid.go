package render

import (
	"strconv"
	"strings"

	"pegmine/engine/minesweeper"
	"pegmine/internal/tile"
)

// grid is the text of a minefield as it is written, and labels its axes.
type grid struct {
	Style
	text   strings.Builder
	window minesweeper.Area
	pad    *minesweeper.Area
	// numbered says that every row has a tile with its number. Otherwise the
	// numbers are inline code, whose digits line up.
	numbered bool
}

func (g *grid) put(name tile.Name, otherwise string) {
	var room [signLength]byte
	g.text.Write(g.sign(name, otherwise).appendTo(room[:0]))
}

func (g *grid) code(label string) {
	width := max(2, len(strconv.Itoa(g.window.Last.Row+1)))
	g.text.WriteString("`" + strings.Repeat(" ", width-len(label)) + label + "`")
}

func (g *grid) rowLabel(row int) {
	lit := g.pad != nil && g.pad.First.Row <= row && row <= g.pad.Last.Row
	if g.numbered {
		g.put(tile.Row(row+1, lit), "")
		return
	}
	g.code(strconv.Itoa(row + 1))
	g.put(tile.Row(0, lit), " ")
}

var letterEmoji = func() (all [26]string) {
	for i := range all {
		all[i] = string('🇦'+rune(i)) + zeroWidth
	}
	return all
}()

func (g *grid) columnLabels() {
	// Two-letter columns are written downwards, on two lines.
	for place := len(minesweeper.ColumnName(g.window.Last.Column)); place > 0; place-- {
		g.heading(func(name string, lit bool) {
			if len(name) < place {
				g.put(tile.Row(0, false), "▫️")
				return
			}
			letter := name[len(name)-place]
			g.put(tile.Column(letter, lit), letterEmoji[letter-'A'])
		})
	}
	if g.Tiles.HasCells() {
		return
	}
	// Unicode's letters are the same blue keys as its numbers, so a line parts them.
	g.heading(func(_ string, lit bool) {
		if lit {
			g.text.WriteString("🔸")
		} else {
			g.text.WriteString("▫️")
		}
	})
}

// heading writes a line above the board, with one emoji for each column.
func (g *grid) heading(write func(column string, lit bool)) {
	if !g.numbered {
		g.code("#")
	}
	g.put(tile.Row(0, false), " ")
	for column := g.window.First.Column; column <= g.window.Last.Column; column++ {
		write(minesweeper.ColumnName(column), g.pad != nil && g.pad.First.Column <= column && column <= g.pad.Last.Column)
	}
	g.text.WriteByte('\n')
}
