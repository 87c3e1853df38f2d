"""Plays a run on a Dask cluster. Only `client` and `outpost` need Dask to be imported."""
