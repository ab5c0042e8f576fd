"""Real processes under load and injected faults. See docs/figures.md."""
