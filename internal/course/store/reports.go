package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"reflect"
	"strconv"
	"unicode/utf8"

	"github.com/judge/judge/runner"
)

// A storedReport is a report's JSON, with the texts that JSON would spoil.
type storedReport struct {
	runner.Report
	// Raw holds the texts that are not UTF-8, such as a program's output, by paths such as ".Tests.2.Message".
	Raw map[string][]byte `json:"raw,omitempty"`
}

// eachText visits the exported strings within a value.
func eachText(value reflect.Value, path string, visit func(path string, text reflect.Value)) {
	switch value.Kind() {
	case reflect.String:
		visit(path, value)
	case reflect.Pointer:
		eachText(value.Elem(), path, visit)
	case reflect.Slice:
		for i := range value.Len() {
			eachText(value.Index(i), path+"."+strconv.Itoa(i), visit)
		}
	case reflect.Struct:
		for field, member := range value.Fields() {
			if field.IsExported() {
				eachText(member, path+"."+field.Name, visit)
			}
		}
	}
}

// saveReport replaces a submission's report.
func saveReport(ctx context.Context, tx *sql.Tx, id int64, report *runner.Report) error {
	stored := storedReport{*report, map[string][]byte{}}
	eachText(reflect.ValueOf(report), "", func(path string, text reflect.Value) {
		if !utf8.ValidString(text.String()) {
			stored.Raw[path] = []byte(text.String())
		}
	})
	encoded, err := json.Marshal(stored)
	if err == nil {
		_, err = tx.ExecContext(ctx, `
			INSERT INTO reports (submission_id, report) VALUES ($1, $2)
			ON CONFLICT (submission_id) DO UPDATE SET report = excluded.report`, id, encoded)
	}
	return err
}

// Report returns the whole report, hidden tests included. It is partial while the submission runs, and nil before that.
func (s *Store) Report(ctx context.Context, id int64) (*runner.Report, error) {
	encoded, err := queryOne(ctx, s.reader, scanValue[[]byte], `
		SELECT report FROM submissions LEFT JOIN reports ON submission_id = id WHERE id = $1`, id)
	if err != nil || encoded == nil {
		return nil, err
	}
	var stored storedReport
	if err := json.Unmarshal(encoded, &stored); err != nil {
		return nil, fmt.Errorf("the report of submission %d: %w", id, err)
	}
	if len(stored.Raw) > 0 {
		eachText(reflect.ValueOf(&stored.Report), "", func(path string, text reflect.Value) {
			if raw, ok := stored.Raw[path]; ok {
				text.SetString(string(raw))
			}
		})
	}
	return &stored.Report, nil
}

// KeptResults returns what a submission's last judging left for the next, or nil.
func (s *Store) KeptResults(ctx context.Context, id int64) ([]byte, error) {
	return queryOne(ctx, s.reader, scanValue[[]byte], `SELECT kept FROM submissions LEFT JOIN reports ON submission_id = id WHERE id = $1`, id)
}

// ForgetResults has every test run at the submission's next judging. Its report stays.
func (j Judging) ForgetResults(ctx context.Context, id int64) error {
	_, err := j.tx.ExecContext(ctx, `UPDATE reports SET kept = NULL WHERE submission_id = $1`, id)
	return err
}
