"""A document as PDF, typeset by Typst from one fixed template."""
