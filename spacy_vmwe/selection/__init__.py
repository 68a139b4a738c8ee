"""The feature-selection study of Pasquer et al. (2020), for any corpus."""
