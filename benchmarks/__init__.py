"""Measurements of the referee. Run them with scripts/benchmark."""
