package testdb

import (
	"bytes"
	"cmp"
	"io"
	"net"
	"sync"
	"testing"
)

// Relay stands on loopback between a test and its PostgreSQL server, to make
// the server seem to go away.
type Relay struct {
	// URL reaches the same database through the relay.
	URL string

	server  string
	workers sync.WaitGroup

	mu    sync.Mutex
	cut   bool
	conns map[net.Conn]struct{}
	trap  *Trap
}

// Trap breaks the connection that next sends a given text.
type Trap struct {
	// Text is looked for in what clients send, such as "COMMIT".
	Text string
	// Deliver lets the server act on the text, so that only its answer is lost.
	Deliver bool
	// Cut also cuts the whole relay.
	Cut bool
}

// NewRelay starts a relay to a database from Postgres. It stops when the test ends.
func NewRelay(tb testing.TB, database string) *Relay {
	tb.Helper()
	listener, err := new(net.ListenConfig).Listen(tb.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		tb.Fatal(err)
	}
	u := parse(tb, database)
	r := &Relay{server: net.JoinHostPort(u.Hostname(), cmp.Or(u.Port(), "5432")), conns: map[net.Conn]struct{}{}}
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
	tb.Cleanup(func() {
		_ = listener.Close()
		r.Cut()
		r.workers.Wait()
	})
	return r
}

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

func (r *Relay) spring(sent []byte) *Trap {
	r.mu.Lock()
	defer r.mu.Unlock()
	trap := r.trap
	if trap == nil || !bytes.Contains(sent, []byte(trap.Text)) {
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
	buffer := make([]byte, 32<<10)
	for {
		n, err := client.Read(buffer)
		if err != nil {
			return
		}
		if trap := r.spring(buffer[:n]); trap != nil {
			if trap.Cut {
				r.Cut()
			}
			r.drop(client)
			if !trap.Deliver {
				return
			}
		}
		if _, err := server.Write(buffer[:n]); err != nil {
			return
		}
	}
}
