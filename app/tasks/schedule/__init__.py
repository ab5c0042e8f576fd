"""Whether work fits, where it may go and when it turns urgent."""
