"""Files: houses, match journals, settings and the speech model."""
