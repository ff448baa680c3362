"""One writer for each format. Writers hold no mathematics and no teaching prose."""
