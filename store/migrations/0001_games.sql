-- Ids are Discord's snowflakes, and 0 means none. A game or a round takes the id
-- of the interaction that started it. Times are Unix milliseconds.

-- The interactions that changed something lately, so that none does it twice.
CREATE TABLE interactions (
    id {{.Key}}
);

-- Only players who have changed a setting have a row.
CREATE TABLE players (
    id       {{.Key}},
    language TEXT NOT NULL,
    pegs     TEXT NOT NULL,
    clues    TEXT NOT NULL,
    board    TEXT NOT NULL,
    private  BOOLEAN NOT NULL,
    hidden   BOOLEAN NOT NULL
);

-- A nickname belongs to its server. Server 0 holds the name used outside servers.
CREATE TABLE names (
    player_id BIGINT NOT NULL,
    guild_id  BIGINT NOT NULL,
    name      TEXT NOT NULL,
    PRIMARY KEY (player_id, guild_id)
) {{.Clustered}};
CREATE INDEX names_by_guild ON names (guild_id);

CREATE TABLE games (
    id         {{.Key}},
    format     BIGINT NOT NULL,
    kind       TEXT NOT NULL,
    level      TEXT NOT NULL,
    no_guess   BOOLEAN NOT NULL,
    mode       TEXT NOT NULL,
    player_id  BIGINT NOT NULL,
    guild_id   BIGINT NOT NULL,
    round_id   BIGINT NOT NULL,
    locale     TEXT NOT NULL,
    status     BIGINT NOT NULL,
    private    BOOLEAN NOT NULL,
    secret     {{.Blob}} NOT NULL,
    position   {{.Blob}} NOT NULL,
    controls   {{.Blob}} NOT NULL,
    moves      BIGINT NOT NULL,
    hinted_at  BIGINT NOT NULL, -- moves made at the last hint, or -1
    started    BOOLEAN NOT NULL,
    spent      BIGINT NOT NULL,
    since      BIGINT NOT NULL, -- 0 while the clock is stopped
    paused     BOOLEAN NOT NULL,
    touched_by BIGINT NOT NULL  -- the last interaction that changed or showed it, or 0 once another has ended
);
CREATE INDEX games_by_player ON games (player_id, kind, mode, id);
CREATE INDEX games_running ON games (player_id, kind, status, mode) WHERE status = 1;
CREATE UNIQUE INDEX games_by_round ON games (round_id, player_id) WHERE round_id <> 0;

CREATE TABLE moves (
    game_id   BIGINT NOT NULL,
    number    BIGINT NOT NULL,
    player_id BIGINT NOT NULL,
    elapsed   BIGINT NOT NULL, -- on the game's clock
    move      TEXT NOT NULL,
    PRIMARY KEY (game_id, number)
) {{.Clustered}};

-- Who has taken part in a co-op game.
CREATE TABLE seats (
    game_id    BIGINT NOT NULL,
    player_id  BIGINT NOT NULL,
    moves      BIGINT NOT NULL,
    last_move  BIGINT NOT NULL, -- its number, or 0
    controls   {{.Blob}} NOT NULL,
    touched_by BIGINT NOT NULL,
    PRIMARY KEY (game_id, player_id)
) {{.Clustered}};
CREATE INDEX seats_by_player ON seats (player_id);

-- One secret that several players get: a daily, a race or a set code.
CREATE TABLE rounds (
    id         {{.Key}},
    format     BIGINT NOT NULL,
    kind       TEXT NOT NULL,
    level      TEXT NOT NULL,
    no_guess   BOOLEAN NOT NULL,
    mode       TEXT NOT NULL,
    secret     {{.Blob}} NOT NULL,
    day        BIGINT NOT NULL, -- a daily's UTC day since 1970, otherwise 0
    guild_id   BIGINT NOT NULL,
    host_id    BIGINT NOT NULL,
    invited_id BIGINT NOT NULL,
    locale     TEXT NOT NULL,
    state      TEXT NOT NULL,
    closed_at  BIGINT NOT NULL,
    rematch_id BIGINT NOT NULL
);
CREATE UNIQUE INDEX rounds_by_day ON rounds (kind, day) WHERE day <> 0;
CREATE INDEX rounds_by_host ON rounds (host_id);
CREATE INDEX rounds_by_invited ON rounds (invited_id);

