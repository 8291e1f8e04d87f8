package discord_test

import (
	"cmp"
	"context"
	"log/slog"
	"net"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"
	"go.uber.org/goleak"

	"pegmine/internal/discord"
	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
	"pegmine/internal/standin/gateway"
	"pegmine/internal/standin/standintest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// patience is long enough that only a real failure uses it up.
const patience = 30 * time.Second

const (
	newMessage      = discordgo.InteractionResponseChannelMessageWithSource
	deferredMessage = discordgo.InteractionResponseDeferredChannelMessageWithSource
	deferredUpdate  = discordgo.InteractionResponseDeferredMessageUpdate
	updateMessage   = discordgo.InteractionResponseUpdateMessage
)

type handleFunc = func(context.Context, discord.Interaction) discord.Response

// setup is what a test changes of the usual rig.
type setup struct {
	standin    standin.Options
	dispatcher discord.DispatcherOptions
	retryFor   time.Duration
	apiURL     string // of something in front of the stand-in
}

// rig is the wire between a stand-in and a bot that follows a script. At the end
// it fails the test if any token reached the log.
type rig struct {
	*standin.Server
	t          *testing.T
	ctx        context.Context
	client     *discord.Client
	dispatcher *discord.Dispatcher
	ann        *standin.Client

	mu       sync.Mutex
	script   map[string]handleFunc
	handled  []string
	outcomes map[discord.Outcome]int
	log      strings.Builder
	tokens   []string
}

func newRig(t *testing.T, s setup) *rig {
	t.Helper()
	s.standin.Pedantic = true
	r := &rig{Server: standintest.Start(t, s.standin), t: t, script: map[string]handleFunc{}, outcomes: map[discord.Outcome]int{}}
	var cancel context.CancelFunc
	r.ctx, cancel = context.WithTimeout(context.Background(), 2*patience)
	r.ann, r.tokens = r.user(), []string{r.Token()}
	r.client = r.newClient(r.Token(), cmp.Or(s.apiURL, r.URL()), s.retryFor)
	s.dispatcher.Window = cmp.Or(s.dispatcher.Window, patience)
	s.dispatcher.OnAnswer = func(_ discordgo.InteractionType, outcome discord.Outcome, _ time.Duration) {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.outcomes[outcome]++
	}
	r.dispatcher = discord.NewDispatcher(r.client, discord.Handler{Handle: r.handle, Busy: busy, Broken: broken}, s.dispatcher)
	t.Cleanup(func() {
		defer cancel()
		if err := r.dispatcher.Shutdown(r.ctx); err != nil {
			t.Error(err)
		}
		r.wantNoToken(r.logged())
		if t.Failed() {
			t.Log("the log:\n" + r.logged())
		}
	})
	return r
}

func (r *rig) newClient(token, url string, retryFor time.Duration) *discord.Client {
	r.t.Helper()
	log := slog.New(slog.NewTextHandler(r, &slog.HandlerOptions{Level: slog.LevelDebug}))
	client, err := discord.NewClient(discord.ClientOptions{Token: token, APIURL: url, Logger: log, RetryFor: retryFor})
	if err != nil {
		r.t.Fatal(err)
	}
	r.t.Cleanup(client.Close)
	return client
}

// Write takes the log.
func (r *rig) Write(p []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.log.Write(p)
}

func (r *rig) logged() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.log.String()
}

func (r *rig) wantNoToken(text string) {
	r.t.Helper()
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, token := range r.tokens {
		if strings.Contains(text, token) {
			r.t.Errorf("a token is in %q", text)
		}
	}
}

// wantLine checks an error that is meant for the operator.
func (r *rig) wantLine(err error, parts ...string) {
	r.t.Helper()
	if err == nil {
		r.t.Fatalf("no error, want one with %q", parts)
	}
	r.wantNoToken(err.Error())
	if strings.Contains(err.Error(), "\n") || slices.ContainsFunc(parts, func(p string) bool { return !strings.Contains(err.Error(), p) }) {
		r.t.Errorf("the error is %q, want one line with %q", err, parts)
	}
}

// on sets what the bot does for a command or a custom_id. It repeats any other back.
func (r *rig) on(name string, handle handleFunc) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.script[name] = handle
}

func (r *rig) handle(ctx context.Context, in discord.Interaction) discord.Response {
	name := "damaged"
	switch data := in.Data.(type) {
	case discordgo.ApplicationCommandInteractionData:
		name = data.Name
	case discordgo.MessageComponentInteractionData:
		name = data.CustomID
	case discordgo.ModalSubmitInteractionData:
		name = data.CustomID
	}
	r.mu.Lock()
	r.handled = append(r.handled, name)
	handle := r.script[name]
	r.mu.Unlock()
	if handle == nil {
		return text(newMessage, name)
	}
	return handle(ctx, in)
}

func busy(discord.Interaction) discord.Response { return private(text(newMessage, "busy")) }

func broken(discord.Interaction) discord.Response { return private(text(newMessage, "broken")) }

func text(kind discordgo.InteractionResponseType, content string) discord.Response {
	return discord.Response{Type: kind, Data: &discordgo.InteractionResponseData{Content: content}}
}

