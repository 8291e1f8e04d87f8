// Package solo_test plays single-player games against the whole bot, through the
// stand-in, knowing only what the messages show.
package solo_test

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pegmine/engine"
	"pegmine/engine/codebreaker"
	"pegmine/engine/minesweeper"
	"pegmine/internal/e2e/rig"
	"pegmine/internal/player"
	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
)

var long = flag.Bool("long", false, "run the monkey for longer, and draw every full board in every language and style")

// scene is one player's story.
type scene func(t *testing.T, p *rig.Player)

// perform runs scenes in turn on one bot, each with a new player in a server of its own.
func perform(t *testing.T, scenes map[string]scene) {
	t.Parallel()
	performOn(t, rig.Start(t, rig.Options{}), scenes)
}

func performOn(t *testing.T, r *rig.Rig, scenes map[string]scene) {
	for name, play := range rig.InOrder(scenes) {
		t.Run(name, func(t *testing.T) {
			r.SeedFor(t)
			play(t, newcomer(t, r))
		})
	}
}

func newcomer(t *testing.T, r *rig.Rig) *rig.Player {
	return r.Seat(standin.User{}, standin.Place{GuildID: r.Discord.Clock().NewID()}).In(t)
}

// alone gives a test a bot of its own, and one player.
func alone(t *testing.T, o rig.Options) (*rig.Rig, *rig.Player) {
	t.Parallel()
	r := rig.Start(t, o)
	return r, r.Player("ann")
}

var places = map[string]standin.PlaceKind{
	"server": standin.Guild, "foreign server": standin.ForeignGuild, "DM": standin.BotDM, "group DM": standin.GroupDM,
}

// replace starts a game, giving up any that is in its way.
func replace(p *rig.Player, command string, options ...string) player.Reply {
	reply := p.Run(command, options...).Shows()
	if p.Can("new") {
		return p.Press("new").Shows()
	}
	return reply
}

// keepMessages lets the tokens of the messages so far run out, so that the bot cannot remove them.
func keepMessages(p *rig.Player) { p.Rig.Discord.Clock().Advance(16 * time.Minute) }

// Seeds of boards that some tests need.
const (
	// richBoard is a no-guess beginner board on which logic passes through every position that the tests look for.
	richBoard = 6
	// logicalBoard is a classic beginner board that logic wins.
	logicalBoard = 6
	// unluckyBoard has 50 mines in 9 × 9. Its first opening leaves only guesses, and the best is a mine.
	unluckyBoard = 26
)

// position plays richBoard by logic as far as a position that suits.
func position(t *testing.T, p *rig.Player, suits func(*player.Sweeper) bool) *player.Sweeper {
	t.Helper()
	p.Rig.Pin(richBoard)
	p.Run("minesweeper", "level", "beginner", "no-guess", "true")
	for s := p.Sweeper(player.Typing); s.Step(); {
		if suits(s) {
			return s
		}
	}
	t.Fatal("richBoard has no such position")
	return nil
}

// midgame is a position with a proved mine and several proved safe cells, which is far from won.
func midgame(t *testing.T, p *rig.Player) *player.Sweeper {
	t.Helper()
	return position(t, p, func(s *player.Sweeper) bool { return len(s.Mines()) > 0 && len(s.Safe()) > 1 && len(apart(s)) > 1 })
}

// apart lists the safe cells next to a proved mine. No zero is among them, so each opens alone.
func apart(s *player.Sweeper) []minesweeper.Cell {
	return slices.DeleteFunc(s.Safe(), func(c minesweeper.Cell) bool { return len(beside(s, c, s.Mines())) == 0 })
}

// beside is those of the cells that touch a centre.
func beside(s *player.Sweeper, centre minesweeper.Cell, cells []minesweeper.Cell) []minesweeper.Cell {
	return slices.DeleteFunc(slices.Clone(cells), func(c minesweeper.Cell) bool { return !s.View.Level.Around(centre).Contains(c) })
}

// lastCell plays a beginner board until one cell is left to open.
func lastCell(t *testing.T, p *rig.Player) (last, mine minesweeper.Cell) {
	t.Helper()
	s := position(t, p, func(s *player.Sweeper) bool {
		return len(s.Mines()) == s.View.Level.Mines && len(apart(s)) == len(s.Safe())
	})
	safe := s.Safe()
	if len(safe) > 1 {
		p.Run("dig", "cells", player.Names(safe[1:]...)).Ends(engine.Running)
	}
	return safe[0], s.Mines()[0]
}

func cell(t *testing.T, name string) minesweeper.Cell {
	t.Helper()
	c, ok := minesweeper.ParseCell(name)
	if !ok {
		t.Fatalf("%q is no cell", name)
	}
	return c
}

