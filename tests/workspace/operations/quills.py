"""A few papers by Zed Quill, who stands under two ids, for the tests that correct or forget him."""


def record(id, *authors, **fields):
    return {"id": id, "title": f"Paper {id}", "authors": list(authors), **fields}


ZED = {"id": "z1", "name": "Zed Quill", "email": "zed@example.org", "institutions": ["Univ Oslo"]}
FIRST = [
    record("p1", ZED, "Ada Zubiaga", year=2001, venue="Heart", references=["p2"]),
    record("p2", ZED, "Li X", year=2003, venue="Heart"),
    record("p3", ZED, year=2004, venue="Graphs, Networks"),
    record("p4", {"id": "z2", "name": "Z. Quill"}, "Ada Zubiaga", "Li X", domains=["Theory"]),
]
LATER = [record("p5", {"id": "z2", "name": "Z. Quill"}), record("p6", ZED, "Bo Ek")]


def works(workspace, id):
    return sorted(work.id for work in workspace.career(id).works)
