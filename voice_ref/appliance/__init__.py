"""The referee as a service that starts at boot."""
