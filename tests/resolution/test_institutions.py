"""Which addresses are one institution, what it is called, and where it and its people are."""

from dataclasses import replace
from itertools import count

import pytest

from interfield.corpus.posts import Posts
from interfield.io.files import File
from interfield.loaders.parsing.addresses import institutions_in
from interfield.loaders.parsing.wos_fields import wos_paper
from interfield.loaders.reading import read_file
from interfield.resolution.bibliography import merge
from interfield.resolution.institutions import institutions
from interfield.schema.records import Corrections, Institution, Paper, Person
from interfield.text.institution_spelling import completed, spelt_out

NAMES = (f"Ann {''.join(chr(97 + int(digit)) for digit in str(number))}son" for number in count(100))


def at(address, name="", email=""):
    places = (address,) if isinstance(address, Institution) else institutions_in(address)
    return Person(name or next(NAMES), email=email, institutions=places)


def found(*people, **said):
    """The institution of each person."""
    people = [one if isinstance(one, Person) else at(one) for one in people]
    merged = institutions(people, Corrections(**said))
    assert merged == institutions(people[::-1], Corrections(**said))
    return [merged[one.institutions[0]] for one in people]


def how_many(*people):
    return len({one.id for one in found(*people)})


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        ("Dept of Law, Yale University, New Haven, CT 06520, U.S.A.", ("Yale University", "New Haven", "US")),
        ("Emory University, Atlanta, Georgia", ("Emory University", "Atlanta", "US")),
        ("Ilia State University, Tbilisi, Georgia", ("Ilia State University", "Tbilisi", "GE")),
        ("Sandia Corporation, Albuquerque, New Mexico", ("Sandia Corporation", "Albuquerque", "US")),
        ("Hohai University, Nanjing 210098, Jiangsu, P.R. China", ("Hohai University", "Nanjing", "CN")),
        ("Lingnan University, Tuen Mun, Hong Kong, China", ("Lingnan University", "Hong Kong", "HK")),
        ("Media Lab, MIT, 75 Amherst Street, Cambridge, MA", ("MIT", "Cambridge", "US")),
        ("Lund Univ. (Sweden)", ("Lund Univ", "", "SE")),
        ("Institute of Law; Lund University; Lund Sweden", ("Lund University", "Lund", "SE")),
        ("Mercy Hospital, 12, Mill Road, Cork, Ireland", ("Mercy Hospital", "Cork", "IE")),
    ],
)
def test_an_address_gives_its_employer_city_and_country(address, expected):
    place = institutions_in(address)[-1]
    assert (place.name, place.city, place.country) == expected


def test_a_ror_id_in_an_address_is_taken_only_if_it_is_clear_whose_it_is():
    ror = "ROR: https://ror.org/01xtthb56"
    assert institutions_in(f"University of Oslo, Oslo, Norway. {ror}") == (
        Institution("University of Oslo", "", "01xtthb56", "Oslo", "NO"),
    )
    assert not institutions_in(f"Aker Hospital, University of Oslo, Oslo, Norway. {ror}")[0].ror


@pytest.mark.parametrize(
    "addresses",
    [
        (
            "Emory University, Atlanta, GA, USA",
            "Emory University School of Medicine, Atlanta, GA, USA",
            "Rollins School of Public Health at Emory University, Atlanta, GA",
            "Department of Physics Emory University Atlanta Georgia USA",
            "Emory Hospital, Atlanta, GA",
        ),
        ("Duke University Medical Center, Durham, NC", "Duke University School of Nursing, Durham, NC"),
        ("Univ Turin, Turin, Italy", "Torino Univ, Grugliasco, Italy", "University Hospital, Torino, Italy"),
        ("Leiden Univ, Leiden, Netherlands", "Leiden Univ & Res Ctr, Leiden, Netherlands"),
        ("Indian Institute of Technology, Madras, Chennai, India", "IIT Madras, Chennai, India"),
        ("Xi'an Jiao Tong University, China", "Xian Jiaotong Univ., China", "Xian Jiaotong University"),
        (
            "Ist Apistico Sperimentale Aosta, Aosta, Italy",
            "Ist Apistico Sperimentale Alpi, Aosta, Italy",
        ),
        ("IFREM, Brest, France", "IFREME, Brest, France"),
    ],
)
def test_these_are_one_institution(addresses):
    assert how_many(*addresses) == 1


