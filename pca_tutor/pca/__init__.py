"""The steps of PCA, each a pure function of the steps before it."""
