"""Questions about a store, and its exports. Nothing here changes it."""
