package discord

import (
	"context"
	"errors"
	"fmt"

	"pegmine/internal/discord/internal/codec"
	"pegmine/internal/discord/internal/gateway"
)

// GatewayOptions choose the shards and the timings of a [Gateway]. The zero
// value runs as many shards as Discord recommends.
type GatewayOptions = gateway.Options

// Gateway receives interactions over Discord's WebSocket gateway.
type Gateway struct {
	shards *gateway.Gateway
}

// NewGateway checks the options. It does not connect.
func NewGateway(d *Dispatcher, opts GatewayOptions) (*Gateway, error) {
	shards, err := gateway.New(gateway.Host{
		Token:   d.client.token,
		Logger:  d.client.log,
		Lookup:  d.client.gatewayInfo,
		Fatal:   func(err error) bool { return errors.Is(err, ErrTokenRejected) },
		Deliver: func(in codec.Interaction) { d.dispatch(Interaction(in), nil) },
	}, opts)
	if err != nil {
		return nil, err
	}
	return &Gateway{shards}, nil
}

// Run keeps every shard connected until ctx ends, and then returns nil. It
// returns an error, which names the cause and the cure, if Discord cannot be
// reached at the start or forbids reconnecting. Call it once.
func (g *Gateway) Run(ctx context.Context) error {
	err := g.shards.Run(ctx)
	if fatal, ok := errors.AsType[*gateway.FatalError](err); ok && fatal.Code == gateway.CloseBadToken {
		return fmt.Errorf("the gateway closed with code %d: %w", fatal.Code, ErrTokenRejected)
	}
	return err
}

// Lasting reports whether err is a refusal by Discord that no restart will cure.
func Lasting(err error) bool {
	fatal, closed := errors.AsType[*gateway.FatalError](err)
	return closed && fatal.Lasting || errors.As(err, new(refusedCommandsError)) || errors.Is(err, ErrTokenRejected)
}

// Live reports whether every shard is connected and has a session.
func (g *Gateway) Live() bool { return g.shards.Live() }
