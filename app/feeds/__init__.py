"""What comes and goes by itself: subscriptions, the published calendar, the morning digest."""
