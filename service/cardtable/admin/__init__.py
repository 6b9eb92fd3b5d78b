"""What an operator does with the backend key: finding tables, stepping in at one, and keeping players out."""
