package hosting

import (
	"sync/atomic"
	"testing"

	"pegmine/internal/app"
	"pegmine/internal/e2e/rig"
	"pegmine/internal/player"
	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
)

func TestOneSlowPlayerHoldsUpNobodyOnAPost(t *testing.T) {
	t.Parallel()
	var stallNext atomic.Bool
	stalled, release := make(chan struct{}), make(chan struct{})
	r := rig.Start(t, rig.Options{Adjust: func(o *app.Options) {
		rig.Stall(o, func() {
			if stallNext.Swap(false) {
				close(stalled)
				<-release
			}
		})
	}})
	boss := r.Seat(standin.User{Permissions: chat.Member | chat.ManageGuild}, home)
	post := boss.Run("tournament", "name", "Cup", "game", pegs).Shows().Message
	compete, _ := player.Find(post, "compete")
	table, _ := player.Find(post, "table")
	today := "today:" + pegs + ":0"

	stallNext.Store(true)
	slow, err := boss.Send(standin.ForgePress(post, today))
	if err != nil {
		t.Fatal(err)
	}
	<-stalled
	for _, id := range []string{today, compete.CustomID, table.CustomID} {
		r.Seat(standin.User{}, home).Act(standin.ForgePress(post, id)).Shows()
	}
	close(release)
	boss.Await(slow).Shows("Row 1")
}
