import psycopg
import pytest

import termex

TERMS = ["router", "firmware update", "Café table", "passwords", None]


@pytest.mark.parametrize("case_sensitive", [False, True])
def test_both_forms_give_the_matches_of_python(sql, texts, case_sensitive):
    expected = list(termex.lookup(texts, TERMS, case_sensitive=case_sensitive))
    assert expected
    each = "SELECT id, term, frequency FROM tickets, termex.lookup(body, %s, %s)"
    assert sorted(sql(each, TERMS, case_sensitive)) == sorted(expected)
    bulk = "SELECT id::integer, term, frequency FROM termex.lookup_rows(%s, %s, %s)"
    assert sql(bulk, "SELECT id, body FROM tickets ORDER BY id", TERMS, case_sensitive) == expected


def test_each_row_may_have_its_own_list(sql):
    assert sql(
        "SELECT term, frequency FROM (VALUES ('{cat}'::text[]), (NULL), ('{}'), ('{dog}')) "
        "AS lists (terms), termex.lookup('Cats and a cat chase a dog.', terms)"
    ) == [("cat", 2), ("dog", 1)]


def test_a_query_needs_an_id_and_a_text(sql):
    with pytest.raises(psycopg.Error, match="must select an id and a text"):
        sql("SELECT * FROM termex.lookup_rows('SELECT body FROM tickets', '{router}')")


def test_parallel_workers_look_up_each_row(eager, texts):
    query = "SELECT sum(frequency) FROM tickets, termex.lookup(body, ARRAY['router'])"
    assert eager.in_workers(query) == [(sum(termex.lookup(texts, "router").frequencies),)]
