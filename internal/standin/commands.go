package standin

import (
	"cmp"
	"errors"
	"net/http"
	"reflect"
	"slices"
	"time"

	"pegmine/internal/standin/chat"
	"pegmine/internal/standin/check"
	"pegmine/internal/standin/rest"
)

const dailyCreates = 200

// Commands returns every registered command, with its localizations.
func (s *Server) Commands() []chat.Command {
	s.mu.Lock()
	defer s.mu.Unlock()
	return append([]chat.Command{}, s.commands...)
}

// Overwrites counts the bulk overwrites that were accepted.
func (s *Server) Overwrites() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.overwrites
}

func (s *Server) getCommands(w http.ResponseWriter, r *http.Request) *rest.Error {
	commands := s.Commands()
	if r.URL.Query().Get("with_localizations") != "true" {
		for i := range commands {
			c := &commands[i]
			c.NameLocalizations, c.DescriptionLocalizations, c.Options = nil, nil, unlocalized(c.Options)
		}
	}
	rest.Write(w, http.StatusOK, commands)
	return nil
}

func unlocalized(options []chat.Option) []chat.Option {
	options = slices.Clone(options)
	for i := range options {
		o := &options[i]
		o.NameLocalizations, o.DescriptionLocalizations, o.Options = nil, nil, unlocalized(o.Options)
		o.Choices = slices.Clone(o.Choices)
		for j := range o.Choices {
			o.Choices[j].NameLocalizations = nil
		}
	}
	return options
}

func (s *Server) putCommands(w http.ResponseWriter, r *http.Request) *rest.Error {
	req := rest.Read(r)
	var commands []chat.Command
	if err := errors.Join(req.Err, check.Decode(req.JSON, &commands)); err != nil {
		return s.reject(check.Faultf(check.Malformed, "%v", err))
	}
	for i := range commands {
		c := &commands[i]
		c.Type = cmp.Or(c.Type, chat.SlashCommand)
		if c.IntegrationTypes == nil {
			c.IntegrationTypes = []chat.Install{chat.GuildInstall}
		}
	}
	faults := check.Commands(commands)
	s.mu.Lock()
	faults = append(faults, check.Overwrite(commands, s.commands, s.installs)...)
	s.mu.Unlock()
	if faults == nil && s.opts.Pedantic {
		faults = check.NullLists(req.JSON)
	}
	if faults == nil {
		faults = s.spec.Check(check.CommandsShape, req.JSON)
	}
	if faults != nil {
		return s.reject(faults...)
	}
	if !s.register(commands) {
		return s.reject(check.Faultf(check.CreateLimit, "more than %d new commands in a day", dailyCreates))
	}
	rest.Write(w, http.StatusOK, s.Commands())
	return nil
}

// register replaces the commands. One that keeps its name keeps its id, and its version unless it changed.
// It changes nothing and reports false if the new ones exceed the day's creates.
func (s *Server) register(commands []chat.Command) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	now, created := s.clock.Now(), len(commands)
	for i := range commands {
		c := &commands[i]
		c.ID, c.ApplicationID, c.Version = s.clock.NewID(), AppID, s.clock.NewID()
		for _, old := range s.commands {
			if old.Type == c.Type && old.Name == c.Name {
				created--
				fresh := c.Version
				if c.ID, c.Version = old.ID, old.Version; !reflect.DeepEqual(*c, old) {
					c.Version = fresh
				}
			}
		}
	}
	s.creates = slices.DeleteFunc(s.creates, func(at time.Time) bool { return now.Sub(at) >= 24*time.Hour })
	if len(s.creates)+created > dailyCreates {
		return false
	}
	s.creates = append(s.creates, slices.Repeat([]time.Time{now}, created)...)
	s.commands = commands
	if s.overwrites++; s.overwrites == 1 {
		close(s.registered)
	}
	return true
}
