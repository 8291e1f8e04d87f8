-- Players whose deletion is under way. Their games, seats, results and rounds
-- with an id up to last_id count as gone, and are removed a few at a time.
CREATE TABLE erasures (
    player_id {{.Key}},
    last_id   BIGINT NOT NULL,
    asked_at  BIGINT NOT NULL
);
