package solo_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"pegmine/engine/minesweeper"
	"pegmine/internal/e2e/rig"
	"pegmine/internal/player"
	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
	"pegmine/locales"
)

// monkey does whatever a Discord client allows, as several users in every place.
// The seed replays its choices and the bot's secrets, and a failure prints its last steps.
type monkey struct {
	*rand.Rand
	t     *testing.T
	rig   *rig.Rig
	users []standin.User
	// seen holds every version of every message, by channel.
	seen map[chat.ID][]chat.Message
	// deck deals out the commands, so that each gets its turn.
	deck  []string
	trail []string
	// used counts the commands and the names of the controls.
	used map[string]int
}

func oneOf[T any](m *monkey, all ...T) T { return all[m.IntN(len(all))] }

func (m *monkey) chance(percent int) bool { return m.IntN(100) < percent }

func (m *monkey) note(format string, args ...any) {
	m.trail = append(m.trail[max(0, len(m.trail)-20):], fmt.Sprintf(format, args...))
}

// visit seats somebody somewhere for a few actions, so that dialogues get finished.
func (m *monkey) visit() {
	user := oneOf(m, m.users...)
	user.Locale = oneOf(m, oneOf(m, locales.Languages()...).Locales...)
	place := standin.Place{Kind: oneOf(m, standin.Guild, standin.Guild, standin.ForeignGuild, standin.BotDM, standin.GroupDM)}
	p := attentive(m.rig.Seat(user, place).In(m.t))
	m.note("%s, in %s, comes to a place of kind %d", user.Username, user.Locale, place.Kind)
	m.rig.Discord.Clock().Advance(oneOf(m, 0, time.Second, time.Minute))
	for range 1 + m.IntN(12) {
		useless := func(shown chat.Message) bool {
			return len(shown.Rows) == 0 || shown.Ephemeral && shown.Cause.UserID != user.ID
		}
		current := slices.DeleteFunc(p.History(), useless)
		old := slices.DeleteFunc(slices.Clone(m.seen[p.Place().ChannelID]), useless)
		switch {
		case len(current) == 0 || len(old) == 0 || m.chance(15):
			m.command(p)
		case m.chance(10):
			m.press(p, oneOf(m, old...))
		case m.chance(15):
			m.press(p, oneOf(m, old[max(0, len(old)-10):]...))
		case m.chance(15) || p.Message.ID == 0:
			m.press(p, current[len(current)-1])
		default:
			m.press(p, p.Message)
		}
	}
}

// sleep lets days pass. The restart first ends the answers under way, whose tokens would expire.
func (m *monkey) sleep() {
	m.note("the bot restarts, and time passes")
	m.rig.Restart()
	m.rig.Discord.Clock().Advance(oneOf(m, 9*time.Hour, 24*time.Hour, 8*24*time.Hour))
}

func (m *monkey) press(p *rig.Player, on chat.Message) {
	usable := slices.DeleteFunc(on.Components(), func(c chat.Component) bool { return c.Disabled || c.Style == chat.Link })
	// The bot may have removed the message. Two pages that lead to each other would keep it for ever.
	if len(usable) == 0 || current(p, on).ID == 0 || len(usable) < 3 && m.chance(40) {
		m.command(p)
		return
	}
	// Of two, it takes the less worn, or it would rarely get deep into a menu.
	c := oneOf(m, usable...)
	if other := oneOf(m, usable...); m.used[player.ControlOf(other).Name] < m.used[player.ControlOf(c).Name] {
		c = other
	}
	m.used[player.ControlOf(c).Name]++
	m.note("presses %s", c.CustomID)
	action := standin.Press(on, c)
	if c.Type == chat.StringSelect {
		value := oneOf(m, c.Options...).Value
		m.note("picks %s", value)
		action = standin.Pick(on, c, value)
	}
	if c.Type == chat.Button && m.chance(30) {
		m.doubleTap(p, on, c)
	} else {
		m.act(p, action)
	}
}

