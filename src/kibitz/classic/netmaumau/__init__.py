"""`nmm-server`: NetMauMau's flags and protocol in front of Kibitz's Mau-Mau."""
