"""Principal component analysis, worked exactly and step by step."""
