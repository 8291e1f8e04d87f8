package discord

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"
)

const (
	// maxRefusals bounds the Busy answers on their way. Past it Discord is not
	// taking answers, and holding more would only use up memory.
	maxRefusals = 2048
	// maxDoubtful bounds the interactions that look expired and wait for the
	// clock to be checked, so that a long replay takes no room from fresh ones.
	maxDoubtful = 256
	// maxAfters bounds the interactions that are changing other messages.
	maxAfters = 1024
	// cancelGrace is how long Shutdown waits for work that it has cancelled.
	cancelGrace = time.Second
)

// DispatcherOptions configure a [Dispatcher]. The zero value suits Discord.
type DispatcherOptions struct {
	// Window is the time that Discord allows for a first response (default 3 s).
	// Counted from the interaction's creation, Handle's context ends at 2/3 of
	// it, and at 4/5 the dispatcher defers. A Then gets ten times the window.
	Window time.Duration
	// MaxInFlight bounds the interactions that are waiting, in Handle, or being
	// answered (default 1024). More get Busy.
	MaxInFlight int
	// MaxHandling bounds the calls of Handle (default 128). More wait for up to a
	// third of the window, and then get Busy. A move that has been saved must still
	// be drawn and sent in time, so the queue has to form before it is saved.
	MaxHandling int
	// MaxThens bounds the Then functions under way (default 256). Broken stands
	// in for any more.
	MaxThens int
	// OnAnswer, if set, is called once for each interaction, when its outcome is
	// known and before any Then. The latency counts from the interaction's
	// creation. It must be quick, and safe to call from many goroutines.
	OnAnswer func(kind discordgo.InteractionType, outcome Outcome, latency time.Duration)
	// Tidying, if set, counts the Afters, each from before its response is sent
	// until it has run.
	Tidying *atomic.Int64
}

// Dispatcher takes each interaction to the handler once, in order and within
// bounds, and gets an answer to Discord in time.
type Dispatcher struct {
	client   *Client
	handler  Handler
	window   time.Duration
	onAnswer func(discordgo.InteractionType, Outcome, time.Duration)
	untidy   *atomic.Int64

	// work is for the bot's code, and ends only when Shutdown runs out of patience.
	// wire ends a little later, so that what was cut short can still say so.
	work, wire         context.Context
	stopWork, stopWire context.CancelFunc

	inFlight, handling, thens, tidying, refusals, doubtful *semaphore.Weighted
	lanes                                                  lanes
	screens                                                screens
	// sheddingLog keeps overload from also flooding the log.
	sheddingLog rate.Sometimes

	mu       sync.Mutex
	seen     seen
	arrivals arrival
	running  int
	closed   bool
	drained  chan struct{} // closed once closed is set and nothing is running
}

// NewDispatcher returns a dispatcher that answers through c.
func NewDispatcher(c *Client, h Handler, opts DispatcherOptions) *Dispatcher {
	d := &Dispatcher{
		client: c, handler: h, onAnswer: opts.OnAnswer, untidy: cmp.Or(opts.Tidying, new(atomic.Int64)),
		window:      cmp.Or(opts.Window, 3*time.Second),
		inFlight:    semaphore.NewWeighted(int64(cmp.Or(opts.MaxInFlight, 1024))),
		handling:    semaphore.NewWeighted(int64(cmp.Or(opts.MaxHandling, 128))),
		thens:       semaphore.NewWeighted(int64(cmp.Or(opts.MaxThens, 256))),
		tidying:     semaphore.NewWeighted(maxAfters),
		refusals:    semaphore.NewWeighted(maxRefusals),
		doubtful:    semaphore.NewWeighted(maxDoubtful),
		screens:     screens{byID: map[string]*screen{}},
		sheddingLog: rate.Sometimes{Interval: 10 * time.Second},
		drained:     make(chan struct{}),
	}
	d.wire, d.stopWire = context.WithCancel(context.Background())
	d.work, d.stopWork = context.WithCancel(d.wire)
	return d
}

// Shutdown stops taking interactions and waits for the accepted ones and their
// Then functions. If ctx ends first, it cancels them and returns an error.
func (d *Dispatcher) Shutdown(ctx context.Context) error {
	d.mu.Lock()
	if !d.closed && d.running == 0 {
		close(d.drained)
	}
	d.closed = true
	idle := d.running == 0
	d.mu.Unlock()

	defer d.stopWire()
	if idle {
		return nil
	}
	select {
	case <-d.drained:
		return nil
	case <-ctx.Done():
	}
	d.stopWork()
	select {
	case <-d.drained:
	case <-time.After(cancelGrace):
	}
	return errors.New("some interactions were still being answered when the time to shut down ran out")
}

// dispatch starts work on an interaction and returns at once. reply is nil
// unless it came by HTTP.
func (d *Dispatcher) dispatch(in Interaction, reply *httpReply) {
	j := &job{Dispatcher: d, in: in, reply: reply, arrived: time.Now()}
	j.judgeAge()
	if work, refusal := d.admit(j); work == nil {
		if refusal == OutcomeDropped {
			j.release(http.StatusServiceUnavailable)
		}
		j.report(refusal)
	} else {
		go func() {
			defer d.finished()
			work()
			d.screens.close(j.screen)
			// Inline answers bring no Date. On a host whose clock runs fast, every
			// interaction would come to look older and older.
			if j.arrived.Sub(j.created) > d.window/3 {
				d.checkClock(j.arrived)
			}
		}()
	}
}

// admit finds room for a job and returns its work, or else why there is none.
func (d *Dispatcher) admit(j *job) (work func(), refusal Outcome) {
	crowded := d.handler.Crowded != nil && d.handler.Crowded(j.in)
	d.mu.Lock()
	defer d.mu.Unlock()
	age := j.arrived.Sub(j.created)
	switch {
	case d.closed:
		return nil, OutcomeDropped
	case !d.seen.add(j.in.ID):
		return nil, OutcomeDuplicate
	case age >= d.window:
		if !j.occupy(d.doubtful) {
			return nil, OutcomeExpired
		}
		j.turn, work = d.lanes.join(j.in, crowded), j.reconsider
	case age < d.handleTime() && j.occupy(d.inFlight):
		j.turn, work = d.lanes.join(j.in, crowded), j.run
	case j.occupy(d.refusals):
		work = j.refuse
	default:
		return nil, OutcomeDropped
	}
	d.running++
	d.arrivals++
	j.arrival, j.screen = d.arrivals, d.screens.open(j.in.messageID())
	return work, ""
}

func (d *Dispatcher) finished() {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.running--; d.closed && d.running == 0 {
		close(d.drained)
	}
}

// checkClock makes sure of Discord's time when something looks old.
func (d *Dispatcher) checkClock(since time.Time) {
	ctx, cancel := context.WithTimeout(d.work, d.window/3)
	defer cancel()
	d.client.api.CheckClock(ctx, since)
}

// The parts of the window, with their length when it is 3 s.

func (d *Dispatcher) queueTime() time.Duration  { return d.window / 3 }     // 1 s
func (d *Dispatcher) handleTime() time.Duration { return d.window * 2 / 3 } // 2 s
func (d *Dispatcher) deferAfter() time.Duration { return d.window * 4 / 5 } // 2.4 s
func (d *Dispatcher) orderWait() time.Duration  { return d.window / 6 }     // 0.5 s
func (d *Dispatcher) thenTime() time.Duration   { return d.window * 10 }    // 30 s
