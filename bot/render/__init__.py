"""Views and events, as messages."""
