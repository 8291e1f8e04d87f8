package gateway

import (
	"crypto/rand"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/goccy/go-json"

	"pegmine/internal/standin/check"
)

const (
	privilegedIntents = 1<<1 | 1<<8 | 1<<15
	knownIntents      = 1<<26 - 1
)

type shard struct{ id, count int }

// identified is the last Identify that a concurrency bucket let through.
type identified struct {
	at    time.Time
	shard shard
}

type session struct {
	id     string
	shard  shard
	conn   *conn
	seq    int
	recent []frame
}

func (s *session) dispatch(f frame, keep int) {
	s.seq++
	f.seq = s.seq
	if len(s.recent) == keep {
		s.recent[0] = frame{}
		s.recent = s.recent[1:]
	}
	s.recent = append(s.recent, f)
	if s.conn != nil {
		s.conn.send(f)
	}
}

// end forgets the connection's session, unless another connection has resumed it.
func (g *Gateway) end(c *conn) {
	if s := c.session; s != nil && (s.conn == c || s.conn == nil) {
		delete(g.sessions, s.id)
	}
	c.session = nil
}

// refuse records the client's mistake and closes with Discord's code for it.
func (g *Gateway) refuse(c *conn, code CloseCode, format string, args ...any) {
	g.app.Report(check.Faultf(check.Gateway, "closed with %d: %s", code, fmt.Sprintf(format, args...)))
	g.closeConn(c, code)
}

func invalidSession(resumable bool) frame {
	return frame{op: opInvalidSession, data: strconv.AppendBool(nil, resumable)}
}

func (g *Gateway) greet(c *conn, encoding string) {
	g.conns[c] = true
	g.stats.Connections++
	if g.spoilFor != 0 {
		c.spoil = g.spoil
		g.spoilFor--
	}
	switch {
	case c.version != 9 && c.version != 10:
		g.refuse(c, InvalidVersion, "version %d", c.version)
	case encoding != "json":
		g.refuse(c, DecodeError, "encoding %q", encoding)
	case c.spoil.NoHello:
		c.silent = true
	default:
		c.send(frame{op: opHello, data: fmt.Appendf(nil, `{"heartbeat_interval":%d}`, g.opts.Heartbeat.Milliseconds())})
	}
}

func (g *Gateway) receive(c *conn, data []byte) {
	if c.silent || c.closing {
		return
	}
	if time.Since(c.sendsSince) > time.Minute {
		c.sends, c.sendsSince = 0, time.Now()
	}
	c.sends++
	var payload struct {
		Op opcode          `json:"op"`
		D  json.RawMessage `json:"d"`
	}
	switch {
	case len(data) > maxPayload || json.Unmarshal(data, &payload) != nil:
		g.refuse(c, DecodeError, "a payload of %d bytes is too long or not JSON", len(data))
	case c.sends > 120+max(0, int(time.Minute/g.opts.Heartbeat)-1): // a test's quick heartbeat is not the client's doing
		g.refuse(c, RateLimited, "more than 120 payloads in a minute")
	case payload.Op == opHeartbeat && (payload.D == nil || json.Unmarshal(payload.D, new(*int)) != nil):
		g.refuse(c, DecodeError, "a heartbeat carries the last sequence number or null")
	case payload.Op == opHeartbeat:
		g.stats.Heartbeats++
		c.send(frame{op: opAck})
	case payload.Op == opIdentify || payload.Op == opResume:
		g.login(c, payload.Op, payload.D)
	case payload.Op != opPresence:
		g.refuse(c, UnknownOpcode, "opcode %d", payload.Op)
	case c.session == nil:
		g.refuse(c, NotAuthenticated, "a presence update before Identify")
	}
}

// login is the data of Identify and of Resume.
type login struct {
	Token      string            `json:"token"`
	Intents    *int              `json:"intents"`
	Properties map[string]string `json:"properties"`
	Shard      []int             `json:"shard"`
	SessionID  string            `json:"session_id"`
	Seq        int               `json:"seq"`
}

