MATCH (node)
RETURN id(node) AS id, labels(node) AS labels, properties(node) AS properties
