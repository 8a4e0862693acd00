MATCH (institution:Institution)
RETURN institution.id, institution.name, coalesce(institution.ror, ''),
       coalesce(institution.aliases, []), coalesce(institution.spellings, []),
       coalesce(institution.city, ''), coalesce(institution.country, '')
