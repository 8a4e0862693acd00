// A link whose sentences have changed loses a model's label, and keeps a user's.
UNWIND $rows AS row
MATCH (:Page {id: row.id})-[old:LINKS_TO]->(target)
WHERE row.mentions[target.id] IS NULL
   OR (old.contexts <> row.mentions[target.id].contexts AND old.predicted =
       old.labelled_by + '/' + coalesce(old.category, '') + '/' + coalesce(old.grade, ''))
DELETE old;

UNWIND $rows AS row
MATCH (page:Page {id: row.id})
SET page.digest = row.digest
WITH page, row
UNWIND keys(row.mentions) AS id
MATCH (target:Page {id: id})
MERGE (page)-[edge:LINKS_TO]->(target)
SET edge.overruled = CASE WHEN edge.contexts = row.mentions[id].contexts THEN edge.overruled END
SET edge += coalesce($labels[row.id][id], {})
SET edge += row.mentions[id];
