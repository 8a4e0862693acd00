MATCH (topic:StagedLinkTopic {id: $topic})
UNWIND $rows AS row
MATCH (node) WHERE elementId(node) = row[0]
CREATE (node)-[:DISCUSSES {weight: row[1], main: row[2] > 0}]->(topic)
