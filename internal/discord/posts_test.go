package discord_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"

	"pegmine/internal/discord"
	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
	"pegmine/internal/standin/rest"
	"pegmine/internal/standin/standintest"
)

// card has a button, an embed and a picture, so it takes all four permissions.
func card(title string) discord.Response {
	return discord.Response{Data: &discordgo.InteractionResponseData{
		Embeds:     []*discordgo.MessageEmbed{{Title: title, Image: &discordgo.MessageEmbedImage{URL: "attachment://card.png"}}},
		Files:      []*discordgo.File{{Name: "card.png", Reader: bytes.NewReader([]byte("\x89PNG\r\n\x1a\n"))}},
		Components: []discordgo.MessageComponent{discordgo.ActionsRow{Components: []discordgo.MessageComponent{discordgo.Button{Label: "Play", CustomID: "play"}}}},
	}}
}

func (r *rig) channel() string { return r.ann.Place().ChannelID.String() }

func (r *rig) post(nonce string, response discord.Response) string {
	r.t.Helper()
	id, err := r.client.Post(r.ctx, r.channel(), nonce, response)
	r.succeeds(err)
	return id
}

func (r *rig) succeeds(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) wantPosts(want ...string) {
	r.t.Helper()
	var got []string
	for _, m := range r.Posts(r.ann.Place().ChannelID) {
		got = append(got, m.Text())
	}
	if !slices.Equal(got, want) {
		r.t.Fatalf("the posts are %q, want %q", got, want)
	}
}

func (r *rig) wantLost(err error, code discord.Code) {
	r.t.Helper()
	if lost, ok := errors.AsType[*discord.LostAccessError](err); !ok || lost.Code != code || errors.Is(err, discord.ErrMayBePosted) {
		r.t.Errorf("got %v, want lost access with code %d", err, code)
	}
}

func TestAPostIsPressedEditedAndDeleted(t *testing.T) {
	t.Parallel()
	r := newRig(t, setup{})
	r.connect()
	id := r.post("a", private(card("Monday")))
	shown := r.ann.History()[0]
	r.on("play", always(text(updateMessage, "pressed")))
	r.want(r.send(r.ann, standin.Press(shown, shown.Components()[0])), "pressed")
	r.wantPosts("pressed")

	r.succeeds(r.client.Edit(r.ctx, r.channel(), id, card("Tuesday")))
	r.wantPosts("Tuesday")
	r.succeeds(r.client.Delete(r.ctx, r.channel(), id))
	r.succeeds(r.client.Delete(r.ctx, r.channel(), id))
	r.wantPosts()
	r.wantLost(r.client.Edit(r.ctx, r.channel(), id, card("Wednesday")), discord.UnknownMessage)
}

func TestANonceHoldsForAFewMinutes(t *testing.T) {
	t.Parallel()
	r := newRig(t, setup{})
	if first, second := r.post("a", card("one")), r.post("a", card("two")); first != second {
		t.Errorf("the same nonce made %s and %s", first, second)
	}
	r.Clock().Advance(standin.NonceLifetime)
	r.post("a", card("three"))
	r.wantPosts("one", "three")
}

func TestLostAccessIsNotRetried(t *testing.T) {
	t.Parallel()
	deny := func(p chat.Permissions) func(*rig, standin.Place) {
		return func(r *rig, at standin.Place) { r.DenyBot(at.ChannelID, p) }
	}
	for name, c := range map[string]struct {
		lose      func(*rig, standin.Place)
		code      discord.Code
		forbidden int
	}{
		"removed": {func(r *rig, at standin.Place) { r.SetBotMember(at.GuildID, false) }, discord.MissingAccess, 1},
		"deleted": {func(r *rig, at standin.Place) { r.DeleteChannel(at.ChannelID) }, discord.UnknownChannel, 0},
		"view":    {deny(chat.ViewChannel), discord.MissingAccess, 1},
		"send":    {deny(chat.SendMessages), discord.MissingPermissions, 1},
		"embed":   {deny(chat.EmbedLinks), discord.MissingPermissions, 1},
		"attach":  {deny(chat.AttachFiles), discord.MissingPermissions, 1},
		"forum": {func(r *rig, at standin.Place) {
			r.PutChannel(chat.Channel{ID: at.ChannelID, GuildID: at.GuildID, Type: chat.ForumChannel})
		}, discord.NotTextChannel, 0},
		"archived": {func(r *rig, _ standin.Place) {
			r.Filter(func(chat.Message) *rest.Error { return rest.ArchivedThread })
		}, discord.ArchivedThread, 0},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, setup{})
			c.lose(r, r.ann.Place())
			_, err := r.client.Post(r.ctx, r.channel(), "a", card("lost"))
			r.wantLost(err, c.code)
			if got := r.Invalid(); got != (standin.Invalid{Forbidden: c.forbidden}) {
				t.Errorf("the invalid requests are %+v", got)
			}
		})
	}
}

