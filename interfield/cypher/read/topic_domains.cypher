MATCH (topic:Topic)
WITH topic ORDER BY topic.index
RETURN topic.domain AS domain, [(topic)-[edge:REACHES]->(domain:Domain) | [domain.name, edge.weight]] AS reach
