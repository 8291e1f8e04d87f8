package render

import (
	"context"

	"pegmine/engine/minesweeper"
	"pegmine/render/internal/picture"
)

// Marks are what a picture points out. Each may be nil.
type Marks struct {
	Pad  *minesweeper.Area
	Last *minesweeper.Cell
	Hint []minesweeper.Cell
	// Places are drawn in pictures only.
	Places []Place
	// Window is the part of the board that BoardPNG shows.
	Window *minesweeper.Area
}

// Place is an Area of a board, and a Label of one or two digits or capitals.
type Place = picture.Place

// BoardPNG draws the board, or the part of it that is in the marks' Window.
func BoardPNG(v minesweeper.View, m Marks) []byte { return picture.Board(v, picture.Marks(m)) }

// OddsPNG draws the whole board with each closed cell's chance of a mine, and a key.
func OddsPNG(v minesweeper.View, odds minesweeper.Odds, m Marks) []byte {
	return picture.Odds(v, odds.Chance, picture.Marks(m))
}

// ReplayGIF animates a game in at most limit bytes.
func ReplayGIF(ctx context.Context, l minesweeper.Level, layout minesweeper.Layout, moves []minesweeper.Move, limit int64) ([]byte, error) {
	return picture.Replay(ctx, l, layout, moves, limit)
}

// HasPicture reports whether a minefield gets a picture, given whether the text
// shows only a part of it.
func (s Style) HasPicture(partial bool) bool {
	return s.Board == BoardPicture || partial && s.Board != BoardEmoji && s.Board != BoardWords
}
