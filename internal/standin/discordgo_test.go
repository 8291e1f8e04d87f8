package standin_test

import (
	"bytes"
	"net/http"
	"net/url"
	"testing"

	"github.com/bwmarrin/discordgo"

	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
	"pegmine/internal/standin/standintest"
)

// redirect sends discordgo's requests to the stand-in.
type redirect struct{ host string }

func (r redirect) RoundTrip(req *http.Request) (*http.Response, error) {
	req = req.Clone(req.Context())
	req.URL.Scheme, req.URL.Host, req.Host = "http", r.host, r.host
	return http.DefaultTransport.RoundTrip(req)
}

func respondWithDiscordgo(dg *discordgo.Session, i *discordgo.Interaction) error {
	noPings := &discordgo.MessageAllowedMentions{Parse: []discordgo.AllowedMentionType{}}
	row := func(c discordgo.MessageComponent) discordgo.MessageComponent {
		return discordgo.ActionsRow{Components: []discordgo.MessageComponent{c}}
	}
	data := &discordgo.InteractionResponseData{
		AllowedMentions: noPings,
		Embeds:          []*discordgo.MessageEmbed{},
		Components: []discordgo.MessageComponent{
			row(discordgo.Button{Label: "Type", CustomID: "type", Emoji: &discordgo.ComponentEmoji{Name: "⌨️"}}),
		},
	}
	respond := func(kind discordgo.InteractionResponseType) error {
		return dg.InteractionRespond(i, &discordgo.InteractionResponse{Type: kind, Data: data})
	}
	switch in := i.Data.(type) {
	case discordgo.ApplicationCommandInteractionData:
		data.Content = i.Member.User.Username + " challenges " + in.Resolved.Users[in.Options[0].UserValue(nil).ID].Username
		return respond(discordgo.InteractionResponseChannelMessageWithSource)
	case discordgo.MessageComponentInteractionData:
		data = &discordgo.InteractionResponseData{CustomID: "form", Title: i.Message.Content, Components: []discordgo.MessageComponent{
			row(discordgo.TextInput{CustomID: "cells", Label: "Cells", Style: discordgo.TextInputShort}),
		}}
		return respond(discordgo.InteractionResponseModal)
	case discordgo.ModalSubmitInteractionData:
		data.Content = in.Components[0].(*discordgo.ActionsRow).Components[0].(*discordgo.TextInput).Value
		if err := respond(discordgo.InteractionResponseUpdateMessage); err != nil {
			return err
		}
		_, err := dg.FollowupMessageCreate(i, true, &discordgo.WebhookParams{
			AllowedMentions: noPings, Components: []discordgo.MessageComponent{}, Flags: discordgo.MessageFlagsEphemeral,
			Embeds:      []*discordgo.MessageEmbed{{Image: &discordgo.MessageEmbedImage{URL: "attachment://board.png"}}},
			Files:       []*discordgo.File{{Name: "board.png", Reader: bytes.NewReader([]byte(png))}},
			Attachments: []*discordgo.MessageAttachment{{ID: "0", Filename: "board.png"}},
		})
		return err
	}
	return nil
}

func TestPlainDiscordgoPlays(t *testing.T) {
	t.Parallel()
	s := standintest.Start(t, standin.Options{})
	dg := must(discordgo.New("Bot " + s.Token()))
	dg.Client = &http.Client{Transport: redirect{must(url.Parse(s.URL())).Host}}
	dg.ShouldReconnectOnError = false
	handled := make(chan error, 3)
	dg.AddHandler(func(dg *discordgo.Session, e *discordgo.InteractionCreate) {
		handled <- respondWithDiscordgo(dg, e.Interaction)
	})
	ok(t, dg.Open())
	defer dg.Close()
	app := must(dg.Application("@me"))
	equal(t, app.VerifyKey, s.PublicKey())
	must(dg.ApplicationCommandBulkOverwrite(app.ID, "", []*discordgo.ApplicationCommand{{
		Name: "challenge", Description: "Challenge a player",
		Options: []*discordgo.ApplicationCommandOption{{Type: discordgo.ApplicationCommandOptionUser, Name: "who", Description: "Whom"}},
	}}))
	ok(t, s.WaitReady(t.Context()))

	ann := s.Client(standin.User{Username: "ann"}, standin.Place{})
	bob := s.Client(standin.User{Username: "bob"}, standin.Place{})
	first := must(ann.Do(t.Context(), standin.Run("challenge", standin.Args{"who": bob.User().ID.String()})))
	button, _ := first.Message.Button("⌨️")
	opened := must(ann.Do(t.Context(), standin.Press(first.Message, button)))
	equal(t, opened.Modal.Title, "ann challenges bob")
	typed := must(ann.Do(t.Context(), standin.Submit(opened.Modal, "C4 D5")))
	equal(t, typed.Type, chat.Update)
	picture := must(typed.Call.FollowUps(t.Context(), 1)).Last()
	file, _ := picture.File(picture.Embeds[0].Image.URL)
	equal(t, string(file.Data), png)
	equal(t, texts(ann), []string{"C4 D5", ""})
	equal(t, texts(bob), []string{"C4 D5"})
	equal(t, first.Message.Text(), "ann challenges bob")
	for range 3 {
		ok(t, <-handled)
	}
}
