"""What pages and JSON routes are built from."""
