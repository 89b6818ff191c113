"""The microphone, the speaker, and sound files that stand in for a microphone."""
