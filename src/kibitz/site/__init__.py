"""Kibitz as a static site: the server's own application, run in a Web Worker."""
