"""Fitting the two small models in models/. Run it with scripts/fit."""
