MATCH ()-[edge]->() WHERE elementId(edge) = $edge
FOREACH (key IN [key IN keys(edge) WHERE key STARTS WITH 'p_'] | REMOVE edge[key])
REMOVE edge.category, edge.grade, edge.labelled_by, edge.predicted, edge.influence
SET edge += $label, edge.overruled = $overruled
