"""Fields and the map, on the generated bibliography, whose fields are known."""

import json
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from scipy.sparse import csr_array
from scipy.stats import poisson
from sklearn.metrics import normalized_mutual_info_score
from sklearn.neighbors import KNeighborsClassifier

from interfield.corpus.corpus import Corpus
from interfield.exports.maps import map_file
from interfield.fields.bridges.measures import dispersion, interval
from interfield.fields.discovery import grouping, points
from interfield.fields.discovery.layout import lay_out
from interfield.fields.discovery.maps import map_of
from interfield.loaders.sample import sample_papers
from interfield.models.encoder.meaning import Meaning
from interfield.models.encoder.space import Space
from interfield.progress import silent
from interfield.resolution.bibliography import merge

HOSTILE = "</script><b>=1+1"


@pytest.fixture(scope="module")
def corpus():
    first, *rest = sample_papers(300)
    return Corpus.of(merge([replace(first, title=HOSTILE), *rest]))


@pytest.fixture(scope="module")
def layout(corpus):
    return lay_out(corpus, Meaning(), silent)


def test_fields_are_found_without_an_encoder(corpus):
    found = grouping.fields(corpus, Space(), points.by_text(corpus, Space()))
    assert normalized_mutual_info_score(corpus.domains.argmax(axis=1), found) > 0.7


def test_the_same_data_give_the_same_map_and_fields_lie_apart(corpus, layout, monkeypatch):
    monkeypatch.setattr("interfield.fields.discovery.layout._SAMPLE", 120)
    sampled, again = (lay_out(corpus, Meaning(), silent) for _ in range(2))
    assert (sampled.places.tolist(), sampled.names) == (again.places.tolist(), again.names)
    true = corpus.domains.argmax(axis=1)
    for places in (layout.places, sampled.places):
        assert KNeighborsClassifier().fit(places[::2], true[::2]).score(places[1::2], true[1::2]) > 0.85


def test_a_maps_files_keep_titles_as_text(corpus, layout):
    papers = map_of(corpus, layout, "papers")
    assert HOSTILE in json.loads(map_file(papers, "json"))["dots"]["name"]
    assert HOSTILE.encode() not in map_file(papers, "html")
    assert len(map_file(papers, "csv").splitlines()) == len(corpus.paper_ids) + 1
    drawn = map_file(people := map_of(corpus, layout, "people"), "svg")
    assert drawn == map_file(people, "svg")
    assert {people.areas[0].name, *people.fields} <= set(ElementTree.fromstring(drawn).itertext())


def test_a_flows_interval_is_poissons_and_widens_when_it_comes_in_one_paper():
    (low,), (high,) = interval(np.array([9.0]), 1)
    assert [poisson.sf(8, low), poisson.cdf(9, high)] == pytest.approx([0.025, 0.025])
    apart, at_once = csr_array(np.ones((9, 2))), csr_array(np.full((1, 2), 3.0))
    assert [dispersion(teams, teams)[0, 1] for teams in (apart, at_once)] == [1, 9]
    assert interval(np.array([0.0]), 9)[0] == 0
