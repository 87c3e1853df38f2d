"""The coach for the page. `advice`, `learning` and `reviewing` run only in its own processes."""
