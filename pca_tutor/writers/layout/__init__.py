"""Where lines break, how tables split and what figures draw: decided once, for every format."""
