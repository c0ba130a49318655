-- termex's SQL functions. Run this as a superuser, in each database that needs them.
BEGIN;
SET LOCAL search_path = pg_catalog, pg_temp;
SET LOCAL client_min_messages = warning;

DO $$
BEGIN
    IF NOT current_setting('is_superuser')::boolean THEN
        RAISE 'Only a superuser can add functions in PL/Python. Connect as one, '
            'or give an administrator what termex install-sql prints with no URL.';
    END IF;
    IF NOT EXISTS (SELECT 1 FROM pg_available_extensions WHERE name = 'plpython3u') THEN
        RAISE 'The server lacks PL/Python. On its machine, install the package for plpython3u '
            '(on Debian and Ubuntu, postgresql-plpython3-%), then try again.',
            current_setting('server_version_num')::integer / 10000;
    END IF;
    IF NOT EXISTS (SELECT 1 FROM pg_namespace WHERE nspname = 'termex') THEN
        CREATE SCHEMA termex;
        GRANT USAGE ON SCHEMA termex TO PUBLIC;
    END IF;
    -- Its owner could swap a function that others trust for one of their own.
    IF NOT (SELECT rolsuper FROM pg_namespace n JOIN pg_roles r ON r.oid = n.nspowner
            WHERE nspname = 'termex') THEN
        RAISE 'The schema termex belongs to a role that is no superuser. Rename it, then try again.';
    END IF;
END
$$;

CREATE EXTENSION IF NOT EXISTS plpython3u;

DO LANGUAGE plpython3u $$
import sys
python = "{}/bin/python{}.{}".format(sys.base_prefix, *sys.version_info)
if sys.version_info < (3, 11):
    plpy.error("termex needs Python 3.11 or later, and the server's PL/Python has " + python)
try:
    @load
    call("")
except (ImportError, OSError) as cause:
    plpy.error(
        "The server's Python cannot use termex ({}). On the server, in the termex folder, run: "
        "{} -m venv /opt/termex && /opt/termex/bin/pip install '.[documents,postgres]' "
        "and let the server's user read it. Then add --python-path /opt/termex to this command."
        .format(cause, python)
    )
$$;

@functions

-- An earlier release's function, with fewer options, would make each call ambiguous. Its successor
-- takes over its rights. If a view or an index needs it, it stays under another name, and calls on.
SET LOCAL check_function_bodies = off;
DO $$
DECLARE
    pair record;
    given record;
BEGIN
    FOR pair IN
        SELECT old.oid::regprocedure AS earlier, new.oid::regprocedure AS later, old.*,
            new.proacl AS later_acl, new.proowner AS later_owner
        FROM pg_proc old JOIN pg_proc new USING (pronamespace, proname)
        WHERE pronamespace = 'termex'::regnamespace AND old.pronargs < new.pronargs
            AND old.proargnames <@ new.proargnames
            AND old.pronargs - old.pronargdefaults = new.pronargs - new.pronargdefaults
            AND (old.proargtypes::oid[])[:old.pronargs - old.pronargdefaults - 1]
                = (new.proargtypes::oid[])[:new.pronargs - new.pronargdefaults - 1]
    LOOP
        EXECUTE format('ALTER FUNCTION %s OWNER TO %s', pair.later, pair.proowner::regrole);
        FOR given IN
            SELECT step, CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END AS who,
                CASE WHEN is_grantable THEN 'WITH GRANT OPTION' END AS more
            FROM (VALUES (1, coalesce(pair.later_acl, acldefault('f', pair.later_owner))),
                (2, coalesce(pair.proacl, acldefault('f', pair.proowner)))) AS acls (step, acl),
                aclexplode(acl)
            ORDER BY step
        LOOP
            EXECUTE format(
                CASE given.step WHEN 1 THEN 'REVOKE ALL ON FUNCTION %s FROM %s CASCADE'
                    ELSE 'GRANT EXECUTE ON FUNCTION %s TO %s %s' END,
                pair.later, given.who, given.more);
        END LOOP;
        BEGIN
            EXECUTE format('DROP FUNCTION %s', pair.earlier);
        EXCEPTION WHEN dependent_objects_still_exist THEN
            EXECUTE format(
                'CREATE OR REPLACE FUNCTION termex.%I(%s) RETURNS %s LANGUAGE sql %s AS %L',
                pair.proname, pg_get_function_arguments(pair.oid), pg_get_function_result(pair.oid),
                CASE pair.provolatile WHEN 'i' THEN 'IMMUTABLE PARALLEL SAFE' ELSE 'STABLE' END,
                format('SELECT %s FROM termex.%I(%s)', coalesce(nullif(
                    array_to_string(pair.proargnames[pair.pronargs + 1:], ', '), ''), '*'),
                    pair.proname, (
                    SELECT string_agg(format('%I => $%s', pair.proargnames[n], n), ', ')
                    FROM generate_series(1, pair.pronargs) AS n)));
            EXECUTE format('ALTER FUNCTION %s RENAME TO %I',
                pair.earlier, format('_%s_of_%s_arguments', pair.proname, pair.pronargs));
        END;
    END LOOP;
END
$$;

-- The step in Python never sees the options, which would be copied for each row.
CREATE OR REPLACE FUNCTION termex._tally_row(handle bigint, body text, place bigint, options jsonb)
RETURNS bigint LANGUAGE plpgsql VOLATILE PARALLEL SAFE COST 10000 AS $$
BEGIN
    IF handle IS NULL THEN
        handle := termex._open_tally(options, pg_catalog.date_part('epoch', pg_catalog.now()));
    END IF;
    RETURN termex._add_row(handle, body, place);
END
$$;

CREATE OR REPLACE FUNCTION termex._tally_row(handle bigint, body text, place bigint)
RETURNS bigint LANGUAGE plpgsql VOLATILE PARALLEL SAFE COST 10000 AS $$
BEGIN
    IF handle IS NULL THEN
        RETURN termex._tally_row(handle, body, place, NULL);
    END IF;
    RETURN termex._add_row(handle, body, place);
END
$$;

CREATE OR REPLACE AGGREGATE termex.tally(body text, place bigint, options jsonb) (
    SFUNC = termex._tally_row, STYPE = bigint,
    FINALFUNC = termex._close_tally, FINALFUNC_MODIFY = READ_WRITE, PARALLEL = SAFE
);

CREATE OR REPLACE AGGREGATE termex.tally(body text, place bigint) (
    SFUNC = termex._tally_row, STYPE = bigint,
    FINALFUNC = termex._close_tally, FINALFUNC_MODIFY = READ_WRITE, PARALLEL = SAFE
);

COMMIT;
