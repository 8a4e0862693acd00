// A model that loses an edge is out of date, even if the same papers come back.
MATCH (model:Model {kind: 'topics'})
WHERE EXISTS { MATCH (paper:Paper)-[:ABOUT]->(:Topic) WHERE paper.id IN $papers }
   OR EXISTS { MATCH (author:Author)-[:INTERESTED_IN]->(:Topic) WHERE author.id IN $authors }
SET model.incomplete = true, model.losses = coalesce(model.losses, 0) + 1;

CALL () {
  MATCH (node:Paper) WHERE node.id IN $papers RETURN node
  UNION ALL
  MATCH (node:Author) WHERE node.id IN $authors RETURN node
  UNION ALL
  MATCH (node:Reference) WHERE node.id IN $references RETURN node
  UNION ALL
  MATCH (node:Page) WHERE node.id IN $pages RETURN node
  UNION ALL
  MATCH (node:Institution) WHERE node.id IN $institutions RETURN node
}
DETACH DELETE node;
