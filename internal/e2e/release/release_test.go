// Package release_test opens what each release wrote, and plays on.
package release_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"pegmine/engine"
	"pegmine/engine/minesweeper"
	"pegmine/internal/app"
	"pegmine/internal/e2e/rig"
	"pegmine/internal/player"
	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
	"pegmine/internal/standin/payload"
	"pegmine/internal/testdb"
	"pegmine/locales"
)

const (
	releases     = "../../../testdata/release-*"
	databaseFile = "pegmine.db"
	fixtureFile  = "messages.json"
	server       = chat.ID(1300000000000000000)
)

// fixture is what players could see and press when a release's database was saved.
type fixture struct {
	folder string
	// Saved is Discord's time then, which decides the day and the week.
	Saved time.Time `json:"saved"`
	// Commands has a line for each command, option and choice.
	Commands []string `json:"commands"`
	Games    []game   `json:"games"`
	// Controls are those of every message, games' or not.
	Controls []control `json:"controls"`
}

// game is a stored game, and a button that redraws it.
type game struct {
	Name   string        `json:"name"`
	Redraw control       `json:"redraw"`
	Status engine.Status `json:"status"`
	Board  []string      `json:"board"`
}

// control is a button, a select with one of its values, or a form with its texts.
type control struct {
	Player   chat.ID           `json:"player"`
	CustomID string            `json:"custom_id"`
	Value    string            `json:"value,omitempty"`
	Fields   map[string]string `json:"fields,omitempty"`
	// Effect is what using it did. It is recorded for one control of each sort.
	Effect string `json:"effect,omitempty"`
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func eachRelease(t *testing.T, test func(*testing.T, fixture)) {
	t.Helper()
	t.Parallel()
	folders, _ := filepath.Glob(releases) // fails only on a malformed pattern
	if len(folders) == 0 {
		t.Fatal("no release is recorded")
	}
	for _, folder := range folders {
		t.Run(filepath.Base(folder), func(t *testing.T) {
			test(t, load(t, folder))
		})
	}
}

func load(t *testing.T, folder string) fixture {
	t.Helper()
	f := fixture{folder: folder}
	data, err := os.ReadFile(filepath.Join(folder, fixtureFile))
	must(t, err)
	must(t, json.Unmarshal(data, &f))
	return f
}

// file is a copy of the database.
func (f fixture) file(t *testing.T) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(f.folder, databaseFile))
	must(t, err)
	database := testdb.SQLite(t)
	must(t, os.WriteFile(database, data, 0o600))
	return database
}

func (f fixture) open(t *testing.T) *rig.Rig {
	t.Helper()
	return f.openOn(t, f.file(t))
}

// openOn runs today's bot a minute after the database was saved.
func (f fixture) openOn(t *testing.T, database string) *rig.Rig {
	t.Helper()
	// The bot starts before the clock is set, and must not find years of posts due.
	r := rig.Start(t, rig.Options{Database: database, Adjust: func(o *app.Options) { o.Now = func() time.Time { return f.Saved } }})
	r.Discord.Clock().Set(f.Saved.Add(time.Minute))
	return r
}

func seat(r *rig.Rig, id chat.ID) *rig.Player {
	user := standin.User{ID: id, Username: fmt.Sprint("player", id%100), Permissions: chat.ManageGuild | chat.ManageRoles}
	return r.Seat(user, standin.Place{GuildID: server})
}

// use sends the control from a stand-in for the message that held it.
func (c control) use(t *testing.T, r *rig.Rig) (*rig.Player, player.Reply) {
	t.Helper()
	p := seat(r, c.Player)
	in := standin.Interaction{Type: chat.ComponentInteraction, Message: p.Run("help").Last()}
	var err error
	switch {
	case c.Fields != nil:
		form := payload.ModalData{CustomID: c.CustomID}
		for id, text := range c.Fields {
			form.Rows = append(form.Rows, payload.InputRow{Type: chat.ActionRow, Inputs: []payload.Input{{Type: chat.TextInput, CustomID: id, Value: text}}})
		}
		in.Type = chat.ModalInteraction
		in.Data, err = json.Marshal(form)
	case c.Value != "":
		in.Data, err = json.Marshal(payload.ComponentData{Type: chat.StringSelect, CustomID: c.CustomID, Values: &[]string{c.Value}})
	default:
		in.Data, err = json.Marshal(payload.ComponentData{Type: chat.Button, CustomID: c.CustomID})
	}
	must(t, err)
	return p, p.Act(standin.Raw(in))
}

