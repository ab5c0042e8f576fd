"""The database as a whole: its migrations, its search index, its references and its disk."""
