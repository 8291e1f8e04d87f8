package player

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"pegmine/engine/minesweeper"
	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
)

// insight is the chance that a row is the code, which wins in five rows on average.
const insight = 0.2

// breakCode builds a row from the left and confirms it, or types it.
func (p *Routine) breakCode(buttons []Control) Step {
	var holes, palette []*Control
	var confirm Control
	for i := range buttons {
		switch b := &buttons[i]; b.Name {
		case "peg":
			palette = append(palette, b)
		case "confirm":
			confirm = *b
		case "hole", "clear":
			holes = append(holes, b)
		}
	}
	var filled int
	for _, hole := range holes {
		if !slices.Contains([]string{"de", "se", colourSigns[0], digitSigns[0]}, hole.EmojiName()) {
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
	return Step{Action: p.pressing(*palette[peg-1]), Peg: strconv.Itoa(peg)}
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

// maxWander is how often a player moves the pad in vain before typing a cell.
const maxWander = 3

// sortedPad sorts a minefield's buttons by what they would do.
type sortedPad struct {
	safe, mines, chords []*Control
	mode, edge          Control
}

func (p *Routine) readPad(buttons []Control) (pad sortedPad, err error) {
	level, err := minesweeper.LevelByID(p.habit.Level)
	for i := range buttons {
		switch b := &buttons[i]; b.Name {
		case "first", "open", "flag":
			if mined(level, p.secret, b.Cell()) {
				pad.mines = append(pad.mines, b)
			} else {
				pad.safe = append(pad.safe, b)
			}
		case "chord":
			if b.Style == chat.Success {
				pad.chords = append(pad.chords, b)
			}
		case "mode":
			pad.mode = *b
		case "edge":
			pad.edge = *b
		}
	}
	return pad, err
}

// sweep clears the pad: it opens what is safe, flags the mines and moves on.
func (p *Routine) sweep(ctx context.Context, buttons []Control) (Step, error) {
	pad, err := p.readPad(buttons)
	if err != nil {
		return Step{}, err
	}
	switch flagging := pad.mode.args == "0"; {
	case len(pad.mines) > 0 && (flagging || len(pad.safe) > 0 && p.chance(p.habit.Slip)):
		return p.playCell(pad.mines), nil
	case len(pad.chords) > 0:
		return p.playCell(pad.chords), nil
	case len(pad.safe) > 0 && !flagging:
		return p.playCell(pad.safe), nil
	case len(pad.safe)+len(pad.mines) > 0:
		return Step{Action: p.pressing(pad.mode)}, nil
	case p.wandered < maxWander && pad.edge.Name != "":
		p.wandered++
		return Step{Action: p.pressing(pad.edge)}, nil
	}
	field, err := PeekField(ctx, p.db, p.game)
	if err != nil {
		return Step{}, err
	}
	if len(field.Safe) == 0 {
		return Step{}, fmt.Errorf("game %d is shown running, with nothing left to open", p.game)
	}
	return typeCell("open", field.Safe[0].String()), nil
}

func (p *Routine) playCell(choices []*Control) Step {
	p.wandered = 0
	b := choices[p.random.IntN(len(choices))]
	step := typeCell(b.Name, b.args)
	if !p.chance(p.habit.Typed) {
		step.Action = p.pressing(*b)
	}
	return step
}

func typeCell(verb, cell string) Step {
	command := "dig"
	switch verb {
	case "flag":
		command = verb
	case "first":
		verb = "open"
	}
	return Step{Action: standin.Run(command, standin.Args{"cells": cell}), Move: verb + " " + cell}
}
