// $names maps old names to new ones. Where domains are merged, the weights that reach them add up.
MATCH (topic:Topic) WHERE $names[topic.domain] IS NOT NULL
SET topic.domain = $names[topic.domain];

MATCH (topic:Topic)-[old:REACHES]->(domain:Domain)
WITH topic, $names[domain.name] AS name, old WHERE name <> domain.name
WITH topic, name, collect(old) AS edges, sum(old.weight) AS weight
MATCH (renamed:Domain {name: name})
FOREACH (edge IN edges | DELETE edge)
MERGE (topic)-[reach:REACHES]->(renamed)
SET reach.weight = coalesce(reach.weight, 0) + weight;

MATCH (model:Model {kind: 'topics'}) WHERE $outdated
SET model.incomplete = true;
