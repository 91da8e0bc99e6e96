-- Times are ISO 8601 text. Only a hand-in's times can lack an offset, where the LMS gave none.
CREATE TABLE settings (name TEXT PRIMARY KEY, value NOT NULL);

CREATE TABLE students (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    lms_ids TEXT NOT NULL,  -- their aliases, in JSON: [[kind, value], ...]
    on_roster INTEGER NOT NULL
);

-- What a list said of a student: their group, or their row in a download's worksheet.
CREATE TABLE student_facts (student TEXT NOT NULL, subject TEXT NOT NULL, value TEXT NOT NULL);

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
    helpers BLOB NOT NULL,  -- MessagePack: [[module, source], ...], or the documents to mark by hand
    original BLOB           -- the file handed in, where it is not the source: a notebook
);

CREATE TABLE downloads (
    id INTEGER PRIMARY KEY,
    path TEXT NOT NULL,       -- empty for files from Classroom.submit
    digest TEXT NOT NULL,     -- tells apart the downloads that were saved under one name
    exercises TEXT NOT NULL,  -- what its hand-ins are for, in JSON
    named INTEGER NOT NULL,   -- staff said so
    recorded TEXT NOT NULL
);

-- A group's hand-in has a row for each member.
CREATE TABLE handins (
    id INTEGER PRIMARY KEY,
    download INTEGER NOT NULL,
    student TEXT NOT NULL,
    team TEXT NOT NULL,
    time TEXT,
    late INTEGER NOT NULL,  -- Canvas's flag
    due TEXT,               -- the student's own deadline in the LMS
    unread TEXT NOT NULL,   -- a time from the LMS that could not be read
    recorded TEXT NOT NULL
);
CREATE INDEX handins_by_student ON handins (student);

CREATE TABLE attempts (
    id INTEGER PRIMARY KEY,
    handin INTEGER NOT NULL,
    exercise TEXT NOT NULL,
    work INTEGER NOT NULL,
    path TEXT NOT NULL,
    note TEXT NOT NULL,
    blank INTEGER NOT NULL,  -- an untouched stub or an empty file
    received TEXT,           -- a time from staff, which outranks the hand-in's
    after TEXT,              -- when the class was last collected without it
    decided TEXT NOT NULL    -- the keys of the decisions that it rests on
);
CREATE INDEX attempts_by_handin ON attempts (handin, exercise);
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
    made TEXT NOT NULL,
    made_by TEXT NOT NULL,
    teammates TEXT NOT NULL
);

CREATE TABLE other_files (
    download TEXT NOT NULL,
    path TEXT NOT NULL,
    reason TEXT NOT NULL,
    student TEXT
);

CREATE TABLE assignments (name TEXT PRIMARY KEY COLLATE NOCASE, body TEXT NOT NULL);

-- Append-only: a row with no value withdraws the last.
CREATE TABLE rulings (
    id INTEGER PRIMARY KEY,
    student TEXT NOT NULL,
    kind TEXT NOT NULL,
    target TEXT NOT NULL,  -- an exercise or an assignment
    value,
    reason TEXT NOT NULL,
    comment TEXT NOT NULL,
    made TEXT NOT NULL,
    made_by TEXT NOT NULL,
    team TEXT NOT NULL,
    out_of REAL
);
CREATE INDEX rulings_by_student ON rulings (student);

-- The server's tables. A link belongs to a student or to a member of staff.
CREATE TABLE links (
    digest TEXT PRIMARY KEY,  -- SHA-256 of the token, which is kept nowhere
    role TEXT NOT NULL,
    student TEXT,
    staff TEXT,
    made TEXT NOT NULL
);

CREATE TABLE drafts (
    student TEXT NOT NULL,
    exercise TEXT NOT NULL,
    revision INTEGER NOT NULL,
    saved TEXT NOT NULL,
    source TEXT NOT NULL
);
CREATE INDEX drafts_by_exercise ON drafts (exercise, student);

-- Each student's last run of the public tests.
CREATE TABLE checks (
    student TEXT NOT NULL,
    exercise TEXT NOT NULL,
    checked TEXT NOT NULL,
    passed INTEGER NOT NULL,  -- parts
    stuck_on TEXT NOT NULL,   -- the first part that failed
    mistake TEXT NOT NULL
);
CREATE INDEX checks_by_exercise ON checks (exercise, student);

CREATE TABLE appeals (
    id INTEGER PRIMARY KEY,
    student TEXT NOT NULL,
    exercise TEXT NOT NULL,
    part TEXT NOT NULL,
    message TEXT NOT NULL,
    made TEXT NOT NULL,
    answer TEXT,
    answered_by TEXT
);

-- The people in the linked LMS course. A student's row here is an alias of their record.
CREATE TABLE lti_members (
    user TEXT PRIMARY KEY,
    role TEXT NOT NULL,
    name TEXT NOT NULL,
    student TEXT,
    link TEXT NOT NULL,
    joined TEXT NOT NULL,
    seen TEXT NOT NULL,
    departed TEXT NOT NULL
);

-- The last score for each cell of the LMS. It is written before it is sent.
CREATE TABLE lti_postings (
    line_item TEXT NOT NULL,
    user TEXT NOT NULL,
    score REAL,
    out_of REAL,
    stamp TEXT NOT NULL,
    accepted INTEGER NOT NULL,
    failures INTEGER NOT NULL,
    error TEXT NOT NULL,
    PRIMARY KEY (line_item, user)
);
