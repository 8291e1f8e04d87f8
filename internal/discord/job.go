package discord

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"runtime/debug"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"
	"golang.org/x/sync/semaphore"
)

// job is one interaction on its way from arrival to its last answer.
type job struct {
	*Dispatcher
	in    Interaction
	reply *httpReply // nil on the gateway, and once the request has been answered

	arrived time.Time
	created time.Time // when Discord made it, on the host's monotonic clock

	room  *semaphore.Weighted // the bound that it counts against
	turn  *turn
	shown shown

	arrival arrival
	// patience is until when the present answer waits for older ones to go out.
	patience time.Time
	screen   *screen // of the message that its updates replace
	afters   []func(context.Context)
}

// judgeAge works out when the interaction was made. One whose id is not a
// snowflake counts as new.
func (j *job) judgeAge() {
	j.created = j.arrived
	if stamp, err := discordgo.SnowflakeTimestamp(j.in.ID); err == nil {
		j.created = j.arrived.Add(-j.client.api.Clock.Age(stamp, j.arrived))
	}
}

// occupy moves the job to another bound, if that has room.
func (j *job) occupy(room *semaphore.Weighted) bool {
	if !room.TryAcquire(1) {
		return false
	}
	j.vacate()
	j.room = room
	return true
}

func (j *job) vacate() {
	if j.room != nil {
		j.room.Release(1)
		j.room = nil
	}
}

// reconsider drops an interaction that looks expired, unless a check shows that
// it was the estimate of Discord's clock that was off.
func (j *job) reconsider() {
	j.checkClock(j.arrived)
	j.judgeAge()
	age := time.Since(j.created)
	if age < j.handleTime() && j.occupy(j.inFlight) {
		j.run()
		return
	}
	j.turn.step()
	j.turn.finish()
	if age < j.window {
		j.refuse()
		return
	}
	j.vacate()
	j.report(OutcomeExpired)
}

// refuse answers Busy without waiting for anything.
func (j *job) refuse() {
	_, outcome := j.answer(j.busy(), OutcomeBusy)
	j.vacate()
	j.report(outcome)
}

// run is the usual way: wait for its turn, handle, answer, and go on to
// the slow part if there is one.
func (j *job) run() {
	defer j.vacate()
	defer j.runAfters()
	var response Response
	var outcome Outcome
	if deadline := j.created.Add(j.handleTime()); j.turn.await(deadline) && j.awaitHandling() {
		growStack(0)
		response, outcome = j.handle(deadline)
		j.handling.Release(1)
	} else {
		response, outcome = j.busy(), OutcomeBusy
	}

	// Each update is the whole message, so one that overtook the update before
	// it would leave an old board on the screen.
	j.bePatient()
	for _, previous := range j.turn.step() {
		closedBy(previous, j.patience)
	}
	if outcome != OutcomeFailed {
		response, outcome = j.answer(response, outcome)
	}
	j.turn.finish()
	defer j.uncover()

	if outcome == OutcomeFailed || outcome == OutcomeSilent || response.Then == nil {
		j.vacate()
		j.report(outcome)
		return
	}
	hasRoom := response.Quick || j.occupy(j.thens)
	j.report(outcome)
	if hasRoom {
		j.runThen(response.Then)
	} else {
		j.log(slog.LevelWarn, "too much slow work is under way; some was left undone")
		j.answer(j.broken(), OutcomeBroken)
	}
}

// bePatient starts the time that an answer may wait for older ones.
func (j *job) bePatient() {
	wait := j.orderWait()
	if !j.shown.acknowledged {
		wait = min(wait, j.deferAfter()-time.Since(j.created))
	}
	j.patience = time.Now().Add(wait)
}

// awaitHandling takes a place among the calls of Handle, unless the queue for them is too slow.
func (j *job) awaitHandling() bool {
	if j.handling.TryAcquire(1) {
		return true
	}
	ctx, cancel := context.WithDeadline(j.work, j.created.Add(j.queueTime()))
	defer cancel()
	return j.handling.Acquire(ctx, 1) == nil
}

// growStack makes a new goroutine's stack grow once, while it is nearly empty.
// Otherwise it is copied from deep inside every move. That saves about 2% of the
// bot's CPU: under `perf record -g` of `go run ./cmd/load cost --rate 300`,
// runtime.newstack has 0.5% of the bot's samples with this and 2.7% without.
//
//go:noinline
func growStack(i int) byte {
	var room [9 << 10]byte
	return room[i]
}

