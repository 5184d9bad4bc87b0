"""The tables of `library.db`, as the steps that lead from each format to the next.

A new library takes every step, and an older one those that it lacks. So a step that a release
has shipped never changes.
"""

APPLICATION_ID = b"kgLB"

_TO_FORMAT_1 = """
    CREATE TABLE meta (name TEXT PRIMARY KEY, value TEXT NOT NULL);
    CREATE TABLE sources (
        id INTEGER PRIMARY KEY,
        path TEXT NOT NULL UNIQUE,  -- absolute, or "-" for a pipe
        seen TEXT,                  -- UTC time of the build that last read it
        digest TEXT,                -- of its bytes, then the reader's version
        options TEXT,               -- JSON: the year, venue and columns that it was read with
        accounts TEXT               -- JSON: what that reading gave; NULL if it must be read again
    );
    CREATE TABLE records (
        id INTEGER PRIMARY KEY, source, member, place, arrived, seen, digest, copy, format,
        context, with_options, reader, parsed, raw
    );
    CREATE TABLE broken (
        source INTEGER NOT NULL REFERENCES sources,
        member TEXT NOT NULL,
        place TEXT NOT NULL,
        reason TEXT NOT NULL
    );
    CREATE INDEX broken_by_source ON broken (source);
    CREATE TABLE extractions (
        model TEXT NOT NULL,
        text BLOB NOT NULL,         -- digest of title and abstract
        failed INTEGER NOT NULL,    -- the extractor crashed on it, which is worth another try
        packed BLOB NOT NULL,       -- zlib of JSON
        UNIQUE (model, text)
    );
"""

_TO_FORMAT_2 = """
    ALTER TABLE sources ADD COLUMN missing_since TEXT;  -- the build that first found it gone
    -- Format 1 stored a least confidence of 0 where the user had given none.
    UPDATE meta SET value = json_remove(value, '$.min_confidence')
        WHERE name = 'settings' AND json_extract(value, '$.min_confidence') = 0;
    ALTER TABLE records RENAME TO records_1;
    CREATE TABLE records (
        id INTEGER PRIMARY KEY,
        source INTEGER NOT NULL REFERENCES sources,
        member TEXT NOT NULL,       -- "/NAME" within an archive, or empty
        place TEXT NOT NULL,        -- where its file last held it
        arrived TEXT NOT NULL,      -- UTC time of the build that first read it
        since TEXT NOT NULL,        -- its file held it without a break from this build
        seen TEXT NOT NULL,         -- to this one
        read_before_as INTEGER,     -- the record that the same bytes gave under other options
        digest BLOB NOT NULL,       -- of raw
        format TEXT NOT NULL,       -- format, context and raw are the record, and never change
        context TEXT NOT NULL,      -- what the reader needs beside raw, such as --year
        reader INTEGER NOT NULL,    -- version of the reader that made parsed
        parsed BLOB NOT NULL,       -- zlib of JSON; can be made again from raw
        raw TEXT NOT NULL
    );
    INSERT INTO records SELECT id, source, member, place, arrived, arrived, seen, NULL, digest,
                               format, context, reader, parsed, raw FROM records_1;
    DROP TABLE records_1;
    CREATE INDEX records_by_source ON records (source);
    CREATE TABLE removals (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        removed TEXT NOT NULL,      -- the date
        identifier TEXT NOT NULL,   -- the paper's DOI or arXiv id, or empty
        fingerprint BLOB NOT NULL   -- zlib of JSON: digests of its names and words, and no text
    );
    CREATE TABLE left_out (         -- where files hold a record of a removed paper
        source INTEGER NOT NULL REFERENCES sources,
        member TEXT NOT NULL,
        place TEXT NOT NULL,
        removal INTEGER NOT NULL REFERENCES removals
    );
"""

MIGRATIONS = (_TO_FORMAT_1, _TO_FORMAT_2)
FORMAT = len(MIGRATIONS)
