"""The commands of the programs that Kibitz replaces, with their own flags and habits."""
