"""Fitting the models in models/. Run it with scripts/fit."""

import simulation  # noqa: F401 (it switches off telemetry)