CREATE TABLE results (
    game_id     BIGINT NOT NULL,
    player_id   BIGINT NOT NULL,
    guild_id    BIGINT NOT NULL,
    round_id    BIGINT NOT NULL,
    kind        TEXT NOT NULL,
    level       TEXT NOT NULL,
    no_guess    BOOLEAN NOT NULL,
    class       TEXT NOT NULL,
    won         BOOLEAN NOT NULL,
    turns       BIGINT NOT NULL, -- Code Breaker's rows; 0 where time alone decides
    elapsed     BIGINT NOT NULL,
    paused      BOOLEAN NOT NULL,
    effort      BIGINT NOT NULL, -- Minesweeper's 3BV
    finished_at BIGINT NOT NULL, -- rises strictly within a player, board and class
    season      BIGINT NOT NULL, -- of the server's leaderboards; 0 if it is for none
    struck      BOOLEAN NOT NULL,
    record      BOOLEAN NOT NULL, -- it was a personal best
    place       BIGINT NOT NULL,  -- the place it took in the server's top ten, or 0
    place_in    TEXT NOT NULL,    -- and in which period
    PRIMARY KEY (player_id, game_id)
) {{.Clustered}};
CREATE INDEX results_by_round ON results (round_id, guild_id) WHERE round_id <> 0;
CREATE INDEX results_struck ON results (guild_id) WHERE struck;

-- Running totals of the results, so that neither finishing a game nor reading a
-- leaderboard goes through them all. Server 0 holds a player's own statistics.
-- A row counts from `since`, and starts again with each week, month or season.
-- Hidden and struck players have no rows in a server.
-- In each pair (x, x_at) a lower x is better, and x_at breaks ties, or is 0
-- while there is no x. A score is turns * 2^40 + elapsed.
CREATE TABLE tallies (
    player_id   BIGINT NOT NULL,
    guild_id    BIGINT NOT NULL,
    kind        TEXT NOT NULL,
    level       TEXT NOT NULL,
    no_guess    BOOLEAN NOT NULL,
    class       TEXT NOT NULL,
    period      TEXT NOT NULL,
    season      BIGINT NOT NULL,
    since       BIGINT NOT NULL,
    last_at     BIGINT NOT NULL, -- when its latest result finished
    played      BIGINT NOT NULL,
    run         BIGINT NOT NULL, -- the current streak
    recent      {{.Blob}} NOT NULL, -- its last five wins: a big-endian score and a paused byte each
    best        BIGINT NOT NULL,
    best_at     BIGINT NOT NULL,
    best_paused BOOLEAN NOT NULL,
    five        BIGINT NOT NULL, -- the best sum of five wins in a row
    five_at     BIGINT NOT NULL,
    five_paused BOOLEAN NOT NULL,
    wins        BIGINT NOT NULL, -- negated
    wins_at     BIGINT NOT NULL,
    streak      BIGINT NOT NULL, -- the longest, negated
    streak_at   BIGINT NOT NULL,
    PRIMARY KEY (player_id, guild_id, kind, level, no_guess, class, period)
) {{.Clustered}};
CREATE INDEX tallies_by_best ON tallies (guild_id, kind, level, no_guess, period, season, since, best, best_at, player_id, best_paused)
    WHERE guild_id <> 0 AND best_at <> 0;
CREATE INDEX tallies_by_five ON tallies (guild_id, kind, level, no_guess, period, season, since, five, five_at, player_id, five_paused)
    WHERE guild_id <> 0 AND five_at <> 0;
CREATE INDEX tallies_by_wins ON tallies (guild_id, kind, level, no_guess, period, season, since, wins, wins_at, player_id)
    WHERE guild_id <> 0 AND wins_at <> 0;
CREATE INDEX tallies_by_streak ON tallies (guild_id, kind, level, no_guess, period, season, since, streak, streak_at, player_id)
    WHERE guild_id <> 0 AND streak_at <> 0;

CREATE TABLE achievements (
    player_id   BIGINT NOT NULL,
    achievement TEXT NOT NULL,
    game_id     BIGINT NOT NULL,
    earned_at   BIGINT NOT NULL,
    PRIMARY KEY (player_id, achievement)
) {{.Clustered}};

-- Players whom a server's managers have struck from its leaderboards.
CREATE TABLE strikes (
    guild_id  BIGINT NOT NULL,
    player_id BIGINT NOT NULL,
    PRIMARY KEY (guild_id, player_id)
) {{.Clustered}};
CREATE INDEX strikes_by_player ON strikes (player_id);

-- Only servers that have started a second season have a row.
CREATE TABLE seasons (
    guild_id {{.Key}},
    number   BIGINT NOT NULL,
    since    BIGINT NOT NULL
);
