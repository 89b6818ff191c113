"""The page for screens and phones, wired to a running referee."""
