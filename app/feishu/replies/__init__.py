"""What the bot sends: replies, cards and notices, and the clicks on them."""
