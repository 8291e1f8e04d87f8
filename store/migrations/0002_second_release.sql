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
