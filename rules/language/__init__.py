"""The declaration language: text in, typed data out."""