// doubleTap taps one place twice. The second tap finds the same button or the one that has
// taken its place, and must do nothing that cannot be undone.
func (m *monkey) doubleTap(p *rig.Player, on chat.Message, aimed chat.Component) {
	first := p.Act(standin.Press(on, aimed))
	m.read(p, first)
	now := current(p, on)
	button, ok := aimed, first.Type != chat.OpenModal && now.ID != 0 // a form covers the message
	if ok && m.chance(70) {
		button, ok = under(on, aimed, now, m.chance(50))
		// On a message that was out of date, the finger's place says nothing of what has changed.
		ok, on = ok && now.Version <= on.Version+1, now
	}
	if !ok {
		return
	}
	m.used["second tap"]++
	m.note("taps again, on %s", button.CustomID)
	before := progressOf(m.t, m.rig)
	m.rig.Discord.Clock().Advance(tapGap)
	reply := hastily(m.t, p, on, button)
	after := progressOf(m.t, m.rig)
	if a, b := player.ControlOf(aimed), player.ControlOf(button); a.Cell() == b.Cell() && slices.ContainsFunc([]string{a.Name, b.Name}, removesFlag) {
		after.moves = before.moves // the flag that was aimed at has gone on and off
	}
	if after != before {
		m.t.Fatalf("the second tap turned %+v into %+v, on:\n%s", before, after, player.Describe(on))
	}
	m.read(p, reply)
}

func removesFlag(verb string) bool { return verb == "unflag" || verb == "flagged" }

// byName gives the options of each command and subcommand.
func byName(commands []chat.Command) map[string][]chat.Option {
	all := map[string][]chat.Option{}
	for _, c := range commands {
		if !slices.ContainsFunc(c.Options, chat.Option.Nests) {
			all[c.Name] = c.Options
			continue
		}
		for _, sub := range c.Options {
			all[c.Name+" "+sub.Name] = sub.Options
		}
	}
	return all
}

func (m *monkey) command(p *rig.Player) {
	offered := byName(p.Commands())
	usable := func(name string) bool { _, ok := offered[name]; return ok }
	if !slices.ContainsFunc(m.deck, usable) {
		// Games need many more commands than the rest do.
		cards := slices.Concat(slices.Sorted(maps.Keys(byName(m.rig.Discord.Commands()))),
			slices.Repeat([]string{"codebreaker", "guess", "guess", "minesweeper", "dig", "dig"}, 2))
		m.Shuffle(len(cards), func(i, j int) { cards[i], cards[j] = cards[j], cards[i] })
		m.deck = append(m.deck, cards...)
	}
	i := slices.IndexFunc(m.deck, usable)
	name := m.deck[i]
	m.deck = slices.Delete(m.deck, i, i+1)
	args := standin.Args{}
	for _, o := range offered[name] {
		if o.Required || m.chance(30) && (o.Type != chat.IntegerOption || m.chance(60)) {
			args[o.Name] = m.value(p, name, o)
		}
	}
	m.used["/"+name]++
	m.note("runs /%s %q", name, args)
	m.act(p, standin.Run(name, args))
}

func (m *monkey) value(p *rig.Player, command string, o chat.Option) string {
	switch {
	case len(o.Choices) > 0:
		return oneOf(m, o.Choices...).Value.Text
	case o.Type == chat.BooleanOption:
		return strconv.FormatBool(m.chance(50))
	case o.Type == chat.IntegerOption:
		return strconv.Itoa(oneOf(m, 1+m.IntN(7), 5+m.IntN(6), 5+m.IntN(16), oneOf(m, -1, 0, 100, 9991)))
	case o.Type == chat.ChannelOption:
		return p.Place().ChannelID.String()
	case o.Type == chat.RoleOption:
		// A server's @everyone role has the server's ID.
		return p.Place().GuildID.String()
	case o.Type == chat.UserOption:
		return oneOf(m, standin.AppID, oneOf(m, m.users...).ID, oneOf(m, m.users...).ID).String()
	}
	text := m.text(p, command)
	if o.Autocomplete {
		m.note("types %q into /%s", text, command)
		if choices := p.Suggest(command, o.Name, oneOf(m, "", text)); len(choices) > 0 {
			return oneOf(m, choices...).Value.Text
		}
	}
	return text
}

