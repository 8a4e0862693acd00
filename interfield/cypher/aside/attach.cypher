// A command that died may have left a node its edges.
MATCH (topic:Topic|LinkTopic) WHERE topic:LinkTopic = ($kind = 'DISCUSSES')
WITH collect(topic) AS topics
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
WITH * WHERE NOT EXISTS { (node)-[old]->(:Topic|LinkTopic) WHERE type(old) = $kind }
UNWIND wanted[2] AS row
UNWIND [topic IN topics WHERE topic.id = row[0]] AS topic
CREATE (node)-[edge:$($kind)]->(topic)
SET edge = row[1]
