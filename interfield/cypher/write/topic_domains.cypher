MATCH (:Topic)-[old:REACHES]->()
DELETE old;

MATCH (topic:Topic)
SET topic.domain = $topics[topic.index].domain
WITH topic
UNWIND $topics[topic.index].reach AS row
MATCH (domain:Domain {name: row[0]})
CREATE (topic)-[:REACHES {weight: row[1]}]->(domain);
