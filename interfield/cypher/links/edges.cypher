// Sorted, since the last digit of a label can depend on its place in a batch.
MATCH (source)-[edge:CITES|LINKS_TO]->(target)
WITH source, edge, target ORDER BY source.id, target.id
RETURN elementId(edge) AS edge, elementId(source) AS source, elementId(target) AS target,
       coalesce(edge.contexts, []) AS contexts, coalesce(edge.sections, []) AS sections,
       edge {.predicted, .overruled} AS labels
