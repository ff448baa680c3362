"""Tables and answer sheets to exact values."""
