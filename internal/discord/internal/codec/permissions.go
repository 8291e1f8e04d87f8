package codec

import (
	"errors"
	"math"
	"math/big"
	"strconv"
)

// Permissions is a bit field that Discord writes as a decimal string of any
// length. It keeps the low 63 bits, and is negative if any higher one is set.
type Permissions int64

// UnmarshalText reads the decimal string.
func (p *Permissions) UnmarshalText(text []byte) error {
	if n, err := strconv.ParseUint(string(text), 10, 64); err == nil {
		*p = Permissions(n)
		return nil
	}
	n, ok := new(big.Int).SetString(string(text), 10)
	if !ok || n.Sign() < 0 {
		return errors.New("the permissions are not a decimal number")
	}
	*p = Permissions(n.And(n, big.NewInt(math.MaxInt64)).Int64() | math.MinInt64)
	return nil
}

// Role is a role of a server.
type Role struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Permissions is 0 only if the role grants nothing.
	Permissions Permissions `json:"permissions"`
	// Managed roles belong to a bot or an integration, and cannot be given.
	Managed bool `json:"managed"`
}
