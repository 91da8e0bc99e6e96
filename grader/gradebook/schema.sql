-- Times are ISO 8601 text. Only an attempt's time can lack an offset, where the LMS gave none.
CREATE TABLE settings (name TEXT PRIMARY KEY, value NOT NULL);

CREATE TABLE students (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    lms_ids TEXT NOT NULL,
    on_roster INTEGER NOT NULL
);

CREATE TABLE exercises (
    id TEXT PRIMARY KEY,
    title TEXT NOT NULL,
    points REAL NOT NULL,
    position INTEGER NOT NULL,
    version TEXT NOT NULL,          -- the suite whose results count
    finished_version TEXT NOT NULL  -- the suite of the last run that reached its end
);

-- Identical submissions share one row, and so one result.
CREATE TABLE works (
    id INTEGER PRIMARY KEY,
    digest TEXT NOT NULL UNIQUE,
    source BLOB NOT NULL,
    helpers BLOB NOT NULL,  -- MessagePack: [[module, source], ...]
    original BLOB           -- the file handed in, where it is not the source: a notebook
);

CREATE TABLE attempts (
    id INTEGER PRIMARY KEY,
    student TEXT NOT NULL,
    exercise TEXT NOT NULL,
    work INTEGER NOT NULL,
    download TEXT NOT NULL,
    path TEXT NOT NULL,
    note TEXT NOT NULL,
    time TEXT,
    late INTEGER NOT NULL,
    received TEXT,  -- a time from staff or Moodle's worksheet, which outranks the download's
    recorded TEXT NOT NULL,
    absent TEXT,    -- when the class was last collected without it
    decided TEXT NOT NULL  -- the keys of the decisions that it rests on
);
CREATE INDEX attempts_by_student ON attempts (student, exercise);
CREATE INDEX attempts_by_work ON attempts (exercise, work);

-- A row with a score stays. The newest for a work under the current suite counts.
CREATE TABLE results (
    id INTEGER PRIMARY KEY,
    exercise TEXT NOT NULL,
    work INTEGER NOT NULL,
    version TEXT NOT NULL,
    confinement TEXT NOT NULL,
    score REAL,
    graded TEXT NOT NULL,
    body TEXT NOT NULL
);
CREATE INDEX results_by_work ON results (exercise, work, version);

CREATE TABLE cases (id TEXT PRIMARY KEY, body TEXT NOT NULL);

CREATE TABLE decisions (
    id INTEGER PRIMARY KEY,
    key TEXT NOT NULL,
    student TEXT,
    exercise TEXT,
    ignored INTEGER NOT NULL,
    copy BLOB,              -- MessagePack: [name, bytes] of a readable copy
    case_id TEXT NOT NULL,
    case_body TEXT NOT NULL,  -- to open it again
    made TEXT NOT NULL
);

CREATE TABLE other_files (
    download TEXT NOT NULL,
    path TEXT NOT NULL,
    reason TEXT NOT NULL,
    student TEXT
);

CREATE TABLE assignments (name TEXT PRIMARY KEY COLLATE NOCASE, body TEXT NOT NULL);

-- Extensions, excusals and overrides. Append-only: a row with no value withdraws the last.
CREATE TABLE rulings (
    id INTEGER PRIMARY KEY,
    student TEXT NOT NULL,
    kind TEXT NOT NULL,
    target TEXT NOT NULL,  -- an exercise or an assignment
    value,
    reason TEXT NOT NULL,
    comment TEXT NOT NULL,
    made TEXT NOT NULL
);
