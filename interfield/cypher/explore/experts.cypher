// Who are a topic's experts?
// $topic: A topic's id, or one of its words.
// $top = 10: How many rows.
MATCH (topic:Topic) WHERE topic.id = $topic OR toLower($topic) IN topic.words
MATCH (topic)<-[interest:INTERESTED_IN]-(author:Author)
// A weight is a share of the person's work, so this is about how many papers they wrote on it.
WITH author, sum(interest.weight) AS share, collect(topic.label) AS topics
WITH *, COUNT { (author)-[:WROTE]->(paper WHERE paper.retraction IS NULL) } AS written WHERE written > 0
RETURN author.name AS name, round(share * written, 1) AS papers, topics, author.id AS id
ORDER BY papers DESC, id LIMIT $top
