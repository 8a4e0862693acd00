UNWIND $sources AS id
CALL (id) {
  MATCH (:Paper {id: id})-[edge:CITES]->(target) RETURN edge, target
  UNION ALL
  MATCH (:Page {id: id})-[edge:LINKS_TO]->(target) RETURN edge, target
}
WITH * WHERE NOT $labelled OR coalesce(edge.divergence, edge.category) IS NOT NULL
RETURN id AS source, target.id AS target, elementId(edge) AS edge, properties(edge) AS properties
