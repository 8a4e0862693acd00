CALL () {
  MATCH (source:Paper {id: $source})-[edge:CITES]->(target) RETURN source, edge, target
  UNION
  MATCH (source:Page {id: $source})-[edge:LINKS_TO]->(target) RETURN source, edge, target
  UNION
  MATCH (source)-[edge:CITES]->(target:Paper {id: $target}) RETURN source, edge, target
  UNION
  MATCH (source)-[edge:CITES]->(target:Reference {id: $target}) RETURN source, edge, target
  UNION
  MATCH (source)-[edge:LINKS_TO]->(target:Page {id: $target}) RETURN source, edge, target
}
WITH * WHERE coalesce(source.id = $source, true) AND coalesce(target.id = $target, true)
WITH * ORDER BY coalesce(edge.influence, -1) DESC, edge.divergence, source.id, target.id SKIP $offset LIMIT $limit
RETURN source.id AS source, source.title AS source_title, target.id AS target,
       coalesce(target.title, target.text, target.id) AS target_title, NOT target:Reference AS loaded,
       edge.category AS category, edge.influence AS influence, edge.grade AS grade, edge.divergence AS divergence,
       coalesce(edge.sentence, head(edge.contexts), '') AS sentence,
       coalesce(edge.contexts, []) AS mentions,
       coalesce(head([(source)<-[:WROTE {position: 1}]-(first) | first.name]), '') AS source_author,
       coalesce(head([(target)<-[:WROTE {position: 1}]-(first) | first.name]), target.author, '') AS target_author,
       source.year AS source_year, target.year AS target_year, coalesce(target.doi, '') AS target_doi,
       CASE edge.category WHEN 'drill_down' THEN edge.takes END AS takes, edge.learned_influence AS learned_influence
