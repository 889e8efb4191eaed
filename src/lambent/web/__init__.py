"""The web page and its JSON API. A request holds only text: it never names a file."""
