"""The ring announcer: which moments earn a remark, and which line each gets."""
