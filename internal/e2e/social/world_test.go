// Package social tests, through real messages, what players do around and with
// each other: statistics, leaderboards, settings, privacy and the shared modes.
package social

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pegmine/internal/e2e/rig"
	"pegmine/internal/player"
	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
	"pegmine/internal/testdb"
)

const (
	pegs  = "codebreaker"
	mines = "minesweeper"
	day   = 24 * time.Hour
)

// opening is when every test begins: noon on a Wednesday.
var opening = time.Date(2040, time.March, 14, 12, 0, 0, 0, time.UTC)

// The places. home is the default server.
var (
	home      = standin.Place{}
	elsewhere = standin.Place{GuildID: 1300000000000000000}
	botless   = standin.Place{Kind: standin.ForeignGuild}
	dm        = standin.Place{Kind: standin.BotDM}
	group     = standin.Place{Kind: standin.GroupDM}
)

// world is a bot whose clock moves only when the test says so, so times are exact.
type world struct {
	*rig.Rig
	t *testing.T
}

// start makes the test parallel and starts a world on SQLite.
func start(t *testing.T) *world {
	t.Parallel()
	return startWith(t, rig.Options{})
}

// onBoth runs a main flow on SQLite and on PostgreSQL.
func onBoth(t *testing.T, flow func(*testing.T, *world)) {
	t.Parallel()
	testdb.Each(t, func(t *testing.T, database string) {
		t.Parallel()
		flow(t, startWith(t, rig.Options{Database: database}))
	})
}

func startWith(t *testing.T, o rig.Options) *world {
	r := rig.Start(t, o)
	r.Discord.Clock().Freeze()
	r.Discord.Clock().Set(opening)
	return &world{r, t}
}

func (w *world) wait(d time.Duration) { w.Discord.Clock().Advance(d) }

func (w *world) exec(query string, args ...any) {
	w.t.Helper()
	if _, err := w.DB().ExecContext(w.t.Context(), query, args...); err != nil {
		w.t.Fatal(err)
	}
}

type person struct {
	*rig.Player
	*world
}

func (w *world) seat(u standin.User, p standin.Place) person {
	u.Locale = cmp.Or(u.Locale, "en-GB")
	return person{w.Seat(u, p).In(w.t), w}
}

func (w *world) member(name string) person { return w.seat(standin.User{Username: name}, home) }

func (w *world) manager(name string) person {
	return w.seat(standin.User{Username: name, Permissions: chat.Member | chat.ManageGuild}, home)
}

// crowd seats p01, p02 and so on.
func (w *world) crowd(n int) []person {
	all := make([]person, n)
	for i := range all {
		all[i] = w.member(fmt.Sprintf("p%02d", i+1))
	}
	return all
}

// at is the same user in another place.
func (p person) at(place standin.Place) person { return p.seat(p.User(), place) }

// changed is the same user after a change of name, language or role.
func (p person) changed(change func(*standin.User)) person {
	u := p.User()
	change(&u)
	return p.seat(u, p.Place()).on(p.Message)
}

func (p person) on(m chat.Message) person {
	p.On(m)
	return p
}

func (p person) id() string { return p.User().ID.String() }

// join presses a challenge's button and waits for the private board that follows.
func (p person) join(invitation chat.Message) player.Reply {
	p.t.Helper()
	return p.AwaitFollowUp(p.on(invitation).Press("join").Shows())
}

// public is the channel as a passer-by finds it.
func (w *world) public(place standin.Place) []chat.Message {
	return w.seat(standin.User{ID: 1}, place).History()
}

// latest is a public message as it stands now.
func (p person) latest(m chat.Message) chat.Message {
	p.t.Helper()
	history := p.History()
	i := slices.IndexFunc(history, func(other chat.Message) bool { return other.ID == m.ID })
	if i < 0 {
		p.t.Fatalf("the message is gone:\n%s", player.Describe(m))
	}
	return history[i]
}

// finds requires that a public message holds a text as it stands now, with no further press.
func (p person) finds(m chat.Message, text string) {
	p.t.Helper()
	if now := p.latest(m).Text(); !strings.Contains(now, text) {
		p.t.Fatalf("want %q in:\n%s", text, now)
	}
}

// lines joins texts that must follow each other.
func lines(texts ...string) string { return strings.Join(texts, "\n") }

// date is how a message names the day of a time.
func date(t time.Time) string { return fmt.Sprintf("<t:%d:d>", t.Unix()) }
