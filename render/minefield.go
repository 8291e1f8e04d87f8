package render

import (
	"slices"
	"strconv"
	"strings"

	"github.com/bwmarrin/discordgo"

	"pegmine/engine/minesweeper"
	"pegmine/internal/tile"
	"pegmine/locales"
)

const (
	// A line holds the row's label and the cells.
	gridColumns = emojiOnLine - 1
	// A board up to wholeRows high is drawn whole. A window is lower, to leave room
	// for the picture: the pad, the numbers beside it, and their neighbours.
	wholeRows  = 12
	windowRows = 8
	// More than wordRows in words could pass the length of a message.
	wordRows = 9
)

// Window is the part of a board that text can show, centred on an area as far as
// the edges allow.
func (s Style) Window(l minesweeper.Level, around minesweeper.Area) minesweeper.Area {
	if l.Columns <= gridColumns && l.Rows <= wholeRows && (s.Board != BoardWords || l.Rows <= wordRows) {
		return l.Area()
	}
	var w minesweeper.Area
	w.First.Column, w.Last.Column = centred(around.First.Column+around.Last.Column, gridColumns, l.Columns)
	w.First.Row, w.Last.Row = centred(around.First.Row+around.Last.Row, windowRows, l.Rows)
	return w
}

func centred(twiceMiddle, length, limit int) (first, last int) {
	first = max(0, min((twiceMiddle+1-length)/2, limit-length))
	return first, min(first+length, limit) - 1
}

// faceEmoji avoids white and black, each of which vanishes on one theme.
var faceEmoji = map[minesweeper.Face]string{
	minesweeper.Hidden:    "🟫",
	minesweeper.Flagged:   "🚩",
	minesweeper.Mine:      "🧨",
	minesweeper.Exploded:  "💥",
	minesweeper.WrongFlag: "❌",
}

var faceKeys = map[minesweeper.Face]locales.Key{
	minesweeper.Hidden:    "face.hidden",
	minesweeper.Flagged:   "face.flag",
	minesweeper.Mine:      "face.mine",
	minesweeper.Exploded:  "face.exploded",
	minesweeper.WrongFlag: "face.wrong",
}

func emojiOf(f minesweeper.Face) string {
	switch {
	case f == 0:
		return "⬛"
	case f.Number():
		return keycaps[f]
	}
	return faceEmoji[f]
}

func (s Style) wordOf(f minesweeper.Face) string {
	if f.Number() {
		return strconv.Itoa(int(f))
	}
	return s.Text(faceKeys[f])
}

// Minefield draws a window of a board with labelled axes. The hidden cells under
// the pad, if there is one, stand out.
func (s Style) Minefield(v minesweeper.View, window minesweeper.Area, pad *minesweeper.Area) string {
	return s.HintedMinefield(v, window, pad, nil)
}

// HintedMinefield is Minefield with the cells of a hint marked too. Unicode can
// mark only the hidden ones.
func (s Style) HintedMinefield(v minesweeper.View, window minesweeper.Area, pad *minesweeper.Area, hint []minesweeper.Cell) string {
	if s.Board == BoardWords {
		return s.minefieldWords(v, window)
	}
	g := grid{Style: s, window: window, pad: pad, numbered: s.Tiles.HasCells() && v.Level.Rows <= tile.NumberedRows}
	g.text.Grow(emojiOnLine * (window.Last.Row - window.First.Row + 3) * signLength)
	g.columnLabels()
	for c := range window.Cells() {
		if c.Column == window.First.Column {
			g.rowLabel(c.Row)
		}
		highlight := Unlit
		if slices.Contains(hint, c) {
			highlight = Hinted
		} else if pad != nil && pad.Contains(c) {
			highlight = UnderPad
		}
		g.put(cellSign(v.At(c), highlight))
		if c.Column == window.Last.Column && c.Row < window.Last.Row {
			g.text.WriteByte('\n')
		}
	}
	return g.text.String()
}

// Highlight is how a cell stands out from the others.
type Highlight int

// The highlights.
const (
	Unlit Highlight = iota
	UnderPad
	Hinted
)

// Cell draws one cell, as a key to a board shows it.
func (s Style) Cell(face minesweeper.Face, h Highlight) string {
	return s.sign(cellSign(face, h)).text()
}

func cellSign(face minesweeper.Face, h Highlight) (name tile.Name, emoji string) {
	name, emoji = tile.Cell(face), emojiOf(face)
	ifHidden := emoji
	switch h {
	case Hinted:
		name, ifHidden = tile.Hinted(face), "🟪"
	case UnderPad:
		name, ifHidden = tile.UnderPad(face), "🟨"
	case Unlit:
	}
	if face == minesweeper.Hidden {
		return name, ifHidden
	}
	return name, emoji
}

// minefieldWords reads each row aloud, with runs of like cells as ranges.
func (s Style) minefieldWords(v minesweeper.View, window minesweeper.Area) string {
	var b strings.Builder
	first := window.First
	for c := range window.Cells() {
		next := minesweeper.Cell{Column: c.Column + 1, Row: c.Row}
		if window.Contains(next) && v.At(next) == v.At(c) {
			continue
		}
		if first != c {
			b.WriteString(first.String() + "–")
		}
		b.WriteString(c.String() + ": " + s.wordOf(v.At(c)))
		if first = next; window.Contains(next) {
			b.WriteString(", ")
		} else {
			first = minesweeper.Cell{Column: window.First.Column, Row: c.Row + 1}
			b.WriteByte('\n')
		}
	}
	return strings.TrimSuffix(b.String(), "\n")
}

// narrowLabel is the longest label of which a phone shows five in a row.
const narrowLabel = 3

// coordinate leaves the row out of a wide label if a button to its left has given
// it, since a row that wrapped would no longer look like the board.
func (s Style) coordinate(v minesweeper.View, pad minesweeper.Area, c minesweeper.Cell) string {
	label := c.String()
	if len(label) > narrowLabel && s.Board != BoardWords {
		for left := (minesweeper.Cell{Column: pad.First.Column, Row: c.Row}); left.Column < c.Column; left.Column++ {
			if v.At(left) == minesweeper.Hidden {
				return minesweeper.ColumnName(c.Column)
			}
		}
	}
	return label
}

// CellButton is the face of a cell's button on a pad. A hidden cell shows its coordinate.
func (s Style) CellButton(v minesweeper.View, pad minesweeper.Area, c minesweeper.Cell) discordgo.Button {
	b := discordgo.Button{Style: discordgo.SecondaryButton}
	switch face := v.At(c); {
	case face == minesweeper.Hidden:
		b.Label = s.coordinate(v, pad, c)
	case s.Board == BoardWords:
		b.Label = c.String() + ": " + s.wordOf(face)
	case face == 0:
		b.Label = zeroWidth
	default:
		b.Emoji = s.sign(tile.Cell(face), emojiOf(face)).onButton()
	}
	return b
}