func TestARefusedPostNamesItsFieldOrGivesWayToAPlainerOne(t *testing.T) {
	t.Parallel()
	r := newRig(t, setup{})
	for field, try := range map[string]struct{ nonce, title string }{
		"embeds.0.title": {"a", strings.Repeat("x", 257)},
		"nonce":          {strings.Repeat("n", 26), "fine"},
	} {
		_, err := r.client.Post(r.ctx, r.channel(), try.nonce, card(try.title))
		if refused, ok := errors.AsType[*discord.RefusedBodyError](err); !ok || refused.Field != field || len(r.TakeFaults()) != 1 {
			t.Errorf("got %v, want a refusal of %s", err, field)
		}
	}

	r.FailREST(rest.Outage{Failure: rest.AutoMod, Calls: 1})
	rude := card("rude")
	rude.Plain = func() discord.Response { return card("polite") }
	r.post("a", rude)
	r.wantPosts("polite")
}

func TestAPostWhoseAnswerIsLostGoesOutOnce(t *testing.T) {
	t.Parallel()
	for _, failure := range []rest.Failure{rest.Hang, rest.Reset, rest.ServerError} {
		for _, applied := range []bool{false, true} {
			t.Run(fmt.Sprint(failure, applied), func(t *testing.T) {
				t.Parallel()
				r := newRig(t, setup{retryFor: 3 * time.Second})
				r.FailREST(rest.Outage{Failure: failure, Applied: applied, Calls: 1})
				r.post("a", card("once"))
				r.wantPosts("once")
			})
		}
	}
}

func TestAPostInDoubtIsFoundInTheHistory(t *testing.T) {
	t.Parallel()
	r := newRig(t, setup{})
	r.connect()
	if posts, err := r.client.Recent(r.ctx, r.channel()); posts != nil || err != nil {
		t.Errorf("an unused channel has %v, %v", posts, err)
	}
	r.FailREST(rest.Outage{Failure: rest.Reset, Applied: true, Calls: -1, Method: "POST", Path: "/channels/"})
	if _, err := r.newClient(r.Token(), r.URL(), time.Second).Post(r.ctx, r.channel(), "a", card("perhaps")); !errors.Is(err, discord.ErrMayBePosted) {
		t.Fatalf("got %v", err)
	}
	r.echo("an answer is no post")
	if _, err := r.client.Recent(r.ctx, r.channel()); !errors.Is(err, discord.ErrNoHistory) {
		t.Errorf("without the permission, got %v", err)
	}
	r.SetBotPermissions(r.ann.Place().GuildID, chat.Posting|chat.ReadHistory)
	posts, err := r.client.Recent(r.ctx, r.channel())
	if err != nil || len(posts) != 1 || !slices.Equal(posts[0].CustomIDs, []string{"play"}) {
		t.Errorf("got %v, %v", posts, err)
	}
}

func TestRoles(t *testing.T) {
	t.Parallel()
	r := newRig(t, setup{standin: standin.Options{BucketWindow: time.Millisecond}})
	guild, ann := r.ann.Place().GuildID, r.ann.User().ID
	give := func(user, role chat.ID) error {
		return r.client.GiveRole(r.ctx, guild.String(), user.String(), role.String())
	}
	take := func(user, role chat.ID) error {
		return r.client.TakeRole(r.ctx, guild.String(), user.String(), role.String())
	}
	champion := r.PutRole(guild, chat.Role{Name: "Champion"})
	high := r.PutRole(guild, chat.Role{Name: "Staff", Position: standin.BotRolePosition + 1, Permissions: chat.ManageGuild})

	r.wantLost(give(ann, champion.ID), discord.MissingPermissions)
	r.SetBotPermissions(guild, chat.ManageRoles)
	r.wantLost(give(ann, high.ID), discord.MissingPermissions)
	r.wantLost(give(ann, r.PutRole(guild, chat.Role{Managed: true}).ID), discord.MissingPermissions)
	r.wantLost(give(ann, 7), discord.UnknownRole)
	r.wantLost(give(7, champion.ID), discord.UnknownMember)
	r.succeeds(errors.Join(give(ann, champion.ID), give(ann, champion.ID)))
	if got := r.Holders(guild, champion.ID); !slices.Equal(got, []chat.ID{ann}) {
		t.Errorf("the holders are %v", got)
	}
	r.succeeds(errors.Join(take(ann, champion.ID), take(7, champion.ID), take(ann, 7)))
	if got := r.Holders(guild, champion.ID); got != nil {
		t.Errorf("the holders are %v", got)
	}

	roles, err := r.client.Roles(r.ctx, guild.String())
	if want := (discord.Role{ID: high.ID.String(), Name: "Staff", Permissions: 32}); err != nil || !slices.Contains(roles, want) {
		t.Errorf("got %v, %v", roles, err)
	}
	r.SetBotMember(guild, false)
	_, err = r.client.Roles(r.ctx, guild.String())
	r.wantLost(err, discord.UnknownGuild)
}

