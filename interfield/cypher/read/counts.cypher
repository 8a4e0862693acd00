RETURN COUNT { (:Paper) } AS papers, COUNT { (:Author) } AS authors
