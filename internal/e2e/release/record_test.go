package release_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"pegmine/engine"
	"pegmine/internal/e2e/rig"
	"pegmine/internal/player"
	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
	"pegmine/store"
)

var recordInto = flag.String("record", "", "write this release's database and buttons into a new `folder`")

// sort is a control's route, and for a board's button its verb.
func (c control) sort() string {
	route, _, _ := strings.Cut(c.CustomID, ":")
	if route == "p" {
		return "board " + player.ControlOf(chat.Component{CustomID: c.CustomID}).Name
	}
	return route
}

type recorder struct {
	fixture
	t       *testing.T
	rig     *rig.Rig
	players chat.ID
}

func (r *recorder) newPlayer() *rig.Player {
	r.players++
	return seat(r.rig, server+r.players)
}

// keep notes the controls of the player's message.
func (r *recorder) keep(p *rig.Player) *rig.Player {
	for _, c := range p.Message.Components() {
		kept := control{Player: p.User().ID, CustomID: c.CustomID}
		if len(c.Options) > 0 {
			kept.Value = c.Options[len(c.Options)-1].Value
		}
		known := slices.ContainsFunc(r.Controls, func(old control) bool { return old.CustomID == kept.CustomID })
		if c.CustomID != "" && !c.Disabled && !known {
			r.Controls = append(r.Controls, kept)
		}
	}
	return p
}

// press presses the first control of a sort.
func (r *recorder) press(p *rig.Player, sorts ...string) *rig.Player {
	r.t.Helper()
	for _, sort := range sorts {
		c, ok := player.Find(p.Message, sort)
		if !ok {
			r.t.Fatalf("no %s on:\n%s", sort, player.Describe(p.Message))
		}
		action := standin.Press(p.Message, c.Component)
		if len(c.Options) > 0 {
			action = standin.Pick(p.Message, c.Component, c.Options[len(c.Options)-1].Value)
		}
		if reply := p.Act(action).Shows(); sort == "join" || sort == "season" {
			r.keep(p.On(reply.Message)).AwaitFollowUp(reply)
		}
		r.keep(p)
	}
	return p
}

func (r *recorder) run(p *rig.Player, command string, options ...string) *rig.Player {
	p.Run(command, options...).Shows()
	return r.keep(p)
}

func (r *recorder) keepForm(p *rig.Player, text string) {
	fields := map[string]string{p.Form.Inputs()[0].CustomID: text}
	r.Controls = append(r.Controls, control{Player: p.User().ID, CustomID: p.Form.CustomID, Fields: fields})
}

// keepGame notes the game on the player's message, which has had a move.
func (r *recorder) keepGame(name string, p *rig.Player) {
	c, _ := p.Message.Find(func(c chat.Component) bool {
		return strings.HasPrefix(c.CustomID, "p:") || strings.HasPrefix(c.CustomID, "review:")
	})
	redraw := control{Player: p.User().ID, CustomID: "resume:" + strings.Split(c.CustomID, ":")[1]}
	r.Games = append(r.Games, game{Name: name, Redraw: redraw, Status: player.Status(p.Message), Board: board(p)})
	r.keep(p)
}

