package firstday_test

import (
	"strings"
	"testing"

	"pegmine/internal/e2e/rig"
	"pegmine/internal/player"
	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
)

func start(t *testing.T) *rig.Rig {
	t.Parallel()
	return rig.Start(t, rig.Options{StandIn: standin.Options{Pedantic: true}})
}

func TestAFormThatComesBackInLabelsKeepsItsTextAndPlays(t *testing.T) {
	p := start(t).Seat(standin.User{SendsLabels: true}, standin.Place{})
	p.Run("minesweeper", "level", "beginner")
	p.Press("type")
	p.Submit("Z99").Refused("Z99")
	p.Press("type") // the stand-in refuses this one if it has the first one's custom_id
	if got := p.Form.Inputs()[0].Value; got != "Z99" {
		t.Errorf("the form holds %q", got)
	}
	p.Submit("E5").Shows()
}

func TestASuggestionsNameMeansWhatItsValueDoes(t *testing.T) {
	r := start(t)
	// A name of flags has about a fifth more UTF-16 units than code points.
	flags := "A1 B1 C1 D1 E1 F1 G1 H1 A2 B2 C2 D2 E2 F2 G2 H2 A3 B3 C3 D3 E3 F3 G3"
	for _, c := range []struct{ game, command, option, text string }{
		{"codebreaker", "guess", "pegs", "red 2 3"},
		{"codebreaker", "guess", "pegs", "1 2"},
		{"codebreaker", "guess", "pegs", "1 2 purpel!"},
		{"minesweeper", "dig", "cells", "a1-b2"},
		{"minesweeper", "dig", "cells", "Z99"},
		{"minesweeper", "flag", "cells", "a1 i9"},
		{"minesweeper", "flag", "cells", flags},
		{"codebreaker", "stats", "level", "minesweeper/expert"},
	} {
		var results []string
		for _, names := range []bool{false, true} {
			r.Pin(1)
			p := r.Seat(standin.User{SendsNames: names}, standin.Place{})
			if p.Run(c.game); c.game == "minesweeper" {
				p.Run("dig", "cells", "E5")
			}
			if len(p.Suggest(c.command, c.option, c.text)) != 1 {
				t.Fatalf("no suggestion for %q", c.text)
			}
			result := "refused"
			if reply := p.Run(c.command, c.option, c.text); !reply.IsRefusal() {
				result = player.Describe(chat.Message{Embeds: reply.Last().Embeds, Rows: reply.Last().Rows})
			}
			results = append(results, result)
		}
		if results[0] != results[1] {
			t.Errorf("%q by value:\n%s\nby name:\n%s", c.text, results[0], results[1])
		}
	}
}

func TestAManagersSuggestionsAreUnderstoodByName(t *testing.T) {
	r := start(t)
	ann := r.Player("ann")
	ann.Run("codebreaker", "level", "easy")
	ann.Win()
	boss := r.Seat(standin.User{Permissions: chat.Member | chat.ManageGuild, SendsNames: true}, ann.Place())
	for _, c := range []struct {
		command, option, text, want string
		others                      []string
	}{
		{"admin setup", "time-zone", "los a", "Los Angeles", nil},
		{"admin results", "player", "an", "ann", nil},
		{"admin strike", "result", "", "ann", []string{"player", "ann"}},
		{"admin undo", "entry", "", "ann", nil},
		{"admin strike", "player", "an", "ann", nil},
		{"tournament", "length", "120", "2 hours", []string{"name", "Cup", "start", "1h"}},
		{"tournament", "start", "3h", "Starts", []string{"name", "Cup"}},
		{"admin setup", "language", "deu", "Deutsch", []string{"channel", ann.Place().ChannelID.String()}},
	} {
		choices := boss.Suggest(c.command, c.option, c.text, c.others...)
		if len(choices) == 0 {
			t.Fatalf("no suggestion for the %s of /%s", c.option, c.command)
		}
		boss.Run(c.command, append(c.others, c.option, choices[0].Value.Text)...).Shows(c.want)
	}
}

func TestSuggestionsFitInUTF16Units(t *testing.T) {
	p := start(t).Player("ann")
	p.Run("codebreaker")
	if got := p.Suggest("guess", "pegs", strings.Repeat("🔴", 51)); len(got) != 0 {
		t.Errorf("a value of 102 units is offered: %v", got)
	}
	if got := p.Suggest("guess", "pegs", strings.Repeat("😀", 50)); len(got) != 1 {
		t.Errorf("a value of 100 units gets %v", got)
	}
}

func TestPermissionsOfAnyLengthAreRead(t *testing.T) {
	r := start(t)
	r.Seat(standin.User{Permissions: chat.Member | chat.ManageGuild}, standin.Place{}).Run("admin setup").Shows("No channel is set")
	foreign := standin.Place{Kind: standin.ForeignGuild}
	r.Seat(standin.User{}, foreign).Run("coop").Public().Shows()

	// Without Use External Apps, a public reply is forced to be private.
	hidden := r.Seat(standin.User{Permissions: chat.Member &^ chat.UseExternalApps}, foreign)
	hidden.Run("coop").Refused("only to you")
	hidden.Run("codebreaker").Private().Shows()
	hidden.Press("🔴").Private().Shows()
}
