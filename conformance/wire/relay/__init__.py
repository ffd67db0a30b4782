"""The one HTTP server of the suite: it is the proxy, a gateway's upstream, and the real clients' relay."""
