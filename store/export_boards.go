package store

import (
	"fmt"
	"slices"

	"pegmine/engine"
	"pegmine/engine/codebreaker"
	"pegmine/engine/minesweeper"
)

// plainBoard is a game's board as text.
type plainBoard struct {
	Lines   []string `json:"board,omitempty"`
	Code    string   `json:"code,omitempty"`
	Damaged bool     `json:"damaged,omitempty"`
}

// boardText draws what the game's player has uncovered, and the secret too if reveal is set.
func boardText(g Game, reveal bool) plainBoard {
	var board plainBoard
	err := engine.ErrDamaged
	switch g.Kind {
	case engine.CodeBreaker:
		board, err = pegsText(g, reveal)
	case engine.Minesweeper:
		board, err = minefieldText(g, reveal)
	}
	board.Damaged = err != nil
	return board
}

func codeText(secret []byte) string {
	code := make(codebreaker.Row, len(secret))
	for i, peg := range secret {
		code[i] = codebreaker.Peg(peg)
	}
	return code.String()
}

func pegsText(g Game, reveal bool) (board plainBoard, err error) {
	level, err := codebreaker.LevelByID(g.Level)
	if err != nil {
		return board, err
	}
	game, err := codebreaker.Restore(level, g.Secret, g.Position)
	if err != nil {
		return board, err
	}
	for _, turn := range game.Turns() {
		board.Lines = append(board.Lines, fmt.Sprintf("%s: %d exact, %d misplaced", turn.Guess, turn.Clue.Exact, turn.Clue.Misplaced))
	}
	if reveal {
		board.Code = codeText(g.Secret)
	}
	return board, nil
}

// These give each minesweeper.Face a character.
const (
	revealedFaces = ".12345678#F*X!"
	// A lost game must not tell its mines or its wrong flags.
	concealedFaces = ".12345678#F#XF"
)

func minefieldText(g Game, reveal bool) (board plainBoard, err error) {
	level, err := minesweeper.LevelByID(g.Level)
	if err != nil {
		return board, err
	}
	game, err := minesweeper.Restore(level, g.Secret, g.Position)
	if err != nil {
		return board, err
	}
	characters := concealedFaces
	if reveal {
		characters = revealedFaces
		game.Resign() // giving up is not in the position
	}
	line := make([]byte, level.Columns)
	for row := range slices.Chunk(game.View().Faces, level.Columns) {
		for i, face := range row {
			line[i] = characters[face]
		}
		board.Lines = append(board.Lines, string(line))
	}
	return board, nil
}
