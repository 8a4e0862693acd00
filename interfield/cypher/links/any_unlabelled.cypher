// Whether one of these papers or pages has a link with words around it that no model has labelled.
// Beneath a user's label, the model's is the first of `overruled`.
UNWIND $sources AS id
CALL (id) {
  MATCH (:Paper {id: id})-[edge:CITES]->() RETURN edge
  UNION ALL
  MATCH (:Page {id: id})-[edge:LINKS_TO]->() RETURN edge
}
WITH edge
WHERE edge.predicted IS NULL AND coalesce(head(edge.overruled), '{}') = '{}'
  AND any(context IN edge.contexts WHERE replace(context, $mark, '') =~ '(?s).*\\p{L}.*')
RETURN true AS found LIMIT 1
