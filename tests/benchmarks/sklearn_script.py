"""The baseline: load a table and print scikit-learn's bare numbers."""

import sys

import numpy as np
from sklearn.decomposition import PCA

X = np.loadtxt(sys.argv[1], delimiter=",", skiprows=1)
if "scale" in sys.argv[2:]:
    X = (X - X.mean(axis=0)) / X.std(axis=0, ddof=1)
pca = PCA()
scores = pca.fit_transform(X)
print(pca.mean_, pca.explained_variance_, pca.components_, pca.explained_variance_ratio_, scores)
