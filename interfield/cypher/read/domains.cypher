MATCH (domain:Domain)
RETURN domain.name
