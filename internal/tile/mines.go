package tile

import (
	"slices"
	"strconv"
	"sync"

	"pegmine/engine/minesweeper"
	"pegmine/internal/tile/shape"
)

const faceLetters = "012345678hfmxw"

func faceName(family string, f minesweeper.Face) Name { return Name(family + faceLetters[f:f+1]) }

// cellNames are made once, since a board asks for a hundred.
var cellNames = func() (names [len(faceLetters)]Name) {
	for f := range minesweeper.Face(len(names)) {
		names[f] = faceName(familyCell, f)
	}
	return names
}()

func closed(f minesweeper.Face) bool { return f == minesweeper.Hidden || f == minesweeper.Flagged }

// Cell names a cell: its family, then its number, or h hidden, f flag, m mine,
// x exploded or w wrong flag.
func Cell(f minesweeper.Face) Name { return cellNames[f] }

// UnderPad is Cell for a cell that the buttons cover. Only closed cells differ.
func UnderPad(f minesweeper.Face) Name {
	if !closed(f) {
		return Cell(f)
	}
	return faceName(familyUnderPad, f)
}

// Hinted is Cell with a ring, which the faces of a lost game do not get.
func Hinted(f minesweeper.Face) Name {
	if f > minesweeper.Flagged {
		return Cell(f)
	}
	return faceName(familyHinted, f)
}

// Column names a letter from A to Z: its family, then the letter in lower case.
func Column(letter byte, lit bool) Name {
	if lit {
		return Name(familyColumnLit + string(letter-'A'+'a'))
	}
	return Name(familyColumn + string(letter-'A'+'a'))
}

// NumberedRows is the last row that has a tile of its own.
const NumberedRows = 9

// Row names a row's label: its family, then its number. Number 0 is a dot, or
// an arrow if it is lit.
func Row(number int, lit bool) Name {
	if lit {
		return Name(familyRowLit + strconv.Itoa(number))
	}
	return Name(familyRow + strconv.Itoa(number))
}

var mineTiles = sync.OnceValue(func() []Tile {
	var all []Tile
	add := func(name Name, layers func() []Layer) { all = append(all, newTile(name, layers)) }
	for f := range minesweeper.WrongFlag + 1 {
		add(Cell(f), func() []Layer { return append(ground(f), Face(f)...) })
		if UnderPad(f) != Cell(f) {
			add(UnderPad(f), func() []Layer { return append(raised(darkAmber, 0xffd27a, Amber), Face(f)...) })
		}
		if Hinted(f) != Cell(f) {
			add(Hinted(f), func() []Layer { return slices.Concat(ground(f), HintRing(), Face(f)) })
		}
	}
	for _, lit := range []bool{false, true} {
		for letter := byte('A'); letter <= 'Z'; letter++ {
			add(Column(letter, lit), func() []Layer { return drawLabel(string(letter), lit, pt(0.06, 0.87), pt(0.94, 0.97)) })
		}
		for n := 1; n <= NumberedRows; n++ {
			add(Row(n, lit), func() []Layer { return drawLabel(strconv.Itoa(n), lit, pt(0.85, 0.06), pt(0.95, 0.94)) })
		}
	}
	add(Row(0, false), func() []Layer { return []Layer{{grey, shape.Circle(shape.Middle, 0.07)}} })
	add(Row(0, true), func() []Layer { return []Layer{{darkAmber, shape.Polygon(pt(0.3, 0.2), pt(0.82, 0.5), pt(0.3, 0.8))}} })
	return all
})

// gap parts a cell from its neighbours, since clients may or may not join emoji.
const gap = 0.02

// slateEdge is as dark as it can be and still stand out from a dark theme.
const slateEdge Colour = 0x677ea6

func ground(f minesweeper.Face) []Layer {
	switch {
	case closed(f):
		return raised(slateEdge, SlateLight, Slate)
	case f == minesweeper.Exploded:
		return []Layer{{pegColours[1].rim, square(gap)}, {Red, square(gap + 0.04)}}
	}
	return []Layer{{0x8b8980, square(gap)}, {Paper, square(gap + 0.025)}}
}

// raised is a key that is lit from above.
func raised(edge, shine, top Colour) []Layer {
	const in = gap + 0.025
	return []Layer{
		{edge, square(gap)},
		{shine, shape.Box(pt(in, in), pt(1-in, 0.5), 0.085)},
		{top, shape.Box(pt(in, in+0.06), pt(1-in, 0.9), 0.085)},
	}
}

// drawLabel gives a lit label a bar on the board's side, so that colour is not the only cue.
func drawLabel(text string, lit bool, barFrom, barTo shape.Point) []Layer {
	label := shape.Text(text, pt(0.14, 0.22), pt(0.86, 0.75)).Heavy(0.015)
	if lit {
		return []Layer{{darkAmber, label}, {darkAmber, shape.Box(barFrom, barTo, 0.05)}}
	}
	return []Layer{{grey, label}}
}
