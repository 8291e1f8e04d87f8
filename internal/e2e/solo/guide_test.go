package solo_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pegmine/engine/minesweeper"
	"pegmine/internal/e2e/rig"
	"pegmine/internal/player"
	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
)

// around lists the cells with a face that touch a centre.
func around(f player.Minefield, centre minesweeper.Cell, face minesweeper.Face) []minesweeper.Cell {
	return slices.DeleteFunc(f.Cells(face), func(c minesweeper.Cell) bool {
		return max(c.Column-centre.Column, centre.Column-c.Column, c.Row-centre.Row, centre.Row-c.Row) != 1
	})
}

func TestRules(t *testing.T) {
	perform(t, map[string]scene{
		"the Code Breaker example is true": func(t *testing.T, p *rig.Player) {
			p.Run("rules", "game", "codebreaker")
			example := p.Press("Next").Shows("Example").Message.Embeds[0].Description
			lines := strings.FieldsFunc(example, func(r rune) bool { return r == '\n' })
			if len(lines) < 4 {
				t.Fatalf("the example is %q", lines)
			}
			for pair := range slices.Chunk(lines[1:], 2) {
				line, parts := pair[0], strings.Split(pair[0], "  ")
				want := score(player.ReadRow(lines[0]), player.ReadRow(parts[0]))
				if player.ReadClue(parts[1]) != want || pair[1] != fmt.Sprintf("-# exact: %d, misplaced: %d", want.Exact, want.Misplaced) {
					t.Errorf("%s should have %+v", line, want)
				}
			}
		},
		"the Minesweeper example is true": func(t *testing.T, p *rig.Player) {
			text := p.Run("rules", "game", "minesweeper").Message.Text() + "\n" + p.Press("Next").Message.Text()
			parts := regexp.MustCompile(`(?s)(.*)The 1 at (\w+) touches only one hidden cell, so (\w+) is a mine(.*)The number at (\w+) then`).FindStringSubmatch(text)
			if parts == nil {
				t.Fatalf("the example is:\n%s", text)
			}
			before, corner, mine := player.ParseMinefield(parts[1]), cell(t, parts[2]), parts[3]
			if before.Faces[corner] != 1 || player.Names(around(before, corner, minesweeper.Hidden)...) != mine {
				t.Errorf("%v does not prove %s:\n%s", corner, mine, text)
			}
			then, chord := player.ParseMinefield(parts[4]), cell(t, parts[5])
			if then.Faces[chord] != 1 || player.Names(around(then, chord, minesweeper.Flagged)...) != mine ||
				len(around(before, chord, minesweeper.Hidden)) < 2 || len(around(then, chord, minesweeper.Hidden)) > 0 {
				t.Errorf("%v is not chorded:\n%s", chord, text)
			}
		},
		"the pages explain the signs, the menu and hints, and end in Play": func(t *testing.T, p *rig.Player) {
			for game, signs := range rig.InOrder(map[string][]string{
				"codebreaker": {"● **exact**", "○ **misplaced**", "The pencil", "📋", "⌨️"},
				"minesweeper": {"🟫 a hidden", "🟨 a hidden", "🟪 the cell", "⬛ an open", "🚩 flag", "🧨 mine", "💥 exploded", "❌ wrong", "⛏️", "⏭️", "🧭", "⌨️"},
			}) {
				text := p.Run("rules", "game", game).Shows("(◀️ Previous)").Lacks("Play]").String()
				for p.Can("Next") {
					text += p.Press("Next").Private().String()
				}
				for _, sign := range append(signs, "**Menu**", "**Hint**", "**Give up**", "pauses", "par") {
					if !strings.Contains(text, sign) {
						t.Errorf("%q is not explained in:\n%s", sign, text)
					}
				}
				p.Press("Play").Shows(firstLevel[game]).Offers("type").Public()
			}
		},
		"a first board says the aim and offers them, until the first move": func(_ *testing.T, p *rig.Player) {
			for game, aim := range rig.InOrder(map[string]string{"codebreaker": "Find the hidden code", "minesweeper": "Open every cell that has no mine"}) {
				p.Run(game, games[game].start...).Shows(aim, "📖\u00a0Rules")
				p.Press("rules").Shows("the rules", aim).Private()
				firstMove(p, game).Lacks(aim, "Rules")
			}
		},
		"they are those of the game in play, and leave its message alone": func(t *testing.T, p *rig.Player) {
			board := p.Run("minesweeper").Message
			p.Run("rules").Shows("Minesweeper: the rules").Private()
			p.On(board).Press("menu")
			rules := p.Press("rules").Shows("Minesweeper: the rules").Message
			if other := p.Press("Code Breaker").Shows("Code Breaker: the rules").Message; rules.ID == board.ID || other.ID != rules.ID {
				t.Error("the rules should open in a message of their own, and turn within it")
			}
		},
	})
}

func TestHelpLeadsToTheGamesAndThePlayersCommands(t *testing.T) {
	r, member := alone(t, rig.Options{})
	home := member.Run("help").Private().Lacks("`/").Message
	member.Press("Code Breaker").Shows("Easy", "Row 1").Public()
	member.On(home).Press("Minesweeper").Shows("Beginner", "Mines left").Public()
	member.On(home).Press("Daily").Offers("day")
	member.On(home).Press("Rules").Shows(": the rules").Private()
	for _, p := range []*rig.Player{member, r.Seat(standin.User{Permissions: chat.Member | chat.Administrator}, standin.Place{})} {
		p.Run("help")
		help := p.Press("Commands").Shows().Private()
		for _, c := range r.Discord.Commands() {
			offered := slices.ContainsFunc(p.Commands(), func(own chat.Command) bool { return own.Name == c.Name })
			if listed := strings.Contains(help.String(), "`/"+c.Name); c.Name != "help" && listed != offered {
				t.Errorf("/%s is offered: %t, listed: %t", c.Name, offered, listed)
			}
		}
		p.Press("Back").Offers("Minesweeper", "Commands")
	}
}
