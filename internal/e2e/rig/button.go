package rig

import (
	"strings"

	"pegmine/engine/minesweeper"
	"pegmine/internal/standin/chat"
)

// icons are what a player learns from the key under a new board.
var icons = map[string]string{
	"Dig": "⛏️", "Flag": "🚩", "Edge": "⏭️", "Move": "🧭", "Type": "⌨️", "Menu": "⚙️", "Give up": "🏳️", "Back": "↩️",
}

// Button finds a button by its label, its emoji, its cell, or the English name of its icon.
func Button(m chat.Message, face string) (chat.Component, bool) {
	if b, ok := m.Button(face); ok {
		return b, true
	}
	for _, row := range m.Rows {
		for place, name := range CellNames(row) {
			if name == face && name != "" {
				return row.Components[place], true
			}
		}
	}
	if icon := icons[face]; icon != "" && len(m.Rows) > 0 {
		// A flagged cell has the same face as the flag tool.
		return chat.Message{Rows: m.Rows[len(m.Rows)-1:]}.Button(icon)
	}
	return chat.Component{}, false
}

// CellNames gives the hidden cell that each button of a row stands for, or "". A
// button that shows only a column is in the row of the one before it.
func CellNames(row chat.Row) []string {
	names, number := make([]string, len(row.Components)), ""
	for place, b := range row.Components {
		if _, ok := minesweeper.ParseCell(b.Label); ok {
			names[place], number = b.Label, strings.TrimLeft(b.Label, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
		} else if _, ok := minesweeper.ParseCell(b.Label + number); ok && number != "" {
			names[place] = b.Label + number
		}
	}
	return names
}
