package tile

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"pegmine/engine/codebreaker"
	"pegmine/internal/tile/shape"
)

// Seat is where a peg is.
type Seat string

// A played peg stands alone. In the row being built it sits in a square slot,
// and the chosen slot is amber.
const (
	Played Seat = familyPeg
	InSlot Seat = familySlot
	Chosen Seat = familyChosen
)

// Peg names a peg: its seat, then 1 to 9, 0 for the tenth, or e for none.
func Peg(p codebreaker.Peg, seat Seat) Name { return Name(string(seat) + pegDigits[p:p+1]) }

const pegDigits = "e1234567890"

// PlateHoles is the most holes on one plate.
const PlateHoles = len(familyPlates)

// Plate names a plate of clue pegs: its family, then 5 × exact + misplaced in base 36.
func Plate(holes int, c codebreaker.Clue) Name {
	return Name(familyPlates[holes-1:holes] + strconv.FormatInt(int64(5*c.Exact+c.Misplaced), 36))
}

// copiedTile is a peg or a plate as Discord's clients copy it, with or without its id.
var copiedTile = regexp.MustCompile(strings.ReplaceAll(`<:NAME:\d+>|:NAME:`, "NAME",
	"(["+familyPeg+familySlot+familyChosen+"][0-9e]|["+familyPlates+"][0-9a-k])"))

// ReadPegs turns the pegs in a text that was copied from a board into Unicode, and leaves out the plates.
func ReadPegs(text string) string {
	return copiedTile.ReplaceAllStringFunc(text, func(copied string) string {
		name := strings.TrimLeft(copied, "<:")
		if strings.Contains(familyPlates, name[:1]) {
			return " "
		}
		return codebreaker.Peg(strings.IndexByte(pegDigits, name[1])).Emoji()
	})
}

// These are mid-tones, which stand out from a dark theme and from a light one.
const (
	grey      Colour = 0x7f8797
	darkAmber Colour = 0xc47400
	wood      Colour = 0x9a8468
)

var pegColours = [...]struct{ fill, rim, number Colour }{
	1:  {0xdf2430, 0xf0484f, White},
	2:  {0xffdd2e, 0xa88500, Black},
	3:  {0x1a66e0, 0x4287f5, White},
	4:  {0xff8c1a, 0xd16a00, Black},
	5:  {0x8a3fd6, 0xa868ec, White},
	6:  {0x13883f, 0x219c4e, White},
	7:  {0x7a4520, 0xb0784a, White},
	8:  {Black, grey, White},
	9:  {White, grey, Black},
	10: {0xffa3d1, 0xd65c9c, Black},
}

var pegTiles = sync.OnceValue(func() []Tile {
	var all []Tile
	for _, seat := range []Seat{Played, InSlot, Chosen} {
		for p := range codebreaker.Peg(len(pegColours)) {
			all = append(all, newTile(Peg(p, seat), func() []Layer { return drawSeated(p, seat) }))
		}
	}
	for holes := 1; holes <= PlateHoles; holes++ {
		for exact := range holes + 1 {
			for misplaced := range holes - exact + 1 {
				clue := codebreaker.Clue{Exact: exact, Misplaced: misplaced}
				all = append(all, newTile(Plate(holes, clue), func() []Layer { return drawPlate(holes, clue) }))
			}
		}
	}
	return all
})

// square is a tile's outline, drawn in from the edge.
func square(inset float64) shape.Shape {
	return shape.Box(pt(inset, inset), pt(1-inset, 1-inset), max(0.13-inset, 0.04))
}

func drawSeated(p codebreaker.Peg, seat Seat) []Layer {
	if seat == Played && p == codebreaker.Empty {
		return []Layer{{grey, shape.Ring(shape.Middle, 0.14, 0.24)}}
	}
	if seat == Played {
		return drawPeg(p, 0.47)
	}
	slot, hole, radius := []Layer{{Slate, square(0.01)}}, Colour(0x2f3b52), 0.41
	if seat == Chosen {
		slot, hole, radius = []Layer{{darkAmber, square(0)}, {Amber, square(0.035)}}, 0x5c3500, 0.34
	}
	switch {
	case p != codebreaker.Empty:
		return append(append(slot, Layer{hole, shape.Circle(shape.Middle, radius+0.025)}), drawPeg(p, radius)...)
	case seat == Chosen:
		return append(slot, Layer{hole, shape.Ring(shape.Middle, 0.19, 0.3)})
	}
	return append(slot, Layer{hole, shape.Circle(shape.Middle, 0.17)})
}

func drawPeg(p codebreaker.Peg, radius float64) []Layer {
	c, across, up := pegColours[p], radius*0.66, min(radius*0.62, 0.26)
	number := shape.Text(strconv.Itoa(int(p)), pt(0.5-across, 0.5-up), pt(0.5+across, 0.5+up))
	return []Layer{
		{c.rim, shape.Circle(shape.Middle, radius)},
		{c.fill, shape.Circle(shape.Middle, radius*0.88)},
		{c.number, number.Heavy(0.015)},
	}
}

// holesAt runs down each column, so that a second plate carries on from the first.
var holesAt = [...][]shape.Point{
	1: {pt(0.27, 0.5)},
	2: {pt(0.27, 0.28), pt(0.27, 0.72)},
	3: {pt(0.27, 0.28), pt(0.27, 0.72), pt(0.73, 0.5)},
	4: {pt(0.27, 0.28), pt(0.27, 0.72), pt(0.73, 0.28), pt(0.73, 0.72)},
}

func drawPlate(holes int, c codebreaker.Clue) []Layer {
	right := holesAt[holes][holes-1].X + 0.26
	layers := []Layer{{wood, shape.Box(pt(0.01, 0.03), pt(right, 0.97), 0.12)}}
	for i, at := range holesAt[holes] {
		switch {
		case i < c.Exact:
			layers = append(layers, Layer{Black, shape.Circle(at, 0.185)})
		case i < c.Exact+c.Misplaced:
			layers = append(layers, Layer{White, shape.Circle(at, 0.185)})
		default:
			layers = append(layers, Layer{0x6e5b43, shape.Circle(at, 0.07)})
		}
	}
	return layers
}
