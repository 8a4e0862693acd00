"""E-mail addresses: hiding them in a text, and what one says of its owner's employer."""

import re

_PUBLIC_NAMES = frozenset(
    """126 139 163 188 21cn 263 abv aim alice aliyun aol att bellsouth bigpond bk bluewin bol btinternet
    centrum charter club-internet comcast cox daum earthlink email fastmail fastwebnet foxmail free freemail
    freenet gamil gmai gmail gmial gmx googlemail hanmail hetnet hinet home hotmail hushmail icloud ig
    inbox indiatimes interia inwind iol juno katamail kpnmail laposte libero list live lycos mac mail mailbox
    me msn mynet nate naver netscape netvision neuf nifty ntlworld o2 onet online optusnet orange outlook
    planet pm pobox post posteo prodigy proton protonmail qq rambler rediff rediffmail rocketmail rogers sapo
    sbcglobal seznam sfr shaw sify sina sky skynet sohu sympatico t-online talktalk telefonica telenet telia
    telus terra tin tiscali tom tuta tutanota ukr uol verizon virgilio virginmedia walla wanadoo web wp
    xs4all xtra ya yahoo yandex yeah ymail ziggo zoho""".split()  # noqa: SIM905
)
"""Mail hosts and internet providers, without their ending: ``yahoo`` stands for ``yahoo.co.uk`` too."""
_SECTORS = frozenset(
    "ac co com edu gc go gob gouv gov govt gv mil ne net nhs nic or org re res sci".split()  # noqa: SIM905
)
"""Under a country's ending these are shared by many employers, as in ``ac.uk``."""
_DOMAIN = re.compile(r"@((?:[\w-]+\.)+[a-z]{2,})\W*$")
_ADDRESS = re.compile(r"(?<![\w.+-])[\w.+-]+@(?:[\w-]+\.)+[^\W\d]{2,}")


def without_emails(text: str) -> str:
    """
    >>> without_emails("Data: a.b@uio.example.org. P@10 rose.")
    'Data: [e-mail address]. P@10 rose.'
    """
    return _ADDRESS.sub("[e-mail address]", text)


def employer_domain(email: str) -> str:
    """Return the domain that an employer has registered, or nothing for a host that is open to anyone.

    >>> [employer_domain(email) for email in ("a@med.uio.no", "b@UiO.no", "c@eng.ox.ac.uk", "d@yahoo.co.uk")]
    ['uio.no', 'uio.no', 'ox.ac.uk', '']
    """
    if not (found := _DOMAIN.search(email.lower())):
        return ""
    labels = found[1].split(".")
    # Anonymised data gives each employer a name under ``example.org``, which nobody can register.
    is_shared = len(labels) > 2 and labels[-2] == "example"
    has_sector = is_shared or (len(labels) > 2 and len(labels[-1]) == 2 and labels[-2] in _SECTORS)
    domain = labels[-3 if has_sector else -2 :]
    is_commercial = not has_sector or is_shared or domain[1] in ("co", "com", "ne", "net")
    is_public = domain[0] in _PUBLIC_NAMES and is_commercial and domain[-1] not in ("edu", "gov")
    return "" if is_public or domain == ["nhs", "net"] else ".".join(domain)
