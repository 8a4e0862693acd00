"""Web of Science's research areas, under the five broad categories into which Clarivate sorts them."""

from interfield.text.folding import folded_words

_AREAS = {
    "Arts & Humanities": """
        Architecture; Art; Arts & Humanities - Other Topics; Asian Studies; Classics; Dance;
        Film, Radio & Television; History; History & Philosophy of Science; Literature; Music; Philosophy;
        Religion; Theater""",
    "Life Sciences & Biomedicine": """
        Agriculture; Allergy; Anatomy & Morphology; Anesthesiology; Anthropology;
        Audiology & Speech-Language Pathology; Behavioral Sciences; Biochemistry & Molecular Biology;
        Biodiversity & Conservation; Biophysics; Biotechnology & Applied Microbiology;
        Cardiovascular System & Cardiology; Cell Biology; Critical Care Medicine;
        Dentistry, Oral Surgery & Medicine; Dermatology; Developmental Biology; Emergency Medicine;
        Endocrinology & Metabolism; Entomology; Environmental Sciences & Ecology; Evolutionary Biology;
        Fisheries; Food Science & Technology; Forestry; Gastroenterology & Hepatology;
        General & Internal Medicine; Genetics & Heredity; Geriatrics & Gerontology;
        Health Care Sciences & Services; Hematology; Immunology; Infectious Diseases;
        Integrative & Complementary Medicine; Legal Medicine; Life Sciences & Biomedicine - Other Topics;
        Marine & Freshwater Biology; Mathematical & Computational Biology; Medical Ethics;
        Medical Informatics; Medical Laboratory Technology; Microbiology; Mycology;
        Neurosciences & Neurology; Nursing; Nutrition & Dietetics; Obstetrics & Gynecology; Oncology;
        Ophthalmology; Orthopedics; Otorhinolaryngology; Paleontology; Parasitology; Pathology; Pediatrics;
        Pharmacology & Pharmacy; Physiology; Plant Sciences; Psychiatry;
        Public, Environmental & Occupational Health; Radiology, Nuclear Medicine & Medical Imaging;
        Rehabilitation; Reproductive Biology; Research & Experimental Medicine; Respiratory System;
        Rheumatology; Sport Sciences; Substance Abuse; Surgery; Toxicology; Transplantation;
        Tropical Medicine; Urology & Nephrology; Veterinary Sciences; Virology; Zoology""",
    "Physical Sciences": """
        Astronomy & Astrophysics; Chemistry; Crystallography; Electrochemistry; Geochemistry & Geophysics;
        Geology; Mathematics; Meteorology & Atmospheric Sciences; Mineralogy; Mining & Mineral Processing;
        Oceanography; Optics; Physical Geography; Physics; Polymer Science; Thermodynamics;
        Water Resources""",
    "Social Sciences": """
        Archaeology; Area Studies; Biomedical Social Sciences; Business & Economics; Communication;
        Criminology & Penology; Cultural Studies; Demography; Development Studies;
        Education & Educational Research; Ethnic Studies; Family Studies; Geography; Government & Law;
        International Relations; Linguistics; Mathematical Methods In Social Sciences; Psychology;
        Public Administration; Social Issues; Social Sciences - Other Topics; Social Work; Sociology;
        Urban Studies; Women's Studies""",
    "Technology": """
        Acoustics; Automation & Control Systems; Computer Science; Construction & Building Technology;
        Energy & Fuels; Engineering; Imaging Science & Photographic Technology;
        Information Science & Library Science; Instruments & Instrumentation; Materials Science; Mechanics;
        Metallurgy & Metallurgical Engineering; Microscopy; Nuclear Science & Technology;
        Operations Research & Management Science; Remote Sensing; Robotics;
        Science & Technology - Other Topics; Spectroscopy; Telecommunications; Transportation""",
}
_CATEGORIES = {
    tuple(folded_words(area)): broad for broad, areas in _AREAS.items() for area in areas.split(";")
}


def broad_category(area: str) -> str:
    """The category of a research area, or nothing if the area is unknown."""
    return _CATEGORIES.get(tuple(folded_words(area)), "")
