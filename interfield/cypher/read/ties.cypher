MATCH (author:Author)-[tie:COAUTHOR]->(other) WHERE author.id IN $ids
RETURN author.id, collect([other.id, tie.papers, tie.first_year, tie.last_year])
