"""The running program: its event loop, autosave, start-up and the doctor."""
