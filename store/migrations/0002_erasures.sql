-- Players whose deletion is under way. Their games, seats, results and rounds
-- up to last_id, and their own tallies up to last_at, count as gone, and are
-- removed a few at a time.
CREATE TABLE erasures (
    player_id {{.Key}},
    last_id   BIGINT NOT NULL,
    last_at   BIGINT NOT NULL,
    asked_at  BIGINT NOT NULL
);
