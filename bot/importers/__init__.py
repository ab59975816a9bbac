"""The SRD, and other tools' files, as sheets."""
