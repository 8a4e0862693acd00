// Node by node, this is twice as fast as topic by topic.
CALL () {
  MATCH (node:Paper) WHERE node.id IN $ids RETURN node
  UNION ALL
  MATCH (node:Author) WHERE node.id IN $ids RETURN node
}
MATCH (node)-[edge:ABOUT|INTERESTED_IN]->(:RetiredTopic)
DELETE edge
