"""What each job will cost in time and memory, estimated before it starts."""
