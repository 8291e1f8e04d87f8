package testdb

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"net"
	"net/url"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// Relay stands on loopback between a test and its PostgreSQL server, to count
// round trips, and to make the server seem far off or gone.
type Relay struct {
	// URL reaches the same database through the relay.
	URL string

	server       string
	listener     net.Listener
	delay, trips atomic.Int64
	workers      sync.WaitGroup

	mu    sync.Mutex
	cut   bool
	conns map[net.Conn]struct{}
	trap  *Trap
}

// Trap breaks the connection that next runs a given statement.
type Trap struct {
	// Text is how the statement starts, such as "COMMIT".
	Text string
	// Deliver lets the server run the statement, so that only its answer is lost.
	Deliver bool
	// Cut also cuts the whole relay.
	Cut bool
}

// NewRelay starts a relay to a database from Postgres. It stops when the test ends.
func NewRelay(tb testing.TB, database string) *Relay {
	tb.Helper()
	r, err := StartRelay(tb.Context(), database)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(r.Close)
	return r
}

// StartRelay is NewRelay outside a test. The caller closes it.
func StartRelay(ctx context.Context, database string) (*Relay, error) {
	u, err := url.Parse(database)
	if err != nil || !IsPostgres(database) {
		return nil, errors.New("a relay needs a postgres:// URL")
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	r := &Relay{server: net.JoinHostPort(u.Hostname(), cmp.Or(u.Port(), "5432")), listener: listener, conns: map[net.Conn]struct{}{}}
	query := u.Query()
	query.Set("sslmode", "disable") // a trap has to read the traffic
	u.Host, u.RawQuery = listener.Addr().String(), query.Encode()
	r.URL = u.String()

	r.workers.Go(func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			r.workers.Go(func() { r.serve(client) })
		}
	})
	return r, nil
}

// Close drops every connection and stops the relay.
func (r *Relay) Close() {
	_ = r.listener.Close()
	r.Cut()
	r.workers.Wait()
}

// SetDelay makes each round trip longer by at least this much.
func (r *Relay) SetDelay(delay time.Duration) { r.delay.Store(int64(delay)) }

// RoundTrips counts the times that any client has sent something and waited for the server.
func (r *Relay) RoundTrips() int { return int(r.trips.Load()) }

// Cut drops every connection, and each new one until Restore.
func (r *Relay) Cut() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.cut = true
	for conn := range r.conns {
		_ = conn.Close()
	}
}

// Restore lets new connections through again.
func (r *Relay) Restore() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.cut = false
}

// Set sets a trap, which springs once.
func (r *Relay) Set(trap Trap) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.trap = &trap
}

func (r *Relay) spring(statements []string) *Trap {
	r.mu.Lock()
	defer r.mu.Unlock()
	trap := r.trap
	if trap == nil || !slices.ContainsFunc(statements, func(s string) bool { return strings.HasPrefix(s, trap.Text) }) {
		return nil
	}
	r.trap = nil
	return trap
}

func (r *Relay) admit(client net.Conn) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.conns[client] = struct{}{}
	return !r.cut
}

func (r *Relay) drop(client net.Conn) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.conns, client)
	_ = client.Close()
}

func (r *Relay) serve(client net.Conn) {
	defer r.drop(client)
	if !r.admit(client) {
		return
	}
	server, err := net.Dial("tcp", r.server)
	if err != nil {
		return
	}
	defer server.Close()
	r.workers.Go(func() {
		_, _ = io.Copy(client, server) // ends when either side does
		r.drop(client)
	})
	requests := requestReader{from: bufio.NewReader(client), prepared: map[string]string{}}
	for {
		request, statements, err := requests.next()
		if err != nil {
			return
		}
		r.trips.Add(1)
		time.Sleep(time.Duration(r.delay.Load()))
		if trap := r.spring(statements); trap != nil {
			if trap.Cut {
				r.Cut()
			}
			r.drop(client)
			if !trap.Deliver {
				return
			}
		}
		if _, err := server.Write(request); err != nil {
			return
		}
	}
}