// effect uses the control, and describes what came of it in terms that no new
// wording or layout changes.
func (c control) effect(t *testing.T, r *rig.Rig) string {
	t.Helper()
	answer := "screen"
	switch _, reply := c.use(t, r); {
	case reply.Type == chat.OpenModal:
		answer = "form"
	case reply.IsRefusal() && len(reply.Last().Attachments) == 0:
		answer = "refusal"
	case strings.HasPrefix(c.CustomID, "p:") && strings.Contains(reply.Last().Content, "⚠️"): // a note on the board
		answer = "refusal"
	}
	var stored string
	must(t, r.DB().QueryRowContext(t.Context(), `SELECT printf('%d moves, %d running, %d ticking, %d hinted, %d results, %d open rounds, %d hidden, %d strikes, %d seasons',
		(SELECT count(*) FROM moves), (SELECT count(*) FROM games WHERE status = 1), (SELECT count(*) FROM games WHERE since <> 0),
		(SELECT count(*) FROM games WHERE hinted_at >= 0), (SELECT count(*) FROM results), (SELECT count(*) FROM rounds WHERE state = 'open'),
		(SELECT count(*) FROM players WHERE hidden), (SELECT count(*) FROM strikes), (SELECT count(*) FROM seasons))`).Scan(&stored))
	return answer + "; " + stored
}

// board lists the rows with their clues, or the cells that are not hidden.
func board(p *rig.Player) []string {
	if field := p.Minefield(); len(field.Faces) > 0 {
		return cellsByFace(field)
	}
	var lines []string
	for _, turn := range player.ReadPegboard(p.Message).Turns {
		lines = append(lines, fmt.Sprintf("%v: %d+%d", turn.Guess, turn.Clue.Exact, turn.Clue.Misplaced))
	}
	return lines
}

func cellsByFace(field player.Minefield) (lines []string) {
	for face := range minesweeper.WrongFlag + 1 {
		if cells := field.Cells(face); cells != nil && face != minesweeper.Hidden {
			lines = append(lines, fmt.Sprintf("%d: %v", face, cells))
		}
	}
	return lines
}

var cellName = regexp.MustCompile(`[A-Z]+\d+`)

// shown is board for the part that was recorded: a picture has more than a release's close-up had.
func (g game) shown(p *rig.Player) []string {
	var columns, rows []int
	for _, name := range cellName.FindAllString(strings.Join(g.Board, " "), -1) {
		c, _ := minesweeper.ParseCell(name)
		columns, rows = append(columns, c.Column), append(rows, c.Row)
	}
	if columns == nil {
		return board(p)
	}
	field := p.Minefield()
	field.Window.First = minesweeper.Cell{Column: slices.Min(columns), Row: slices.Min(rows)}
	field.Window.Last = minesweeper.Cell{Column: slices.Max(columns), Row: slices.Max(rows)}
	return cellsByFace(field)
}

func commands(r *rig.Rig) (lines []string) {
	var walk func(path string, options []chat.Option)
	walk = func(path string, options []chat.Option) {
		lines = append(lines, path)
		for _, o := range options {
			name := fmt.Sprintf("%s %s(type %d, required %t)", path, o.Name, o.Type, o.Required)
			walk(name, o.Options)
			for _, choice := range o.Choices {
				lines = append(lines, fmt.Sprintf("%s=%s", name, choice.Value.Text))
			}
		}
	}
	for _, c := range r.Discord.Commands() {
		walk(c.Name, c.Options)
	}
	return lines
}

func TestOldButtonsDoWhatTheyDid(t *testing.T) {
	eachRelease(t, func(t *testing.T, f fixture) {
		for _, c := range f.Controls {
			if c.Effect == "" {
				continue
			}
			t.Run(c.sort(), func(t *testing.T) {
				t.Parallel()
				if got := c.effect(t, f.open(t)); got != c.Effect {
					t.Errorf("%s gave %s, want %s", c.CustomID, got, c.Effect)
				}
			})
		}
	})
}

func TestEveryOldButtonIsUnderstood(t *testing.T) {
	eachRelease(t, func(t *testing.T, f fixture) {
		t.Parallel()
		r, tried := f.open(t), map[string]int{}
		_, unknown := control{Player: 1, CustomID: "no such route"}.use(t, r)
		for _, c := range f.Controls {
			// A board has hundreds of buttons that differ only in their game, and their cell or peg.
			const enough = 10
			if tried[c.sort()]++; strings.HasPrefix(c.CustomID, "p:") && tried[c.sort()] > enough {
				continue
			}
			if _, reply := c.use(t, r); reply.String() == unknown.Refused().String() {
				t.Errorf("%s is no longer understood", c.CustomID)
			}
		}
	})
}

// levelChoice finds the command, the subcommand and the value in a line for a level.
var levelChoice = regexp.MustCompile(`^(\w+)(?:( \w+)\(.*\))? level\(.*\)=(.+)$`)

func TestOldCommandsStillWork(t *testing.T) {
	eachRelease(t, func(t *testing.T, f fixture) {
		r := f.open(t)
		now := commands(r)
		for i, line := range f.Commands {
			switch choice := levelChoice.FindStringSubmatch(line); {
			case slices.Contains(now, line):
			case choice == nil:
				t.Errorf("/%s has gone", line)
			default: // the option is autocompleted now, and must still take the value
				p := r.Seat(standin.User{Username: fmt.Sprint("newcomer", i)}, standin.Place{GuildID: server})
				name := locales.For(locales.English).Text("level." + locales.Key(choice[3]))
				reply := p.Run(choice[1]+choice[2], "level", choice[3]).Shows()
				if !strings.Contains(reply.Last().Text(), name) {
					t.Errorf("/%s does not lead to %s:\n%s", line, name, reply)
				}
			}
		}
	})
}
