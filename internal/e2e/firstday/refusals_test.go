package firstday_test

import (
	"log/slog"
	"strings"
	"testing"
	"time"

	"pegmine/internal/app"
	"pegmine/internal/e2e/process"
	"pegmine/internal/e2e/rig"
	"pegmine/internal/player"
	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
	"pegmine/internal/standin/rest"
)

const plainer = "plainer"

func startLogged(t *testing.T, o rig.Options) (*rig.Rig, *process.Output) {
	t.Parallel()
	log := new(process.Output)
	o.Adjust = func(a *app.Options) {
		a.Log = slog.New(slog.NewMultiHandler(a.Log.Handler(), slog.NewTextHandler(log, nil)))
	}
	return rig.Start(t, o), log
}

func refuse(r *rig.Rig, err *rest.Error, when func(chat.Message) bool) {
	r.Discord.Filter(func(m chat.Message) *rest.Error {
		if when(m) {
			return err
		}
		return nil
	})
}

func hasPicture(m chat.Message) bool { return len(m.Attachments) > 0 }

func TestANameThatAutoModBlocksCostsOnlyTheWordsAroundTheBoard(t *testing.T) {
	r, log := startLogged(t, rig.Options{Tiles: true})
	refuse(r, rest.Blocked, func(m chat.Message) bool { return strings.Contains(m.Text(), "rudeword") })
	p := r.Player("rudeword")
	p.Run("coop", "game", "codebreaker")
	p.Run("guess", "pegs", "1 2 3").Public().Shows(plainer).Offers("🔴")
	if len(p.Message.Embeds) != 1 {
		t.Errorf("the board is gone:\n%s", player.Describe(p.Message))
	}

	p.Run("coop", "game", "minesweeper", "level", "medium")
	p.Run("dig", "cells", "E5").Public().Shows(plainer, "` 5` ").Offers("type")
	wantIn(t, log.String(), "code 200000")
}

func TestARefusedPictureGivesWayToEmoji(t *testing.T) {
	r, log := startLogged(t, rig.Options{})
	p := r.Player("ann")
	p.Run("minesweeper", "level", "medium")
	p.Run("dig", "cells", "E5")
	board := p.Message
	refuse(r, rest.BadField("attachments.0"), hasPicture)
	reply := p.Press("mode").Shows("` 5` ").Lacks("<board.png").Offers("menu")
	if reply.Last().ID != board.ID {
		t.Error("the board was not updated")
	}
	wantIn(t, log.String(), "field=attachments.0")
}

func TestAPictureThatFailsInAnyWayGivesWayToEmoji(t *testing.T) {
	t.Parallel()
	const window = 2 * time.Second
	for name, err := range map[string]*rest.Error{
		"uploads are limited": {Status: 403, Code: 400001, Message: "Access to file uploads has been limited for this guild"},
		"server errors":       {Status: 500, Message: "Internal Server Error"},
	} {
		t.Run(name, func(t *testing.T) {
			r, _ := startLogged(t, rig.Options{StandIn: standin.Options{AnswerWindow: window}})
			p := r.Player("ann")
			p.Run("minesweeper", "level", "medium")
			refuse(r, err, hasPicture)
			p.Run("dig", "cells", "E5").Public().Shows("` 5` ").Lacks("<board.png")
		})
	}
}

func TestAMoveIsShownWhateverIsRefused(t *testing.T) {
	r, _ := startLogged(t, rig.Options{Tiles: true})
	for name, c := range map[string]struct {
		when  func(chat.Message) bool
		shows []string
	}{
		"embeds": {func(m chat.Message) bool { return len(m.Embeds) > 0 }, []string{plainer, "` 9` "}},
		"emoji on buttons": {func(m chat.Message) bool {
			_, found := m.Find(func(c chat.Component) bool { return c.Emoji != nil })
			return found
		}, []string{plainer, "` 9` "}},
		"any text": {func(m chat.Message) bool { return m.Text() != "" }, nil},
	} {
		t.Run(name, func(t *testing.T) {
			r.Discord.Filter(nil)
			p := r.Player(name).In(t)
			p.Run("minesweeper", "level", "beginner")
			board := p.Message
			refuse(r, rest.BadField("anything"), c.when)
			after := p.Press("E5").Shows(c.shows...).Offers("menu").Last()
			if after.ID != board.ID || p.Can("E5") {
				t.Errorf("the move is not shown:\n%s", player.Describe(after))
			}
		})
	}
}

func TestAPictureThatIsSlowerThanTheWindowStillArrives(t *testing.T) {
	t.Parallel()
	const window = 4 * time.Second
	for _, delay := range []time.Duration{window * 6 / 10, window * 11 / 10} {
		t.Run(delay.String(), func(t *testing.T) {
			r, _ := startLogged(t, rig.Options{StandIn: standin.Options{AnswerWindow: window}})
			p := r.Player("ann")
			p.Run("minesweeper", "level", "medium")
			r.Discord.FailREST(rest.Outage{Failure: rest.SlowUpload, Delay: delay, Calls: -1})
			if m := p.Run("dig", "cells", "E5").Public().Lacks(plainer).Last(); !hasPicture(m) {
				t.Errorf("no picture in:\n%s", player.Describe(m))
			}
		})
	}
}

func TestSlowRefusalsDoNotUseUpTheWindow(t *testing.T) {
	const window = 4 * time.Second
	r, _ := startLogged(t, rig.Options{Tiles: true, StandIn: standin.Options{AnswerWindow: window}})
	p := r.Player("ann")
	p.Run("minesweeper", "level", "beginner")
	refuse(r, rest.Blocked, func(m chat.Message) bool { return m.Text() != "" })
	r.Discord.FailREST(rest.Outage{Failure: rest.Slow, Wait: func() { time.Sleep(window * 22 / 100) }, Calls: -1, Path: "/callback"})
	if p.Press("E5").Shows(); p.Can("E5") {
		t.Errorf("the move is not shown:\n%s", player.Describe(p.Message))
	}
}
