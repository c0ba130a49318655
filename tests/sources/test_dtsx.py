import pytest

from termex.errors import AmbiguousError, InputError, NotFoundError
from termex.run.notes import Notes
from termex.sources.dtsx import Settings, read_extraction, read_lookup
from tests.sources.packages import extraction, lookup, package, properties
from tests.sources.tables import saved


def test_extraction_settings(tmp_path):
    changes = {
        "WordOrPhrase": 1,
        "ScoreType": 1,
        "IsCaseSensitive": -1,
        "NeedReferenceData": "True",
    }
    options = {"mode": "phrases", "score": "tfidf", "threshold": 3, "max_length": 4}
    assert read_extraction(package(tmp_path, lookup(), extraction(**changes))) == Settings(
        options | {"case_sensitive": True},
        ["text"],
        None,
        "Topic",
        "Weight",
        ("[dbo].[Noise]", "word"),
    )


def test_an_exclusion_table_that_is_switched_off_is_not_used(tmp_path):
    assert read_extraction(package(tmp_path, extraction())).reference is None


def test_lookup_settings(tmp_path):
    assert read_lookup(package(tmp_path, extraction(), lookup())) == Settings(
        {"case_sensitive": True},
        ["text", "product"],
        {"id": "ticket", "product": "product"},
        "Term",
        "Hits",
        ("[dbo].[Terms]", "Term"),
    )


def test_an_old_package_names_its_column_by_lineage(tmp_path):
    source = '<component><outputColumn name="body" lineageId="17"/></component>'
    path = package(tmp_path, source, extraction(column='name="" lineageId="17"'))
    assert read_extraction(path).columns == ["body"]


def test_one_of_several_components_is_chosen(tmp_path):
    path = package(tmp_path, extraction("Nouns"), extraction("Both", WordOrPhrase=2))
    with pytest.raises(AmbiguousError, match=r"Nouns, Both.*--component"):
        read_extraction(path)
    assert read_extraction(path, "both") == read_extraction(path, "2")
    assert read_extraction(path, "both").options["mode"] == "both"


def test_an_expression_is_noted(tmp_path):
    head = '<DTS:PropertyExpression DTS:Name="[Term Extraction].[ScoreType]"/>'
    with Notes() as notes:
        read_extraction(package(tmp_path, extraction(), head=head))
    assert "[ScoreType]" in "".join(notes)


def test_what_is_wrong_with_a_package_is_named(tmp_path):
    with pytest.raises(NotFoundError, match="no Term Lookup component"):
        read_lookup(package(tmp_path, extraction()))
    with pytest.raises(InputError, match='WordOrPhrase to "7"'):
        read_extraction(package(tmp_path, extraction(WordOrPhrase=7)))
    with pytest.raises(InputError, match="not an SSIS package"):
        read_lookup(saved(tmp_path / "a.dtsx", "id,text"))
    with pytest.raises(InputError, match="is encrypted"):
        read_lookup(saved(tmp_path / "a.dtsx", '<EncryptedData xmlns="x"/>'))


@pytest.mark.parametrize("link", ["#{Flow.Source.Columns[body]}", "17"])
def test_a_converted_column_is_traced_to_its_source(tmp_path, link):
    steps = f"""<component><outputColumn name="body" lineageId="{link.strip("#{}")}"/></component>
        <component><outputColumn name="Copy of body" lineageId="20">
        {properties(SourceInputColumnLineageID=link)}</outputColumn></component>
        <component><outputColumn name="Wide" lineageId="21">
        {properties(SourceInputColumnLineageId=20)}</outputColumn></component>"""
    path = package(tmp_path, steps, extraction(column='cachedName="Wide" lineageId="21"'))
    assert read_extraction(path).columns == ["body"]
