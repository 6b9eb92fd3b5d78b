"""What outlives a table: players' results, totals and ratings, and the leaderboards."""
