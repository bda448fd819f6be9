"""Which spellings are one name. `same_names.json` has a name a row, and the browser's search is held to it too."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from barpoint.name_keys import name_key

SAME = json.loads(Path(__file__).with_name("same_names.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("spellings", SAME, ids=lambda spellings: spellings[0])
def test_one_name_has_one_key(spellings):
    assert len(set(map(name_key, spellings))) == 1


def test_different_names_stay_apart():
    names = ["José", "Jose", "Şen", "Sen", "Gül", "Gul", "Peña", "Pena", "Żak", "Zak", "Lí", "Li", "Ann Lee", "AnnLee"]
    names += ["Андрей", "Андреи", "Anna", "Аnnа", "ハナ", "バナ", "はな", "राम", "रमा", "ต้น", "ตน", "Νίκος", "Νίκη"]
    names += ["گل", "کل", "پری", "بری", "آرش", "ارش", "رضائی", "رضایی", "رضا۷", "رضا۸", "ـ", "ــ"]
    assert len(set(map(name_key, names))) == len(names)


@given(st.text("".join(sorted({letter for row in SAME for name in row for letter in name})), max_size=8))
def test_a_key_is_its_own_key(name):
    assert name_key(name_key(name)) == name_key(name)
