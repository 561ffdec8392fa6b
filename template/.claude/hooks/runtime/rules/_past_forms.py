"""Tells English past forms from other words."""

_IRREGULAR = """arisen arose ate awoke awoken beaten became become began begun bent bet bid bit bitten
    bled blew blown bore born borne bought bound bred broadcast broke broken brought built burnt burst
    came cast caught chose chosen come cut dealt did done drank drawn drew driven drove drunk dug eaten
    fallen fed fell felt fled flew flown forbade forbidden forecast forgave forgiven forgot forgotten
    fought found froze frozen gave given gone got gotten grew grown had heard held hid hidden hit hung
    hurt kept knew known laid learnt led left lent let lit lost made meant met mistaken paid proven put
    quit ran rang read ridden risen rode rose run rung said sang sank sat saw seen sent set sewn shaken
    shed shook shot shown shrank shrunk shut slept slid sold sought sown sped spent spilt split spoilt
    spoke spoken spread spun stole stolen stood struck stuck sung sunk swept swore sworn swung taken
    taught thought threw thrown told took tore torn understood was went were woke woken won wore worn
    wound woven written wrote"""
_PAST = frozenset(_IRREGULAR.split())
_PREFIXES = ("", "re", "un", "over", "under", "out", "pre", "mis", "with", "up", "off")  # codespell:ignore
_LOOKALIKES = """bed red need feed seed speed deed weed breed bleed greed creed reed steed tweed indeed
    exceed proceed succeed embed shred sled hundred sacred naked infrared flatbed testbed newsfeed reseed
    present preset outlet outset offset upset"""
_ONLY_LOOKS_PAST = frozenset(_LOOKALIKES.split())


def is_past(word: str) -> bool:
    word = word.lower()
    if word in _ONLY_LOOKS_PAST:
        return False
    return word.endswith("ed") or any(word.removeprefix(prefix) in _PAST for prefix in _PREFIXES)
