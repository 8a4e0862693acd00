// Table IV: the most influential links of each category, from one paper or page if it is named.
MATCH (source)-[edge:CITES|LINKS_TO]->(target)
WHERE ($source IS NULL OR source.id = $source) AND (edge.category IS NOT NULL OR edge.divergence IS NOT NULL)
WITH source, edge, target
ORDER BY coalesce(edge.influence, -1) DESC, edge.divergence, source.id, target.id
WITH edge.category AS category, collect([source, edge, target])[..$top] AS best
UNWIND best AS link
WITH category, link[0] AS source, link[1] AS edge, link[2] AS target
RETURN source.id AS source, source.title AS source_title, target.id AS target,
       coalesce(target.title, target.text, target.id) AS target_title, NOT target:Reference AS loaded, category,
       edge.influence AS influence, edge.grade AS grade, edge.divergence AS divergence,
       coalesce(edge.sentence, '') AS sentence,
       coalesce(edge.contexts, []) AS mentions,
       coalesce(head([(source)<-[:WROTE {position: 1}]-(first) | first.name]), '') AS source_author,
       coalesce(head([(target)<-[:WROTE {position: 1}]-(first) | first.name]), target.author, '') AS target_author,
       source.year AS source_year, target.year AS target_year, coalesce(target.doi, '') AS target_doi,
       CASE edge.category WHEN 'drill_down' THEN edge.takes END AS takes, edge.learned_influence AS learned_influence
ORDER BY coalesce(influence, -1) DESC, divergence, source, target