func wantFace(t *testing.T, p *rig.Player, want minesweeper.Face, cells ...minesweeper.Cell) {
	t.Helper()
	for _, c := range cells {
		if got, ok := p.Minefield().Faces[c]; !ok || got != want {
			t.Fatalf("%v has face %d, want %d:\n%s", c, got, want, player.Describe(p.Message))
		}
	}
}

func wantOpen(t *testing.T, p *rig.Player, cells ...minesweeper.Cell) {
	t.Helper()
	for _, c := range cells {
		if got, ok := p.Minefield().Faces[c]; !ok || !got.Number() {
			t.Fatalf("%v is not open:\n%s", c, player.Describe(p.Message))
		}
	}
}

// wantRows checks the played rows, written as "1 2 _ 4".
func wantRows(t *testing.T, p *rig.Player, want ...string) {
	t.Helper()
	var got []string
	for _, turn := range player.ReadPegboard(p.Message).Turns {
		got = append(got, turn.Guess.String())
	}
	if !slices.Equal(got, want) {
		t.Fatalf("the rows are %q, want %q:\n%s", got, want, player.Describe(p.Message))
	}
}

func wantDraft(t *testing.T, p *rig.Player, want string) {
	t.Helper()
	if got := player.ReadPegboard(p.Message).Draft.String(); got != want {
		t.Fatalf("the draft is %q, want %q:\n%s", got, want, player.Describe(p.Message))
	}
}

// wantNote requires a warning with these texts on the board itself.
func wantNote(t *testing.T, reply player.Reply, texts ...string) {
	t.Helper()
	if reply.Shows(append(texts, "⚠️")...); player.GameOf(reply.Last()) == 0 {
		t.Fatalf("want a note on the board:\n%s", reply)
	}
}

// hasTiles reports whether a message shows any custom emoji.
func hasTiles(m chat.Message) bool {
	return strings.Contains(m.Text(), "<:") || slices.ContainsFunc(m.Components(), func(c chat.Component) bool { return c.Emoji != nil && c.Emoji.ID != 0 })
}

// after is the rest of the line that has a text.
func after(t *testing.T, reply player.Reply, text string) string {
	t.Helper()
	_, rest, _ := strings.Cut(reply.Shows(text).String(), text)
	line, _, _ := strings.Cut(rest, "\n")
	return line
}

// score is the rule for clues, written apart from the engine's.
func score(code, guess codebreaker.Row) (clue codebreaker.Clue) {
	unmatched := map[codebreaker.Peg]int{}
	for hole, peg := range code {
		if guess[hole] == peg {
			clue.Exact++
		} else {
			unmatched[peg]++
		}
	}
	for hole, peg := range guess {
		if code[hole] != peg && unmatched[peg] > 0 {
			unmatched[peg]--
			clue.Misplaced++
		}
	}
	return clue
}

// wantTrueClues checks a finished board's clues against the code that it reveals.
func wantTrueClues(t *testing.T, end player.Reply) {
	t.Helper()
	code := player.ReadRow(after(t, end, "The code: "))
	for i, turn := range player.ReadPegboard(end.Last()).Turns {
		if want := score(code, turn.Guess); turn.Clue != want {
			t.Errorf("row %d has the clue %+v, want %+v:\n%s", i+1, turn.Clue, want, end)
		}
	}
}

var clueStyles = []string{"black and white", "checks and diamonds", "numbers"}

// Entries of the settings. Pictures take most of a large board's time, so long games go without.
const (
	withPictures = "Minesweeper: best for each size"
	noPictures   = "Minesweeper: emoji only"
	onlyPictures = "Minesweeper: picture only"
	inWords      = "Minesweeper: words, for a screen reader"
)

// setLook picks the entries of the settings that have these labels.
func setLook(p *rig.Player, labels ...string) {
	game := p.Message
	p.Run("settings")
	for _, label := range labels {
		p.Pick(label).Shows()
	}
	p.On(game)
}

// played counts the finished games in the player's statistics.
func played(t *testing.T, p *rig.Player) (total int) {
	t.Helper()
	defer p.On(p.Message)
	for _, rest := range strings.Split(p.Run("stats").String(), "Played: ")[1:] {
		total += number(t, rest)
	}
	return total
}

// number reads the number that a text starts with.
func number(t *testing.T, text string) (n int) {
	t.Helper()
	if _, err := fmt.Sscan(strings.ReplaceAll(text, ",", ""), &n); err != nil {
		t.Fatalf("no number starts %q", text)
	}
	return n
}
