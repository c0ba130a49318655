"""How to ask each kind of database about itself.

The queries take `:catalog`, `:schema` and `:name`, of which the first two may be NULL.
`:quoted` is the whole name as SQL spells it, and `{catalog}` prefixes a system view.
"""

from typing import NamedTuple


class Dialect(NamedTuple):
    """Each but the last is a query, or None where the answer is not known.

    `home` gives the default catalog and schema, and then what tells this server from any other.
    `find` gives the catalog, schema and name of what a name means, whether it is a table, and
    whether its rows are its own. `parents` gives the schema and name of each table that shows a
    table's rows among its own. `cascades` gives the kind and name of all through which deleting a
    table's rows could change another. `attached` gives the files of the databases that are open.
    `rolls_back` is whether CREATE does.
    """

    home: str | None = None
    find: str | None = None
    parents: str | None = None
    cascades: str | None = None
    attached: str | None = None
    rolls_back: bool = False


_POSTGRESQL = Dialect(
    home="SELECT current_database(), current_schema(), system_identifier FROM pg_control_system()",
    find="""SELECT current_database(), nspname, relname, relkind IN ('r', 'p', 'f'),
        relkind IN ('r', 'p')
    FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
    WHERE c.oid = to_regclass(:quoted)""",
    parents="""SELECT nspname, relname FROM pg_inherits JOIN pg_class c ON c.oid = inhparent
        JOIN pg_namespace n ON n.oid = relnamespace WHERE inhrelid = to_regclass(:quoted)""",
    # Bit 8 of a trigger's type, and event 4 of a rule, stand for DELETE.
    cascades="""WITH emptied AS (
        SELECT to_regclass(:quoted) UNION SELECT relid FROM pg_partition_tree(to_regclass(:quoted)))
    SELECT 'foreign key', conname FROM pg_constraint
        WHERE confrelid IN (TABLE emptied) AND confdeltype NOT IN ('a', 'r')
    UNION SELECT 'trigger', tgname FROM pg_trigger
        WHERE tgrelid IN (TABLE emptied) AND tgtype & 8 > 0 AND NOT tgisinternal
    UNION SELECT 'rule', rulename FROM pg_rewrite
        WHERE ev_class = to_regclass(:quoted) AND ev_type = '4'
    UNION SELECT 'child table', relname FROM pg_inherits JOIN pg_class c ON c.oid = inhrelid
        WHERE inhparent = to_regclass(:quoted) AND NOT relispartition""",
    rolls_back=True,
)

_MYSQL = Dialect(
    home="SELECT NULL, DATABASE(), @@hostname, @@port, @@datadir",
    find="""SELECT NULL, table_schema, table_name, table_type <> 'VIEW', table_type <> 'VIEW'
    FROM information_schema.tables
    WHERE table_schema = COALESCE(:schema, DATABASE()) AND table_name = :name
        AND (@@lower_case_table_names OR CAST(table_name AS BINARY) = :name)""",
    cascades="""SELECT 'foreign key', constraint_name
        FROM information_schema.referential_constraints
        WHERE unique_constraint_schema = :schema AND referenced_table_name = :name
            AND delete_rule NOT IN ('RESTRICT', 'NO ACTION')
    UNION SELECT 'trigger', trigger_name FROM information_schema.triggers
        WHERE event_object_schema = :schema AND event_object_table = :name
            AND INSTR(event_manipulation, 'DELETE')""",
)

_SQL_SERVER = Dialect(
    home="SELECT DB_NAME(), SCHEMA_NAME(), CAST(SERVERPROPERTY('ServerName') AS nvarchar(128))",
    find="""SELECT DB_NAME(DB_ID(COALESCE(CAST(:catalog AS nvarchar(128)), DB_NAME()))),
        s.name, o.name, CASE o.type WHEN 'U' THEN 1 ELSE 0 END,
        CASE o.type WHEN 'U' THEN 1 ELSE 0 END
    FROM {catalog}sys.objects o JOIN {catalog}sys.schemas s ON s.schema_id = o.schema_id
    WHERE o.object_id = OBJECT_ID(:quoted)""",
    cascades="""SELECT 'foreign key', name FROM {catalog}sys.foreign_keys
        WHERE referenced_object_id = OBJECT_ID(:quoted) AND delete_referential_action <> 0
    UNION SELECT 'trigger', t.name FROM {catalog}sys.triggers t
        JOIN {catalog}sys.trigger_events e ON e.object_id = t.object_id
        WHERE t.parent_id = OBJECT_ID(:quoted) AND e.type_desc = 'DELETE'""",
    rolls_back=True,
)

_SQLITE = Dialect(
    home="SELECT NULL, 'main', file FROM pragma_database_list WHERE name = 'main'",
    # A virtual table has no page.
    find="""SELECT NULL, 'main', name, type = 'table', rootpage > 0
    FROM sqlite_master WHERE type IN ('table', 'view') AND name = :name COLLATE NOCASE""",
    # SQLite lists a trigger's event nowhere but in its definition.
    cascades=r"""SELECT 'foreign key of', t.name
        FROM sqlite_master t, pragma_foreign_key_list(t.name) k
        WHERE t.type = 'table' AND k."table" = :name COLLATE NOCASE
            AND k.on_delete NOT IN ('RESTRICT', 'NO ACTION')
    UNION SELECT type, name FROM sqlite_master
        WHERE type = 'trigger' AND tbl_name = :name COLLATE NOCASE
            AND sql REGEXP '(?i)\bdelete\s+on\b'""",
    attached="SELECT file FROM pragma_database_list WHERE file <> ''",
    rolls_back=True,
)

# It has neither triggers nor foreign keys that cascade.
_DUCKDB = Dialect(
    home="""SELECT database_name, current_schema(), path FROM duckdb_databases()
    WHERE database_name = current_database()""",
    find="""SELECT * FROM (
        SELECT database_name, schema_name, table_name, true, true FROM duckdb_tables()
        UNION ALL SELECT database_name, schema_name, view_name, false, false FROM duckdb_views()
    ) WHERE database_name = current_database() AND lower(table_name) = lower(:name)
        AND lower(COALESCE(:schema, current_schema())) IN (
            lower(schema_name), CASE schema_name WHEN 'main' THEN lower(database_name) END)""",
    attached="SELECT path FROM duckdb_databases() WHERE path IS NOT NULL",
    rolls_back=True,
)

DIALECTS = {
    "postgresql": _POSTGRESQL,
    "mysql": _MYSQL,
    "mariadb": _MYSQL,
    "mssql": _SQL_SERVER,
    "sqlite": _SQLITE,
    "duckdb": _DUCKDB,
}
