-- Format 1 also listed a file as left out when a later run graded other exercises only.
DELETE FROM other_files WHERE reason LIKE '%not being graded'
AND (student, download, path) IN (SELECT student, download, path FROM attempts);

ALTER TABLE attempts RENAME TO old_attempts;
DROP INDEX attempts_by_work;
CREATE TABLE student_facts (student TEXT NOT NULL, subject TEXT NOT NULL, value TEXT NOT NULL);
CREATE TABLE downloads (
    id INTEGER PRIMARY KEY, path TEXT NOT NULL, digest TEXT NOT NULL, exercises TEXT NOT NULL,
    named INTEGER NOT NULL, recorded TEXT NOT NULL
);
CREATE TABLE handins (
    id INTEGER PRIMARY KEY, download INTEGER NOT NULL, student TEXT NOT NULL, team TEXT NOT NULL,
    time TEXT, late INTEGER NOT NULL, due TEXT, unread TEXT NOT NULL, recorded TEXT NOT NULL
);
CREATE TABLE attempts (
    id INTEGER PRIMARY KEY, handin INTEGER NOT NULL, exercise TEXT NOT NULL, work INTEGER NOT NULL,
    path TEXT NOT NULL, note TEXT NOT NULL, blank INTEGER NOT NULL, received TEXT, after TEXT,
    decided TEXT NOT NULL
);

-- Every exercise counted in the totals, as one that staff have named does now.
INSERT INTO downloads SELECT NULL, download, '', json_array(exercise), 1, min(recorded)
FROM old_attempts GROUP BY download, exercise ORDER BY min(id);
INSERT INTO downloads SELECT NULL, '', '', json_array(id), 1, ''
FROM exercises WHERE id NOT IN (SELECT exercise FROM old_attempts);

INSERT INTO handins SELECT a.id, d.id, student, '', time, late, NULL, '', a.recorded
FROM old_attempts a JOIN downloads d ON d.path = download AND d.exercises = json_array(exercise);
INSERT INTO attempts SELECT id, id, exercise, work, path, note, 0, received,
    coalesce(lag(recorded) OVER (PARTITION BY student, exercise ORDER BY id), absent), decided
FROM old_attempts;
CREATE INDEX handins_by_student ON handins (student);
CREATE INDEX attempts_by_handin ON attempts (handin, exercise);
CREATE INDEX attempts_by_work ON attempts (exercise, work);

ALTER TABLE decisions ADD made_by TEXT NOT NULL DEFAULT '';
ALTER TABLE decisions ADD teammates TEXT NOT NULL DEFAULT '[]';
ALTER TABLE rulings ADD made_by TEXT NOT NULL DEFAULT '';
ALTER TABLE rulings ADD team TEXT NOT NULL DEFAULT '';
ALTER TABLE rulings ADD out_of REAL;
UPDATE rulings SET out_of = (SELECT points FROM exercises WHERE id = target) WHERE kind = 'override';
CREATE INDEX rulings_by_student ON rulings (student);

CREATE TABLE links (
    digest TEXT PRIMARY KEY, role TEXT NOT NULL, student TEXT, staff TEXT, made TEXT NOT NULL
);
CREATE TABLE drafts (
    student TEXT NOT NULL, exercise TEXT NOT NULL, revision INTEGER NOT NULL, saved TEXT NOT NULL,
    source TEXT NOT NULL
);
CREATE INDEX drafts_by_exercise ON drafts (exercise, student);
CREATE TABLE checks (
    student TEXT NOT NULL, exercise TEXT NOT NULL, checked TEXT NOT NULL, passed INTEGER NOT NULL,
    stuck_on TEXT NOT NULL, mistake TEXT NOT NULL
);
CREATE INDEX checks_by_exercise ON checks (exercise, student);
CREATE TABLE appeals (
    id INTEGER PRIMARY KEY, student TEXT NOT NULL, exercise TEXT NOT NULL, part TEXT NOT NULL,
    message TEXT NOT NULL, made TEXT NOT NULL, answer TEXT, answered_by TEXT
);
CREATE TABLE lti_members (
    user TEXT PRIMARY KEY, role TEXT NOT NULL, name TEXT NOT NULL, student TEXT, link TEXT NOT NULL,
    joined TEXT NOT NULL, seen TEXT NOT NULL, departed TEXT NOT NULL
);
CREATE TABLE lti_postings (
    line_item TEXT NOT NULL, user TEXT NOT NULL, score REAL, out_of REAL, stamp TEXT NOT NULL,
    accepted INTEGER NOT NULL, failures INTEGER NOT NULL, error TEXT NOT NULL,
    PRIMARY KEY (line_item, user)
);
