"""The user unit that keeps the referee running, and talking to systemd."""
