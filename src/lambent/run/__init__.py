"""Long jobs: batches, worker processes and progress."""
