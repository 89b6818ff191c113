"""Inputs to replies. It is told the time, and does no I/O."""
