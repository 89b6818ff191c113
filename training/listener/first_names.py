"""Thousands of first names, so that the listener learns to spell a name and not to pick one."""

import random
import zlib
from functools import cache
from importlib import import_module

from voice_ref.language.phrases import plain

# Faker's lists, each as often as it is drawn from.
LOCALES = "en en en en_GB en_US en_IE en_IN en_IN en_NZ en_PK en_KE yo_NG zu_ZA es_MX pt_BR fr_BE "
LOCALES += "it_IT de_DE nl_NL pl_PL sv_SE tr_TR fr_DZ id_ID"
LONGEST = 10  # letters


@cache
def _listed(locale: str, *, held_out: bool) -> list[str]:
    names = map(plain, import_module(f"faker.providers.person.{locale}").Provider.first_names)
    return sorted(
        name.title()
        for name in set(names)
        if name.isascii() and name.isalpha() and len(name) <= LONGEST
        if (zlib.crc32(name.encode()) % 10 == 0) == held_out
    )


def any_first_name(chance: random.Random, *, held_out: bool = False) -> str:
    return chance.choice(_listed(chance.choice(LOCALES.split()), held_out=held_out))