// handle calls Handle, and defers for it if it takes too long.
func (j *job) handle(deadline time.Time) (Response, Outcome) {
	deferred := make(chan Outcome, 1)
	timer := time.AfterFunc(j.deferAfter()-time.Since(j.created), func() {
		// By the callback route even on HTTP, to know that it was accepted.
		if err := j.sendFirst(j.deferral(), false); err != nil {
			j.log(slog.LevelWarn, "could not defer a slow interaction", "error", err)
			deferred <- OutcomeFailed
			return
		}
		deferred <- OutcomeDeferred
	})

	ctx, cancel := context.WithDeadline(j.work, deadline)
	response, ok := j.guard(func() Response { return j.handler.Handle(ctx, j.in) })
	cancel()

	outcome := OutcomeAnswered
	if !timer.Stop() {
		outcome = <-deferred
	}
	switch {
	case outcome == OutcomeFailed:
		return Response{}, outcome
	case !ok:
		return j.broken(), OutcomeBroken
	case response.Type == 0:
		return response, OutcomeSilent
	case outcome == OutcomeDeferred && response.Type == discordgo.InteractionResponseModal:
		return j.broken(), OutcomeBroken // a modal can only be a first response
	default:
		return response, outcome
	}
}

// deferral is the response that buys time for this kind of interaction.
func (j *job) deferral() Response {
	switch {
	case j.in.Type == discordgo.InteractionApplicationCommandAutocomplete:
		return Response{Type: discordgo.InteractionApplicationCommandAutocompleteResult} // it cannot wait, so suggest nothing
	case j.in.Type == discordgo.InteractionMessageComponent,
		j.in.Type == discordgo.InteractionModalSubmit && j.in.Message != nil:
		return Response{Type: deferredUpdate}
	default:
		// Who may see the answer is not known yet, and cannot be changed later.
		return Response{Type: deferredMessage, Data: &discordgo.InteractionResponseData{Flags: discordgo.MessageFlagsEphemeral}}
	}
}

// runThen runs a Then, and any that its result has in turn, under one deadline.
func (j *job) runThen(then func(context.Context) Response) {
	ctx, cancel := context.WithTimeout(j.work, j.thenTime())
	defer cancel()
	for then != nil {
		j.uncover()
		outcome := OutcomeAnswered
		response, ok := j.guard(func() Response { return then(ctx) })
		if !ok {
			response, outcome = j.broken(), OutcomeBroken
		}
		response, outcome = j.answer(response, outcome)
		if outcome == OutcomeFailed || ctx.Err() != nil {
			return
		}
		then = response.Then
	}
}

func (j *job) busy() Response {
	response, _ := j.guard(func() Response { return j.handler.Busy(j.in) })
	return response
}

func (j *job) broken() Response {
	response, _ := j.guard(func() Response { return j.handler.Broken(j.in) })
	return response
}

// guard calls the bot's code, so that a panic costs only this interaction.
func (j *job) guard(f func() Response) (response Response, ok bool) {
	defer func() {
		if cause := recover(); cause != nil {
			j.log(slog.LevelError, "panic while answering an interaction",
				"panic", strings.ReplaceAll(fmt.Sprint(cause), j.in.Token, "[token]"), "stack", string(debug.Stack()))
		}
	}()
	return f(), true
}

// release ends the HTTP request, if one is still waiting, with no response in it.
func (j *job) release(status int) {
	if j.reply != nil {
		j.reply.writeStatus(status)
		j.reply = nil
	}
}

// report records the interaction's outcome.
func (j *job) report(outcome Outcome) {
	j.release(http.StatusAccepted)
	latency := time.Since(j.created)
	if outcome == OutcomeBusy || outcome == OutcomeExpired || outcome == OutcomeDropped {
		j.sheddingLog.Do(func() {
			j.log(slog.LevelWarn, "some interactions are being turned away; this is logged at most every 10 s", "outcome", outcome, "age", latency)
		})
	}
	if j.client.log.Enabled(j.wire, slog.LevelDebug) {
		j.log(slog.LevelDebug, "interaction", "type", int(j.in.Type), "outcome", outcome, "latency", latency)
	}
	if j.onAnswer != nil {
		j.onAnswer(j.in.Type, outcome, latency)
	}
}

func (j *job) log(level slog.Level, message string, args ...any) {
	j.client.log.With("interaction", j.in.ID).Log(j.wire, level, message, args...)
}
