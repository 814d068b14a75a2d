-- +goose Up
-- The results test by test, in the runner's own form, so that a rejudge runs only what has changed.
ALTER TABLE reports ADD COLUMN kept BYTEA;
