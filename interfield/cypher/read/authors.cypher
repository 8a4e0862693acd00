MATCH (author:Author)
RETURN author.id, author.name, coalesce(author.aliases, []), coalesce(author.names, []),
       coalesce(author.orcid, ''), coalesce(author.email, ''),
       author.on_roster IS NOT NULL, coalesce(author.department, ''), coalesce(author.rank, ''), author.email_year
