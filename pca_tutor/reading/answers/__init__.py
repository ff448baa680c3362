"""Answer sheets as students type them, to exact values that remember their precision."""