// text is mostly what would suit a command or the field of a form.
func (m *monkey) text(p *rig.Player, field string) string {
	var pieces []string
	switch {
	case m.chance(8):
		return oneOf(m, "@everyone", "`", "**", "\u202e1", "🇩🇪", "0", "<@1>", strings.Repeat("ש😀", 45))
	case field == "guess":
		for range oneOf(m, 3, 3, 4, 5, 6, 7, max(2, len(player.ReadPegboard(p.Message).Draft))) {
			pieces = append(pieces, oneOf(m, "1", "2", "3", "4", "5", "red", "🟡", "_"))
		}
	default:
		cell := func() string { return minesweeper.Cell{Column: m.IntN(9), Row: m.IntN(9)}.String() }
		for range 1 + m.IntN(4) {
			pieces = append(pieces, oneOf(m, cell(), cell(), cell(), "!"+cell(), cell()+":"+cell()))
		}
	}
	return strings.Join(pieces, " ")
}

func (m *monkey) act(p *rig.Player, action standin.Action) {
	actions := []standin.Action{action}
	if m.chance(5) {
		actions = append(actions, action)
	}
	for _, reply := range p.AtOnce(actions...) {
		m.read(p, reply)
	}
}

// read takes in an answer, and fills in any form.
func (m *monkey) read(p *rig.Player, reply player.Reply) {
	for _, shown := range append(reply.FollowUps, reply.Message) {
		m.seen[shown.ChannelID] = append(m.seen[shown.ChannelID], shown)
	}
	if reply.IsRefusal() && notUnderstood(reply.Last().Content) {
		m.t.Fatalf("the bot does not understand what it offered: %s", reply)
	}
	if reply.Type == chat.OpenModal {
		var values []string
		for _, input := range reply.Modal.Inputs() {
			values = append(values, m.text(p, input.CustomID))
		}
		m.note("submits %q to %s", values, reply.Modal.CustomID)
		m.act(p, standin.Submit(reply.Modal, values...))
	}
}

func notUnderstood(text string) bool {
	return slices.ContainsFunc(locales.Languages(), func(l locales.Language) bool {
		start, end, _ := strings.Cut(locales.For(l.Tag).Fill("error.unknown", locales.Vars{"Command": "\x00"}), "\x00")
		return strings.HasPrefix(text, start) && strings.HasSuffix(text, end)
	})
}

func TestAMonkeyFindsNoFault(t *testing.T) {
	t.Parallel()
	runs, visits := 1, 100
	if *long {
		runs, visits = 8, 1000
	}
	for run := range uint64(runs) {
		t.Run(fmt.Sprint("run ", run), func(t *testing.T) {
			t.Parallel()
			m := &monkey{Rand: rand.New(rand.NewPCG(rig.Seed(t), run)), t: t, rig: guarded(t), seen: map[chat.ID][]chat.Message{}, used: map[string]int{}}
			m.rig.Discord.Clock().Set(time.Date(2040, time.March, 14, 12, 0, 0, 0, time.UTC))
			for _, user := range []standin.User{
				{Username: "manager", Permissions: chat.Member | chat.Administrator},
				{Username: "member", Nick: "**@everyone** 🇩🇪😀😀😀 محمد"},
				{Username: "muted", GlobalName: strings.Repeat("W_", 16), Permissions: chat.SendMessages},
			} {
				m.users = append(m.users, m.rig.Seat(user, standin.Place{}).User())
			}
			defer func() {
				if t.Logf("used: %v", m.used); t.Failed() {
					t.Logf("the last steps:\n%s", strings.Join(m.trail, "\n"))
				}
			}()
			for visit := range visits {
				if visit%40 == 39 {
					m.sleep()
				}
				m.visit()
				if faults, errors := m.rig.Discord.TakeFaults(), m.rig.TakeErrors(); len(faults)+len(errors) > 0 {
					t.Fatalf("faults: %v\nerrors: %v", faults, errors)
				}
			}
			if m.used["second tap"] == 0 {
				t.Error("nothing was tapped twice")
			}
			for name := range byName(m.rig.Discord.Commands()) {
				if m.used["/"+name] == 0 {
					t.Errorf("/%s was never used", name)
				}
			}
		})
	}
}
