"""Active scheduling: from an urgent task to a preview that waits at the gate."""
