// Whatever has words of its own, at either end of a link. A reference's printed entry says nothing of its subject.
MATCH (node:Paper|Page|Reference) WHERE node.title IS NOT NULL
RETURN elementId(node) AS node, node.id AS id, node:Reference AS outside, node.title AS title,
       CASE WHEN node:Reference THEN '' ELSE coalesce(node.abstract, node.text, '') END AS text,
       coalesce(node.keywords, []) AS keywords
