"""What a person asked Canmou to remember."""
