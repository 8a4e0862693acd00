"""The structure that the papers themselves have: fields, subfields, their names, and a map of them."""
