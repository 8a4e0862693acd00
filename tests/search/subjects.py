"""A small bibliography on unrelated subjects, with model-written titles, and an author for each subject."""

from tests.answers.recommend.planted import paper

TITLES = {
    "flo": [
        "Highly pathogenic avian influenza in wild waterfowl",
        "Surveillance of avian influenza in live poultry markets",
        "Vaccinating laying hens against avian influenza",
        "The spread of H5N1 viruses by migrating ducks",
    ],
    "pia": [
        "Biosecurity on pig farms: an inspection of two hundred herds",
        "Tail biting and animal welfare on pig farms",
        "Risk of swine fever on outdoor pig farms",
        "Scoring lesions of fattening pigs at the slaughterhouse",
    ],
    "dee": [
        "Multi-criteria decision analysis for setting priorities under conflicting objectives",
        "Weighing costs, risks and benefits by multi-criteria decision analysis",
        "Fair ranking of alternatives: trade-offs in multi-criteria decision analysis",
        "Eliciting the preferences of stakeholders who must choose what to fund first",
    ],
    "rey": [
        "Policy gradients for reinforcement learning with sparse rewards",
        "Exploration bonuses in reinforcement learning",
        "Reward shaping speeds up reinforcement learning",
    ],
    "quy": ["Convergence of Q-learning", "Double Q-learning"],
    "ron": ["Bulk loading of R-trees"],
    "bea": ["Concurrent B-tree indexes"],
    "cpp": ["Move semantics in C++"],
    "cee": ["A verified compiler for C"],
    "ita": ["IT security in hospitals"],
    "sec": ["Why it matters: security of food"],
    "rob": ["Teaching statistics with R programming"],
    "lin": ["Linear programming"],
    "ace": ["Web accessibility for blind readers"],
    "axe": ["Access paths in relational systems"],
    "ein": ["Tests of general relativity"],
    "tee": ["Memory T cells after infection"],
    "bee": ["Memory B cells after infection"],
    "vid": ["Vitamin D and bone density"],
    "via": ["Vitamin A and night vision"],
    "ind": ["Industry 4.0 in small firms"],
    "old": ["The steel industry"],
    "zhu": ["禽流感病毒的传播", "家禽中的禽流感监测"],
}


def papers():
    listed = [(author, title) for author, titles in TITLES.items() for title in titles]
    return [paper(author, title, id=f"p{n}") for n, (author, title) in enumerate(listed)]
