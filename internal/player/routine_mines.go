package player

import (
	"context"
	"fmt"

	"pegmine/engine/minesweeper"
	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
)

// maxWander is how often a player moves the pad in vain before typing a cell.
const maxWander = 3

// sortedPad sorts a minefield's buttons by what they would do.
type sortedPad struct {
	safe, mines, chords []Control
	mode, edge          Control
}

func (p *Routine) readPad(buttons []Control) (pad sortedPad, err error) {
	level, err := minesweeper.LevelByID(p.habit.Level)
	for _, b := range buttons {
		switch b.Name {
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
			pad.mode = b
		case "edge":
			pad.edge = b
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

func (p *Routine) playCell(choices []Control) Step {
	p.wandered = 0
	b := choices[p.random.IntN(len(choices))]
	step := typeCell(b.Name, b.args)
	if !p.chance(p.habit.Typed) {
		step.Action = p.pressing(b)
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
