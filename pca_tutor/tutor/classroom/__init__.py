"""Homework for a class: the record of what was set, and the marking of what came back."""
