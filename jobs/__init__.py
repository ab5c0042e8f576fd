"""The processes behind the web app: workers, the ticker and their launcher."""
