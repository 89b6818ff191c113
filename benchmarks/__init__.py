"""Measurements of the referee. Run them with scripts/benchmark."""

import simulation  # noqa: F401 (it switches off telemetry)
