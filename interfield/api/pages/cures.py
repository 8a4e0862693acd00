"""How each cure is taken on a page. Words in brackets link to a place. The others suit a page as they are."""

from interfield.errors import Cure

CURES = {
    Cure.LOAD: "[Add your files](data#files).",
    Cure.TRAIN: "[Train the model](data#model).",
    Cure.TRAIN_ONLINE: "[Train again](data#model) when this machine is online.",
    Cure.TRAIN_MULTILINGUAL: "Ask in English.",
    Cure.REPAIR: "Answers come from the papers as they were before. [See the jobs](data#jobs).",
    Cure.REPLACE_DEMO: "[Your own papers](start) replace it.",
    Cure.RESUME: "Try it again, and it goes on from there.",
    Cure.LOAD_LENIENTLY: "Mend the record.",
    Cure.REHEARSE_LOAD: "[The file’s report](data#files) says why.",
    Cure.FETCH_OPENALEX: "[Fetching from OpenAlex](start) gets every field that is used.",
    Cure.FETCH_BY_NAME: "[Give a close colleague’s ORCID, or your institution](start).",
    Cure.NAME_DOMAINS: "[Have the fields found](domains).",
    Cure.ASSIGN_DOMAINS: "[Have their fields found](domains).",
    Cure.LIST_DOMAINS: "[See the fields](domains).",
    Cure.MERGE_DOMAINS: "To join the two, [merge them](domains).",
    Cure.FIND_AUTHORS: "[Look the person up by name](people).",
    Cure.REVIEW_AUTHORS: "[See the doubtful cases](people).",
    Cure.LIST_INSTITUTIONS: "[See the institutions](institutions).",
    Cure.LIST_CORRECTIONS: "[See the corrections](corrections).",
    Cure.LIST_ROSTER: "[See the roster](roster).",
    Cure.LOAD_ROSTER: "[Load a roster](roster): a sheet of your people, with their departments and ORCIDs.",
    Cure.ASK_BY_KEYWORDS: "Fill in the expertise that you need, which is looked for in every field.",
    Cure.ASK_AMONG_ROSTER: "Tick the box for the roster, or ask for fewer departments.",
    Cure.ASK_WITHOUT_YEAR: "Leave “Active since” blank.",
    Cure.EXTRACT_LINKS: "[Add full texts, or an export that has references](data#files).",
    Cure.FETCH_CONTEXTS: "[Fetch the citing sentences](data#citations).",
    Cure.LABEL_LINKS: "[Label the citations](data#citations).",
    Cure.START_DATABASE: "Whoever runs Interfield has to start it.",
}
