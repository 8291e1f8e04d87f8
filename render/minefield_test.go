package render_test

import (
	"testing"
	"unicode/utf8"

	"pegmine/engine/minesweeper"
	"pegmine/locales"
	"pegmine/render"
)

func TestTheWordiestMinefieldFitsAMessage(t *testing.T) {
	const room = 2000 - 200 // less a heading and a legend
	for catalogue := range locales.All() {
		s := render.Style{Catalogue: catalogue, Board: render.BoardWords}
		for _, rows := range []int{9, 12, 100} {
			for _, other := range []minesweeper.Face{minesweeper.Hidden, minesweeper.Flagged, minesweeper.Mine} {
				l := minesweeper.Level{Columns: 9, Rows: rows}
				v := minesweeper.View{Level: l}
				// No two neighbours are alike, so nothing shortens to a range.
				for len(v.Faces) < l.Columns*l.Rows {
					v.Faces = append(v.Faces, minesweeper.WrongFlag, other)
				}
				text := s.Minefield(v, s.Window(l, l.Around(l.Area().Last)), nil)
				if n := utf8.RuneCountInString(text); n > room {
					t.Errorf("%s takes %d characters for %d rows", catalogue.Tag, n, rows)
				}
			}
		}
	}
}
