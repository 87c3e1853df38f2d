"""Plays a run on a Dask cluster. Only `client` and `dask_worker` need Dask to be imported."""
