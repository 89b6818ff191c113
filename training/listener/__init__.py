"""Adapts Moonshine to the game and to real rooms."""
