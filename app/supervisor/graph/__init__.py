"""The story graph's page and routes: its picture, details and corrections."""
