"""Speech recognisers, and the grammars that they listen by."""
