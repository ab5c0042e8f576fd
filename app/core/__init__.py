"""What every feature stands on: settings, database, clock, errors, outbox, outbound HTTP."""
