package render

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/bwmarrin/discordgo"
	"github.com/rivo/uniseg"

	"pegmine/engine/codebreaker"
	"pegmine/internal/tile"
	"pegmine/locales"
)

var colourKeys = [...]locales.Key{
	"colour.red", "colour.yellow", "colour.blue", "colour.orange", "colour.purple",
	"colour.green", "colour.brown", "colour.black", "colour.white", "colour.pink",
}

// Vocabulary is what a player of this language may call the colours. English is
// always understood.
func (s Style) Vocabulary() codebreaker.Vocabulary {
	v := codebreaker.Vocabulary{Marks: s.marks(), Fold: locales.Fold, Joins: s.Spellings("word.and")}
	for _, key := range colourKeys {
		english, _, _ := strings.Cut(locales.For(locales.English).Text(key), ",")
		v.Names, v.English = append(v.Names, s.Spellings(key)), append(v.English, english)
	}
	return v
}

func (s Style) marks() []string { return strings.Fields(s.Text("colour.marks")) }

// balls stand in for the discs that vanish on one theme or pass for yellow.
var balls = map[codebreaker.Peg]string{4: "🏀", 8: "🎱", 9: "⚾"}

func (s Style) peg(p codebreaker.Peg, seat tile.Seat) sign {
	emoji := cmp.Or(balls[p], p.Emoji())
	switch {
	case p == codebreaker.Empty && seat == tile.Chosen:
		emoji = "🔻"
	case p != codebreaker.Empty && s.Pegs == PegDigits:
		return sign{Name: keycaps[p]}
	}
	return s.sign(tile.Peg(p, seat), emoji)
}

// PegName is a peg as it is drawn, and the name of its colour.
func (s Style) PegName(p codebreaker.Peg) string {
	name, _, _ := strings.Cut(s.Text(colourKeys[p-1]), ",")
	return s.peg(p, tile.Played).text() + "\u00a0" + name
}

// PegButton is the face of a button that stands for a peg.
func (s Style) PegButton(p codebreaker.Peg) discordgo.Button { return s.pegButton(p, tile.Played) }

// HoleButton is the face of a button that stands for a hole of a draft, counted from 0.
func (s Style) HoleButton(d codebreaker.Draft, hole int) discordgo.Button {
	return s.pegButton(d.Row[hole], seatOf(d, hole))
}

func (s Style) pegButton(p codebreaker.Peg, seat tile.Seat) discordgo.Button {
	b := discordgo.Button{Style: discordgo.SecondaryButton, Emoji: s.peg(p, seat).onButton()}
	if s.Pegs == PegMarks && p != codebreaker.Empty {
		b.Label = s.marks()[p-1]
	}
	return b
}

func seatOf(d codebreaker.Draft, hole int) tile.Seat {
	if hole == d.Hole {
		return tile.Chosen
	}
	return tile.InSlot
}

// Row draws a row of pegs.
func (s Style) Row(row codebreaker.Row) string { return s.beside(row, s.played(row)) }

// Draft draws a row in the making, with its chosen hole marked. Unicode can mark
// only an empty one.
func (s Style) Draft(d codebreaker.Draft) string { return s.beside(d.Row, s.drafted(d)) }

func (s Style) played(row codebreaker.Row) []string {
	pegs := make([]string, len(row))
	for hole, p := range row {
		pegs[hole] = s.peg(p, tile.Played).text()
	}
	return pegs
}

func (s Style) drafted(d codebreaker.Draft) []string {
	pegs := make([]string, len(d.Row))
	for hole, p := range d.Row {
		pegs[hole] = s.peg(p, seatOf(d, hole)).text()
	}
	return pegs
}

// beside joins the drawn pegs of a row, each with its mark if the style has marks.
func (s Style) beside(row codebreaker.Row, pegs []string) string {
	if s.Pegs != PegMarks {
		return strings.Join(pegs, "")
	}
	marks := append([]string{""}, s.marks()...)
	for hole, p := range row {
		pegs[hole] += marks[p]
	}
	return strings.Join(pegs, " ")
}

func (s Style) hasPlates() bool {
	return s.Tiles.HasPegs() && s.Clues != ClueContrast && s.Clues != ClueNumbers
}

// plates spreads a clue over as many holes as there are pegs, exact ones first.
func (s Style) plates(pegs int, c codebreaker.Clue) string {
	var text string
	for ; pegs > 0; pegs -= tile.PlateHoles {
		holes := min(pegs, tile.PlateHoles)
		exact := min(c.Exact, holes)
		misplaced := min(c.Misplaced, holes-exact)
		text += s.sign(tile.Plate(holes, codebreaker.Clue{Exact: exact, Misplaced: misplaced}), "").text()
		c.Exact, c.Misplaced = c.Exact-exact, c.Misplaced-misplaced
	}
	return text
}

// ClueSigns are the signs for an exact and a misplaced peg.
func (s Style) ClueSigns() (exact, misplaced string) {
	if s.hasPlates() {
		return s.plates(1, codebreaker.Clue{Exact: 1}), s.plates(1, codebreaker.Clue{Misplaced: 1})
	}
	switch s.Clues {
	case ClueContrast:
		return "✅", "🔸"
	case ClueNumbers:
		return "✓", "~"
	default:
		// These are text, so they take the theme's own colour.
		return "●", "○"
	}
}

