CALL () {
  MATCH (author:Author) WHERE $ids IS NULL RETURN author
  UNION ALL
  MATCH (author:Author) WHERE author.id IN $ids RETURN author
}
RETURN author.id, author.name, coalesce(author.aliases, []), coalesce(author.names, []),
       coalesce(author.orcid, ''), coalesce(author.email, ''),
       author.on_roster IS NOT NULL, coalesce(author.department, ''), coalesce(author.rank, ''), author.email_year
