"""Runs a numball proof on a Dask cluster. Its interface is the command `numball-cluster`."""
