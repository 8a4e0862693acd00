"""The bibliography as arrays and indexes."""
