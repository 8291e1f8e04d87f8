package gateway

// Handshake is a way to spoil new connections. Set one field.
type Handshake struct {
	// NoHello accepts the socket and says nothing.
	NoHello bool
	// NoReady ignores Identify and Resume, though heartbeats are acknowledged.
	NoReady bool
	// Reconnect answers Identify and Resume with op 7.
	Reconnect bool
	// Refuse answers every Identify and Resume with op 9, not resumable.
	Refuse bool
	// Close answers Identify and Resume by closing with this code.
	Close CloseCode
	// EarlyAck sends op 11 before READY or RESUMED, and then goes on normally.
	EarlyAck bool
}

// Spoil applies h to the next n connections: all of them if n is negative, none if it is 0.
func (g *Gateway) Spoil(n int, h Handshake) {
	g.update(func() { g.spoil, g.spoilFor = h, n })
}

// spoilLogin reports whether it has dealt with an Identify or a Resume.
func (g *Gateway) spoilLogin(c *conn) bool {
	switch h := c.spoil; {
	case h.Reconnect:
		c.send(frame{op: opReconnect})
	case h.Refuse:
		c.send(invalidSession(false))
	case h.Close != 0:
		g.closeConn(c, h.Close)
	case h.EarlyAck:
		c.send(frame{op: opAck})
		return false
	default:
		return h.NoReady
	}
	return true
}

func (g *Gateway) each(do func(*conn)) {
	g.update(func() {
		for c := range g.conns {
			do(c)
		}
	})
}

// Drop cuts every connection without a close frame. Sessions can be resumed.
func (g *Gateway) Drop() { g.each((*conn).drop) }

// Silence leaves the present connections open but sends nothing more on them, not even op 11.
func (g *Gateway) Silence() { g.each(func(c *conn) { c.silent = true }) }

// Reconnect sends op 7. Later events wait for the resume.
func (g *Gateway) Reconnect() {
	g.each(func(c *conn) {
		c.send(frame{op: opReconnect})
		c.detach()
	})
}

// Invalidate sends op 9 and, unless resumable, ends the sessions.
func (g *Gateway) Invalidate(resumable bool) {
	g.each(func(c *conn) {
		c.send(invalidSession(resumable))
		c.detach()
		if !resumable {
			g.end(c)
		}
	})
}

// CloseWith closes every connection. Sessions survive only a code after which Discord allows a resume.
func (g *Gateway) CloseWith(code CloseCode) { g.each(func(c *conn) { g.closeConn(c, code) }) }

// RequestHeartbeat sends op 1, which a client must answer at once.
func (g *Gateway) RequestHeartbeat() { g.each(func(c *conn) { c.send(frame{op: opHeartbeat}) }) }

// Replay sends each live session its last n events again, under their old sequence numbers.
func (g *Gateway) Replay(n int) {
	g.each(func(c *conn) {
		if s := c.session; s != nil && s.conn == c {
			for _, f := range s.recent[max(0, len(s.recent)-n):] {
				c.send(f)
			}
		}
	})
}

// SpendIdentifies takes n from today's budget, as other processes would.
func (g *Gateway) SpendIdentifies(n int) {
	g.update(func() {
		n = min(n, g.remaining())
		g.spent += n
	})
}
