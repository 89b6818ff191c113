"""Giving the interview what the data folder holds."""

from voice_ref.hosting.host import Host
from voice_ref.setup.given import Given, SetUp
from voice_ref.setup.interview import Interview
from voice_ref.storage.interviews import read_memory


def new_set_up(host: Host, given: Given) -> SetUp:
    return Interview(given, read_memory(), host.preferences, host.errands)
