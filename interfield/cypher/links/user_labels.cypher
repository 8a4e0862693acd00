// A label is the user's unless it is just as a model left it. `predicted` records how that was.
// Each source is an id, and whether its other links are wanted too.
UNWIND $sources AS wanted
CALL (wanted) {
  MATCH (source:Paper {id: wanted[0]})-[edge:CITES]->(target) RETURN source, edge, target
  UNION ALL
  MATCH (source:Page {id: wanted[0]})-[edge:LINKS_TO]->(target) RETURN source, edge, target
}
WITH *, NOT coalesce(edge.labelled_by, '') + '/' + coalesce(edge.category, '') + '/' + coalesce(edge.grade, '')
        IN ['//', coalesce(edge.predicted, '')] AS by_user
WHERE by_user OR wanted[1]
RETURN [node IN [source, target] |
         [[node.id] + coalesce(node.aliases, []), coalesce(node.doi, ''), coalesce(node.title, '')]] AS ends,
       properties(edge) AS properties, by_user
