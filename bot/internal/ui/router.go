package ui

import (
	"context"
	"slices"

	"github.com/bwmarrin/discordgo"
)

// Router finds the handler of an interaction.
type Router struct {
	commands map[string]Command
	routes   map[Route]Handler
	crowded  []Route
}

// NewRouter panics if two commands or two routes have one name, since one of
// them could never be reached.
func NewRouter(features []Feature) Router {
	router := Router{commands: map[string]Command{}, routes: map[Route]Handler{}}
	for _, f := range features {
		router.crowded = append(router.crowded, f.Crowded...)
		for route, handler := range f.Routes {
			addOnce(router.routes, route, handler)
		}
		for _, c := range f.Commands {
			addOnce(router.commands, c.Name, c)
			for _, sub := range c.Subcommands {
				addOnce(router.commands, c.Name+" "+sub.Name, sub)
			}
		}
	}
	return router
}

func addOnce[Name ~string, Value Command | Handler](all map[Name]Value, name Name, value Value) {
	if _, taken := all[name]; taken {
		panic("two handlers are named " + string(name))
	}
	all[name] = value
}

// Route reads an interaction's data into the request, and returns the work of answering it.
func (router Router) Route(r *Request, in *discordgo.Interaction) Work {
	var handler Handler
	switch data := in.Data.(type) {
	case discordgo.ApplicationCommandInteractionData:
		command := router.commands[r.readCommand(data)]
		if handler = command.Run; in.Type == discordgo.InteractionApplicationCommandAutocomplete {
			handler = command.completer(r.Focused())
		}
	case discordgo.MessageComponentInteractionData:
		route, hasty := r.readPress(data)
		if handler = router.routes[route]; hasty {
			handler = ignore
		}
	case discordgo.ModalSubmitInteractionData:
		handler = router.routes[r.readForm(data)]
	}
	return func(ctx context.Context) (Reply, error) {
		if handler == nil || r.Key == 0 || r.Player == 0 {
			return Reply{}, ErrUnknown
		}
		return handler(ctx, r)
	}
}

// Crowded reports whether an interaction is a press of a feature's Crowded route.
func (router Router) Crowded(in *discordgo.Interaction) bool {
	data, _ := in.Data.(discordgo.MessageComponentInteractionData)
	route, _ := ParseID(data.CustomID)
	return slices.Contains(router.crowded, route)
}

// ignore accepts a press and leaves its message as it is.
func ignore(context.Context, *Request) (Reply, error) {
	return Reply{Type: discordgo.InteractionResponseDeferredMessageUpdate}, nil
}