// modes start a game of a kind, and return who plays it. Every minefield is
// no-guess, so that a test is sure to win it.
func (r *recorder) modes(kind engine.Kind) map[string]func() *rig.Player {
	name, level, custom := string(kind), []string{"level", "hard"}, []string{"pegs", "5", "colours", "6", "rows", "14", "repeats", "2"}
	race, classic := []string{"game", name, "level", "hard"}, []string{"level", "classic"}
	if kind == engine.Minesweeper {
		classic = []string{"level", "classic-intermediate", "no-guess", "true"}
		level, custom = []string{"level", "medium", "no-guess", "true"}, []string{"columns", "9", "rows", "11", "mines", "20", "no-guess", "true"}
	}
	modes := map[string]func() *rig.Player{
		"solo":    func() *rig.Player { return r.run(r.newPlayer(), name, level...) },
		"custom":  func() *rig.Player { return r.run(r.newPlayer(), name, append(custom, "private", "true")...) },
		"daily":   func() *rig.Player { return r.press(r.run(r.newPlayer(), "daily", "game", name), "day") },
		"race":    func() *rig.Player { return r.press(r.run(r.newPlayer(), "challenge race", race...), "join") },
		"co-op":   func() *rig.Player { return r.run(r.newPlayer(), "coop", append(level, "game", name)...) },
		"classic": func() *rig.Player { return r.run(r.newPlayer(), name, classic...) },
		"practice": func() *rig.Player {
			p := r.run(r.newPlayer(), name, level...)
			p.Lose()
			return r.press(p, "review", "practice")
		},
		"tournament": func() *rig.Player {
			return r.press(r.run(r.newPlayer(), "tournament", append(race, "name", "Cup", "puzzles", "2", "length", "1d")...), "compete")
		},
	}
	if kind == engine.CodeBreaker {
		modes["set code"] = func() *rig.Player {
			host, guest := r.newPlayer(), r.newPlayer()
			host.Run("challenge code", "level", "hard", "player", fmt.Sprint(guest.User().ID))
			r.keepForm(host, "5 4 3 2 2")
			host.Submit("5 4 3 2 2").Shows()
			return r.press(r.keep(guest.On(host.Message)), "join")
		}
	}
	return modes
}

// begin makes one safe move, unless a round's first opening has been made.
func (r *recorder) begin(kind engine.Kind, p *rig.Player) *rig.Player {
	if kind == engine.CodeBreaker {
		p.PlayRow(player.Buttons, slices.Repeat(player.ReadRow("🔴"), p.PegLevel().Pegs))
	} else if len(p.Minefield().Cells(0)) == 0 {
		r.press(p, "first")
	}
	return p
}

func (r *recorder) games() {
	for _, kind := range []engine.Kind{engine.CodeBreaker, engine.Minesweeper} {
		modes := r.modes(kind)
		for _, mode := range slices.Sorted(maps.Keys(modes)) {
			start := modes[mode]
			name := string(kind) + ", " + mode
			r.keepGame(name+", running", r.begin(kind, start()))
			p := start()
			p.Solve(player.Buttons).Ends(engine.Won)
			r.keepGame(name+", won", p)
		}
		p := modes["solo"]()
		p.Lose()
		r.keepGame(string(kind)+", lost", p)
		r.press(p, "review")
		r.keepGame(string(kind)+", given up", r.press(r.begin(kind, modes["solo"]()), "menu", "quit", "resign"))
	}
}

func TestRecordARelease(t *testing.T) {
	if *recordInto == "" {
		t.Skip("-record names no folder")
	}
	must(t, os.Mkdir(*recordInto, 0o755))
	r := &recorder{fixture: fixture{folder: *recordInto}, t: t, rig: rig.Start(t, rig.Options{})}
	r.lastWeek()
	r.games()
	r.records()
	r.hosting()
	r.screens()
	// No other stand-in would know the tokens of these messages.
	r.rig.Discord.Clock().Advance(15 * time.Minute)
	r.Saved, r.Commands = r.rig.Discord.Clock().Now().UTC(), commands(r.rig)
	must(t, store.Backup(t.Context(), r.rig.Database, filepath.Join(r.folder, databaseFile), nil))

	done := map[string]bool{}
	for i, c := range slices.Backward(r.Controls) {
		if !done[c.sort()] {
			done[c.sort()] = true
			t.Run(c.sort(), func(t *testing.T) { r.Controls[i].Effect = c.effect(t, r.open(t)) })
		}
	}
	data, err := json.MarshalIndent(r.fixture, "", " ")
	must(t, err)
	must(t, os.WriteFile(filepath.Join(r.folder, fixtureFile), append(data, '\n'), 0o644))
}
