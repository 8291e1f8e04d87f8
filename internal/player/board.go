package player

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"pegmine/engine"
	"pegmine/engine/codebreaker"
	"pegmine/engine/minesweeper"
	"pegmine/internal/standin/chat"
)

// BoardText is the part of a message that draws its game: a heading, a status line, notes,
// the board and its legend. Every reader starts here, and knows pieces only by the signs in this file.
func BoardText(m chat.Message) string {
	if len(m.Embeds) == 0 || m.Embeds[0].Title != "" {
		return Untile(m.Content)
	}
	return Untile(m.Content + "\n" + m.Embeds[0].Description)
}

// Status reads from a game's message whether it is over.
func Status(m chat.Message) engine.Status {
	switch {
	case Controls(m, func(c Control) bool { return c.Name == "review" }) == nil:
		return engine.Running
	case strings.HasPrefix(m.Embeds[len(m.Embeds)-1].Title, "🎉"):
		return engine.Won
	}
	return engine.Lost
}

// faceSigns are in the order of minesweeper.Face, and then a hidden cell under the pad and a hinted one.
var faceSigns = []string{"⬛", "1️⃣", "2️⃣", "3️⃣", "4️⃣", "5️⃣", "6️⃣", "7️⃣", "8️⃣", "🟫", "🚩", "🧨", "💥", "❌", "🟨", "🟪"}

// Minefield is the part of a board that a message shows.
type Minefield struct {
	Window minesweeper.Area
	Faces  map[minesweeper.Cell]minesweeper.Face
}

var gridLine = regexp.MustCompile("(?m)^(?:` *(#|\\d+)`[ ▫]|▫)(.+)$")

// ReadMinefield reads a message's emoji. Faces is empty if they show no minefield.
func ReadMinefield(m chat.Message) Minefield { return ParseMinefield(BoardText(m)) }

// ParseMinefield reads an emoji grid by its axes.
func ParseMinefield(text string) Minefield {
	f := Minefield{Faces: map[minesweeper.Cell]minesweeper.Face{}}
	columns := map[int]string{}
	for _, line := range gridLine.FindAllStringSubmatch(text, -1) {
		if line[1] == "#" || line[1] == "" {
			readLetters(line[2], columns)
			continue
		}
		for place, sign := range signs(line[2], faceSigns) {
			cell, ok := minesweeper.ParseCell(columns[place] + line[1])
			if !ok {
				break // a row of Code Breaker in digits
			}
			if len(f.Faces) == 0 {
				f.Window.First = cell
			}
			f.Window.Last, f.Faces[cell] = cell, minesweeper.Face(sign)
			if sign > int(minesweeper.WrongFlag) {
				f.Faces[cell] = minesweeper.Hidden
			}
		}
	}
	return f
}

// readLetters adds one line of the column names, which are written downwards.
func readLetters(line string, columns map[int]string) {
	place := 0
	for _, r := range line {
		switch {
		case r >= '🇦' && r <= '🇿':
			columns[place] += string('A' + r - '🇦')
			place++
		case r == '▫':
			place++
		}
	}
}

// Cells lists the cells with a face, in reading order.
func (f Minefield) Cells(face minesweeper.Face) []minesweeper.Cell {
	var cells []minesweeper.Cell
	for c := range f.Window.Cells() {
		if got, ok := f.Faces[c]; ok && got == face {
			cells = append(cells, c)
		}
	}
	return cells
}

var wholeBoard = regexp.MustCompile(`A1–([A-Z]+\d+)`)

// pictured is the board that a message's picture shows, going by its alt text.
func pictured(m chat.Message) (board minesweeper.Area, ok bool) {
	if len(m.Attachments) == 0 {
		return board, false
	}
	if match := wholeBoard.FindStringSubmatch(m.Attachments[0].Description); match != nil {
		board.Last, ok = minesweeper.ParseCell(match[1])
	}
	return board, ok
}

// Picture reads the whole minefield from the picture on the player's message.
func (p *Player) Picture() Minefield {
	p.t.Helper()
	board, ok := pictured(p.Message)
	if !ok {
		p.t.Fatalf("no picture of a board in:\n%s", Describe(p.Message))
	}
	faces, err := p.ReadPicture(p.Message.Attachments[0].Data, board)
	if err != nil {
		p.t.Fatalf("%v:\n%s", err, Describe(p.Message))
	}
	return Minefield{Window: board, Faces: faces}
}

// Minefield reads the emoji on the player's message, or the picture if that is all there is.
func (p *Player) Minefield() Minefield {
	p.t.Helper()
	field := ReadMinefield(p.Message)
	if _, ok := pictured(p.Message); ok && len(field.Faces) == 0 {
		return p.Picture()
	}
	return field
}

