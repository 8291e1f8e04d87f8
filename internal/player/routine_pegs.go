package player

import (
	"slices"
	"strconv"
	"strings"

	"pegmine/internal/standin"
)

// insight is the chance that a row is the code, which wins in five rows on average.
const insight = 0.2

// breakCode builds a row from the left and confirms it, or types it.
func (p *Routine) breakCode(buttons []Control) Step {
	var holes, palette []Control
	var confirm Control
	for _, b := range buttons {
		switch b.Name {
		case "peg":
			palette = append(palette, b)
		case "confirm":
			confirm = b
		case "hole", "clear":
			holes = append(holes, b)
		}
	}
	var filled int
	for _, hole := range holes {
		if slices.ContainsFunc(palette, func(peg Control) bool { return peg.EmojiName() == hole.EmojiName() }) {
			filled++
		}
	}
	if filled == 0 || p.row == nil {
		p.row = p.guess(len(palette))
	}
	switch {
	case filled == len(p.row):
		return Step{Action: p.pressing(confirm), Confirm: true}
	case filled == 0 && p.chance(p.habit.Typed):
		row := strings.Join(Pegs(p.row), " ")
		return Step{Action: standin.Run("guess", standin.Args{"pegs": row}), Move: row}
	}
	peg := int(p.row[filled])
	return Step{Action: p.pressing(palette[peg-1]), Peg: strconv.Itoa(peg)}
}

func (p *Routine) guess(colours int) []byte {
	if p.chance(insight) {
		return p.secret
	}
	row := make([]byte, len(p.secret))
	for hole := range row {
		row[hole] = byte(1 + p.random.IntN(colours))
	}
	return row
}

// Pegs names the pegs of a stored row as steps do, without its empty holes.
func Pegs(row []byte) (names []string) {
	for _, peg := range row {
		if peg != 0 {
			names = append(names, strconv.Itoa(int(peg)))
		}
	}
	return names
}
