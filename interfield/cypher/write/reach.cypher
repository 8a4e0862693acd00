MATCH (topic:Topic|StagedTopic) WHERE topic:StagedTopic = $staged
WITH topic ORDER BY topic.index
WITH collect(topic) AS topics
UNWIND range(0, size($ids) - 1) AS i
MATCH (domain:Domain {name: $ids[i]})
UNWIND range($starts[i], $starts[i + 1] - 1) AS j
WITH domain, topics[$topics[j]] AS topic, j
CREATE (topic)-[:REACHES {weight: $columns[0][j]}]->(domain)
