"""Real processes under load and injected faults. See docs/faults.md."""
