"""A log has a row for each round, turn or throw. It is counted here as a stream."""
