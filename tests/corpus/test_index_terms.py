"""A database's index terms are told from the authors' own keywords, from the file to the concordance."""

import json
from itertools import permutations

import numpy as np
import pytest

from interfield.corpus.corpus import Corpus
from interfield.exports.jsonl import exported
from interfield.io.files import File
from interfield.loaders.reading import read_file
from interfield.resolution.bibliography import merge
from interfield.schema.records import Paper, Person, SubjectCategory

ADA = (Person("Ada Zubiaga"),)

FILES = {
    "wos.txt": "FN Web of Science\nVR 1.0\n"
    "PT J\nAU Lee, A\nTI Beans\nDE maize\nID YIELD; MAIZE\nUT WOS:1\nER\nEF",
    "scopus.csv": "Authors,Title,Year,Source title,Author Keywords,Index Keywords,EID\n"
    "Lee A.,Beans,2020,Crops,maize,yield; Maize,2-s2.0-1\n",
    "scopus.bib": "@article{a, author={Lee, A.}, title={Beans}, author_keywords={maize}, keywords={yield}}",
    "wos.bib": "@article{a, author={Lee, A.}, title={Beans}, keywords={maize}, keywords-plus={YIELD},"
    " unique-id={WOS:1}}",
    "pubmed.nbib": "PMID- 1\nTI  - Beans\nFAU - Lee, Ann\nOT  - *maize\nMH  - *Yield/trends\nSO  - Crops\n",
    "pubmed.xml": "<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID>1</PMID><Article>"
    "<ArticleTitle>Beans</ArticleTitle><AuthorList><Author><LastName>Lee</LastName></Author></AuthorList>"
    "</Article><KeywordList><Keyword>maize</Keyword></KeywordList><MeshHeadingList><MeshHeading>"
    "<DescriptorName>Yield</DescriptorName></MeshHeading></MeshHeadingList>"
    "</MedlineCitation></PubmedArticle></PubmedArticleSet>",
    "sheet.csv": "Title,Authors,Keywords,MeSH terms\nBeans,Ann Lee,maize,yield\n",
    "aminer.json": '{"id": "1", "title": "Beans", "authors": ["Ann Lee"],'
    ' "keywords": ["maize"], "fos": ["yield"]}',
    "own.jsonl": '{"title": "Beans", "authors": ["Ann Lee"],'
    ' "keywords": ["maize"], "index_terms": ["yield"]}',
}


def read(path, text):
    path.write_text(text)
    return read_file(File(path)).source.records


@pytest.mark.parametrize("name", FILES)
def test_a_reader_tells_index_terms_from_the_authors_keywords(tmp_path, name):
    (paper,) = merge(read(tmp_path / name, FILES[name])).papers
    assert [word.lower() for word in paper.own_keywords] == ["maize"]
    assert [word.lower() for word in paper.index_terms] == ["yield"]
    assert {word.lower() for word in paper.keywords} == {"maize", "yield"}


def test_a_word_that_any_records_authors_gave_is_theirs_also_in_the_export(tmp_path):
    subjects = (SubjectCategory("wos", 0, "Life sciences"), SubjectCategory("wos", 1, "Agronomy"))
    records = [
        Paper(
            "Beans",
            ADA,
            "wos:1",
            doi="10.1000/1",
            keywords=("MAIZE", "YIELD"),
            index_terms=("MAIZE", "YIELD"),
        ),
        Paper(
            "Beans",
            ADA,
            "scopus:1",
            doi="10.1000/1",
            keywords=("maize",),
            subjects=subjects,
            domains=("Crops",),
        ),
    ]
    for order in permutations(records):
        (paper,) = merge(order).papers
        assert (paper.keywords, paper.index_terms) == (("Agronomy", "YIELD", "maize"), ("Agronomy", "YIELD"))
    (again,) = merge(read(tmp_path / "export.jsonl", json.dumps(exported(paper)))).papers
    assert (again.keywords, again.index_terms) == (paper.keywords, paper.index_terms)


def test_an_index_term_counts_least_and_only_the_authors_words_can_be_quoted():
    papers = [
        Paper("Virology today", ADA, "p0", keywords=("Flu",), index_terms=("Flu",)),
        Paper("Bats", ADA, "p1", keywords=("Animals", "Virology", "Zoos"), index_terms=("Animals",)),
        Paper("Pigs", ADA, "p2", "Virology matters.", keywords=("Animals",), index_terms=("Animals",)),
        Paper("Cows", ADA, "p3", "They moo.", keywords=("Virology", "Zoos"), index_terms=("Virology",)),
        Paper("Hens", ADA, "p4", "Virology.", keywords=("Virology",), retraction="retracted"),
    ]
    corpus = Corpus.of(merge(papers))
    assert corpus.concordance.showing("virology") ** 2 == pytest.approx([1, 1, 0.25, 0.1, 0])
    assert corpus.keywords == ["", "Virology; Zoos", "", "Zoos", ""]
    assert corpus.abstracts == ["", "", "Virology matters.", "They moo.", ""]
    part, _ = corpus.take(np.array([1, 3]))
    assert part.concordance.showing("virology") ** 2 == pytest.approx([1, 0.1])
    assert (part.keywords, part.abstracts) == (["Virology; Zoos", "Zoos"], ["", "They moo."])
