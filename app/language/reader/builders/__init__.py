"""What each action does to the answer. `registry` lists them by their labels."""
