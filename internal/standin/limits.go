package standin

import (
	"fmt"
	"hash/crc32"
	"net/http"
	"strconv"
	"time"

	"pegmine/internal/standin/rest"
)

// bucketSize is how many requests of one route a channel or a server takes in Options.BucketWindow.
const bucketSize = 5

// window counts requests from the first until its time is up. The time is the host's, which is what
// a bot sleeps by, but it is also up once the stand-in's clock has been moved past it.
type window struct {
	used                int
	hostEnd, movableEnd time.Time
}

// take counts a request if there is room, and returns the time left.
func (w *window) take(now time.Time, size int, length time.Duration) (left time.Duration, ok bool) {
	if host := time.Now(); !host.Before(w.hostEnd) || !now.Before(w.movableEnd) {
		*w = window{hostEnd: host.Add(length), movableEnd: now.Add(length)}
	}
	if ok = w.used < size; ok {
		w.used++
	}
	return max(0, time.Until(w.hostEnd)).Truncate(time.Millisecond) + time.Millisecond, ok
}

// bucket is a route of one channel or server.
type bucket struct{ route, owner string }

// withinLimits counts a request with the bot's token, and answers 429 if it is one too many.
func (s *Server) withinLimits(w http.ResponseWriter, r *http.Request) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	now := s.clock.Now()
	if left, ok := s.global.take(now, s.opts.GlobalLimit, time.Second); !ok {
		rest.Limited(w, left, true)
		return false
	}
	key := bucket{r.Pattern, r.PathValue("channel") + r.PathValue("guild")}
	if key.owner == "" {
		return true
	}
	win := s.buckets[key]
	left, ok := win.take(now, bucketSize, s.opts.BucketWindow)
	s.buckets[key] = win
	h := w.Header()
	h.Set("X-RateLimit-Limit", strconv.Itoa(bucketSize))
	h.Set("X-RateLimit-Remaining", strconv.Itoa(bucketSize-win.used))
	h.Set("X-RateLimit-Reset", fmt.Sprintf("%.3f", float64(now.Add(left).UnixMilli())/1000))
	h.Set("X-RateLimit-Reset-After", fmt.Sprintf("%.3f", left.Seconds()))
	h.Set("X-RateLimit-Bucket", fmt.Sprintf("%x", crc32.ChecksumIEEE([]byte(key.route))))
	if !ok {
		rest.Limited(w, left, false)
	}
	return ok
}

// Invalid counts the answers of which 10,000 in ten minutes get an address banned.
type Invalid struct{ Unauthorized, Forbidden, RateLimited int }

// Invalid returns how many answers of 401, 403 and 429 have been sent, planted ones too.
func (s *Server) Invalid() Invalid {
	s.faultsMu.Lock()
	defer s.faultsMu.Unlock()
	return s.invalid
}

// counted is a response that adds to [Server.Invalid].
type counted struct {
	http.ResponseWriter
	server *Server
}

func (c counted) WriteHeader(status int) {
	if s := c.server; status >= http.StatusBadRequest {
		s.faultsMu.Lock()
		switch status {
		case http.StatusUnauthorized:
			s.invalid.Unauthorized++
		case http.StatusForbidden:
			s.invalid.Forbidden++
		case http.StatusTooManyRequests:
			s.invalid.RateLimited++
		}
		s.faultsMu.Unlock()
	}
	c.ResponseWriter.WriteHeader(status)
}
