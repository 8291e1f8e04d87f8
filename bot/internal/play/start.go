package play

import (
	"context"

	"pegmine/bot/internal/chat"
	"pegmine/bot/internal/puzzle"
	"pegmine/engine"
	"pegmine/locales"
	"pegmine/store"
)

// wish is a free-play game that a player asks for.
type wish struct {
	board   store.Board
	private bool
	// replacing is the played game that they have agreed to give up.
	replacing store.ID
	// showRunning is a bare command, which shows the running game if there is one.
	showRunning bool
}

// startID ends in the board, so that a select can supply it. The button is
// whole in itself, and outlives the game that it was drawn for.
func startID(route chat.Route, player store.ID, private bool, replacing store.ID, board ...string) string {
	return route.ID(append([]string{chat.IDArg(player), chat.BoolArg(private), chat.IDArg(replacing)}, board...)...)
}

func (p Path) startPressed(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	w := wish{private: r.Args.Bool(1), replacing: r.Args.ID(2), board: r.Args.Board(3)}
	pz, err := p.Puzzles.Of(w.board)
	if err != nil {
		return chat.Reply{}, err
	}
	if r.Args.ID(0) != r.Player {
		return chat.Reply{}, p.refuseStranger(r, pz.Kind)
	}
	return p.start(ctx, r, pz, func(*store.Tx, *Table) (wish, error) { return w, nil })
}

// playAgain leaves the finished game in the channel.
func (p Path) playAgain(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	r.OnMessage = false
	return p.startPressed(ctx, r)
}

func (p Path) startCommand(pz *puzzle.Puzzle) chat.Command {
	options := []chat.Option{puzzle.List{pz}.LevelOption(), chat.Switch("private", "about.private")}
	if pz.NoGuess {
		options = append(options, puzzle.NoGuessOption())
	}
	return chat.Command{
		Name:    string(pz.Kind),
		Options: append(options, pz.Sizes...),
		Run: func(ctx context.Context, r *chat.Request) (chat.Reply, error) {
			return p.start(ctx, r, pz, func(tx *store.Tx, running *Table) (wish, error) { return p.readWish(tx, r, pz, running) })
		},
	}
}

func (p Path) readWish(tx *store.Tx, r *chat.Request, pz *puzzle.Puzzle, running *Table) (w wish, err error) {
	last, err := tx.LastBoard(r.Player, pz.Kind)
	if err != nil {
		return w, err
	}
	custom := r.Has(pz.Sizes...)
	if _, unknown := p.Puzzles.Of(last); unknown != nil || custom {
		last = pz.Boards()[0]
	}
	if w.board, err = pz.ChooseLevel(r, last); err != nil {
		return w, err
	}
	w.showRunning = running != nil && r.String("level") == "" && !custom && w.board == running.Board
	w.private = r.Bool("private", r.Profile.Private)
	if w.showRunning {
		w.private = r.Bool("private", running.Private)
	}
	if custom {
		w.board, err = pz.Custom(r, w.board)
	} else {
		err = pz.Check(w.board)
	}
	return w, puzzle.RefuseRange(r, err)
}

// start gives a player the game they wish for, unless a played one is in the way.
func (p Path) start(ctx context.Context, r *chat.Request, pz *puzzle.Puzzle, read func(*store.Tx, *Table) (wish, error)) (chat.Reply, error) {
	var t *Table
	var w wish
	var ask bool
	err := r.Update(ctx, func(tx *store.Tx) error {
		running, damaged, err := p.freeGame(tx, r, pz)
		if err != nil {
			return err
		}
		if w, err = read(tx, running); err != nil {
			return err
		}
		t = running
		if ask = t != nil && t.Moves > 0 && !w.showRunning && t.ID != w.replacing; ask {
			return nil
		}
		if t, err = p.grant(tx, r, running, w); err == nil && damaged {
			t.note = r.Text("note.replaced")
		}
		return err
	})
	switch {
	case err != nil:
		return chat.Reply{}, err
	case ask:
		return r.Show(t.askToReplace(w), w.private), nil
	}
	return t.Show(), nil
}

// freeGame loads a player's running free-play game, if there is one.
func (p Path) freeGame(tx *store.Tx, r *chat.Request, pz *puzzle.Puzzle) (t *Table, damaged bool, err error) {
	id, err := tx.FreeGame(r.Player, pz.Kind)
	if err != nil || id == 0 {
		return nil, false, err
	}
	return p.loadOrDiscard(tx, r, id)
}

func (p Path) grant(tx *store.Tx, r *chat.Request, running *Table, w wish) (*Table, error) {
	// Keeping an unplayed game keeps the buttons of its other messages working.
	if running != nil && (w.showRunning || running.Moves == 0 && running.Board == w.board) {
		running.Private = w.private
		if running.Moves == 0 {
			running.Guild = r.Guild
		}
		return running, running.save(tx)
	}
	if running != nil {
		running.giveUp()
		if err := running.save(tx); err != nil {
			return nil, err
		}
	}
	return p.create(tx, r, store.Game{Board: w.board, Mode: store.Solo, Private: w.private})
}

// create stores a new game, which takes the interaction's id.
func (p Path) create(tx *store.Tx, r *chat.Request, row store.Game) (*Table, error) {
	row.ID, row.Player, row.Guild, row.Status, row.HintedAt = r.ID, r.Player, r.Guild, engine.Running, store.NoHint
	t, err := p.open(tx, r, puzzle.Table{Game: &row, New: true})
	if err != nil {
		return nil, err
	}
	return t, t.save(tx)
}

// Enter gives a player their game in a round, and starts it, with its clock, if
// they have none. The caller has checked that they may play.
func (p Path) Enter(tx *store.Tx, r *chat.Request, round *store.Round) (*Table, error) {
	id, err := tx.RoundGame(round.ID, r.Player)
	if err != nil {
		return nil, err
	}
	if id != 0 {
		t, damaged, err := p.loadOrDiscard(tx, r, id)
		if err == nil && !damaged && t.Status == engine.Running {
			err = t.save(tx)
		}
		if err != nil || !damaged {
			return t, err
		}
	}
	row := store.Game{Board: round.Board, Mode: round.Mode, Round: round.ID, Secret: round.Secret, Private: true}
	row.Clock.Start(r.Now)
	return p.create(tx, r, row)
}

func (t *Table) askToReplace(w wish) chat.Screen {
	r := t.r
	return chat.Screen{
		Embed: chat.Card(chat.Notice, r.Text("replace.title"), r.Fill("replace.text", locales.Vars{
			"Old": t.puzzle.BoardName(r.Style, t.Board), "New": t.puzzle.BoardName(r.Style, w.board),
		})),
		Rows: chat.Rows(
			chat.Primary(chat.Button(t.id(routeResume), "▶️", r.Text("button.keep"))),
			chat.Danger(chat.Button(startID(routeNew, r.Player, w.private, t.ID, chat.BoardArg(w.board)), "", r.Text("button.replace"))),
		),
	}
}
