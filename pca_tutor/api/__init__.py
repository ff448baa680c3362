"""`pca_tutor.solve`, for scripts and notebooks."""
