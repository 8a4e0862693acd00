"""How each cure is taken on a page. The others have words that suit a page as they are."""

from interfield.errors import Cure

CURES = {
    Cure.ASK_BY_KEYWORDS: "Fill in the expertise that you need, which is looked for in every field.",
    Cure.ASK_AMONG_ROSTER: "Tick the box for the roster, or ask for fewer departments.",
    Cure.ASK_WITHOUT_YEAR: "Leave “Active since” blank.",
    Cure.LIST_DOMAINS: "The page “Data” lists them.",
    # The pages only read, so these fall to whoever runs the server.
    Cure.LOAD: "Run `interfield load FILE` where Interfield is installed, and then reload this page.",
    Cure.TRAIN: "Run `interfield train` where Interfield is installed, and then reload this page.",
    Cure.NAME_DOMAINS: "Run `interfield domains discover` where Interfield is installed.",
    Cure.LOAD_ROSTER: "Run `interfield roster load SHEET` where Interfield is installed.",
    Cure.START_DATABASE: "Run `interfield db start` where Interfield is installed.",
}
