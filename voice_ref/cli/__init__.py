"""The command line, which wires the other parts together."""
