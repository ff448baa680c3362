"""A format-neutral document: blocks of text, tables and plots, and a tree for notation."""
