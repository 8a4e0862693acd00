// Who in another field works on the same topics as a person, and has not written with them?
// $author: A name or an id.
// $field: A domain.
// $top = 10: How many rows.
MATCH (author:Author) WHERE $author IN [author.id, author.name] + coalesce(author.names, [])
MATCH (author)-[ours:INTERESTED_IN]->(topic:Topic)<-[theirs:INTERESTED_IN]-(other:Author)
WHERE EXISTS { (other)-[:WORKS_IN {home: true}]->(:Domain {name: $field}) } AND NOT EXISTS { (author)-[:COAUTHOR]-(other) }
// Two people overlap on a topic by the smaller of their weights.
WITH other, topic, CASE WHEN ours.weight < theirs.weight THEN ours.weight ELSE theirs.weight END AS overlap
ORDER BY overlap DESC, topic.id
RETURN other.name AS name, sum(overlap) AS overlap, head(collect(topic.label)) AS mainly, other.id AS id
ORDER BY round(overlap, 6) DESC, id LIMIT $top
