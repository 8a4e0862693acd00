MATCH (topic:Topic|StagedTopic) WHERE topic:StagedTopic = $staged
WITH topic ORDER BY topic.index
WITH collect(topic) AS topics
UNWIND range(0, size($ids) - 1) AS i
MATCH (author:Author {id: $ids[i]})
UNWIND range($starts[i], $starts[i + 1] - 1) AS j
WITH author, topics[$topics[j]] AS topic, j
CREATE (author)-[:INTERESTED_IN {weight: $columns[0][j], home_weight: $columns[1][j]}]->(topic)
