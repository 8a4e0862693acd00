MATCH (source)-[edge:CITES|LINKS_TO {labelled_by: 'user'}]->(target)
RETURN source.id AS source, source.title AS citing, target.id AS target,
       coalesce(target.title, target.text, target.id) AS cited, edge.category AS category
ORDER BY source, target
