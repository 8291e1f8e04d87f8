package rig

import (
	"regexp"
	"strconv"
	"strings"

	"pegmine/engine/minesweeper"
	"pegmine/internal/standin/chat"
)

// faceSigns are in the order of minesweeper.Face, and then a hidden cell under the pad.
var faceSigns = []string{"⬛", "1️⃣", "2️⃣", "3️⃣", "4️⃣", "5️⃣", "6️⃣", "7️⃣", "8️⃣", "⬜", "🚩", "💣", "💥", "❌", "🟨"}

// Minefield is the part of a board that a message's emoji show.
type Minefield struct {
	Window minesweeper.Area
	Faces  map[minesweeper.Cell]minesweeper.Face
}

var gridLine = regexp.MustCompile("(?m)^` *(#|\\d+)` (.+)$")

// ReadMinefield reads an emoji grid by its axes. Faces is empty if the text has none.
func ReadMinefield(text string) Minefield {
	f := Minefield{Faces: map[minesweeper.Cell]minesweeper.Face{}}
	columns := map[int]string{}
	for _, line := range gridLine.FindAllStringSubmatch(text, -1) {
		if line[1] == "#" {
			readLetters(line[2], columns)
			continue
		}
		for place, sign := range signs(line[2], faceSigns) {
			cell, _ := minesweeper.ParseCell(columns[place] + line[1])
			if len(f.Faces) == 0 {
				f.Window.First = cell
			}
			f.Window.Last, f.Faces[cell] = cell, minesweeper.Face(sign)
			if faceSigns[sign] == "🟨" {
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

// Minefield reads the player's message.
func (p *Player) Minefield() Minefield { return ReadMinefield(p.Message.Content) }

var span = regexp.MustCompile(`([A-Z]*)(\d*)–([A-Z]*)(\d*)`)

// covers reports whether a label such as A1–E4, A1…, A–E or 1–4 takes in a cell.
func covers(label string, c minesweeper.Cell) bool {
	if name, cut := strings.CutSuffix(label, "…"); cut {
		first, _ := minesweeper.ParseCell(name)
		return minesweeper.Area{First: first, Last: minesweeper.Cell{Column: first.Column + 4, Row: first.Row + 3}}.Contains(c)
	}
	ends := span.FindStringSubmatch(label)
	if ends == nil {
		return false
	}
	corner := func(column, row string) minesweeper.Cell {
		if column == "" {
			column = minesweeper.ColumnName(c.Column)
		}
		if row == "" {
			row = strconv.Itoa(c.Row + 1)
		}
		cell, _ := minesweeper.ParseCell(column + row)
		return cell
	}
	return minesweeper.Area{First: corner(ends[1], ends[2]), Last: corner(ends[3], ends[4])}.Contains(c)
}

// movePlace is where Move is in the row of controls, whatever the language.
const movePlace = 2

// Reach brings a cell onto the pad through the Move pane.
func (p *Player) Reach(c minesweeper.Cell) Reply {
	p.tb.Helper()
	reply := p.PressAt(len(p.Message.Rows)-1, movePlace).Shows()
	for range 2 { // the columns and then the rows, or both at once
		if place, ok := p.Message.Find(func(b chat.Component) bool { return covers(b.Label, c) }); ok {
			reply = p.press(place).Shows()
		}
	}
	if _, ok := p.Minefield().Faces[c]; !ok || strings.ContainsAny(describeRows(p.Message.Rows), "–…") {
		p.tb.Fatalf("Move did not lead to %v:\n%s", c, reply)
	}
	return reply
}
