"""Finding fields and subfields in the papers themselves, naming them, and drawing their map."""
