-- Players whose deletion is under way. Their games, seats, results and rounds
-- up to last_id, and their own tallies up to last_at, count as gone, and are
-- removed a few at a time.
CREATE TABLE erasures (
    player_id {{.Key}},
    last_id   BIGINT NOT NULL,
    last_at   BIGINT NOT NULL,
    asked_at  BIGINT NOT NULL
);

-- Where a co-op board is played, or where a daily's result was last shared.
ALTER TABLE games ADD COLUMN channel_id BIGINT NOT NULL DEFAULT 0;
CREATE INDEX games_by_channel ON games (channel_id, kind, id) WHERE channel_id <> 0;

ALTER TABLE rounds ADD COLUMN channel_id BIGINT NOT NULL DEFAULT 0;
ALTER TABLE rounds ADD COLUMN ends_at BIGINT NOT NULL DEFAULT 0;
ALTER TABLE rounds ADD COLUMN guest_left BOOLEAN NOT NULL DEFAULT FALSE;

-- The wins in challenges of players who have since deleted their data.
CREATE TABLE unnamed_wins (
    round_id    BIGINT NOT NULL,
    turns       BIGINT NOT NULL,
    elapsed     BIGINT NOT NULL,
    paused      BOOLEAN NOT NULL,
    finished_at BIGINT NOT NULL
);
CREATE INDEX unnamed_wins_by_round ON unnamed_wins (round_id);

-- The message that shows a game or a round, for as long as the interaction's
-- token, which the handle holds, can change it.
CREATE TABLE messages (
    subject_id     {{.Key}},
    message_id     BIGINT NOT NULL,
    interaction_id BIGINT NOT NULL,
    actor_id       BIGINT NOT NULL,
    language       TEXT NOT NULL,
    handle         TEXT NOT NULL
);
CREATE INDEX messages_by_interaction ON messages (interaction_id);
CREATE INDEX messages_by_actor ON messages (actor_id);

-- A form that was refused, kept for as long as a message so that it can be corrected.
CREATE TABLE drafts (
    player_id      {{.Key}},
    interaction_id BIGINT NOT NULL,
    form           TEXT NOT NULL,
    typed          TEXT NOT NULL
);
CREATE INDEX drafts_by_interaction ON drafts (interaction_id);

-- When the clock first started, or 0 if that is not known.
ALTER TABLE games ADD COLUMN began_at BIGINT NOT NULL DEFAULT 0;
UPDATE games SET began_at = since WHERE status = 1 AND NOT paused;
-- In practice, the number of the move that the player is asked to find, or 0.
ALTER TABLE games ADD COLUMN lesson BIGINT NOT NULL DEFAULT 0;

ALTER TABLE results ADD COLUMN lasted BIGINT NOT NULL DEFAULT 0; -- with its stops; 0 if it had none
ALTER TABLE results ADD COLUMN day BIGINT NOT NULL DEFAULT 0;    -- the server's date at its end; 0 for UTC's
ALTER TABLE results ADD COLUMN hinted BOOLEAN NOT NULL DEFAULT FALSE; -- only a hint kept it from being ranked
ALTER TABLE results ADD COLUMN gave_up BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE results ADD COLUMN points BIGINT NOT NULL DEFAULT 0;
DROP INDEX results_by_round;
CREATE INDEX results_by_board ON results (player_id, kind, level, no_guess, game_id);

-- Only servers whose managers have set something have a row. After a change of
-- zone, held_day is the date that was running, and held_until when it was to end.
CREATE TABLE servers (
    guild_id     {{.Key}},
    zone         TEXT NOT NULL DEFAULT '',
    held_day     BIGINT NOT NULL DEFAULT 0,
    held_until   BIGINT NOT NULL DEFAULT 0,
    channel_id   BIGINT NOT NULL DEFAULT 0,
    language     TEXT NOT NULL DEFAULT '',
    confined     BOOLEAN NOT NULL DEFAULT FALSE, -- games outside the channel are private
    posted_day   BIGINT NOT NULL DEFAULT 0,
    played_at    BIGINT NOT NULL DEFAULT 0, -- to the hour
    post_problem TEXT NOT NULL DEFAULT '',
    role_id      BIGINT NOT NULL DEFAULT 0,
    role_problem TEXT NOT NULL DEFAULT '',
    champion_id  BIGINT NOT NULL DEFAULT 0, -- who was last given a role,
    given_id     BIGINT NOT NULL DEFAULT 0  -- and which
);
CREATE INDEX servers_by_champion ON servers (champion_id) WHERE champion_id <> 0;

