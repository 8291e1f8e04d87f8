package notation

import (
	"regexp"
	"unicode/utf8"

	"pegmine/engine/internal/typed"
)

// pictures has the emoji that are read as an empty hole and as each colour. The
// first of each is the plain one.
var pictures = [...]string{
	"🔘➖🔻", "🔴🟥❤♥", "🟡🟨💛", "🔵🟦💙", "🟠🟧🧡🏀", "🟣🟪💜", "🟢🟩💚", "🟤🟫🤎", "⚫⬛🖤🎱", "⚪⬜🤍⚾", "🌸🩷🔟",
}

const (
	empty byte = 0
	tenth byte = 10
)

// Emoji is the picture of a colour, or of an empty hole for 0.
func Emoji(peg int) string {
	_, size := utf8.DecodeRuneInString(pictures[peg])
	return pictures[peg][:size]
}

var pegOfPicture = func() map[rune]byte {
	table := map[rune]byte{}
	for peg, emoji := range pictures {
		for _, r := range emoji {
			table[r] = byte(peg)
		}
	}
	return table
}()

// picture reads the emoji at a place, and returns the place after it.
func picture(t typed.Text, at int) (peg byte, end int, ok bool) {
	if typed.Digit(t.At(at)) && t.At(at+1) == typed.Keycap {
		return digitPeg(t.At(at)), at + 2, true
	}
	peg, ok = pegOfPicture[t.At(at)]
	return peg, at + 1, ok
}

func digitPeg(r rune) byte {
	if r == '0' {
		return tenth
	}
	return byte(r - '0')
}

var (
	labelPattern = regexp.MustCompile("^[ \n]*(` ?[0-9]{1,2}` *|[0-9]{1,2} +)")
	cluePattern  = regexp.MustCompile(`(?: ·| ✏|(?:[●○▪▫✅🔸✓]| ~)[●○▪▫✅🔸✓~0-9+ ]*)[ \n.]*$`)
)

// line is the part of a text that holds pegs.
type line struct {
	from, to int
	// marked says that there is one emoji for each hole, and a word directly after
	// each colour, as on a board that is drawn with marks.
	marked bool
}

// findLine leaves out the row number and the clue of a line copied from a board.
// A number in front of emoji could also be a peg, so it is dropped only where
// the rest is a whole row or something else shows that the line was copied.
func findLine(t typed.Text, holes int) line {
	text := string(t.Runes)
	clue := cluePattern.FindString(text)
	l := line{to: len(t.Runes) - utf8.RuneCountInString(clue)}
	count, unmarked := 0, 0
	for at := range l.to {
		if peg, end, ok := picture(t, at); ok {
			count++
			if peg != empty && !typed.Letter(t.At(end)) {
				unmarked++
			}
		}
	}
	l.marked = count == holes && unmarked == 0
	if label := labelPattern.FindStringSubmatch(text); label != nil {
		_, _, beforePicture := picture(t, len(label[0]))
		styled := label[1][0] == '`' || label[1][0] == '0' && label[1][1] != ' '
		if beforePicture && (count == holes || clue != "" || styled) {
			l.from = len(label[0])
		}
	}
	return l
}
