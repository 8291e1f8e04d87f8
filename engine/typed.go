package engine

import "fmt"

// MaxTyped is the longest text, in code points, that is read as a row or as
// cells. Longer text is refused before it is looked at.
const MaxTyped = 1000

// Problem says why typed text was refused.
type Problem string

// The problems.
const (
	// TooLong is text of more than MaxTyped code points.
	TooLong Problem = "too long"
	// NothingTyped is text with no peg or cell in it.
	NothingTyped Problem = "nothing typed"
	// Unreadable is a piece that has no reading.
	Unreadable Problem = "unreadable"
	// Ambiguous is a piece that has more than one.
	Ambiguous Problem = "ambiguous"
	// OutOfRange is a cell off the board, or a colour that the level lacks.
	OutOfRange Problem = "out of range"
	// WrongLength is a row with too few or too many pegs.
	WrongLength Problem = "wrong length"
	// TooMany is a list with more cells than one move may hold.
	TooMany Problem = "too many cells"
)

// TypedError refuses typed text. It is returned as a pointer.
type TypedError struct {
	Problem Problem
	// Piece is the part at fault as it was typed, cut to about 20 code points.
	// It is empty when the fault lies with the whole text.
	Piece string
	// Readings are the two readings of an ambiguous piece, when there are two to name.
	// Those of a row take its numbers as colours, and then as counts.
	Readings []string
	// Colours are the colours, counted from 1, that an ambiguous piece could mean.
	Colours []int
	// Count is the number of pegs read for WrongLength, and of cells for TooMany.
	Count int
}

// Error leaves out what was typed, so that it is safe to log.
func (e *TypedError) Error() string { return fmt.Sprintf("typed text refused: %s", e.Problem) }
