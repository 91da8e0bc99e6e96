"""What every layer shares: the course model, results, messages, errors and text."""
