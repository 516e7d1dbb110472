"""The one write path: every command, import and correction goes through it."""
