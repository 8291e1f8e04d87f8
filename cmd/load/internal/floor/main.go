// Command floor is the yardstick of the benchmark: a plain discordgo bot with no
// game and no database, which answers everything with 100 emoji and 25 buttons.
package main

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/bwmarrin/discordgo"
)

func main() {
	slog.SetDefault(slog.New(slog.NewTextHandler(os.Stderr, nil)))
	if err := run(); err != nil {
		slog.Error("stopped", "error", err)
		os.Exit(1)
	}
}

// redirect sends discordgo's requests to the stand-in.
type redirect struct {
	host string
	next http.RoundTripper
}

func (r redirect) RoundTrip(req *http.Request) (*http.Response, error) {
	req.URL.Scheme, req.URL.Host, req.Host = "http", r.host, r.host
	return r.next.RoundTrip(req)
}

func run() error {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	api, err := url.Parse(os.Getenv("PEGMINE_DISCORD_API_URL"))
	if err != nil {
		return err
	}
	session, err := discordgo.New("Bot " + os.Getenv("DISCORD_TOKEN"))
	if err != nil {
		return err
	}
	// Discord speaks HTTP/2 and the stand-in does not. With the default of two idle
	// connections the floor would keep dialling, and be too easy to beat.
	session.Client.Transport = redirect{api.Host, &http.Transport{MaxConnsPerHost: 256, MaxIdleConnsPerHost: 256}}
	board := fixedBoard()
	session.AddHandler(func(s *discordgo.Session, e *discordgo.InteractionCreate) {
		kind := discordgo.InteractionResponseUpdateMessage
		if e.Message == nil {
			kind = discordgo.InteractionResponseChannelMessageWithSource
		}
		if err := s.InteractionRespond(e.Interaction, &discordgo.InteractionResponse{Type: kind, Data: board}); err != nil {
			slog.Warn("no answer", "error", err)
		}
	})
	if err := session.Open(); err != nil {
		return err
	}
	commands := []*discordgo.ApplicationCommand{{Name: "board", Description: "Show the board"}}
	if _, err := session.ApplicationCommandBulkOverwrite(session.State.User.ID, "", commands); err != nil {
		return err
	}
	slog.Info("ready")
	<-ctx.Done()
	return session.Close()
}

func fixedBoard() *discordgo.InteractionResponseData {
	board := &discordgo.InteractionResponseData{
		Content:         strings.Repeat(strings.Repeat("🟦", 10)+"\n", 10),
		AllowedMentions: &discordgo.MessageAllowedMentions{Parse: []discordgo.AllowedMentionType{}},
	}
	for row := range 5 {
		var buttons []discordgo.MessageComponent
		for column := range 5 {
			cell := fmt.Sprintf("%c%d", 'A'+column, row+1)
			buttons = append(buttons, discordgo.Button{Label: cell, Style: discordgo.PrimaryButton, CustomID: "cell:" + cell})
		}
		board.Components = append(board.Components, discordgo.ActionsRow{Components: buttons})
	}
	return board
}