// Clue draws a clue on plates, as a run of small pegs, or as two counts where
// runs would not fit.
func (s Style) Clue(l codebreaker.Level, c codebreaker.Clue) string {
	exact, misplaced := s.ClueSigns()
	switch {
	case s.hasPlates():
		return s.plates(l.Pegs, c)
	case s.Clues == ClueNumbers || s.Pegs == PegMarks || !runsFit(l):
		return exact + strconv.Itoa(c.Exact) + " " + misplaced + strconv.Itoa(c.Misplaced)
	case c == codebreaker.Clue{}:
		return "·"
	}
	run := strings.Repeat(exact, c.Exact) + strings.Repeat(misplaced, c.Misplaced)
	if s.Clues == ClueContrast {
		return run
	}
	// A screen reader makes more of the figures than of the signs.
	return run + " " + strconv.Itoa(c.Exact) + "+" + strconv.Itoa(c.Misplaced)
}

// frameNodes is what the lines above and below the rows may use.
const frameNodes = 10

func runsFit(l codebreaker.Level) bool {
	return 2*l.Pegs <= emojiOnLine && l.Rows*(2*l.Pegs+1) <= NodeBudget-frameNodes
}

// rowLabel is in inline code, whose digits line up, unless the level is so large
// that one more node on each line would be too many.
func rowLabel(l codebreaker.Level, number int) string {
	if l.Rows*(l.Pegs+3) > NodeBudget-frameNodes {
		return fmt.Sprintf("%02d ", number)
	}
	return fmt.Sprintf("`%2d` ", number)
}

// turnsRoom is how many of an embed's 4096 characters the rows may take, in UTF-16 units.
const turnsRoom = 3800

// Turns draws the played rows with their clues, and under them the draft, if
// there is one. The fullest board leaves room for 10 more emoji or spans. In
// tiles it needs an embed's description, and leaves about 300 characters of it.
func (s Style) Turns(l codebreaker.Level, turns []codebreaker.Turn, draft *codebreaker.Draft) string {
	_, text := s.Fit(l, turns, draft)
	return text
}

// Fit is Turns with the style in which it drew, for a legend to match. The longest
// games have their clues as numbers, and if that is not enough, no tiles.
func (s Style) Fit(l codebreaker.Level, turns []codebreaker.Turn, draft *codebreaker.Draft) (Style, string) {
	numbers := s
	numbers.Clues = ClueNumbers
	// Marks underneath take the node that a line would need for its clue.
	if s.marksUnder(l) && (s.hasPlates() || s.Clues == ClueContrast) && (len(turns)+1)*(l.Pegs+4) > NodeBudget-frameNodes {
		s = numbers
	}
	var text string
	for _, s = range []Style{s, numbers, s.Unicode()} {
		// A text has no more units than bytes, which spares most presses the count.
		if text = s.lines(l, turns, draft); len(text) <= turnsRoom || len(utf16.Encode([]rune(text))) <= turnsRoom {
			break
		}
	}
	return s, text
}

func (s Style) lines(l codebreaker.Level, turns []codebreaker.Turn, draft *codebreaker.Draft) string {
	lines := make([]string, 0, len(turns)+1)
	for i, turn := range turns {
		lines = append(lines, rowLabel(l, i+1)+s.line(l, turn.Guess, s.played(turn.Guess), "  "+s.Clue(l, turn.Clue)))
	}
	if draft != nil {
		lines = append(lines, rowLabel(l, len(turns)+1)+s.line(l, draft.Row, s.drafted(*draft), " ✏️"))
	}
	return strings.Join(lines, "\n")
}

// markedPegs is how many pegs with their marks fit a phone beside a clue.
const markedPegs = 4

func (s Style) marksUnder(l codebreaker.Level) bool { return s.Pegs == PegMarks && l.Pegs > markedPegs }

// markWidth is how many characters of inline code are as wide as an emoji and a
// space, and also as a row's label.
const markWidth = 3

// line draws one row of a board. The marks of a long row go underneath.
func (s Style) line(l codebreaker.Level, row codebreaker.Row, pegs []string, end string) string {
	if !s.marksUnder(l) {
		return s.beside(row, pegs) + end
	}
	text := strings.Join(pegs, " ") + end
	if row.Blank() {
		return text
	}
	marks, under := append([]string{"–"}, s.marks()...), strings.Repeat(" ", markWidth)
	for _, p := range row {
		under += marks[p] + strings.Repeat(" ", max(markWidth-uniseg.StringWidth(marks[p]), 1))
	}
	return text + "\n`" + strings.TrimRight(under, " ") + "`"
}

// ClueTiles draws a clue at full size and full length, for a result that is
// shared without its pegs.
func ClueTiles(l codebreaker.Level, c codebreaker.Clue) string {
	return strings.Repeat("✅", c.Exact) + strings.Repeat("🔶", c.Misplaced) + strings.Repeat("➖", l.Pegs-c.Exact-c.Misplaced)
}
