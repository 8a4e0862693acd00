// A label is the user's unless it is just as a model left it. Theirs stays, and the new one waits beneath it.
// A plan that was made for a graph of a few edges would scan all edges for each row.
CYPHER replan=force
UNWIND $rows AS row
MATCH ()-[edge]->() WHERE elementId(edge) = row.edge
SET edge.divergence = row.divergence, edge += row.evidence
WITH edge, row, coalesce(edge.labelled_by, '') + '/' + coalesce(edge.category, '') + '/' + coalesce(edge.grade, '')
     IN ['//', coalesce(edge.predicted, '')] AS free
CALL (edge, row, free) {
  WITH * WHERE free
  FOREACH (key IN [key IN keys(edge) WHERE key STARTS WITH 'p_'] | REMOVE edge[key])
  SET edge += row.label
  REMOVE edge.overruled
}
CALL (edge, row, free) {
  WITH * WHERE NOT free
  SET edge.overruled = [row.json] + tail(coalesce(edge.overruled, []))
}
RETURN count(CASE WHEN NOT free THEN 1 END) AS users,
       collect(CASE WHEN free THEN row.label.category END) AS categories