// postAll posts n messages at once, by the clients in turn, to that many channels.
func postAll(ctx context.Context, tb testing.TB, s *standin.Server, clients []*discord.Client, n, channels int) {
	tb.Helper()
	ids := make([]chat.ID, channels)
	for i := range ids {
		ids[i] = s.Client(standin.User{}, standin.Place{GuildID: s.Clock().NewID()}).Place().ChannelID
	}
	var posting sync.WaitGroup
	for i := range n {
		posting.Go(func() {
			if _, err := clients[i%len(clients)].Post(ctx, ids[i%channels].String(), s.Clock().NewID().String(), text(newMessage, "hello")); err != nil {
				tb.Error(err)
			}
		})
	}
	posting.Wait()
	for _, id := range ids {
		if got := len(s.Posts(id)); got != n/channels {
			tb.Fatalf("a channel has %d posts, want %d", got, n/channels)
		}
	}
}

func TestAChannelsBucketIsNeverExceeded(t *testing.T) {
	t.Parallel()
	r := newRig(t, setup{standin: standin.Options{BucketWindow: 400 * time.Millisecond}})
	postAll(r.ctx, t, r.Server, []*discord.Client{r.client}, 16, 1)
	if got := r.Invalid().RateLimited; got != 0 {
		t.Errorf("%d requests were rate limited", got)
	}
}

func TestReplicasShareTheGlobalLimit(t *testing.T) {
	t.Parallel()
	r := newRig(t, setup{})
	postAll(r.ctx, t, r.Server, []*discord.Client{r.client, r.newClient(r.Token(), r.URL(), 0), r.newClient(r.Token(), r.URL(), 0)}, 150, 150)
	// Replicas that did not slow down would get 100 in the first second.
	if got := r.Invalid().RateLimited; got > 75 {
		t.Errorf("%d requests were rate limited", got)
	}
}

func TestAnswersDoNotWaitForPosts(t *testing.T) {
	t.Parallel()
	r := newRig(t, setup{standin: standin.Options{GlobalLimit: 2}})
	r.connect()
	ctx, cancel := context.WithCancel(r.ctx)
	var posting sync.WaitGroup
	for i := range 500 {
		posting.Go(func() { _, _ = r.client.Post(ctx, r.channel(), fmt.Sprint(i), text(newMessage, "queued")) })
	}
	r.until("the limit is reached", func() bool { return r.Invalid().RateLimited > 0 })
	for range 20 {
		r.echo("answered")
	}
	cancel()
	posting.Wait()
}

// BenchmarkPosts reports the part of the global limit that is used, and the 429s that it costs.
func BenchmarkPosts(b *testing.B) {
	const posts = 1500
	for _, replicas := range []int{1, 3} {
		b.Run(fmt.Sprint(replicas, " replicas"), func(b *testing.B) {
			s := standintest.Start(b, standin.Options{Lean: true})
			clients := make([]*discord.Client, replicas)
			for i := range clients {
				var err error
				if clients[i], err = discord.NewClient(discord.ClientOptions{Token: s.Token(), APIURL: s.URL()}); err != nil {
					b.Fatal(err)
				}
				defer clients[i].Close()
			}
			for b.Loop() {
				postAll(b.Context(), b, s, clients, posts, posts)
			}
			b.ReportMetric(float64(posts*b.N)/b.Elapsed().Seconds(), "posts/s")
			b.ReportMetric(float64(s.Invalid().RateLimited)/b.Elapsed().Seconds(), "429s/s")
		})
	}
}
