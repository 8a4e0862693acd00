"""Every limit on what Interfield takes in. docs/reference/limits.md states the same figures."""

LARGEST_TEAM = 50
"""A paper with more authors keeps every authorship but makes no co-author ties: they have not all met."""

LONGEST_ID = 1_000
"""Characters in an id, or in the name of a person, venue or domain. Neo4j cannot index much longer ones."""

MOST_ANSWERS = 1_000
"""The largest ``top`` of a query, and the most people on its shortlist."""

LONGEST_TEXT = 200_000
"""Characters in the text or the keywords of a query."""

LONGEST_ROSTER = 100_000
"""People to choose among."""

LONGEST_INTERESTS = 10_000
"""Characters in the interests that one person states."""

LARGEST_UNSTREAMED_FILE = 128 << 20
"""Bytes of text that are read at once, in any common encoding. A larger file is streamed, as UTF-8."""

LONGEST_RECORD = 50_000_000
"""Characters in a line, a table's row, a tagged record, a BibTeX entry, a JSON value or an XML record."""

MOST_LINES = 1_000_000
"""Lines in a table's row or a tagged record."""

LONGEST_DOCUMENT = 5_000_000
"""Characters in a plain text or a wiki's page. MediaWiki itself allows 2 MiB."""

MOST_AUTHORS = 50_000
"""Authors of one paper. The largest known has 15,025."""

MOST_NAMESAKES = 500
"""Authors of one paper with the same initial and family name. Each two of them are compared."""

DEEPEST_NESTING = 100
"""Levels of brackets in JSON, of braces in BibTeX, and of markup in a wiki's page."""

DEEPEST_XML = 256
"""Levels of elements. The figure is libxml2's own."""

LONGEST_XML_TEXT = 10_000_000
"""Bytes of text between two tags. The figure is libxml2's own."""

MOST_EXPANSION = 200
"""How many times its own size gzip data, or BibTeX with its abbreviations spelt out, may grow to."""

FREE_EXPANSION = 20_000_000
"""Bytes that it may grow by besides, so that no small file is refused for being repetitive."""

MOST_CELLS = 10_000_000
"""Cells in a workbook, counting the empty ones above and to the left of each sheet's last."""

WORKBOOK_MEMORY = 1 << 30
"""Bytes of memory in which a workbook is unpacked."""

LARGEST_REQUEST = 1 << 20
"""Bytes in the body of an HTTP request."""

MOST_NEEDS = 12
"""The needs of one team."""

LONGEST_NEED = 300
"""Characters in a need."""

MOST_SEATS = 20
"""The largest ``size`` of a team, and the most people that a query may keep in one."""

MOST_TEAMS = 10
"""The teams in one answer."""

MOST_PROPOSALS = 5_000
"""The proposals for which reviewers are found at once."""

MOST_CALLS = 5_000
"""The funding calls that are matched at once."""

LONGEST_CONFLICT = 100
"""Years for which a conflict of interest may be taken to last."""

LARGEST_DOCUMENT = 64 << 20
"""Bytes in a PDF or a Word file, and in a form that carries a call or proposals."""

MOST_PAGES = 1_000
"""Pages in a PDF."""

LARGEST_UPLOAD = 1 << 30
"""Bytes in a request that carries files to load."""

MOST_UPLOADS = 2_000
"""Files and fields in one form."""

MOST_JOBS = 20
"""Jobs that wait or run at once. As many finished ones are kept."""

MOST_MEMBERS = 10_000
"""Files in a zip archive."""

MOST_QUESTIONS = 500
"""Saved questions. Every update asks them all."""
