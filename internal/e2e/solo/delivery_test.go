package solo_test

import (
	"strings"
	"testing"

	"pegmine/engine"
	"pegmine/internal/e2e/rig"
	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
)

func TestTwoPressesAtOnceCountOnce(t *testing.T) {
	perform(t, map[string]scene{
		"confirm": func(t *testing.T, p *rig.Player) {
			p.Run("codebreaker")
			p.PressColour(1)
			p.PressColour(1)
			confirm := p.Pressing("confirm")
			for _, reply := range p.AtOnce(confirm, confirm) {
				reply.Shows("Row 2 of 10")
			}
			wantRows(t, p, "1 1 _")
		},
		"the winning cell": func(t *testing.T, p *rig.Player) {
			last, _ := lastCell(t, p)
			p.Reach(last)
			win := p.Pressing(last.String())
			before := played(t, p)
			for _, reply := range p.AtOnce(win, win) {
				reply.Ends(engine.Won)
			}
			if got := played(t, p); got != before+1 {
				t.Errorf("games played went from %d to %d", before, got)
			}
		},
		"the first cell": func(t *testing.T, p *rig.Player) {
			p.Run("minesweeper", "columns", "9", "rows", "12", "mines", "25", "no-guess", "true")
			first := p.Pressing("E6")
			p.AtOnce(first, first)
			p.Run("minesweeper")
			wantFace(t, p, 0, cell(t, "E6"))
			p.Win()
		},
	})
}

func TestAnInteractionDeliveredTwiceCountsOnce(t *testing.T) {
	r, p := alone(t, rig.Options{})
	r.Discord.DeliverTwice(true)
	p.Run("codebreaker", "level", "hard")
	p.Press("🔵")
	wantDraft(t, p, "3 _ _ _ _")
	guess := p.Run("guess", "pegs", "1 1 1 1 1")

	// A new process has not seen it, so only the database can tell.
	r.Restart()
	guess.Call.Redeliver()
	p.Run("codebreaker")
	wantRows(t, p, "1 1 1 1 1")
	p.Win()
	p.Run("stats").Shows("Played: 1 · Won: 1")
}

func TestWhatTheBotDoesNotUnderstandIsRefused(t *testing.T) {
	r, p := alone(t, rig.Options{})
	for game := range rig.InOrder(games) {
		board := begin(p, game).Message
		id := strings.Split(board.Rows[0].Components[0].CustomID, ":")[1]
		for _, damaged := range []string{
			"?", ":", "nothing:" + id, "p", "p:", "p:!", "p:zzzzzzzzzzzzzzzzzzzz", "p:1:confirm:1", "menu:0", "rules:chess", "share:" + id,
			"p:" + id + ":dance:2", "p:" + id + ":peg:2:99", "p:" + id + ":hole:2:0", "p:" + id + ":row:2:2", "p:" + id + ":open:2:ZZ999",
			"review:" + id, "hint:" + id + ":everything", "new:1:0:0:chess/easy/0", "again::::", "coop:minesweeper/1x1x1/0",
		} {
			p.Act(standin.ForgePress(board, damaged)).Refused("/help")
		}
		p.Run(game)
		p.Win()
	}
	for _, in := range []standin.Interaction{
		{Type: chat.CommandInteraction, Data: []byte(`{"id":"1","type":1,"name":"retired"}`)},
		{Type: chat.CommandInteraction, Data: []byte(`{"name":7}`)},
		{Type: chat.CommandInteraction},
		{Type: chat.ComponentInteraction, Data: []byte(`{"component_type":99}`), Message: p.Message},
		{Type: chat.ModalInteraction, Data: []byte(`{"custom_id":"retired","components":[]}`)},
	} {
		p.Act(standin.Raw(in)).Refused("I do not understand", "/help")
	}
	retiredLevel := `{"id":"1","type":1,"name":"codebreaker","options":[{"name":"level","type":3,"value":"chess"}]}`
	r.Player("bob").Act(standin.Raw(standin.Interaction{Type: chat.CommandInteraction, Data: []byte(retiredLevel)})).Refused("no such level", "Master: easy")
}

func TestADamagedGameIsNotInTheWay(t *testing.T) {
	r, p := alone(t, rig.Options{})
	db := r.DB()
	damage := func() {
		if _, err := db.Exec(`UPDATE games SET secret = x'ff' WHERE status = ?`, engine.Running); err != nil {
			t.Fatal(err)
		}
	}
	for game := range rig.InOrder(games) {
		begin(p, game)
		damage()
		p.Press("menu").Refused("This game is damaged")
		if logged := r.TakeErrors(); len(logged) != 1 {
			t.Errorf("the operator is told %q", logged)
		}
		begin(p, game)
		damage()
		p.Run(game).Shows("Your last game was damaged").Offers("type")
	}
	p.Run("stats").Shows("No finished games yet")
}
