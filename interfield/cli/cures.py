"""How each cure is taken in a terminal."""

from interfield.errors import Cure

CURES = {
    Cure.LOAD: "Load a bibliography with `interfield load FILE`.",
    Cure.BRING_EXPORT: "Give an export from a database or a reference manager, "
    "a sheet of papers, or their PDFs.",
    Cure.LOOK_UP_DOIS: "To fetch the papers' records from OpenAlex, which is free, load the PDFs with "
    "--look-up-dois. Their DOIs then leave this machine.",
    Cure.TRAIN: "Run `interfield train`.",
    Cure.TRAIN_ONLINE: "Run `interfield train` again when there is a connection, or with --encoder FOLDER.",
    Cure.TRAIN_MULTILINGUAL: "Ask in English, or install the extra `encoders` and run "
    "`interfield train --encoder sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2`.",
    Cure.REPAIR: "If it was, make it again, or undo it with `interfield load` on a file that is loaded.",
    Cure.REPLACE_DEMO: "`interfield load FILE` replaces it.",
    Cure.RESUME: "Run the same command again to resume.",
    Cure.UNDO_REPLACING: "To keep both, undo it: `interfield corrections list` has its id.",
    Cure.REMOVE_EARLIER: "If it is corrected, unload the earlier one by its id in `interfield files`.",
    Cure.LOAD_LENIENTLY: "Mend the record, or load without --strict to skip it.",
    Cure.REHEARSE_LOAD: "`interfield load --dry-run` says why.",
    Cure.NAME_ENCODING: "Name it with --encoding, such as cp1250, cp1251, cp1254, shift_jis or gbk.",
    Cure.MAP_COLUMNS: "Map a heading with --column FIELD=HEADING, as in --column title=Titel.",
    Cure.FETCH_OPENALEX: "`interfield fetch openalex` gets every field that is used.",
    Cure.FETCH_BY_NAME: "Give a close colleague's ORCID, or fetch papers with "
    "`interfield fetch openalex --author NAME` or `interfield fetch openalex --search WORDS`.",
    Cure.SELECT_WORKS: "Give --institution, --author, --roster, --topic, --source or --search.",
    Cure.NAME_DOMAINS: "Load each field with `interfield load FILE --domain NAME`, "
    "or run `interfield domains discover`.",
    Cure.ASSIGN_DOMAINS: "Load them with --domain NAME, "
    "or run `interfield domains assign SHEET` or `interfield domains discover`.",
    Cure.REGROUP: "`interfield domains discover --all` finds the fields that their people work in.",
    Cure.LIST_DOMAINS: "`interfield domains list` shows them.",
    Cure.MERGE_DOMAINS: "To join the two, use `interfield domains merge`.",
    Cure.FIND_AUTHORS: "`interfield authors find NAME` shows people's ids and papers.",
    Cure.REVIEW_AUTHORS: "`interfield authors review` lists the doubtful cases.",
    Cure.LIST_INSTITUTIONS: "`interfield institutions list` shows their ids and spellings.",
    Cure.LIST_CORRECTIONS: "`interfield corrections list` shows their ids.",
    Cure.LIST_ROSTER: "`interfield roster list` shows its rows.",
    Cure.LOAD_ROSTER: "Run `interfield roster load SHEET`, on a sheet with departments and ORCIDs.",
    Cure.ASK_BY_KEYWORDS: "Ask with --keywords, "
    "or load each field with `interfield load FILE --domain NAME` and train again.",
    Cure.ASK_AMONG_ROSTER: "Add --among roster, or ask for fewer.",
    Cure.ASK_WITHOUT_YEAR: "Ask without --active-since.",
    Cure.WALK_IN_PYTHON: "Use --engine python.",
    Cure.GIVE_PARAMETER: "Give it as --param NAME=VALUE.",
    Cure.CHOOSE_YEARS: "--split and --end choose others.",
    Cure.EXTRACT_LINKS: "Run `interfield links extract FILE` on full texts, "
    "or load an export that has references.",
    Cure.FETCH_CONTEXTS: "Run `interfield fetch contexts`.",
    Cure.LABEL_LINKS: "Run `interfield links extract FILE` on full texts, "
    "or `interfield links label` for the links that are loaded.",
    Cure.LIST_LINKS: "`interfield links report --json` shows the ids.",
    Cure.NAME_PAPER: "Give its DOI or id with --paper.",
    Cure.TRAIN_LINKS: "Make one with `interfield links train FILE --out MODEL`.",
    Cure.START_DATABASE: "Start it or correct NEO4J_URI. "
    "With no NEO4J_URI, `interfield db start` runs a server of Interfield's own.",
    Cure.STOP_DATABASE: "It keeps running until `interfield db stop`.",
    Cure.CHOOSE_HOME: "Mend that, or choose another workspace with --home.",
    Cure.CHOOSE_BACKUP: "`interfield db backup FILE` makes one.",
}
