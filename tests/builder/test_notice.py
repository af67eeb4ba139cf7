from inlieu.bundle.licences import conditions
from inlieu_builder.notice import ingredients, notice
from inlieu_builder.recipe import load_recipe

CATVAR = {"name": "catvar", "title": "CatVar", "licence": "OSL-1.1", "attribution": "CatVar"}


def test_the_notice_says_what_each_licence_asks():
    others = list(ingredients(load_recipe("default")))
    text = notice([CATVAR], {"catvar": []}, others).decode()
    for words in "over a network", "assent", "without catvar", "SUBTLEX", "OpenSubtitles":
        assert words in text
    assert [credit.texts for credit in others if credit.name == "models"] == [()]


def test_licences_clash_only_where_both_are_in():
    assert len(conditions([CATVAR])) == 1
