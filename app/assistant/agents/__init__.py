"""The agents of a turn. Each acts on one part of the reader's answer."""
