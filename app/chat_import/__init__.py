"""Importing past chats and meetings."""
