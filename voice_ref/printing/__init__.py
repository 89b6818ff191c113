"""A deck as a PDF, to print and cut out. It returns bytes, and writes no file."""
