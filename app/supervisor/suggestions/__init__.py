"""What an automatic review suggests doing or remembering."""
