"""How a project stands: its forecast, its reports, and chasing its owners."""
