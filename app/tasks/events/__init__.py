"""Tasks' blocks, and the commands that write to a calendar."""
