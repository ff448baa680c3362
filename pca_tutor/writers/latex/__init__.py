"""A document as one LaTeX file. Markdown borrows its mathematics."""
