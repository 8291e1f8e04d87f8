package solo_test

import (
	"slices"
	"testing"

	"pegmine/engine"
	"pegmine/engine/codebreaker"
	"pegmine/internal/e2e/rig"
	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
)

// wantForm opens the Type form, and checks the text that its fields start with.
func wantForm(t *testing.T, p *rig.Player, want ...string) {
	t.Helper()
	last := p.Form.CustomID
	var got []string
	for _, input := range p.Press("type").Modal.Inputs() {
		got = append(got, input.Value)
	}
	// A phone shows the first text that it saw for a custom_id.
	if !slices.Equal(got, want) || p.Form.CustomID == last {
		t.Fatalf("the form %s follows %s with %q, want %q", p.Form.CustomID, last, got, want)
	}
}

// The rows here repeat a colour or have a hole, so none wins at the medium level.
func TestBuildingARow(t *testing.T) {
	perform(t, map[string]scene{
		"a row costs its pegs and one press": func(t *testing.T, p *rig.Player) {
			p.Run("codebreaker", "level", "medium")
			for _, peg := range []codebreaker.Peg{1, 1, 2, 2} {
				p.PressColour(peg)
			}
			wantDraft(t, p, "1 1 2 2")
			p.Press("confirm").Shows("Row 2 of 8")
			wantRows(t, p, "1 1 2 2")
			wantDraft(t, p, "_ _ _ _")
			p.Press("menu", "quit").Shows()
			wantTrueClues(t, p.Press("resign"))
		},
		"presses that outrun the drawing fill one hole each": func(t *testing.T, p *rig.Player) {
			p.Run("codebreaker", "level", "medium")
			p.AtOnce(p.Pressing("🔵"), p.Pressing("🔴"), p.Pressing("🔴"), p.Pressing("🟢"), p.Pressing("confirm"))
			wantRows(t, p, "3 1 1 6")
		},
		"choose a hole and then its colour": func(t *testing.T, p *rig.Player) {
			p.Run("codebreaker", "level", "medium")
			p.PressAt(0, 2).Shows("🔘🔘🔻🔘")
			p.Press("🟣")
			wantDraft(t, p, "_ _ 5 _")
			p.PressAt(0, 2)
			p.Press("🟢")
			wantDraft(t, p, "_ _ 6 _")
		},
		"a second press on a hole empties it": func(t *testing.T, p *rig.Player) {
			p.Run("codebreaker", "level", "medium")
			p.Press("🔴", "🟡", "🔵").Shows()
			p.PressAt(0, 1)
			wantDraft(t, p, "1 2 3 _")
			p.PressAt(0, 1).Shows("🔴🔻🔵🔘")
		},
		"a row is copied in two presses": func(t *testing.T, p *rig.Player) {
			p.Run("codebreaker", "level", "medium")
			if p.Can("copy") {
				t.Error("Copy is offered with nothing to copy")
			}
			p.Run("guess", "pegs", "1 1 2 2")
			p.Run("guess", "pegs", "3 _ 4 4")
			p.Press("🟢", "copy", "2").Shows()
			wantDraft(t, p, "3 _ 4 4")
			p.Press("copy", "1", "confirm").Shows()
			wantRows(t, p, "1 1 2 2", "3 _ 4 4", "1 1 2 2")
		},
		"a peg is copied in three presses": func(t *testing.T, p *rig.Player) {
			p.Run("codebreaker", "level", "medium")
			p.Run("guess", "pegs", "5 _ 6 6")
			p.PressAt(0, 1)
			p.Press("copy").Shows()
			p.Pick("1").Shows("[🟣](🔘)[🟢][🟢]")
			p.PressAt(0, 3).Shows("Confirm")
			wantDraft(t, p, "_ 6 _ _")
			p.Press("copy", "back").Shows()
			wantDraft(t, p, "_ 6 _ _")
		},
		"a peg copied into a full row goes to the marked hole": func(t *testing.T, p *rig.Player) {
			p.Run("codebreaker", "level", "medium")
			p.Run("guess", "pegs", "5 5 6 6")
			p.Press("🔴", "🔴", "🟡", "🟡").Shows()
			for hole, b := range p.PressAt(0, 2).Message.Rows[0].Components {
				if (b.Style == chat.Success) != (hole == 2) {
					t.Errorf("hole %d has style %d", hole+1, b.Style)
				}
			}
			p.Press("copy")
			p.Pick("1").Shows("into slot 3")
			p.PressAt(0, 0)
			wantDraft(t, p, "1 1 5 2")
		},
		"rows may have holes, but not be empty or the last": func(t *testing.T, p *rig.Player) {
			p.Run("codebreaker", "level", "medium")
			wantNote(t, p.Press("confirm"), "The row is empty")
			p.Run("guess", "pegs", "_ _ _ _").Refused("The row is empty")
			for range 7 {
				p.Press("🟡", "confirm").Shows()
			}
			p.Press("🔴")
			wantNote(t, p.Press("confirm"), "last row")
			p.Run("guess", "pegs", "1 2 3 _").Refused("last row")
			p.Run("codebreaker").Shows("Row 8 of 8")
			wantRows(t, p, slices.Repeat([]string{"2 _ _ _"}, 7)...)
			wantDraft(t, p, "1 _ _ _")
			wantTrueClues(t, p.Run("guess", "pegs", "1 1 2 2").Ends(engine.Lost))
		},
		"the form plays a row on the same message": func(t *testing.T, p *rig.Player) {
			board := p.Run("codebreaker", "level", "medium").Message
			p.Press("type").Shows("Your row", "1 2 3 4")
			p.Submit("1 2").Refused("Pegs needed: 4. Pegs that I read: 2.", "Your text is kept")
			wantForm(t, p, "1 2")
			if reply := p.Submit("red red _ blue"); reply.Type != chat.Update || reply.Message.ID != board.ID {
				t.Errorf("the form was answered with type %d on another message", reply.Type)
			}
			wantRows(t, p, "1 1 _ 3")
			wantForm(t, p, "")
		},
		"the buttons of an earlier row only redraw": func(t *testing.T, p *rig.Player) {
			p.Run("codebreaker", "level", "medium")
			p.Press("🔴")
			stale := []standin.Action{p.Pressing("confirm"), p.Pressing("🟢"), standin.Press(p.Message, p.Message.Rows[0].Components[2])}
			p.Press("confirm", "🔵").Shows()
			for _, press := range stale {
				p.Act(press).Shows("🔵🔻🔘🔘")
				wantRows(t, p, "1 _ _ _")
			}
		},
	})
}
