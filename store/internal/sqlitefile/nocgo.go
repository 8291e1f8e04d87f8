//go:build !cgo

package sqlitefile

// Without cgo the SQLite driver compiles to a stub that fails only when it is
// used. The compiler quotes this line instead.
const _ int = "Pegmine needs cgo for SQLite: install gcc and set CGO_ENABLED=1"