func private(r discord.Response) discord.Response {
	r.Data.Flags = discordgo.MessageFlagsEphemeral
	return r
}

func always(r discord.Response) handleFunc {
	return func(context.Context, discord.Interaction) discord.Response { return r }
}

// gate holds up the bot's code until the test opens it.
type gate struct {
	opened chan struct{}
	open   func()
}

func (r *rig) gate() gate {
	opened := make(chan struct{})
	g := gate{opened, sync.OnceFunc(func() { close(opened) })}
	r.t.Cleanup(g.open)
	return g
}

func (g gate) before(r discord.Response) handleFunc {
	return func(context.Context, discord.Interaction) discord.Response {
		<-g.opened
		return r
	}
}

// link is a running gateway or endpoint.
type link struct {
	cancel context.CancelFunc
	wait   func() error
}

func (l link) stop() error {
	l.cancel()
	return l.wait()
}

func (r *rig) run(serve func(context.Context) error) link {
	ctx, cancel := context.WithCancel(r.ctx)
	result := make(chan error, 1)
	go func() { result <- serve(ctx) }()
	l := link{cancel, sync.OnceValue(func() error { return <-result })}
	r.t.Cleanup(func() { _ = l.stop() })
	return l
}

// dial starts a gateway whose pauses are short unless opts gives them.
func (r *rig) dial(opts discord.GatewayOptions) (*discord.Gateway, link) {
	r.t.Helper()
	opts.MinBackoff = cmp.Or(opts.MinBackoff, time.Millisecond)
	opts.MaxBackoff = cmp.Or(opts.MaxBackoff, 20*time.Millisecond)
	opts.IdentifyInterval = cmp.Or(opts.IdentifyInterval, time.Millisecond)
	g, err := discord.NewGateway(r.dispatcher, opts)
	if err != nil {
		r.t.Fatal(err)
	}
	return g, r.run(g.Run)
}

func (r *rig) connect() link {
	r.t.Helper()
	g, l := r.dial(discord.GatewayOptions{})
	r.until("the gateway is live", g.Live)
	return l
}

// listen starts an endpoint and returns its URL.
func (r *rig) listen(key string) (string, link) {
	r.t.Helper()
	e, err := discord.NewEndpoint(r.dispatcher, key)
	if err != nil {
		r.t.Fatal(err)
	}
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		r.t.Fatal(err)
	}
	return "http://" + l.Addr().String() + "/", r.run(func(ctx context.Context) error { return e.Serve(ctx, l) })
}

func (r *rig) serve() link {
	r.t.Helper()
	url, l := r.listen(r.PublicKey())
	if err := r.UseEndpoints(r.ctx, url); err != nil {
		r.t.Fatal(err)
	}
	return l
}

// bothWays runs a test with interactions coming by the gateway, and then by HTTP.
func bothWays(t *testing.T, s setup, test func(*testing.T, *rig, link)) {
	for name, start := range map[string]func(*rig) link{"gateway": (*rig).connect, "http": (*rig).serve} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t, s)
			test(t, r, start(r))
		})
	}
}

func (r *rig) user() *standin.Client { return r.Client(standin.User{}, standin.Place{}) }

func command(name string) standin.Action {
	return standin.Raw(standin.Interaction{Type: chat.CommandInteraction, Data: []byte(`{"name":"` + name + `","type":1}`)})
}

func (r *rig) send(who *standin.Client, action standin.Action) *standin.Call {
	r.t.Helper()
	call, err := who.Send(action)
	if err != nil {
		r.t.Fatal(err)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.tokens = append(r.tokens, call.Token())
	return call
}

// want waits until the last message of a call reads content.
func (r *rig) want(call *standin.Call, content string) standin.Reply {
	r.t.Helper()
	reply, err := call.Wait(r.ctx)
	if err != nil || reply.Last().Content != content {
		r.t.Fatalf("got %q, %v; want %q", reply.Last().Content, err, content)
	}
	return reply
}

// echo has Ann use a command that the bot repeats back, and returns the message.
func (r *rig) echo(name string) chat.Message {
	r.t.Helper()
	return r.want(r.send(r.ann, command(name)), name).Message
}

func (r *rig) until(what string, done func() bool) {
	r.t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			r.t.Fatalf("gave up waiting until %s", what)
		}
	}
}

func (r *rig) untilGateway(done func(gateway.Stats) bool) {
	r.t.Helper()
	if err := r.Gateway().Wait(r.ctx, done); err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) untilOutcome(outcome discord.Outcome, n int) {
	r.t.Helper()
	r.until("enough are "+string(outcome), func() bool {
		r.mu.Lock()
		defer r.mu.Unlock()
		return r.outcomes[outcome] >= n
	})
}

func (r *rig) handledNames() []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.handled)
}

func (r *rig) untilHandling(n int) {
	r.t.Helper()
	r.until("the bot has been called", func() bool { return len(r.handledNames()) >= n })
}

func (r *rig) wantHandled(names ...string) {
	r.t.Helper()
	if got := r.handledNames(); !slices.Equal(got, names) {
		r.t.Errorf("the bot handled %q, want %q", got, names)
	}
}
