"""What several formats share: tables, JSON and XML streams, bylines and field values."""
