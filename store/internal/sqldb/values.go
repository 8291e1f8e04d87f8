package sqldb

import (
	"database/sql/driver"
	"fmt"
	"reflect"
)

// value is what both drivers take and give: nil, int64, string, bool or []byte.
type value = driver.Value

// plain strips an argument of its named type. Left to itself, pgx would store
// a named type by its String method where SQLite stores the number.
func plain(arg any) (value, error) {
	switch arg.(type) {
	case nil, int64, string, bool:
		return arg, nil
	}
	switch v := reflect.ValueOf(arg); {
	case v.CanInt():
		return v.Int(), nil
	case v.CanUint() && int64(v.Uint()) >= 0:
		return int64(v.Uint()), nil
	case v.Kind() == reflect.String:
		return v.String(), nil
	case v.Kind() == reflect.Bool:
		return v.Bool(), nil
	case isBytes(v) && v.IsNil():
		return []byte{}, nil
	case isBytes(v):
		if _, ok := arg.([]byte); ok {
			return arg, nil
		}
		return v.Bytes(), nil
	}
	return nil, fmt.Errorf("sqldb: cannot store this %T", arg)
}

func isBytes(v reflect.Value) bool {
	return v.Kind() == reflect.Slice && v.Type().Elem().Kind() == reflect.Uint8
}

func scan(values []value, into []any) error {
	if len(values) != len(into) {
		return fmt.Errorf("sqldb: %d columns for %d targets", len(values), len(into))
	}
	for i, v := range values {
		target := reflect.ValueOf(into[i])
		if target.Kind() != reflect.Pointer || target.IsNil() || !assign(target.Elem(), v) {
			return fmt.Errorf("%w: column %d holds a %T that does not fit %T", ErrMisfit, i+1, v, into[i])
		}
	}
	return nil
}

func assign(target reflect.Value, v value) bool {
	switch v := v.(type) {
	case nil:
		target.SetZero()
	case int64:
		return assignInt(target, v)
	case bool:
		if target.Kind() != reflect.Bool {
			return false
		}
		target.SetBool(v)
	case string:
		if target.Kind() != reflect.String {
			return isBytes(target) && assign(target, []byte(v))
		}
		target.SetString(v)
	case []byte:
		if !isBytes(target) {
			return false
		}
		target.SetBytes(v)
	default:
		return false
	}
	return true
}

func assignInt(target reflect.Value, n int64) bool {
	switch {
	case target.CanInt() && !target.OverflowInt(n):
		target.SetInt(n)
	case target.CanUint() && n >= 0 && !target.OverflowUint(uint64(n)):
		target.SetUint(uint64(n))
	case target.Kind() == reflect.Bool: // SQLite's comparisons yield integers
		target.SetBool(n != 0)
	default:
		return false
	}
	return true
}
