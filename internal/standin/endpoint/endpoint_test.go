package endpoint

import (
	"net/http"
	"testing"
)

func TestOnlyLoopbackAddressesPass(t *testing.T) {
	for address, want := range map[string]bool{
		"127.0.0.1:80": true, "[::1]:80": true,
		"192.0.2.1:80": false, "[2001:db8::1]:80": false, "0.0.0.0:80": false, "": false,
	} {
		if err := requireLoopback(address); (err == nil) != want {
			t.Errorf("%q gave %v", address, err)
		}
	}
}

func TestPong(t *testing.T) {
	pong := []byte(`{"type":1}`)
	if !(Response{http.StatusOK, "application/json", pong}).Pong() {
		t.Error("a good PONG was refused")
	}
	for _, r := range []Response{
		{http.StatusAccepted, "application/json", pong},
		{http.StatusOK, "text/plain", pong},
		{http.StatusOK, "application/json", []byte(`{"type":4}`)},
		{http.StatusOK, "application/json", nil},
	} {
		if r.Pong() {
			t.Errorf("%+v passed as a PONG", r)
		}
	}
}
