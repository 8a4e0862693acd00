// What is the shortest chain of co-authors between two people?
// $author: A name or an id.
// $other: The name or id of the person to be introduced to.
MATCH (author:Author) WHERE $author IN [author.id, author.name] + coalesce(author.names, [])
MATCH (other:Author) WHERE ($other IN [other.id, other.name] + coalesce(other.names, [])) AND other <> author
MATCH chain = shortestPath((author)-[:COAUTHOR*..12]-(other))
WITH nodes(chain) AS people ORDER BY size(people) LIMIT 1
UNWIND range(1, size(people) - 1) AS step
WITH step, people[step - 1] AS person, people[step] AS next
// The latest paper of the two shows that they know each other.
MATCH (person)-[:WROTE]->(paper:Paper)<-[:WROTE]-(next) WHERE paper.retraction IS NULL
WITH step, person, next, paper ORDER BY coalesce(paper.year, 0) DESC, paper.id
RETURN step, person, head(collect(paper)) AS paper, next ORDER BY step
