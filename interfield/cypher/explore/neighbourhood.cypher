// What does a person's corner of the graph look like? It is made for Browser.
// $author: A name or an id.
// $top = 12: How many co-authors.
MATCH (author:Author) WHERE $author IN [author.id, author.name] + coalesce(author.names, [])
CALL (author) {
  MATCH path = (author)-[tie:COAUTHOR]-(other) RETURN path ORDER BY tie.papers DESC, other.id LIMIT $top
  UNION
  MATCH path = (author)-[:INTERESTED_IN|WORKS_IN|AFFILIATED_WITH]->(:Topic|Domain|Institution) RETURN path
}
RETURN path