@pytest.mark.parametrize(
    "addresses",
    [
        ("General Hospital, Leeds, UK", "General Hospital, Hull, UK", "General Hospital, Kandy, Sri Lanka"),
        ("Southeast University, Nanjing, China", "Southeast University, Dhaka, Bangladesh"),
        (
            "National Institute of Technology, Calicut, India",
            "National Institute of Technology, Patna, India",
        ),
        ("Miami University, Oxford, OH", "University of Miami, Miami, FL"),
        ("Wuhan University, Wuhan, China", "Wuhan University of Technology School of Law, Wuhan, China"),
        (
            "University of Graz, Graz, Austria",
            "Institute of Anatomy Medical University of Graz, Graz, Austria",
        ),
        ("Boston University, Boston, MA", "Boston Children's Hospital, Boston, MA"),
        ("Univ Life Sci, Lublin, Poland", "Univ Life Sci, Poznan, Poland"),
        (
            "Leibniz Institute, Germany",
            "Leibniz Institute for Age, Germany",
            "Leibniz Institute for Zoos, Germany",
        ),
    ],
)
def test_these_stay_apart(addresses):
    assert how_many(*addresses) == len(addresses)


def test_a_name_without_a_place_follows_its_people_and_else_stays_apart_from_two_namesakes():
    nanjing, dhaka = "Southeast University, Nanjing, China", "Southeast University, Dhaka, Bangladesh"
    assert how_many(nanjing, dhaka, "Southeast University") == 3
    _, there, bare = found(nanjing, at(dhaka, "Mita Roy"), at("Southeast University", "Mita Roy"))
    assert bare == there


def test_an_employers_domain_joins_two_names_and_tells_the_country_but_a_mail_host_does_neither():
    def staff(domain):
        names = ["Univ Kiel"] * 3 + ["Kiel Marine Stn"] * 2
        return [at(Institution(name), email=f"a@{domain}") for name in names]

    assert {(one.name, one.country) for one in found(*staff("geo.uni-kiel.de"))} == {
        ("University of Kiel", "DE")
    }
    assert {one.country for one in found(*staff("gmx.de"))} == {""}
    assert how_many(*staff("gmx.de")) == 2


def test_people_who_sign_with_both_spellings_join_them():
    names = Institution("Univ Bari"), Institution("Univ Bari Aldo Moro")
    assert how_many(*map(at, names * 2)) == 2
    assert how_many(*(at(name, person) for name in names for person in ("Ada Neri", "Ugo Riva"))) == 1


def test_a_correction_by_name_alone_holds_once_the_place_is_known_and_the_id_stays():
    said = {"institutions": dict.fromkeys(["Bee Institute", "Hive Academy"], "institution:bee-inst")}
    one, other = found("Bee Institute, Graz, Austria", "Hive Academy, Linz, Austria", **said)
    assert (one, one.id) == (other, "institution:bee-inst")


def test_namesakes_have_ids_and_names_that_say_where_they_are():
    leeds, _, hull = found(*["General Hospital, Leeds, UK"] * 2, "General Hospital, Hull, UK")
    assert (leeds.id, leeds.name) == ("institution:general-hosp", "General Hospital, Leeds")
    assert (hull.id, hull.name) == ("institution:general-hosp~hull", "General Hospital, Hull")


@pytest.mark.parametrize(
    ("short", "country", "full"),
    [
        ("Univ Oslo", "NO", "University of Oslo"),
        ("HEBEI AGR UNIV", "CN", "Hebei Agricultural University"),
        ("Wuhan Univ Sci & Technol", "CN", "Wuhan University of Science and Technology"),
        ("Polish Acad Sci", "PL", "Polish Academy of Sciences"),
        ("Anim & Plant Hlth Agcy APHA", "GB", "Animal and Plant Health Agency (APHA)"),
        ("Ist Nazl Tumori", "", "Istituto Nazionale Tumori"),
        ("Univ Nacl Rosario", "AR", "Universidad Nacional Rosario"),
        ("Nat. Tsing Hua Univ.", "TW", "National Tsing Hua University"),
        ("Natl Ctr Nat Resources", "US", "National Center for Natural Resources"),
        ("Inst Curie", "FR", "Institut Curie"),
        ("Virginia Tech", "US", "Virginia Tech"),
        ("CERN", "CH", "CERN"),
    ],
)
def test_a_name_is_spelt_out(short, country, full):
    assert spelt_out(short, country) == full


