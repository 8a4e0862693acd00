"""Files and web services in, records out."""
