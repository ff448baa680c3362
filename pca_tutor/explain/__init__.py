"""Results to documents. All the teaching prose is here."""
