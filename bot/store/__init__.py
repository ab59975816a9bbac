"""Tables, queries and the snapshot codec."""
