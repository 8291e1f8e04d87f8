package render

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/bwmarrin/discordgo"

	"pegmine/engine/codebreaker"
	"pegmine/locales"
)

var colourKeys = [...]locales.Key{
	"colour.red", "colour.yellow", "colour.blue", "colour.orange", "colour.purple",
	"colour.green", "colour.brown", "colour.black", "colour.white", "colour.pink",
}

// Vocabulary is what a player of this language may call the colours. English is
// always understood.
func (s Style) Vocabulary() codebreaker.Vocabulary {
	v := codebreaker.Vocabulary{Marks: s.marks(), Fold: locales.Fold}
	for _, key := range colourKeys {
		v.Names = append(v.Names, s.Spellings(key))
	}
	return v
}

func (s Style) marks() []string { return strings.Fields(s.Text("colour.marks")) }

func (s Style) pegEmoji(p codebreaker.Peg) string {
	if s.Pegs == PegDigits && p != codebreaker.Empty {
		return keycaps[p]
	}
	return p.Emoji()
}

// PegName is a peg as it is drawn, and the name of its colour.
func (s Style) PegName(p codebreaker.Peg) string {
	name, _, _ := strings.Cut(s.Text(colourKeys[p-1]), ",")
	return s.pegEmoji(p) + "\u00a0" + name
}

// PegButton is the face of a button that stands for a peg.
func (s Style) PegButton(p codebreaker.Peg) discordgo.Button {
	b := discordgo.Button{Style: discordgo.SecondaryButton, Emoji: &discordgo.ComponentEmoji{Name: s.pegEmoji(p)}}
	if s.Pegs == PegMarks && p != codebreaker.Empty {
		b.Label = s.marks()[p-1]
	}
	return b
}

// Row draws a row of pegs.
func (s Style) Row(row codebreaker.Row) string {
	return s.Draft(codebreaker.Draft{Row: row, Hole: -1})
}

// Draft draws a row in the making, with its chosen hole marked if that is empty.
func (s Style) Draft(d codebreaker.Draft) string {
	var marks []string
	if s.Pegs == PegMarks {
		marks = s.marks()
	}
	var b strings.Builder
	for hole, p := range d.Row {
		if marks != nil && hole > 0 {
			b.WriteByte(' ')
		}
		if p == codebreaker.Empty && hole == d.Hole {
			b.WriteString("🔻")
			continue
		}
		b.WriteString(s.pegEmoji(p))
		if marks != nil && p != codebreaker.Empty {
			b.WriteString(marks[p-1])
		}
	}
	return b.String()
}

// ClueSigns are the signs for an exact and a misplaced peg.
func (s Style) ClueSigns() (exact, misplaced string) {
	switch s.Clues {
	case ClueContrast:
		return "✅", "🔸"
	case ClueNumbers:
		return "✓", "~"
	default:
		return "▪️", "▫️"
	}
}

// Clue draws a clue as a run of small pegs, or as two counts where runs would
// not fit.
func (s Style) Clue(l codebreaker.Level, c codebreaker.Clue) string {
	exact, misplaced := s.ClueSigns()
	switch {
	case s.Clues == ClueNumbers || s.Pegs == PegMarks || !runsFit(l):
		return exact + strconv.Itoa(c.Exact) + " " + misplaced + strconv.Itoa(c.Misplaced)
	case c == codebreaker.Clue{}:
		return "·"
	}
	run := strings.Repeat(exact, c.Exact) + strings.Repeat(misplaced, c.Misplaced)
	if s.Clues == ClueContrast {
		return run
	}
	// A black peg all but vanishes on a dark theme, and a white one on a light theme.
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

// Turns draws the played rows with their clues, and under them the draft, if
// there is one. The fullest board leaves room for 10 more emoji or spans.
func (s Style) Turns(l codebreaker.Level, turns []codebreaker.Turn, draft *codebreaker.Draft) string {
	lines := make([]string, 0, len(turns)+1)
	for i, turn := range turns {
		lines = append(lines, s.line(l, i+1, codebreaker.Draft{Row: turn.Guess, Hole: -1}, "  "+s.Clue(l, turn.Clue)))
	}
	if draft != nil {
		lines = append(lines, s.line(l, len(turns)+1, *draft, ""))
	}
	return strings.Join(lines, "\n")
}

// markedPegs is how many pegs with their marks fit a phone beside a clue.
const markedPegs = 4

// line draws one row of a board. The marks of a long row go underneath.
func (s Style) line(l codebreaker.Level, number int, d codebreaker.Draft, clue string) string {
	if s.Pegs != PegMarks || l.Pegs <= markedPegs {
		return rowLabel(l, number) + s.Draft(d) + clue
	}
	text := rowLabel(l, number) + Style{}.Draft(d) + clue
	if d.Row.Blank() {
		return text
	}
	marks, under := append([]string{"–"}, s.marks()...), make([]string, len(d.Row))
	for hole, p := range d.Row {
		under[hole] = marks[p]
	}
	return text + "\n" + zeroWidth + "\u2003\u2003" + strings.Join(under, " ")
}

// ClueTiles draws a clue at full size and full length, for a result that is
// shared without its pegs.
func ClueTiles(l codebreaker.Level, c codebreaker.Clue) string {
	return strings.Repeat("✅", c.Exact) + strings.Repeat("🔶", c.Misplaced) + strings.Repeat("➖", l.Pegs-c.Exact-c.Misplaced)
}
