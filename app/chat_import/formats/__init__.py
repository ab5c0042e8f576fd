"""The kinds of chat file, each read into the same lines. Nothing here stores anything."""