-- What the bot is to do unprompted. Any replica may take a row that is due, under a lease.
CREATE TABLE outbox (
    guild_id     BIGINT NOT NULL,
    chore        TEXT NOT NULL,
    subject_id   BIGINT NOT NULL, -- a tournament, or 0
    due_at       BIGINT NOT NULL,
    leased_until BIGINT NOT NULL DEFAULT 0,
    tries        BIGINT NOT NULL DEFAULT 0,
    version      BIGINT NOT NULL DEFAULT 0, -- rises when it is asked for again
    PRIMARY KEY (guild_id, chore, subject_id)
) {{.Clustered}};
CREATE INDEX outbox_by_time ON outbox (due_at);

-- Its puzzles are rounds, and it has the id of the first.
CREATE TABLE tournaments (
    id         {{.Key}},
    guild_id   BIGINT NOT NULL,
    name       TEXT NOT NULL,
    kind       TEXT NOT NULL,
    level      TEXT NOT NULL,
    no_guess   BOOLEAN NOT NULL,
    puzzles    BIGINT NOT NULL,
    starts_at  BIGINT NOT NULL,
    ends_at    BIGINT NOT NULL,
    cancelled  BOOLEAN NOT NULL,
    locale     TEXT NOT NULL,
    channel_id BIGINT NOT NULL,
    message_id BIGINT NOT NULL -- its card, or 0 if the bot cannot edit that
);
CREATE INDEX tournaments_by_end ON tournaments (guild_id, ends_at);
ALTER TABLE rounds ADD COLUMN tournament_id BIGINT NOT NULL DEFAULT 0;
CREATE INDEX rounds_by_tournament ON rounds (tournament_id, id) WHERE tournament_id <> 0;

-- The servers in which a player's daily counts. The rest is filled in once it has earned points.
CREATE TABLE entries (
    player_id   BIGINT NOT NULL,
    day         BIGINT NOT NULL,
    kind        TEXT NOT NULL,
    guild_id    BIGINT NOT NULL,
    month       BIGINT NOT NULL, -- its first day
    game_id     BIGINT NOT NULL DEFAULT 0,
    season      BIGINT NOT NULL DEFAULT 0,
    points      BIGINT NOT NULL DEFAULT 0,
    wins        BIGINT NOT NULL DEFAULT 0, -- 1 or 0
    turns       BIGINT NOT NULL DEFAULT 0,
    elapsed     BIGINT NOT NULL DEFAULT 0, -- with its stops
    finished_at BIGINT NOT NULL DEFAULT 0,
    struck      BOOLEAN NOT NULL DEFAULT FALSE,
    listed      BOOLEAN NOT NULL DEFAULT FALSE, -- it has points, and is neither struck nor hidden
    PRIMARY KEY (player_id, day, kind, guild_id)
) {{.Clustered}};
-- SQLite reads the table too, unless the index holds listed.
CREATE INDEX entries_listed ON entries (guild_id, day, kind, wins, turns, elapsed, finished_at, player_id, listed) WHERE listed;
CREATE INDEX entries_unlisted ON entries (guild_id, day) WHERE game_id <> 0 AND NOT listed;
CREATE INDEX entries_struck ON entries (guild_id) WHERE struck;

-- The points tables: sums of what is listed, past ones included. since is the
-- first day of a week or a month, a season's number or a tournament's id. Lower is better throughout.
CREATE TABLE totals (
    player_id BIGINT NOT NULL,
    guild_id  BIGINT NOT NULL,
    period    TEXT NOT NULL,
    since     BIGINT NOT NULL,
    points    BIGINT NOT NULL, -- negated
    wins      BIGINT NOT NULL, -- negated
    elapsed   BIGINT NOT NULL, -- in those wins
    PRIMARY KEY (player_id, guild_id, period, since)
) {{.Clustered}};
CREATE INDEX totals_ranked ON totals (guild_id, period, since, points, wins, elapsed, player_id);

-- What outlives a player's deletion, under a keyed hash of their id: a strike in
-- a server, or a try at a round that is still open.
CREATE TABLE marks (
    guild_id BIGINT NOT NULL,
    round_id BIGINT NOT NULL,
    digest   BIGINT NOT NULL,
    PRIMARY KEY (guild_id, round_id, digest)
) {{.Clustered}};
CREATE INDEX marks_by_digest ON marks (digest);
CREATE TABLE mark_key (
    id     {{.Key}},
    secret {{.Blob}} NOT NULL
);

-- It has a row until the first release's results have been counted again, which
-- has been done for the players up to last_player.
CREATE TABLE upgrade (
    id          {{.Key}},
    last_player BIGINT NOT NULL
);
INSERT INTO upgrade (id, last_player) SELECT 1, 0 WHERE EXISTS (SELECT 1 FROM results);
