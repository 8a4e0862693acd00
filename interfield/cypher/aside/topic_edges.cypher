UNWIND $nodes AS wanted
CALL (wanted) {
  MATCH (node:Author {id: wanted[1]}) WHERE wanted[0] = 'authors' RETURN node
  UNION ALL
  MATCH (node:Paper {id: wanted[1]}) WHERE wanted[0] = 'papers' RETURN node
  UNION ALL
  MATCH (node:Page {id: wanted[1]}) WHERE wanted[0] = 'pages' RETURN node
  UNION ALL
  MATCH (node:Reference {id: wanted[1]}) WHERE wanted[0] = 'references' RETURN node
}
MATCH (node)-[edge:INTERESTED_IN|ABOUT|DISCUSSES]->(topic:Topic|LinkTopic)
RETURN type(edge) AS kind, node.id AS id, coalesce(node.title, '') AS title,
       collect([topic.id, properties(edge)]) AS edges
