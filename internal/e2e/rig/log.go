package rig

import "sync"

// errorLog keeps a log's records, each of which arrives in one Write.
type errorLog struct {
	mu      sync.Mutex
	records []string
}

func (l *errorLog) Write(record []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.records = append(l.records, string(record))
	return len(record), nil
}

func (l *errorLog) take() []string {
	l.mu.Lock()
	defer l.mu.Unlock()
	records := l.records
	l.records = nil
	return records
}
