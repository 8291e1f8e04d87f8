package discord_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/png"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"
	"time"

	"pegmine/internal/discord"
	"pegmine/internal/standin"
	"pegmine/internal/standin/check"
	"pegmine/internal/standin/rest"
)

// uploadEmoji uploads a set of three and a set of two, and returns how many ids
// each announcement held. draw is told of each picture that is asked for.
func (r *rig) uploadEmoji(ctx context.Context, draw func(name string)) (announced []int, err error) {
	sets := [][]discord.Emoji{make([]discord.Emoji, 3), make([]discord.Emoji, 2)}
	for i, set := range sets {
		for j := range set {
			name := fmt.Sprintf("%c%d", 'a'+i, j)
			set[j] = discord.Emoji{Name: name, PNG: func() []byte {
				draw(name)
				var file bytes.Buffer
				_ = png.Encode(&file, image.NewGray(image.Rect(0, 0, 128, 128))) // the stand-in checks it
				return file.Bytes()
			}}
		}
	}
	return announced, r.client.UploadEmoji(ctx, standin.AppID.String(), sets, func(ids map[string]string) {
		announced = append(announced, len(ids))
		wrong := maps.Clone(ids)
		for _, e := range r.Emojis() {
			if wrong[e.Name] == e.ID.String() {
				delete(wrong, e.Name)
			}
		}
		if len(wrong) > 0 {
			r.t.Errorf("Discord has none of %v", wrong)
		}
	})
}

func TestEmojiResumeAfterAStopAndAreUploadedOnce(t *testing.T) {
	r := newRig(t, setup{})
	ctx, stop := context.WithCancel(r.ctx)
	defer stop()
	announced, err := r.uploadEmoji(ctx, func(name string) {
		if name == "b1" {
			stop()
		}
	})
	if !errors.Is(err, context.Canceled) || !slices.Equal(announced, []int{3}) {
		t.Errorf("the first start announced %v: %v", announced, err)
	}
	for _, want := range []struct {
		drawn     []string
		announced []int
	}{{[]string{"b1"}, []int{4, 5}}, {nil, []int{5}}} {
		var drawn []string
		announced, err = r.uploadEmoji(r.ctx, func(name string) { drawn = append(drawn, name) })
		if err != nil || !slices.Equal(drawn, want.drawn) || !slices.Equal(announced, want.announced) || r.EmojiUploads() != 5 {
			t.Errorf("drew %v and announced %v in %d uploads (%v), want %v", drawn, announced, r.EmojiUploads(), err, want)
		}
	}
}

func TestEmojiOutlastTrouble(t *testing.T) {
	for name, outage := range map[string]rest.Outage{
		"a rate limit":  {Failure: rest.RateLimit, Calls: 1, RetryAfter: 700 * time.Millisecond},
		"server errors": {Failure: rest.ServerError, Calls: 3},
		"a lost answer": {Failure: rest.ServerError, Calls: 1, Applied: true},
	} {
		t.Run(name, func(t *testing.T) {
			r, began := newRig(t, setup{retryFor: 3 * time.Second}), time.Now()
			announced, err := r.uploadEmoji(r.ctx, func(name string) {
				if name == "a1" {
					r.FailREST(outage)
				}
			})
			if err != nil || !slices.Equal(announced, []int{3, 5}) || time.Since(began) < outage.RetryAfter {
				t.Errorf("announced %v after %v: %v", announced, time.Since(began), err)
			}
		})
	}
}

func TestEmojiWaitForAnEmptyBucket(t *testing.T) {
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("X-RateLimit-Remaining", "0")
		w.Header().Set("X-RateLimit-Reset-After", "0.3")
		fmt.Fprint(w, `{"items":[],"id":"1"}`)
	}))
	defer api.Close()
	r, began := newRig(t, setup{apiURL: api.URL}), time.Now()
	set := [][]discord.Emoji{{{Name: "a0", PNG: func() []byte { return nil }}}}
	if err := r.client.UploadEmoji(r.ctx, "1", set, func(map[string]string) {}); err != nil || time.Since(began) < 300*time.Millisecond {
		t.Errorf("got %v after %v", err, time.Since(began))
	}
}

func TestReplicasShareTheirEmoji(t *testing.T) {
	const replicas = 4
	r := newRig(t, setup{retryFor: 3 * time.Second})
	var listed, done sync.WaitGroup
	listed.Add(replicas)
	for range replicas {
		done.Go(func() {
			announced, err := r.uploadEmoji(r.ctx, func(name string) {
				if name == "a0" { // all try the first name together
					listed.Done()
					listed.Wait()
				}
			})
			if err != nil || !slices.Contains(announced, 5) {
				t.Errorf("announced %v: %v", announced, err)
			}
		})
	}
	done.Wait()
}

func TestEmojiAreGivenUpWhenDiscordRefuses(t *testing.T) {
	r := newRig(t, setup{standin: standin.Options{NoEmojiRoutes: true}})
	announced, err := r.uploadEmoji(r.ctx, func(name string) { t.Errorf("drew %s", name) })
	if r.wantLine(err, "404"); announced != nil {
		t.Errorf("announced %v", announced)
	}

	r = newRig(t, setup{retryFor: 3 * time.Second})
	bad := [][]discord.Emoji{{{Name: "a0", PNG: func() []byte { return []byte("no picture") }}}}
	r.wantLine(r.client.UploadEmoji(r.ctx, standin.AppID.String(), bad, func(map[string]string) { t.Error("announced") }), "a0", "400")
	if faults := r.TakeFaults(check.EmojiImage); len(faults) != 1 {
		t.Errorf("tried %d times", len(faults))
	}
}
