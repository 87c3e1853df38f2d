"""Where things are kept: in files of the data folder, or in a database."""
