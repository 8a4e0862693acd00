// With which other institutions does one write most?
// $institution: Its name or id.
// $top = 10: How many rows.
MATCH (home:Institution) WHERE $institution IN [home.name, home.id] + coalesce(home.aliases, []) + coalesce(home.spellings, [])
// An authorship lists where its author worked on that paper.
MATCH (home)<-[:AFFILIATED_WITH]-(:Author)-[ours:WROTE]->(paper:Paper)<-[theirs:WROTE]-()
WHERE home.id IN ours.institutions
UNWIND theirs.institutions AS id
MATCH (partner:Institution {id: id}) WHERE partner <> home
RETURN partner.name AS name, count(DISTINCT paper) AS papers, max(paper.year) AS last_year
ORDER BY papers DESC, name LIMIT $top
