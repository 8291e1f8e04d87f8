package puzzle

import (
	"bytes"
	"encoding/json"

	"pegmine/internal/games"
	"pegmine/internal/games/rules"
)

// Memo is what a board remembers for one player between presses. It is stored in
// the game's Controls or, in a shared game, in those of their seat.
type Memo struct {
	// State is the puzzle's own, such as the row being built.
	State []byte `json:"state"`
	// Hint stays on the board until it has been used.
	Hint *Hint `json:"hint,omitempty"`
	// Typed is the text of a form that was refused, which the next form starts with.
	Typed Texts `json:"typed,omitempty"`
	// Flagging is the player's own mode on a shared minefield. Switched numbers
	// their last switch among everybody's.
	Flagging bool `json:"flagging,omitempty"`
	Switched int  `json:"switched,omitempty"`
	// Entered is kept here so that a press need not read its tournament.
	Entered *games.Entered `json:"entered,omitempty"`
}

// Hint is advice that was given after so many Moves. Until it is Full, it only says where to look.
type Hint struct {
	rules.Advice
	Moves int
	Full  bool
}

// memoStart tells JSON from a bare State, which is all that most presses store.
var memoStart = []byte(`{"state":`)

// ReadMemo reads stored controls. Damaged ones are as good as none.
func ReadMemo(controls []byte) (m Memo) {
	if !bytes.HasPrefix(controls, memoStart) {
		return Memo{State: controls}
	}
	if json.Unmarshal(controls, &m) != nil {
		return Memo{}
	}
	return m
}

// Save is the stored form.
func (m Memo) Save() []byte {
	if m.Hint == nil && m.Typed == nil && m.Switched == 0 && m.Entered == nil {
		return m.State
	}
	data, _ := json.Marshal(m) // it holds nothing that can fail
	return data
}

// OwnControls is where the caller's Memo is stored.
func OwnControls(g *games.Game) *[]byte {
	if g.Rules.Shared {
		return &g.Seats[0].Controls
	}
	return &g.Controls
}
