"""Exact real numbers: fractions, surds and roots of polynomials, correctly rounded."""
