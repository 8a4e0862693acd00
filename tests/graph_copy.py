"""A copy of a whole graph. Putting it back takes a fraction of the time that loading and training do."""

EMPTY = "MATCH (node) CALL (node) { DETACH DELETE node } IN TRANSACTIONS"
_NODES = "MATCH (node) RETURN elementId(node) AS id, labels(node) AS labels, properties(node) AS properties"
_EDGES = """
MATCH (start)-[edge]->(end)
RETURN elementId(start) AS start, type(edge) AS type, properties(edge) AS properties, elementId(end) AS end
"""
_CREATE = """
UNWIND $nodes AS row
CREATE (node:$(row.labels)) SET node = row.properties
WITH collect(node) AS nodes
UNWIND $edges AS row
WITH row, nodes[row.start] AS start, nodes[row.end] AS end
CREATE (start)-[edge:$(row.type)]->(end) SET edge = row.properties
"""
_DROP_PROJECTIONS = """
CALL gds.graph.list() YIELD graphName WHERE graphName STARTS WITH 'interfield-'
CALL gds.graph.drop(graphName) YIELD graphName AS dropped RETURN dropped
"""


class GraphCopy:
    def __init__(self, cypher):
        self._cypher, self._nodes = cypher, cypher(_NODES)
        places = {node.pop("id"): place for place, node in enumerate(self._nodes)}
        self._edges = [edge | {end: places[edge[end]] for end in ("start", "end")} for edge in cypher(_EDGES)]

    def put_back(self):
        self._cypher(EMPTY)
        self._cypher(_DROP_PROJECTIONS)  # They would pass for this graph's, and point to the old nodes.
        self._cypher(_CREATE, nodes=self._nodes, edges=self._edges)
