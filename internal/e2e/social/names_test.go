package social

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
	"pegmine/internal/standin/markdown"
)

// The costliest names of Discord's 32 characters: to send once escaped, and to draw.
var (
	longestName  = strings.Repeat("_", 32)
	heaviestName = strings.Repeat("😀*", 16)
)

func (w *world) named(nick string) person {
	return w.seat(standin.User{Username: "user", Nick: nick}, home)
}

func TestNamesFollowThePlayer(t *testing.T) {
	w := start(t)
	ann := w.member("ann")
	ann.win(2, time.Second)
	ann = ann.changed(func(u *standin.User) { u.GlobalName = "Ann" })
	ann.Run(pegs)
	ann.best().Shows("🥇 Ann ·")
	ann = ann.changed(func(u *standin.User) { u.Nick = "Annie" })
	ann.Run("guess", "pegs", "1 1 1")
	w.member("bob").best().Shows("🥇 Annie ·")
}

// The stand-in fails a test for any message that would ping.
func TestHostileNamesStayText(t *testing.T) {
	w := start(t)
	for nick, want := range map[string]string{
		"**bold** `code` ||spoiler||": "\\*\\*bold\\*\\* \\`code\\` \\|\\|spoiler\\|\\|",
		"@everyone <@1> <@&2> <#3>":   `\@everyone \<\@1\> \<\@&2\> \<\#3\>`,
		"[free](https://x) <t:1>":     `\[free\]\(https\://x\) \<t\:1\>`,
		"# big\n> quote":              `\# big \> quote`,
		"\u202egnp\u2066\u200f":       "gnp",
		"🎉🎉🎉🎉🎉🎉🎉🎉🎉🎉🎉🎉":                "🎉🎉",
		"🇫🇷 {{.Name}} %s":             "FR",
		"محمد":                        "محمد\u200e",
		"1. discord.gg/x":             `1\. discord\.gg/x`,
		`\`:                           `\\`,
	} {
		p := w.named(nick)
		p.win(2, time.Second)
		p.best().Shows(" " + want)
		invitation := p.Run("challenge race", "game", pegs).Shows("🏁 " + want).Message
		if spans := markdown.Measure(strings.ReplaceAll(invitation.Content, "🎉", "")).Nodes; spans != 1 {
			t.Errorf("%q is drawn with %d nodes beside the flag", invitation.Content, spans-1)
		}
		p.join(invitation)
		p.solve(time.Second)
		p.on(invitation).Press("close").Shows("🥇 "+want, "🏆 **"+want)
		p.Run("daily", "game", pegs)
		p.Press("day")
		p.solve(time.Second)
		p.Press("share").Shows("\n" + want)
		p.Run("daily").Shows(" " + want)
		p.Run("coop", "game", pegs)
		p.miss(1).Shows("Last move: " + want)
		p.solve(time.Second).Shows("👤 " + want)
	}
}

// packed is a server in which every list is full.
type packed struct {
	crowd      []person
	race, coop chat.Message
}

// pack has players of one name win the daily and a race with long, paused times,
// and play one board together.
func (w *world) pack(nick string) (p packed) {
	for range 26 {
		p.crowd = append(p.crowd, w.named(nick))
	}
	host, racers := p.crowd[0], p.crowd[:25]
	p.race = host.race("game", pegs, "level", "hard")
	for _, enter := range []func(person){func(r person) { r.beginDaily(pegs) }, func(r person) { r.join(p.race) }} {
		for _, r := range racers {
			enter(r)
		}
		w.wait(time.Hour)
		for _, r := range racers {
			board := r.Message
			r.Press("menu")
			w.wait(time.Minute)
			r.on(board).crack(2, time.Second).Shows("with pauses")
		}
	}
	p.coop = host.coopMines(walledIn)
	for i, mover := range p.crowd {
		mover.on(p.coop).typed("dig", "cells", fmt.Sprintf("!%c%d", 'M'+i%3, 1+i/3))
	}
	host.explode()
	return p
}

// The stand-in fails a test for any list that is too long to draw. The tour of
// every locale has the lists that are longest to send.
func TestFullListsOfEmojiNames(t *testing.T) {
	w := start(t)
	full := w.pack(heaviestName)
	last := full.crowd[24]
	last.on(full.race).Press("refresh").Shows("`25`", "wins!")
	last.on(full.coop).Press("edge").Shows("… and 1 more")
	last.Run("leaderboard").Shows("`10`", "is #25", "25 players")
	for _, p := range full.crowd[:25] {
		p.win(2, time.Second)
	}
	last.best().Shows("`10`", "is #25", "25 players")
	last.Run("daily", "game", pegs).Shows("`10`", "`25`")
}

func TestAnInvisibleNicknameCanBeStruck(t *testing.T) {
	w := start(t)
	w.named("\u202e\u200f").win(2, time.Second)
	mod := w.manager("mod")
	mod.best().Shows("🥇 user ·")
	mod.Run("admin strike", "player", "user").Shows("Taken off")
}

func TestAnInvisibleNameIsNotShown(t *testing.T) {
	w := start(t)
	for i, nick := range []string{"\u200b", "\u3164", "\u2800", "\u3164 \u2800\u200b"} {
		t.Run(fmt.Sprintf("%+q", nick), func(t *testing.T) {
			p := person{w.named(nick).at(standin.Place{GuildID: elsewhere.GuildID + chat.ID(i)}).In(t), &world{w.Rig, t}}
			p.win(2, time.Second)
			p.best().Shows("🥇 user ·", own("user", 1))
		})
	}
}

func TestANameCannotPassForAScore(t *testing.T) {
	w := start(t)
	const quoted = "`x · 1 row · 0:00\u200b`"
	p := w.named("x · 1 row · 0:00")
	p.win(5, time.Second)
	p.best().Shows("🥇 " + quoted + " · 5 rows")
	p.playDaily(pegs)
	p.Press("share").Shows(quoted + " solved it")
	p.Run("daily").Shows("🥇 " + quoted + " · 2 rows")
	p.Run("leaderboard").Shows("🥇 " + quoted + " · 10 points")
	race := p.race("game", pegs)
	p.join(race)
	p.solve(time.Second)
	p.on(race).Press("refresh").Shows("🥇 " + quoted + " · 2 rows")
}
