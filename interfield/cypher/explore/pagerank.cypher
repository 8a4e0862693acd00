// Whom does a random walk from a person reach? Personalized PageRank by hand, with no plugin.
// $author: A name or an id.
// $top = 10: How many rows.
MATCH (author:Author) WHERE $author IN [author.id, author.name] + coalesce(author.names, [])
WITH author, author AS person, 1.0 AS mass

// A step: 85% of each person's mass moves on in equal parts to their co-authors, and 15% returns to the start.
WITH *, COUNT { (person)-[:COAUTHOR]-() } AS ways
UNWIND [(person)-[:COAUTHOR]-(next) | [next, 0.85 * mass / ways]] + [[author, 0.15 * mass]] AS move
WITH author, move[0] AS person, sum(move[1]) AS mass

// Cypher has no loop, so the step is written out four more times. `--engine cypher` walks to the end.
WITH *, COUNT { (person)-[:COAUTHOR]-() } AS ways
UNWIND [(person)-[:COAUTHOR]-(next) | [next, 0.85 * mass / ways]] + [[author, 0.15 * mass]] AS move
WITH author, move[0] AS person, sum(move[1]) AS mass

WITH *, COUNT { (person)-[:COAUTHOR]-() } AS ways
UNWIND [(person)-[:COAUTHOR]-(next) | [next, 0.85 * mass / ways]] + [[author, 0.15 * mass]] AS move
WITH author, move[0] AS person, sum(move[1]) AS mass

WITH *, COUNT { (person)-[:COAUTHOR]-() } AS ways
UNWIND [(person)-[:COAUTHOR]-(next) | [next, 0.85 * mass / ways]] + [[author, 0.15 * mass]] AS move
WITH author, move[0] AS person, sum(move[1]) AS mass

WITH *, COUNT { (person)-[:COAUTHOR]-() } AS ways
UNWIND [(person)-[:COAUTHOR]-(next) | [next, 0.85 * mass / ways]] + [[author, 0.15 * mass]] AS move
WITH author, move[0] AS person, sum(move[1]) AS mass

WITH * WHERE person <> author
RETURN person.name AS name, mass AS score, EXISTS { (author)-[:COAUTHOR]-(person) } AS coauthor, person.id AS id
ORDER BY round(score, 9) DESC, id LIMIT $top
