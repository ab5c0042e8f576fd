"""An admin's set-up of the app: its settings page, its API and its scopes."""
