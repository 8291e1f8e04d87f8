package picture

import (
	"strconv"
	"testing"

	"pegmine/engine/minesweeper"
)

func TestEveryPlacesLabelCanBeReadOnAPhone(t *testing.T) {
	const phoneWidth, smallestText = 260, 9
	for _, id := range []string{"medium", "expert", "marathon", "100x100x9"} {
		v := randomView(id)
		// The places overlap, and crowd a corner.
		var m Marks
		for i := range 20 {
			first := minesweeper.Cell{Column: i % 5 * 3, Row: i / 5 * 2}
			area := minesweeper.Area{First: first, Last: minesweeper.Cell{Column: first.Column + 4, Row: first.Row + 3}}
			m.Places = append(m.Places, Place{area, strconv.Itoa(i + 1)})
		}
		img, s := decode(t, Board(v, m)), newScene(v, m, kitFor(v.Level))
		for i, p := range s.places {
			margin := p.badge.Dy() / 7
			if !p.badge.In(img.Rect) || pixels(img, p.badge.Inset(margin)) != pixels(p.label.Paletted, p.label.Rect.Inset(margin)) {
				t.Errorf("%s: label %d is covered", id, i+1)
			}
			if height := p.badge.Inset(margin).Dy() * phoneWidth / img.Rect.Dx(); height < smallestText {
				t.Errorf("%s: label %d is %d pixels high", id, i+1, height)
			}
		}
		if len(s.places) != len(m.Places) {
			t.Errorf("%s: %d places", id, len(s.places))
		}
	}
}
