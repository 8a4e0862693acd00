// As in label.cypher.
CYPHER replan=force
UNWIND $rows AS row
MATCH ()-[edge]->() WHERE elementId(edge) = row[0]
SET edge.divergence = row[1]