def test_a_name_that_was_cut_off_is_finished_from_another_spelling():
    cut = "Ist Zooprofilatt Sperimentale Piemonte Liguria & V"
    assert completed(cut, [cut, "IZS Liguria & Valle Aosta"]) == f"{cut}alle Aosta"
    assert completed(cut, [cut]) == cut.removesuffix(" & V")


def test_a_person_is_in_the_country_of_their_latest_address():
    def paper(year, address):
        return Paper(f"Of {year}", (replace(at(address, "Ann Lee"), id="a1"),), f"p{year}", year=year)

    oslo, lund = "Univ Oslo, Norway", "Lund Univ, Sweden"
    merged = merge([paper(2010, oslo), paper(2011, oslo), paper(2015, lund)])
    assert Posts.of(merged, {"a1": 0}).author_countries.tolist() == ["SE"]


def test_a_hospital_that_was_renamed_or_has_an_id_does_not_lend_either_to_its_university():
    university, hospital = Institution("University of Graz"), Institution("University Hospital Graz")
    assert {one.id for one in found(hospital, hospital, university)} == {"institution:univ-graz"}
    renamed = found(hospital, university, institution_names={"institution:univ-hosp-graz": "LKH"})
    assert [one.name for one in renamed] == ["LKH", "University of Graz"]
    assert how_many(replace(hospital, id="openalex:I1"), university) == 2


def test_a_house_number_in_a_stored_record_is_no_institution():
    person = Person("Ann Lee", institutions=(Institution("47"), Institution("Via Roma 3"), Institution("3M")))
    assert [one.name for one in merge([Paper("Bees", (person,))]).institutions] == ["3M"]


def test_web_of_science_may_put_a_dedication_before_the_institution():
    addresses = "[Lee, A] Rita Levi, Ist Nazl Tumori, Via Roma 3, I-20133 Milan, Italy"
    addresses += "; [Li, B] Boehringer Ingelheim, Vet Res Ctr, Hannover, Germany"
    authors = wos_paper({"TI": "Bees", "AU": "Lee, A; Li, B", "C1": addresses}).authors
    assert [one.institutions for one in authors] == [
        (Institution("Ist Nazl Tumori", city="Milan", country="IT"),),
        (Institution("Boehringer Ingelheim", city="Hannover", country="DE"),),
    ]


def authors_in(tmp_path, text):
    (tmp_path / "export").write_text(text)
    return read_file(File(tmp_path / "export")).source.records[0].authors


def test_ovid_gives_each_author_their_own_address_email_and_orcid(tmp_path):
    ann, bo = authors_in(
        tmp_path,
        "TY  - JOUR\nT1  - Bees\nA1  - Lee, Ann\nA1  - Li, Bo\nAD  - Li, Bo, bo@example.org\n"
        "AI  - Li, Bo; ORCID: https://orcid.org/0000-0002-1825-0097\n"
        "M2  - Lee, Ann: Department of Law, Lund University, Lund, SE\n"
        "M2  - Li, Bo: Tufts University, Medford, MA, US\nER  - \n",
    )
    assert (ann.institutions, ann.email) == ((Institution("Lund University", "", "", "Lund", "SE"),), "")
    assert bo.institutions == (Institution("Tufts University", city="Medford", country="US"),)
    assert (bo.email, bo.orcid) == ("bo@example.org", "0000-0002-1825-0097")


def test_pubmed_gives_the_ror_id_of_an_address(tmp_path):
    (ann,) = authors_in(
        tmp_path,
        "<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID>1</PMID><Article>"
        "<ArticleTitle>Bees</ArticleTitle><AuthorList><Author><LastName>Lee</LastName><AffiliationInfo>"
        '<Affiliation>UiO, Oslo, Norway.</Affiliation><Identifier Source="ROR">01xtthb56</Identifier>'
        "</AffiliationInfo></Author></AuthorList></Article></MedlineCitation></PubmedArticle></PubmedArticleSet>",
    )
    assert ann.institutions == (Institution("UiO", "", "01xtthb56", "Oslo", "NO"),)