// MineLevel reads the shape of a running game that has no flag.
func (p *Player) MineLevel() minesweeper.Level {
	p.t.Helper()
	board, ok := pictured(p.Message)
	if !ok {
		board = ReadMinefield(p.Message).Window
	}
	// A window shows only a part, and the map in the Move pane shows the whole.
	if !ok && board != minesweeper.Levels()[0].Area() && p.Can("move") {
		places := Places(p.Press("move").Shows().Last())
		board = minesweeper.Area{Last: places[len(places)-1].last()}
		p.Press("back").Shows()
	}
	status := statusNumbers(p.Message)
	if status == nil {
		p.t.Fatalf("no running board in:\n%s", Describe(p.Message))
	}
	level, err := minesweeper.Custom(board.Last.Column+1, board.Last.Row+1, status[0])
	if err != nil {
		p.t.Fatalf("%v:\n%s", err, Describe(p.Message))
	}
	return level
}

// The pegs from Empty on, as colours and as digits.
var (
	colourSigns = []string{"🔘", "🔴", "🟡", "🔵", "🏀", "🟣", "🟢", "🟤", "🎱", "⚾", "🌸"}
	digitSigns  = []string{"🔻", "1️⃣", "2️⃣", "3️⃣", "4️⃣", "5️⃣", "6️⃣", "7️⃣", "8️⃣", "9️⃣", "🔟"}
)

// ReadRow reads the pegs in a text, in any style.
func ReadRow(text string) codebreaker.Row {
	var row codebreaker.Row
	for _, i := range signs(Untile(text), slices.Concat(colourSigns, digitSigns)) {
		row = append(row, codebreaker.Peg(i%len(colourSigns)))
	}
	return row
}

// Pegboard is what a message shows of a game of Code Breaker.
type Pegboard struct {
	Turns []codebreaker.Turn
	// Lines are those of the played rows, as a player would copy them.
	Lines []string
	// Draft is the row being built, and nil once the game is over.
	Draft codebreaker.Row
}

var rowLine = regexp.MustCompile("(?m)^(?:`[ \\d]\\d`|\\d\\d) (.+?)(?:  (.+))?$")

// ReadPegboard reads a board in any language and style.
func ReadPegboard(m chat.Message) Pegboard {
	var b Pegboard
	for _, line := range rowLine.FindAllStringSubmatch(BoardText(m), -1) {
		switch row, clue := ReadRow(line[1]), line[2]; {
		case row == nil: // a status line that starts with a number
		case clue == "":
			b.Draft = row
		default:
			b.Turns, b.Lines = append(b.Turns, codebreaker.Turn{Guess: row, Clue: ReadClue(clue)}), append(b.Lines, line[0])
		}
	}
	return b
}

// ReadClue reads a clue in any style.
func ReadClue(text string) codebreaker.Clue {
	if counts := numbers(text); len(counts) == 2 {
		return codebreaker.Clue{Exact: counts[0], Misplaced: counts[1]}
	}
	return codebreaker.Clue{Exact: len(signs(text, []string{"●", "✅"})), Misplaced: len(signs(text, []string{"○", "🔸"}))}
}

// PegLevel reads the shape of the running game on the player's message. It has no ID.
func (p *Player) PegLevel() codebreaker.Level {
	p.t.Helper()
	m := p.Message
	draft, status := ReadPegboard(m).Draft, statusNumbers(m)
	if draft == nil || status == nil {
		p.t.Fatalf("no running board in:\n%s", Describe(m))
	}
	// The legend's last line is the repeat limit, and has no number if that is 1.
	// While a hint takes the legend's room, no limit is assumed.
	repeats := []int{len(draft)}
	if legend := strings.Split(m.Embeds[0].Description, "\n-# "); len(legend) > 1 {
		repeats = append(numbers(legend[len(legend)-1]), 1)
	}
	return codebreaker.Level{Pegs: len(draft), Colours: len(Controls(m, func(c Control) bool { return c.Name == "peg" })), Rows: slices.Max(status), Repeats: repeats[0]}
}

var wholeNumber = regexp.MustCompile(`\d+(?:[,.\x{a0}\x{202f}]\d{3})*`)

// numbers reads the whole numbers in a text of any language.
func numbers(text string) []int {
	var all []int
	for _, match := range wholeNumber.FindAllString(text, -1) {
		digits := slices.DeleteFunc([]byte(match), func(b byte) bool { return b < '0' || b > '9' })
		n, _ := strconv.Atoi(string(digits))
		all = append(all, n)
	}
	return all
}

// statusNumbers are those on the line under a running game's heading, before its clock.
func statusNumbers(m chat.Message) []int {
	_, rest, _ := strings.Cut(BoardText(m), "\n")
	line, _, _ := strings.Cut(rest, "\n")
	line, _, _ = strings.Cut(line, "⏱️")
	return numbers(line)
}

// signs finds the given signs in a text, in order, as their places in the list.
func signs(text string, known []string) []int {
	var found []int
	for at := range text {
		if i := slices.IndexFunc(known, func(sign string) bool { return strings.HasPrefix(text[at:], sign) }); i >= 0 {
			found = append(found, i)
		}
	}
	return found
}
