"""The fields of a bibliography: finding them, mapping them, and the bridges between them."""
