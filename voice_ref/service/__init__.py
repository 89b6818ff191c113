"""The referee as a systemd service that starts at boot."""
