"""The stock phases that variants are assembled from."""
