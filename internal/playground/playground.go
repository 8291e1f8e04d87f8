// Package playground serves a small chat client for whichever bot is connected to a stand-in.
// It knows nothing of the games: it draws what the bot registered and sent.
package playground

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"time"

	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
)

//go:embed web
var embedded embed.FS

// Server is a running playground.
type Server struct {
	discord *standin.Server
	port    int
	http    *http.Server
	ctx     context.Context // ends at Close
	cancel  context.CancelFunc

	mu      sync.Mutex // keeps a session from starting while Close waits
	running sync.WaitGroup
}

// Start serves the page on a loopback port, or on any free one if port is 0. The simulated
// users become members of the showcase, and the page then leads visitors there.
func Start(discord *standin.Server, port int, simulated ...standin.User) (*Server, error) {
	web, err := fs.Sub(embedded, "web")
	if err != nil {
		return nil, err
	}
	listener, err := net.ListenTCP("tcp4", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: port})
	if err != nil {
		return nil, err
	}
	s := &Server{discord: discord, port: listener.Addr().(*net.TCPAddr).Port}
	s.ctx, s.cancel = context.WithCancel(context.Background())
	world := newWorld(simulated)
	world.furnish(discord)

	routes := http.NewServeMux()
	routes.Handle("GET /", http.FileServerFS(web))
	routes.Handle("GET /world.json", world)
	routes.HandleFunc("GET /emoji/{id}", s.serveEmoji)
	routes.HandleFunc("GET /socket", s.serveSocket)
	s.http = &http.Server{Handler: s.guard(routes), ReadHeaderTimeout: time.Minute}
	s.running.Go(func() { _ = s.http.Serve(listener) }) // it returns only when closed
	return s, nil
}

// URL returns the page's address.
func (s *Server) URL() string { return fmt.Sprintf("http://127.0.0.1:%d/", s.port) }

// Close disconnects every tab and stops serving.
func (s *Server) Close() {
	s.mu.Lock()
	s.cancel()
	s.mu.Unlock()
	_ = s.http.Close() // nothing can be done about a listener that will not close
	s.running.Wait()
}

// serveEmoji stands in for Discord's CDN. An id's picture never changes.
func (s *Server) serveEmoji(w http.ResponseWriter, r *http.Request) {
	id, _ := strconv.ParseUint(r.PathValue("id"), 10, 64) // no emoji has the id of a failure
	e, ok := s.discord.Emoji(chat.ID(id))
	if !ok {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Cache-Control", "max-age=86400, immutable")
	_, _ = w.Write(e.Image) // it fails only when the tab has gone
}

// admit counts a session in, unless the server is closing.
func (s *Server) admit() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.ctx.Err() != nil {
		return false
	}
	s.running.Add(1)
	return true
}

// policy allows the page's own files, its socket, and pictures that came through that socket.
// Trusted Types make the browser refuse any string that would be parsed as markup.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self' ws://%s; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"

// guard keeps other sites out: they could otherwise reach a loopback port through the visitor's
// browser, directly or under a name of their own that resolves to it.
func (s *Server) guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !s.ownHost(r.Host) || !ownOrigin(r) {
			http.Error(w, "The playground answers only its own page, at "+s.URL(), http.StatusForbidden)
			return
		}
		h := w.Header()
		h.Set("Content-Security-Policy", fmt.Sprintf(policy, r.Host))
		h.Set("Cross-Origin-Resource-Policy", "same-origin")
		h.Set("Cross-Origin-Opener-Policy", "same-origin")
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Referrer-Policy", "same-origin")
		h.Set("Cache-Control", "no-cache")
		next.ServeHTTP(w, r)
	})
}

func (s *Server) ownHost(host string) bool {
	name, port, err := net.SplitHostPort(host)
	if err != nil {
		name, port = host, "80"
	}
	return (name == "127.0.0.1" || name == "localhost") && port == strconv.Itoa(s.port)
}

// ownOrigin lets another site link to the page, which does nothing until somebody uses it.
func ownOrigin(r *http.Request) bool {
	if origin := r.Header.Get("Origin"); origin != "" {
		return origin == "http://"+r.Host
	}
	return slices.Contains([]string{"", "none", "same-origin"}, r.Header.Get("Sec-Fetch-Site")) ||
		r.URL.Path == "/" && r.Header.Get("Sec-Fetch-Dest") == "document"
}