func (g *Gateway) login(c *conn, op opcode, data []byte) {
	overBudget := false
	if op == opIdentify {
		g.stats.Identifies++
		overBudget = g.remaining() == 0
		g.spent++
	} else {
		g.stats.Resumes++
	}
	var l login
	switch {
	case json.Unmarshal(data, &l) != nil:
		g.refuse(c, DecodeError, "opcode %d has malformed data", op)
	case strings.TrimPrefix(l.Token, "Bot ") != g.app.Token:
		g.app.Report(check.Faultf(check.Unauthorized, "wrong token on the gateway"))
		g.closeConn(c, AuthenticationFailed)
	case overBudget:
		g.app.Report(check.Faultf(check.IdentifyLimit, "more than %d Identifies in a day", g.opts.IdentifyBudget))
		g.closeConn(c, AuthenticationFailed)
	case c.session != nil && c.session.conn == c:
		g.refuse(c, AlreadyAuthenticated, "opcode %d on a live session", op)
	case g.spoilLogin(c):
	case op == opIdentify:
		g.identify(c, l)
	default:
		g.resume(c, l)
	}
}

func (g *Gateway) identify(c *conn, l login) {
	if c.onResumeURL {
		g.app.Report(check.Faultf(check.Gateway, "Identify was sent to resume_gateway_url"))
	}
	if l.Shard == nil {
		l.Shard = []int{0, 1}
	}
	switch {
	case l.Intents == nil || *l.Intents&^knownIntents != 0:
		g.refuse(c, InvalidIntents, "intents are missing or unknown")
	case *l.Intents&privilegedIntents != 0:
		g.refuse(c, DisallowedIntents, "intents %d are privileged", *l.Intents)
	case l.Properties == nil:
		g.refuse(c, DecodeError, "Identify has no properties")
	case len(l.Shard) != 2 || l.Shard[0] < 0 || l.Shard[0] >= l.Shard[1]:
		g.refuse(c, InvalidShard, "shard %v", l.Shard)
	default:
		g.begin(c, shard{l.Shard[0], l.Shard[1]})
	}
}

func (g *Gateway) begin(c *conn, sh shard) {
	bucket := sh.id % g.opts.MaxConcurrency
	if last, ok := g.buckets[bucket]; ok && time.Since(last.at) < g.opts.IdentifyWindow {
		g.stats.Throttled++
		if last.shard != sh { // a restarted process cannot know of its own last Identify
			g.app.Report(check.Faultf(check.IdentifyLimit, "shards %d and %d identified within one window", last.shard.id, sh.id))
		}
		c.send(invalidSession(false))
		return
	}
	g.buckets[bucket] = identified{time.Now(), sh}
	for id, old := range g.sessions {
		if old.conn == nil && (old.shard == sh || old.shard.count != sh.count) {
			delete(g.sessions, id)
		}
	}
	s := &session{id: strings.ToLower(rand.Text()), shard: sh, conn: c, seq: 1}
	g.sessions[s.id], c.session = s, s
	c.send(frame{name: "READY", seq: s.seq, data: fmt.Appendf(nil,
		`{"v":%d,"user":{"id":"%d","username":%q,"discriminator":"0000","avatar":null,"bot":true},"guilds":[],`+
			`"session_id":%q,"resume_gateway_url":%q,"shard":[%d,%d],"application":{"id":"%[2]d","flags":0}}`,
		c.version, g.app.ID, g.app.Name, s.id, g.app.URL+ResumePath, sh.id, sh.count)})
}

func (g *Gateway) resume(c *conn, l login) {
	if !c.onResumeURL && c.version == 10 {
		g.app.Report(check.Faultf(check.Gateway, "Resume was not sent to resume_gateway_url"))
	}
	s := g.sessions[l.SessionID]
	if s == nil || len(s.recent) == g.opts.ReplayBuffer && l.Seq < s.recent[0].seq-1 {
		delete(g.sessions, l.SessionID)
		c.send(invalidSession(false))
		return
	}
	if s.conn != nil {
		s.conn.drop()
	}
	s.conn, c.session = c, s
	if l.Seq > s.seq {
		g.refuse(c, InvalidSeq, "Resume from %d, but only %d events were sent", l.Seq, s.seq)
		return
	}
	for _, f := range s.recent {
		if f.seq > l.Seq {
			c.send(f)
		}
	}
	s.seq++
	c.send(frame{name: "RESUMED", seq: s.seq, data: []byte("{}")})
}
