"""Reading a message: the scene that a reader is shown, and which reader answers."""
