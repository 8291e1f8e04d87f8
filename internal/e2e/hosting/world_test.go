// Package hosting tests a server's own puzzle life: its settings, the daily post, the
// champion's role and tournaments, and that each unprompted post happens once.
package hosting

import (
	"database/sql"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pegmine/internal/app"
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
	tick  = 10 * time.Millisecond
	// stuck is how long anything may take on a machine that is busy with other tests.
	stuck = time.Minute
	// invitation starts the link that adds the bot.
	invitation = "https://discord.com/oauth2/authorize?"
)

// opening is noon on a Wednesday.
var opening = time.Date(2040, time.March, 14, 12, 0, 0, 0, time.UTC)

// home is the channel for the posts, and lobby is another of the same server.
var (
	home    = standin.Place{GuildID: 1300000000000000000, ChannelID: 1300000000000000001}
	lobby   = standin.Place{GuildID: home.GuildID, ChannelID: 1300000000000000002}
	botless = standin.Place{Kind: standin.ForeignGuild, GuildID: 1400000000000000000, ChannelID: 1400000000000000001}
)

// world is a bot whose clock moves only when the test says so.
type world struct {
	*standin.Server
	t    *testing.T
	db   *sql.DB
	seat func(standin.User, standin.Place) *player.Player
	// rig is nil where the bot is a process of its own.
	rig *rig.Rig
}

func start(t *testing.T) *world {
	t.Parallel()
	return startOn(t, "")
}

func onBoth(t *testing.T, flow func(*testing.T, *world)) {
	t.Parallel()
	testdb.Each(t, func(t *testing.T, database string) {
		t.Parallel()
		flow(t, startOn(t, database))
	})
}

func startOn(t *testing.T, database string) *world {
	// Short buckets spare the wait of a test that posts often at one moment.
	r := rig.Start(t, rig.Options{
		Database: database, StandIn: standin.Options{BucketWindow: 50 * time.Millisecond}, Adjust: func(o *app.Options) { o.ErrandTick = tick },
	})
	r.Discord.Clock().Freeze()
	r.Discord.Clock().Set(opening)
	seat := func(u standin.User, p standin.Place) *player.Player { return r.Seat(u, p).Player }
	return &world{Server: r.Discord, t: t, db: r.DB(), seat: seat, rig: r}
}

func (w *world) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func (w *world) count(query string, args ...any) (n int) {
	w.t.Helper()
	w.must(w.db.QueryRowContext(w.t.Context(), `SELECT COUNT(*) FROM `+query, args...).Scan(&n))
	return n
}

func (w *world) until(what string, done func() bool) {
	w.t.Helper()
	for began := time.Now(); !done(); time.Sleep(tick) {
		if time.Since(began) > stuck {
			w.t.Fatalf("it never came about that %s, at %v", what, w.Clock().Now())
		}
	}
}

// settle waits until the bot has done all that is due.
func (w *world) settle() {
	w.t.Helper()
	w.until("nothing was due", func() bool { return w.count(`outbox WHERE due_at <= $1`, w.Clock().Now().UnixMilli()) == 0 })
}

func (w *world) wait(d time.Duration) {
	w.t.Helper()
	w.settle()
	w.Clock().Advance(d)
	w.settle()
}

// restart settles first, as the lease of an errand that is cut short never ends on a still clock.
func (w *world) restart(down time.Duration) {
	w.t.Helper()
	w.settle()
	w.rig.Stop()
	w.Clock().Advance(down)
	w.rig.Restart()
}

func (w *world) wantPosts(place standin.Place, n int) (last chat.Message) {
	w.t.Helper()
	posts := w.Posts(place.ChannelID)
	if n > 0 && len(posts) > 0 {
		last = posts[len(posts)-1]
	}
	if len(posts) != n {
		w.t.Fatalf("%d posts at %v, want %d; the last:\n%s", len(posts), w.Clock().Now(), n, player.Describe(last))
	}
	return last
}

// holds requires the texts in their order.
func (w *world) holds(m chat.Message, texts ...string) {
	w.t.Helper()
	rest := player.Describe(m)
	for _, text := range texts {
		var found bool
		if _, rest, found = strings.Cut(rest, text); !found {
			w.t.Fatalf("want %q, in the order of %q, in:\n%s", text, texts, player.Describe(m))
		}
	}
}

func (w *world) lacks(m chat.Message, texts ...string) {
	w.t.Helper()
	for _, text := range texts {
		if strings.Contains(player.Describe(m), text) {
			w.t.Fatalf("want no %q in:\n%s", text, player.Describe(m))
		}
	}
}

func countdown(t time.Time) string { return fmt.Sprintf("<t:%d:R>", t.Unix()) }

type person struct {
	*player.Player
	w *world
}

func (w *world) member(name string, place standin.Place) person {
	return person{w.seat(standin.User{Username: name}, place), w}
}

func (w *world) manager(place standin.Place) person {
	return person{w.seat(standin.User{Username: "boss", Permissions: chat.Member | chat.ManageGuild | chat.ManageRoles}, place), w}
}

// host sets a place as its server's channel.
func (w *world) host(place standin.Place, options ...string) person {
	w.t.Helper()
	boss := w.manager(place)
	boss.setup(append(options, "channel", place.ChannelID.String())...).Shows()
	return boss
}

func (p person) setup(options ...string) player.Reply {
	p.w.t.Helper()
	return p.Run("admin setup", options...).Private()
}

func (p person) at(place standin.Place) person { return person{p.w.seat(p.User(), place), p.w} }

func (p person) on(m chat.Message) person {
	p.Message = m
	return p
}

func (p person) id() string { return p.User().ID.String() }

// latest is a message as it stands now.
func (p person) latest(m chat.Message) chat.Message {
	p.w.t.Helper()
	history := p.History()
	i := slices.IndexFunc(history, func(other chat.Message) bool { return other.ID == m.ID })
	if i < 0 {
		p.w.t.Fatalf("the message is gone:\n%s", player.Describe(m))
	}
	return history[i]
}

func (p person) peek() player.Stored {
	p.w.t.Helper()
	g, err := player.Peek(p.w.t.Context(), p.w.db, player.Subject(p.Message))
	p.w.must(err)
	return g
}

// miss plays a row of one colour, which no standard level allows as a code.
func (p person) miss() player.Reply {
	p.w.t.Helper()
	return p.Run("guess", "pegs", strings.Repeat("1 ", len(p.peek().Code()))).Shows()
}

// crack wins in so many rows. The last goes by the form, which leaves the bot no old board to tidy away.
func (p person) crack(rows int) player.Reply {
	p.w.t.Helper()
	for range rows - 1 {
		p.miss()
	}
	p.Press("type")
	return p.Submit(p.peek().Code().String()).Shows()
}

// daily wins today's code in so many rows.
func (p person) daily(rows int) player.Reply {
	p.w.t.Helper()
	p.Run("daily", "game", pegs)
	p.Press("day")
	return p.crack(rows)
}

func (p person) toggleHidden() {
	p.w.t.Helper()
	p.Run("privacy")
	p.Press("hide").Shows()
}

func (p person) erase() {
	p.w.t.Helper()
	p.Run("privacy")
	p.Press("forget", "erase").Shows()
}

func (p person) export() string {
	p.w.t.Helper()
	p.Run("privacy")
	return string(p.Press("export").Last().Attachments[0].Data)
}
