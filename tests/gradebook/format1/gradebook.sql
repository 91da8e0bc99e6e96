PRAGMA journal_mode = wal;
PRAGMA application_id = 1195528024;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE assignments (name TEXT PRIMARY KEY COLLATE NOCASE, body TEXT NOT NULL);
INSERT INTO "assignments" VALUES('hw1','{"name": "hw1", "worth": {"averages": 30.0}, "zone": "Asia/Shanghai", "due": "2020-03-01T15:59:59+00:00", "cutoff": "2020-03-20T15:59:59+00:00", "grace_minutes": 0, "penalty": 10.0, "per": "day", "counts": "latest"}');
INSERT INTO "assignments" VALUES('hw2','{"name": "hw2", "worth": {"second": 10}, "zone": "Asia/Shanghai", "due": "2020-03-08T15:59:59+00:00", "cutoff": null, "grace_minutes": 0, "penalty": 20.0, "per": "once", "counts": "latest"}');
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
INSERT INTO "attempts" VALUES(1,'000','averages',1,'FOLDER/week1','HW_ann_attempt_2020-03-01-10-00-00_averages.py','','2020-03-01T10:00:00',0,NULL,'2027-01-04T15:34:11.869992+00:00',NULL,'');
INSERT INTO "attempts" VALUES(2,'001','averages',2,'FOLDER/week1','HW_bob_attempt_2020-03-01-10-00-00_averages.py','','2020-03-01T10:00:00',0,NULL,'2027-01-04T15:34:11.869992+00:00',NULL,'');
INSERT INTO "attempts" VALUES(3,'002','averages',3,'FOLDER/week1','HW_cy_attempt_2020-03-03-10-00-00_averages.ipynb','took averages.ipynb by its name','2020-03-03T10:00:00',0,NULL,'2027-01-04T15:34:11.869992+00:00',NULL,'');
INSERT INTO "attempts" VALUES(4,'003','averages',1,'FOLDER/week1','HW_di_attempt_2020-03-03-10-00-00_averages.py','','2020-03-03T10:00:00',0,NULL,'2027-01-04T15:34:11.869992+00:00',NULL,'');
INSERT INTO "attempts" VALUES(5,'006','averages',4,'FOLDER/week1','HW_gus_attempt_2020-03-01-10-00-00_averages.py','','2020-03-01T10:00:00',0,NULL,'2027-01-04T15:34:11.869992+00:00',NULL,'');
INSERT INTO "attempts" VALUES(6,'006','averages',1,'FOLDER/week1','HW_gus_attempt_2020-03-25-10-00-00_averages.py','','2020-03-25T10:00:00',0,NULL,'2027-01-04T15:34:11.869992+00:00',NULL,'');
INSERT INTO "attempts" VALUES(7,'007','averages',2,'FOLDER/week1','HW_hal_attempt_2020-03-01-10-00-00_averages.py','','2020-03-01T10:00:00',0,NULL,'2027-01-04T15:34:11.869992+00:00',NULL,'');
INSERT INTO "attempts" VALUES(8,'008','averages',1,'FOLDER/week1','HW_ivy_attempt_2020-03-01-10-00-00_averages.py','','2020-03-01T10:00:00',0,NULL,'2027-01-04T15:34:11.869992+00:00',NULL,'');
INSERT INTO "attempts" VALUES(9,'004','averages',2,'FOLDER/week1','HW_eve_attempt_2020-03-01-10-00-00_averages_v2.py','took averages_v2.py by its name','2020-03-01T10:00:00',0,NULL,'2027-01-04T15:34:12.645951+00:00',NULL,'8706830c57ad604298b9d1f1');
INSERT INTO "attempts" VALUES(10,'000','averages',4,'FOLDER/week2-blackboard','HW_ann_attempt_2020-03-08-10-00-00_averages.py','','2020-03-08T10:00:00',0,NULL,'2027-01-04T15:34:12.982066+00:00','2027-01-04T15:34:11.869992+00:00','');
INSERT INTO "attempts" VALUES(11,'000','second',1,'FOLDER/week2-blackboard','HW_ann_attempt_2020-03-08-10-00-00_second.py','','2020-03-08T10:00:00',0,NULL,'2027-01-04T15:34:12.982066+00:00',NULL,'');
INSERT INTO "attempts" VALUES(12,'007','averages',1,'FOLDER/week2-blackboard','HW_hal_attempt_2020-03-04-10-00-00_averages.py','','2020-03-04T10:00:00',0,NULL,'2027-01-04T15:34:12.982066+00:00','2027-01-04T15:34:11.869992+00:00','');
INSERT INTO "attempts" VALUES(13,'007','second',1,'FOLDER/week2-blackboard','HW_hal_attempt_2020-03-04-10-00-00_second.py','','2020-03-04T10:00:00',0,NULL,'2027-01-04T15:34:12.982066+00:00',NULL,'');
INSERT INTO "attempts" VALUES(14,'001','second',1,'FOLDER/week2-canvas','bob_LATE_42_1_second.py','',NULL,1,NULL,'2027-01-04T15:34:13.584573+00:00',NULL,'');
INSERT INTO "attempts" VALUES(15,'002','second',2,'FOLDER/week2-canvas','cy_43_2_second.py','',NULL,0,NULL,'2027-01-04T15:34:13.584573+00:00',NULL,'');
INSERT INTO "attempts" VALUES(16,'008','averages',4,'FOLDER/week2-canvas','ivy_LATE_49_3_averages.py','',NULL,1,NULL,'2027-01-04T15:34:13.584573+00:00','2027-01-04T15:34:11.869992+00:00','');
INSERT INTO "attempts" VALUES(17,'000','third',1,'FOLDER/week3','000/third.py','',NULL,0,NULL,'2027-01-04T15:34:14.220427+00:00',NULL,'');
INSERT INTO "attempts" VALUES(18,'001','third',4,'FOLDER/week3','001/third.py','',NULL,0,NULL,'2027-01-04T15:34:14.220427+00:00',NULL,'');
INSERT INTO "attempts" VALUES(19,'003','second',4,'FOLDER/week3','003/second.py','',NULL,0,NULL,'2027-01-04T15:34:14.220427+00:00','2027-01-04T15:34:13.584573+00:00','');
INSERT INTO "attempts" VALUES(20,'003','second',1,'FOLDER/week3','003/second.py','',NULL,0,NULL,'2027-01-04T15:34:14.881945+00:00','2027-01-04T15:34:14.220427+00:00','');
INSERT INTO "attempts" VALUES(21,'006','second',1,'FOLDER/week3','006/second.py','',NULL,0,'2020-03-09T02:00:00+00:00','2027-01-04T15:34:14.881945+00:00','2027-01-04T15:34:14.220427+00:00','');
INSERT INTO "attempts" VALUES(22,'009','averages',2,'FOLDER/handin-009.zip','averages/averages.py','',NULL,0,NULL,'2027-01-04T15:34:17.798173+00:00',NULL,'');
CREATE TABLE cases (id TEXT PRIMARY KEY, body TEXT NOT NULL);
INSERT INTO "cases" VALUES('682c5e8d','{"case": {"id": "682c5e8d", "kind": "choice", "reason": "2 files could be the answer to averages, and they differ.", "files": [{"key": "427fc5fe0c44376df79f8ecd", "path": "HW_fay_attempt_2020-03-01-10-00-00_averages.py"}, {"key": "d32cd8df1ee5dea67ce823d6", "path": "HW_fay_attempt_2020-03-01-10-00-00_averages_old.py"}], "student": "005", "exercise": "averages", "candidates": []}, "download": "FOLDER/week1", "exercises": ["averages"], "holds": ["averages"], "settled": false}');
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
INSERT INTO "decisions" VALUES(1,'6d86dd9301345e568cf07e1b',NULL,NULL,1,NULL,'6834e544','{"case": {"id": "6834e544", "kind": "choice", "reason": "2 files could be the answer to averages, and they differ.", "files": [{"key": "6d86dd9301345e568cf07e1b", "path": "HW_eve_attempt_2020-03-01-10-00-00_averages.py"}, {"key": "8706830c57ad604298b9d1f1", "path": "HW_eve_attempt_2020-03-01-10-00-00_averages_v2.py"}], "student": "004", "exercise": "averages", "candidates": []}, "download": "FOLDER/week1", "exercises": ["averages"], "holds": ["averages"], "settled": false}','2027-01-04T15:34:12.503301+00:00');
INSERT INTO "decisions" VALUES(2,'8706830c57ad604298b9d1f1',NULL,NULL,0,NULL,'6834e544','{"case": {"id": "6834e544", "kind": "choice", "reason": "2 files could be the answer to averages, and they differ.", "files": [{"key": "6d86dd9301345e568cf07e1b", "path": "HW_eve_attempt_2020-03-01-10-00-00_averages.py"}, {"key": "8706830c57ad604298b9d1f1", "path": "HW_eve_attempt_2020-03-01-10-00-00_averages_v2.py"}], "student": "004", "exercise": "averages", "candidates": []}, "download": "FOLDER/week1", "exercises": ["averages"], "holds": ["averages"], "settled": false}','2027-01-04T15:34:12.503422+00:00');
CREATE TABLE exercises (
    id TEXT PRIMARY KEY,
    title TEXT NOT NULL,
    points REAL NOT NULL,
    position INTEGER NOT NULL,
    version TEXT NOT NULL,          -- the suite whose results count
    finished_version TEXT NOT NULL  -- the suite of the last run that reached its end
);
INSERT INTO "exercises" VALUES('averages','Averages',10.0,0,'a9267b1b6167c778','a9267b1b6167c778');
INSERT INTO "exercises" VALUES('second','Second',10.0,0,'0e866efb132ac5ae','0e866efb132ac5ae');
INSERT INTO "exercises" VALUES('third','Third',10.0,0,'d6e440494a337a15','d6e440494a337a15');
CREATE TABLE other_files (
    download TEXT NOT NULL,
    path TEXT NOT NULL,
    reason TEXT NOT NULL,
    student TEXT
);
INSERT INTO "other_files" VALUES('FOLDER/week1','HW_eve_attempt_2020-03-01-10-00-00_averages.py','left out, as staff decided','004');
INSERT INTO "other_files" VALUES('FOLDER/handin-009.zip','handin.json','the hand-in''s description','009');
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
INSERT INTO "results" VALUES(1,'averages',1,'a9267b1b6167c778','landlock',10.0,'2027-01-04T15:34:12.124872+00:00','{"exercise":"averages","score":10.0,"max_score":10.0,"parts":[{"name":"mean","score":4.0,"max_score":4.0,"verdict":"passed","tests":[{"title":"The handout''s example, and random samples.","hidden":false,"verdict":"passed"},{"title":"Fresh samples of up to 30 values.","hidden":true,"verdict":"passed"}],"failures":[],"mistake":null},{"name":"median","score":6.0,"max_score":6.0,"verdict":"passed","tests":[{"title":"The handout''s example, and random samples.","hidden":false,"verdict":"passed"},{"title":"Fresh samples of up to 30 values.","hidden":true,"verdict":"passed"}],"failures":[],"mistake":null}],"notes":[],"fault":"","suite_version":"a9267b1b6167c778","confinement":"landlock"}');
INSERT INTO "results" VALUES(2,'averages',2,'a9267b1b6167c778','landlock',4.0,'2027-01-04T15:34:12.139542+00:00','{"exercise":"averages","score":4.0,"max_score":10.0,"parts":[{"name":"mean","score":4.0,"max_score":4.0,"verdict":"passed","tests":[{"title":"The handout''s example, and random samples.","hidden":false,"verdict":"passed"},{"title":"Fresh samples of up to 30 values.","hidden":true,"verdict":"passed"}],"failures":[],"mistake":null},{"name":"median","score":0.0,"max_score":6.0,"verdict":"wrong","tests":[{"title":"The handout''s example, and random samples.","hidden":false,"verdict":"wrong"},{"title":"Fresh samples of up to 30 values.","hidden":true,"verdict":"wrong"}],"failures":[{"test":"The handout''s example, and random samples.","message":"","call":"median([4, 1, 9, 2])","returned":"5","expected":"3","difference":"","traceback":"","printed":""}],"mistake":{"name":"forgot to sort","message":"You take the middle of the list as it was given. What must be true of it first?"}}],"notes":[],"fault":"","suite_version":"a9267b1b6167c778","confinement":"landlock"}');
INSERT INTO "results" VALUES(3,'averages',3,'a9267b1b6167c778','landlock',10.0,'2027-01-04T15:34:12.145841+00:00','{"exercise":"averages","score":10.0,"max_score":10.0,"parts":[{"name":"mean","score":4.0,"max_score":4.0,"verdict":"passed","tests":[{"title":"The handout''s example, and random samples.","hidden":false,"verdict":"passed"},{"title":"Fresh samples of up to 30 values.","hidden":true,"verdict":"passed"}],"failures":[],"mistake":null},{"name":"median","score":6.0,"max_score":6.0,"verdict":"passed","tests":[{"title":"The handout''s example, and random samples.","hidden":false,"verdict":"passed"},{"title":"Fresh samples of up to 30 values.","hidden":true,"verdict":"passed"}],"failures":[],"mistake":null}],"notes":[],"fault":"","suite_version":"a9267b1b6167c778","confinement":"landlock"}');
INSERT INTO "results" VALUES(4,'averages',4,'a9267b1b6167c778','landlock',4.0,'2027-01-04T15:34:12.155928+00:00','{"exercise":"averages","score":4.0,"max_score":10.0,"parts":[{"name":"mean","score":4.0,"max_score":4.0,"verdict":"passed","tests":[{"title":"The handout''s example, and random samples.","hidden":false,"verdict":"passed"},{"title":"Fresh samples of up to 30 values.","hidden":true,"verdict":"passed"}],"failures":[],"mistake":null},{"name":"median","score":0.0,"max_score":6.0,"verdict":"missing","tests":[{"title":"The handout''s example, and random samples.","hidden":false,"verdict":"missing"},{"title":"Fresh samples of up to 30 values.","hidden":true,"verdict":"missing"}],"failures":[{"test":"The handout''s example, and random samples.","message":"Your file has no function median. It must stand at the top level, not indented.","call":"median([4, 1, 9, 2])","returned":"","expected":"","difference":"","traceback":"","printed":""}],"mistake":null}],"notes":[],"fault":"","suite_version":"a9267b1b6167c778","confinement":"landlock"}');
INSERT INTO "results" VALUES(5,'second',1,'0e866efb132ac5ae','landlock',10.0,'2027-01-04T15:34:13.238773+00:00','{"exercise":"second","score":10.0,"max_score":10.0,"parts":[{"name":"mean","score":4.0,"max_score":4.0,"verdict":"passed","tests":[{"title":"The handout''s example, and random samples.","hidden":false,"verdict":"passed"},{"title":"Fresh samples of up to 30 values.","hidden":true,"verdict":"passed"}],"failures":[],"mistake":null},{"name":"median","score":6.0,"max_score":6.0,"verdict":"passed","tests":[{"title":"The handout''s example, and random samples.","hidden":false,"verdict":"passed"},{"title":"Fresh samples of up to 30 values.","hidden":true,"verdict":"passed"}],"failures":[],"mistake":null}],"notes":[],"fault":"","suite_version":"0e866efb132ac5ae","confinement":"landlock"}');
INSERT INTO "results" VALUES(6,'second',2,'0e866efb132ac5ae','landlock',4.0,'2027-01-04T15:34:13.859062+00:00','{"exercise":"second","score":4.0,"max_score":10.0,"parts":[{"name":"mean","score":4.0,"max_score":4.0,"verdict":"passed","tests":[{"title":"The handout''s example, and random samples.","hidden":false,"verdict":"passed"},{"title":"Fresh samples of up to 30 values.","hidden":true,"verdict":"passed"}],"failures":[],"mistake":null},{"name":"median","score":0.0,"max_score":6.0,"verdict":"wrong","tests":[{"title":"The handout''s example, and random samples.","hidden":false,"verdict":"wrong"},{"title":"Fresh samples of up to 30 values.","hidden":true,"verdict":"wrong"}],"failures":[{"test":"The handout''s example, and random samples.","message":"","call":"median([4, 1, 9, 2])","returned":"5","expected":"3","difference":"","traceback":"","printed":""}],"mistake":{"name":"forgot to sort","message":"You take the middle of the list as it was given. What must be true of it first?"}}],"notes":[],"fault":"","suite_version":"0e866efb132ac5ae","confinement":"landlock"}');
INSERT INTO "results" VALUES(7,'second',4,'0e866efb132ac5ae','landlock',4.0,'2027-01-04T15:34:14.482731+00:00','{"exercise":"second","score":4.0,"max_score":10.0,"parts":[{"name":"mean","score":4.0,"max_score":4.0,"verdict":"passed","tests":[{"title":"The handout''s example, and random samples.","hidden":false,"verdict":"passed"},{"title":"Fresh samples of up to 30 values.","hidden":true,"verdict":"passed"}],"failures":[],"mistake":null},{"name":"median","score":0.0,"max_score":6.0,"verdict":"missing","tests":[{"title":"The handout''s example, and random samples.","hidden":false,"verdict":"missing"},{"title":"Fresh samples of up to 30 values.","hidden":true,"verdict":"missing"}],"failures":[{"test":"The handout''s example, and random samples.","message":"Your file has no function median. It must stand at the top level, not indented.","call":"median([4, 1, 9, 2])","returned":"","expected":"","difference":"","traceback":"","printed":""}],"mistake":null}],"notes":[],"fault":"","suite_version":"0e866efb132ac5ae","confinement":"landlock"}');
INSERT INTO "results" VALUES(8,'third',1,'d6e440494a337a15','landlock',10.0,'2027-01-04T15:34:14.502290+00:00','{"exercise":"third","score":10.0,"max_score":10.0,"parts":[{"name":"mean","score":4.0,"max_score":4.0,"verdict":"passed","tests":[{"title":"The handout''s example, and random samples.","hidden":false,"verdict":"passed"},{"title":"Fresh samples of up to 30 values.","hidden":true,"verdict":"passed"}],"failures":[],"mistake":null},{"name":"median","score":6.0,"max_score":6.0,"verdict":"passed","tests":[{"title":"The handout''s example, and random samples.","hidden":false,"verdict":"passed"},{"title":"Fresh samples of up to 30 values.","hidden":true,"verdict":"passed"}],"failures":[],"mistake":null}],"notes":[],"fault":"","suite_version":"d6e440494a337a15","confinement":"landlock"}');
INSERT INTO "results" VALUES(9,'third',4,'d6e440494a337a15','landlock',4.0,'2027-01-04T15:34:14.515785+00:00','{"exercise":"third","score":4.0,"max_score":10.0,"parts":[{"name":"mean","score":4.0,"max_score":4.0,"verdict":"passed","tests":[{"title":"The handout''s example, and random samples.","hidden":false,"verdict":"passed"},{"title":"Fresh samples of up to 30 values.","hidden":true,"verdict":"passed"}],"failures":[],"mistake":null},{"name":"median","score":0.0,"max_score":6.0,"verdict":"missing","tests":[{"title":"The handout''s example, and random samples.","hidden":false,"verdict":"missing"},{"title":"Fresh samples of up to 30 values.","hidden":true,"verdict":"missing"}],"failures":[{"test":"The handout''s example, and random samples.","message":"Your file has no function median. It must stand at the top level, not indented.","call":"median([4, 1, 9, 2])","returned":"","expected":"","difference":"","traceback":"","printed":""}],"mistake":null}],"notes":[],"fault":"","suite_version":"d6e440494a337a15","confinement":"landlock"}');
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
INSERT INTO "rulings" VALUES(1,'003','extension','hw1','2020-03-02T15:59:59+00:00','ill','','2027-01-04T15:34:15.319550+00:00');
INSERT INTO "rulings" VALUES(2,'002','excusal','third',1,'','','2027-01-04T15:34:15.521628+00:00');
INSERT INTO "rulings" VALUES(3,'001','override','averages',9.0,'appeal','Fair enough.','2027-01-04T15:34:15.718750+00:00');
INSERT INTO "rulings" VALUES(4,'000','override','third',1.0,'a slip','','2027-01-04T15:34:15.919830+00:00');
INSERT INTO "rulings" VALUES(5,'000','override','third',NULL,'','','2027-01-04T15:34:16.120740+00:00');
CREATE TABLE settings (name TEXT PRIMARY KEY, value NOT NULL);
INSERT INTO "settings" VALUES('seed',X'941BE45CD9645B9C297F06EE99D6845D5DE4696E03EDF376F9CC78A8D2F8D1E9');
INSERT INTO "settings" VALUES('stamp FOLDER/week1','folder');
INSERT INTO "settings" VALUES('asked FOLDER/week1','');
INSERT INTO "settings" VALUES('stamp FOLDER/week2-blackboard','folder');
INSERT INTO "settings" VALUES('asked FOLDER/week2-blackboard','');
INSERT INTO "settings" VALUES('stamp FOLDER/week2-canvas','folder');
INSERT INTO "settings" VALUES('asked FOLDER/week2-canvas','');
INSERT INTO "settings" VALUES('stamp FOLDER/week3','folder');
INSERT INTO "settings" VALUES('asked FOLDER/week3','');
INSERT INTO "settings" VALUES('title','course');
INSERT INTO "settings" VALUES('course','FOLDER/course');
INSERT INTO "settings" VALUES('stamp FOLDER/handin-009.zip','495 1799076857433374568');
INSERT INTO "settings" VALUES('asked FOLDER/handin-009.zip','');
CREATE TABLE students (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    lms_ids TEXT NOT NULL,
    on_roster INTEGER NOT NULL
);
INSERT INTO "students" VALUES('000','Ann','[["login", "ann"], ["canvas", "41"]]',1);
INSERT INTO "students" VALUES('001','Bob','[["login", "bob"], ["canvas", "42"]]',1);
INSERT INTO "students" VALUES('002','Cy','[["login", "cy"], ["canvas", "43"]]',1);
INSERT INTO "students" VALUES('003','Di','[["login", "di"], ["canvas", "44"]]',1);
INSERT INTO "students" VALUES('004','Eve','[["login", "eve"], ["canvas", "45"]]',1);
INSERT INTO "students" VALUES('005','Fay','[["login", "fay"], ["canvas", "46"]]',1);
INSERT INTO "students" VALUES('006','Gus','[["login", "gus"], ["canvas", "47"]]',1);
INSERT INTO "students" VALUES('007','Hal','[["login", "hal"], ["canvas", "48"]]',1);
INSERT INTO "students" VALUES('008','Ivy','[["login", "ivy"], ["canvas", "49"]]',1);
INSERT INTO "students" VALUES('009','Jo','[["login", "jo"], ["canvas", "50"]]',1);
CREATE TABLE works (
    id INTEGER PRIMARY KEY,
    digest TEXT NOT NULL UNIQUE,
    source BLOB NOT NULL,
    helpers BLOB NOT NULL,  -- MessagePack: [[module, source], ...]
    original BLOB           -- the file handed in, where it is not the source: a notebook
);
INSERT INTO "works" VALUES(1,'1426e9f0ae3c80a94633b1d7b2000994efc04d8e023405a49ebb24690d533bdc',X'646566206D65616E2876616C756573293A0A2020202072657475726E2073756D2876616C75657329202F206C656E2876616C756573290A646566206D656469616E2876293A0A2020202076203D20736F727465642876290A2020202072657475726E2028765B286C656E287629202D203129202F2F20325D202B20765B6C656E287629202F2F20325D29202F20320A',X'90',NULL);
INSERT INTO "works" VALUES(2,'1e9b6b55628c49392f4b83061d7d414e66cd159c1f9d961189a888d1e96c95fb',X'646566206D65616E2876616C756573293A0A2020202072657475726E2073756D2876616C75657329202F206C656E2876616C756573290A646566206D656469616E2876293A0A2020202076203D206C6973742876290A2020202072657475726E2028765B286C656E287629202D203129202F2F20325D202B20765B6C656E287629202F2F20325D29202F20320A',X'90',NULL);
INSERT INTO "works" VALUES(3,'7310ae66fb3dc4e515a045121b40ef96d4f2065598c1df8fe50b4b7246550f63',X'646566206D65616E2876616C756573293A0A2020202072657475726E2073756D2876616C75657329202F206C656E2876616C756573290A646566206D656469616E2876293A0A2020202076203D20736F727465642876290A2020202072657475726E2028765B286C656E287629202D203129202F2F20325D202B20765B6C656E287629202F2F20325D29202F20320A0A',X'90',X'7B2263656C6C73223A205B7B2263656C6C5F74797065223A2022636F6465222C2022736F75726365223A205B22646566206D65616E2876616C756573293A5C6E2020202072657475726E2073756D2876616C75657329202F206C656E2876616C756573295C6E646566206D656469616E2876293A5C6E2020202076203D20736F727465642876295C6E2020202072657475726E2028765B286C656E287629202D203129202F2F20325D202B20765B6C656E287629202F2F20325D29202F20325C6E225D7D5D2C20226E62666F726D6174223A20347D');
INSERT INTO "works" VALUES(4,'0bb06820d5dbd4aeeba094a435744772a2a76f51d796a6f26684eb2599f80a73',X'646566206D65616E2876616C756573293A0A2020202072657475726E2073756D2876616C75657329202F206C656E2876616C756573290A',X'90',NULL);
CREATE INDEX attempts_by_student ON attempts (student, exercise);
CREATE INDEX attempts_by_work ON attempts (exercise, work);
CREATE INDEX results_by_work ON results (exercise, work, version);
COMMIT;
