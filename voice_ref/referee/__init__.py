"""The conversation: takes what was heard and the time, and returns replies. No I/O."""
