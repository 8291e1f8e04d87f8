package hosting

import (
	"slices"
	"strings"
	"testing"
	"time"

	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
	"pegmine/internal/standin/rest"
	"pegmine/internal/testdb"
)

// community is a server, and what it should have seen.
type community struct {
	place   standin.Place
	zone    *time.Location
	role    chat.ID
	boss    person
	players [2]person
	// turn is its next midnight, by the standard library alone.
	turn time.Time
	// posts has a text of each post that is due, in order.
	posts []string
}

func (f *fleet) found(i int, zone string) *community {
	id := home.GuildID + chat.ID(10*i)
	c := &community{place: standin.Place{GuildID: id, ChannelID: id + 1}, posts: []string{"every day"}}
	c.players = [2]person{f.member("even", c.place), f.member("odd", c.place)}
	f.SetBotPermissions(id, chat.Posting|chat.ManageRoles|chat.ReadHistory)
	c.role = f.PutRole(id, chat.Role{Name: "Champion"}).ID
	c.boss = f.host(c.place, "time-zone", zone, "champion-role", c.role.String())
	var err error
	c.zone, err = time.LoadLocation(zone)
	f.must(err)
	c.turn = c.midnight(f.Clock().Now(), 1)
	return c
}

func (c *community) midnight(t time.Time, daysOn int) time.Time {
	year, month, day := t.In(c.zone).Date()
	return time.Date(year, month, day+daysOn, 0, 0, 0, 0, c.zone)
}

// playerOf is the only one who plays in the week of a time.
func (c *community) playerOf(t time.Time) person {
	_, week := t.In(c.zone).ISOWeek()
	return c.players[week%2]
}

// expect notes that the post of the day that is running is due.
func (c *community) expect(now time.Time) {
	c.posts, c.turn = append(c.posts, c.midnight(now, 0).Format(time.DateOnly)), c.midnight(now, 1)
}

func (f *fleet) audit(all []*community) {
	f.t.Helper()
	f.settle()
	for _, c := range all {
		f.wantPosts(c.place, len(c.posts))
		for i, post := range f.Posts(c.place.ChannelID) {
			if !strings.Contains(post.Text(), c.posts[i]) {
				f.t.Fatalf("post %d in %v is not of %q:\n%s", i, c.zone, c.posts[i], post.Text())
			}
		}
	}
}

// mishap moves the clock to when a post in a channel falls due, and gets in its way.
type mishap func(f *fleet, channel chat.ID, due time.Time)

func posting(failure rest.Failure, channel chat.ID, accepted bool, calls int) rest.Outage {
	return rest.Outage{Failure: failure, Applied: accepted, Calls: calls, Method: "POST", Path: "/channels/" + channel.String()}
}

// timeout loses one request or its answer, which the bot repeats by itself.
func timeout(accepted bool) mishap {
	return func(f *fleet, channel chat.ID, due time.Time) {
		f.FailREST(posting(rest.Hang, channel, accepted, 1))
		f.set(due)
	}
}

// lostAnswers goes on until the bot gives up, and then until Discord has forgotten the nonce.
func lostAnswers(f *fleet, channel chat.ID, due time.Time) {
	before := f.failures()
	f.FailREST(posting(rest.Reset, channel, true, -1))
	f.set(due)
	f.until("the bot gave up", func() bool { return f.failures() > before })
	f.FailREST(rest.Outage{})
	f.set(due.Add(2 * standin.NonceLifetime))
}

// killed kills the bots before or after Discord accepts the post, and leaves them down for a while.
func killed(accepted bool, down time.Duration) mishap {
	return func(f *fleet, channel chat.ID, due time.Time) {
		before := len(f.Posts(channel))
		f.FailREST(posting(rest.Hang, channel, accepted, -1))
		f.set(due)
		f.until("the post was under way", func() bool {
			return f.count("outbox WHERE tries > 0 AND chore <> 'role'") > 0 && accepted == (len(f.Posts(channel)) > before)
		})
		f.kill()
		f.FailREST(rest.Outage{})
		f.set(due.Add(down))
		f.start()
	}
}

// In this month summer time begins in Los Angeles and, by skipping a midnight, in Beirut, and ends in Auckland.
func TestEveryPostOfAMonthHappensOnce(t *testing.T) {
	t.Parallel()
	testdb.Each(t, func(t *testing.T, database string) {
		t.Parallel()
		first := time.Date(2040, time.March, 6, 12, 0, 0, 0, time.UTC)
		f := startFleet(t, database, first)
		all := []*community{f.found(0, "America/Los_Angeles"), f.found(1, "Asia/Beirut"), f.found(2, "Pacific/Auckland")}
		// Here the nonce alone has to do.
		f.SetBotPermissions(all[0].place.GuildID, chat.Posting|chat.ManageRoles)
		// The servers turn in order, so the number of a turn says whose it is: Beirut, Los Angeles, Auckland.
		mishaps := map[int]mishap{
			4: timeout(true), 11: timeout(false), 13: killed(true, time.Minute), 26: killed(false, time.Minute),
			39: lostAnswers,
		}
		for _, c := range all {
			c.playerOf(first).daily(1)
		}
		var oddDays int
		for turn := 0; f.Clock().Now().Before(first.AddDate(0, 1, 0)); turn++ {
			c := slices.MinFunc(all, func(a, b *community) int { return a.turn.Compare(b.turn) })
			due := c.turn
			if c.midnight(due, 1).Sub(due) != day {
				oddDays++
			}
			f.set(due.Add(-time.Millisecond))
			f.audit(all)
			if befall := mishaps[turn]; befall != nil {
				befall(f, c.place.ChannelID, due)
			} else {
				f.set(due)
			}
			c.expect(due)
			f.audit(all)

			switch due.Weekday() {
			case time.Monday:
				champion := c.playerOf(due.Add(-time.Hour)).User()
				f.holds(f.wantPosts(c.place, len(c.posts)), "champion", champion.Username)
				if got := f.Holders(c.place.GuildID, c.role); !slices.Equal(got, []chat.ID{champion.ID}) {
					t.Fatalf("on %v, %v hold the role and not %s", due, got, champion.Username)
				}
			case time.Wednesday, time.Saturday:
				c.playerOf(due).daily(1)
			default:
			}
		}

		if oddDays != len(all) {
			t.Errorf("the month had %d changes of summer time", oddDays)
		}

		// A podium is accepted just before a kill, and then the bots are down for longer than a quiet week.
		c := all[1]
		card := c.boss.organise("length", "15m").Message
		c.players[0].compete(card, 1)
		killed(true, 10*day)(f, c.place.ChannelID, f.Clock().Now().Add(16*time.Minute))
		c.posts = append(c.posts, "Spring Cup")
		for _, c := range all {
			c.expect(f.Clock().Now())
		}
		f.audit(all)
		f.holds(c.boss.latest(card), "is over")
		if got := f.Invalid(); got.Unauthorized+got.Forbidden > 0 {
			t.Errorf("Discord refused some requests: %+v", got)
		}
	})
}
