-- One simulated student on the assignment of tests/tiny.py. Later releases must still open it.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('e43177bfe90b');
CREATE TABLE assignment (
	id VARCHAR(32) NOT NULL, 
	name VARCHAR(128) NOT NULL, 
	duedate DATETIME, 
	course_id VARCHAR(128) NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (name), 
	FOREIGN KEY(course_id) REFERENCES course (id)
);
INSERT INTO "assignment" VALUES('d2169f77e1e94c2684e58baccb3a1a45','tiny',NULL,'outliers');
CREATE TABLE base_cell (
	id VARCHAR(32) NOT NULL, 
	name VARCHAR(128) NOT NULL, 
	notebook_id VARCHAR(32) NOT NULL, 
	type VARCHAR(50), 
	PRIMARY KEY (id), 
	UNIQUE (name, notebook_id, type), 
	FOREIGN KEY(notebook_id) REFERENCES notebook (id)
);
INSERT INTO "base_cell" VALUES('65afdb1fae2842158051f1eed5ed828a','centre','0d8276a5ad2947cca7f1601e4d6296c8','SolutionCell');
INSERT INTO "base_cell" VALUES('e4b2f0f88e3d44d684390d7a08eea31e','test_centre','0d8276a5ad2947cca7f1601e4d6296c8','GradeCell');
INSERT INTO "base_cell" VALUES('01f186b195b64053b5b201809dda13fb','spread','0d8276a5ad2947cca7f1601e4d6296c8','SolutionCell');
INSERT INTO "base_cell" VALUES('2147038150474041803bd3a1bfbbf107','test_spread','0d8276a5ad2947cca7f1601e4d6296c8','GradeCell');
INSERT INTO "base_cell" VALUES('62ea47a21c2442768645f55eee1e8864','count','0d8276a5ad2947cca7f1601e4d6296c8','SolutionCell');
INSERT INTO "base_cell" VALUES('f221c74baadf4b77bed033e569f58807','test_count','0d8276a5ad2947cca7f1601e4d6296c8','GradeCell');
INSERT INTO "base_cell" VALUES('f1290a05a08a4510ba51061d92eeb095','why','0d8276a5ad2947cca7f1601e4d6296c8','GradeCell');
INSERT INTO "base_cell" VALUES('389c20478ed8467d8866f6f7db652784','why','0d8276a5ad2947cca7f1601e4d6296c8','SolutionCell');
CREATE TABLE comment (
	id VARCHAR(32) NOT NULL, 
	notebook_id VARCHAR(32), 
	cell_id VARCHAR(32), 
	auto_comment TEXT, 
	manual_comment TEXT, 
	PRIMARY KEY (id), 
	UNIQUE (cell_id, notebook_id), 
	FOREIGN KEY(notebook_id) REFERENCES submitted_notebook (id), 
	FOREIGN KEY(cell_id) REFERENCES base_cell (id)
);
INSERT INTO "comment" VALUES('2fd9d5f18203411e9abfd0e829fbaebc','6c089db472be4a92af1eb6904d253ce5','65afdb1fae2842158051f1eed5ed828a',NULL,NULL);
INSERT INTO "comment" VALUES('61e376fa9f314067a7b5b38204427616','6c089db472be4a92af1eb6904d253ce5','01f186b195b64053b5b201809dda13fb',NULL,NULL);
INSERT INTO "comment" VALUES('ddec15842a384c1ba4c2a5b2f4f09f21','6c089db472be4a92af1eb6904d253ce5','62ea47a21c2442768645f55eee1e8864',NULL,NULL);
INSERT INTO "comment" VALUES('8d409dde47584c54919d4e280decb062','6c089db472be4a92af1eb6904d253ce5','389c20478ed8467d8866f6f7db652784',NULL,'Say more.');
CREATE TABLE course (
	id VARCHAR(128) NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (id)
);
INSERT INTO "course" VALUES('outliers');
CREATE TABLE coursekit_record (
	assignment VARCHAR(128) NOT NULL, 
	student VARCHAR(128) NOT NULL, 
	work VARCHAR(32) NOT NULL, 
	source VARCHAR(32) NOT NULL, 
	version VARCHAR(32) NOT NULL, 
	limits JSON, 
	ungraded TEXT NOT NULL, 
	total_before FLOAT, 
	record TEXT NOT NULL, 
	PRIMARY KEY (assignment, student)
);
INSERT INTO "coursekit_record" VALUES('tiny','simulated','b5dc7747723ebd8f86cd6bac8cadb143','96444d6c2c167ae8712f9372e4590747','0.1.0','{}','',NULL,'{"ungraded":"","repairs":[],"incidents":[],"checks":{"tiny":{"test_centre":[{"title":"Three values","status":"passed","hidden":false,"hint":"","explain":"","problem":""},{"title":"Other values","status":"passed","hidden":true,"hint":"","explain":"It is robust.","problem":""}],"test_spread":[{"title":"The range","status":"failed","hidden":false,"hint":"","explain":"","problem":""},{"title":"The range: further cases","status":"not reached","hidden":true,"hint":"","explain":"","problem":""}],"test_count":[{"title":"High readings","status":"passed","hidden":false,"hint":"","explain":"","problem":""},{"title":"The file itself","status":"passed","hidden":true,"hint":"","explain":"","problem":""}]}},"answers":{"tiny":{"centre":"6640bc215696","spread":"045f35c7d324","count":"8c00569ec3fa","why":"c01bec35eaf3"}}}');
CREATE TABLE coursekit_shelf (
	submitted_notebook VARCHAR(32) NOT NULL, 
	cell VARCHAR(128) NOT NULL, 
	kind VARCHAR(16) NOT NULL, 
	fields TEXT NOT NULL, 
	PRIMARY KEY (submitted_notebook, cell, kind)
);
CREATE TABLE grade (
	id VARCHAR(32) NOT NULL, 
	notebook_id VARCHAR(32), 
	cell_id VARCHAR(32), 
	auto_score FLOAT, 
	manual_score FLOAT, 
	extra_credit FLOAT, 
	needs_manual_grade BOOLEAN NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (cell_id, notebook_id), 
	FOREIGN KEY(notebook_id) REFERENCES submitted_notebook (id), 
	FOREIGN KEY(cell_id) REFERENCES base_cell (id)
);
INSERT INTO "grade" VALUES('4de13cb021c6439e86c9b8bbedd06729','6c089db472be4a92af1eb6904d253ce5','e4b2f0f88e3d44d684390d7a08eea31e',3.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('f93cdccef7a1407c80ff181f33b4e9c2','6c089db472be4a92af1eb6904d253ce5','2147038150474041803bd3a1bfbbf107',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('5e5bcc68a9384096bc95450d6109ceb6','6c089db472be4a92af1eb6904d253ce5','f221c74baadf4b77bed033e569f58807',4.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('f5ec8598d9144e089b73ccc70fca889d','6c089db472be4a92af1eb6904d253ce5','f1290a05a08a4510ba51061d92eeb095',NULL,1.5,NULL,0);
CREATE TABLE grade_cells (
	id VARCHAR(32) NOT NULL, 
	max_score FLOAT NOT NULL, 
	cell_type VARCHAR(8) NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(id) REFERENCES base_cell (id)
);
INSERT INTO "grade_cells" VALUES('e4b2f0f88e3d44d684390d7a08eea31e',3.0,'code');
INSERT INTO "grade_cells" VALUES('2147038150474041803bd3a1bfbbf107',3.0,'code');
INSERT INTO "grade_cells" VALUES('f221c74baadf4b77bed033e569f58807',4.0,'code');
INSERT INTO "grade_cells" VALUES('f1290a05a08a4510ba51061d92eeb095',2.0,'markdown');
CREATE TABLE notebook (
	id VARCHAR(32) NOT NULL, 
	name VARCHAR(128) NOT NULL, 
	assignment_id VARCHAR(32), 
	kernelspec VARCHAR(1024), 
	PRIMARY KEY (id), 
	UNIQUE (name, assignment_id), 
	FOREIGN KEY(assignment_id) REFERENCES assignment (id)
);
INSERT INTO "notebook" VALUES('0d8276a5ad2947cca7f1601e4d6296c8','tiny','d2169f77e1e94c2684e58baccb3a1a45','{"display_name": "Python 3", "language": "python", "name": "python3"}');
CREATE TABLE solution_cells (
	id VARCHAR(32) NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(id) REFERENCES base_cell (id)
);
INSERT INTO "solution_cells" VALUES('65afdb1fae2842158051f1eed5ed828a');
INSERT INTO "solution_cells" VALUES('01f186b195b64053b5b201809dda13fb');
INSERT INTO "solution_cells" VALUES('62ea47a21c2442768645f55eee1e8864');
INSERT INTO "solution_cells" VALUES('389c20478ed8467d8866f6f7db652784');
CREATE TABLE source_cell (
	id VARCHAR(32) NOT NULL, 
	name VARCHAR(128) NOT NULL, 
	cell_type VARCHAR(8) NOT NULL, 
	locked BOOLEAN NOT NULL, 
	source TEXT, 
	checksum VARCHAR(128), 
	notebook_id VARCHAR(32), 
	PRIMARY KEY (id), 
	UNIQUE (name, notebook_id), 
	FOREIGN KEY(notebook_id) REFERENCES notebook (id)
);
INSERT INTO "source_cell" VALUES('93baf054e8654030ad81a1ff9f6c4d59','intro','markdown',1,'# A tiny assignment

Three functions and a question on $x^2$.','fa9164d55ac294ad46c3286ee36079bc','0d8276a5ad2947cca7f1601e4d6296c8');
INSERT INTO "source_cell" VALUES('c1765b5922b349ba8962e97b1587bf1c','setup','code',1,'import numpy as np
import pandas as pd

from outlierlab.checks import call, check, mistake

readings = pd.read_csv("readings.csv")["value"]','00997d99a2735210b088478a0b48d055','0d8276a5ad2947cca7f1601e4d6296c8');
INSERT INTO "source_cell" VALUES('9a941357c5174a729f4527a030d0a9dc','ask_centre','markdown',1,'## Exercise 1: Centre (3 points)

The median.

Revisit: [The middle](../../notebooks/tiny.ipynb#The-middle)','2d8de95abaa79b5eee0e2f328d261a87','0d8276a5ad2947cca7f1601e4d6296c8');
INSERT INTO "source_cell" VALUES('9e581a85efba45bd87b95f7d5d20d7b6','centre','code',0,'def centre(values):
    # YOUR CODE HERE
    raise NotImplementedError()','0b14dcbf570454ce0ad3035fd2ae862c','0d8276a5ad2947cca7f1601e4d6296c8');
INSERT INTO "source_cell" VALUES('a76d8491600b45bb868275cef0d50361','test_centre','code',1,'# The median
with check("Three values", hint="Sort them and take the middle one."):
    call(centre, [1, 2, 9]).returns(2, mistake(4, hint="That is the mean."))
### BEGIN HIDDEN TESTS
with check("Other values", hint="Use the values that you are given.", explain="It is robust."):
    assert abs(centre([0, 8675309, 8675309]) - 8675309) < 1e-9
### END HIDDEN TESTS','c6a5944f0745f2a3476a424b8209ef93','0d8276a5ad2947cca7f1601e4d6296c8');
INSERT INTO "source_cell" VALUES('a69373a960bc433283bf3da622c656bf','ask_spread','markdown',1,'## Exercise 2: Spread (3 points)

Largest minus smallest.','c3b00c014c42bd4d93c94fb799cfef87','0d8276a5ad2947cca7f1601e4d6296c8');
INSERT INTO "source_cell" VALUES('8d3c94006e924dd08946ed60937def2c','spread','code',0,'def spread(values):
    # YOUR CODE HERE
    raise NotImplementedError()','f8ae9e364624149684615458437f5dab','0d8276a5ad2947cca7f1601e4d6296c8');
INSERT INTO "source_cell" VALUES('2b3e703bc877409990383ca6d34ebf9c','test_spread','code',1,'# The range
assert np.isclose(spread([1, 2, 9]), 8)
### BEGIN HIDDEN TESTS
assert np.isclose(spread([0, 8675309]), 8675309)
### END HIDDEN TESTS','59833f24471a355851d6e8865905e494','0d8276a5ad2947cca7f1601e4d6296c8');
INSERT INTO "source_cell" VALUES('8b36393362654726bfa53b10d6c2905c','ask_count','markdown',1,'## Exercise 3: Count (4 points)

How many exceed the limit?','93037485dbb46e81682a0977be5a228a','0d8276a5ad2947cca7f1601e4d6296c8');
INSERT INTO "source_cell" VALUES('0c96ec8cb873479c830d6e86dcea93bb','count','code',0,'def count_above(values, limit):
    # YOUR CODE HERE
    raise NotImplementedError()','6715780a017d3925ab9baba06f1328b2','0d8276a5ad2947cca7f1601e4d6296c8');
INSERT INTO "source_cell" VALUES('b37b22ad8a8d4d5d8dd29d90392083a1','test_count','code',1,'# Counting on the data file
with check("High readings", hint="Count the values above the limit."):
    call(count_above, readings, 5).returns(2)
### BEGIN HIDDEN TESTS
with check("The file itself", hint="A value at the limit is not above it."):
    call(count_above, pd.read_csv("readings.csv")["value"], 3).returns(2)
    assert len(readings) == 5
### END HIDDEN TESTS','6233db5a2fd633be5d2e5e6775fa5f9d','0d8276a5ad2947cca7f1601e4d6296c8');
INSERT INTO "source_cell" VALUES('2a8f6ded8d0b4e67abac72fe8ed52d8b','ask_why','markdown',1,'## Written answer: Why (2 points)

Why prefer the median here?','232fd6808be167b5f6dbf0361c2996fd','0d8276a5ad2947cca7f1601e4d6296c8');
INSERT INTO "source_cell" VALUES('e67d86dff6e44bf3bc98de9ec236606c','why','markdown',0,'YOUR ANSWER HERE','91ce647a1fea1c5e62da5f8372244719','0d8276a5ad2947cca7f1601e4d6296c8');
CREATE TABLE student (
	id VARCHAR(128) NOT NULL, 
	first_name VARCHAR(128), 
	last_name VARCHAR(128), 
	email VARCHAR(128), 
	lms_user_id VARCHAR(128), 
	PRIMARY KEY (id)
);
INSERT INTO "student" VALUES('simulated',NULL,NULL,NULL,NULL);
CREATE TABLE submitted_assignment (
	id VARCHAR(32) NOT NULL, 
	assignment_id VARCHAR(32), 
	student_id VARCHAR(128), 
	timestamp DATETIME, 
	extension DATETIME, 
	PRIMARY KEY (id), 
	UNIQUE (assignment_id, student_id), 
	FOREIGN KEY(assignment_id) REFERENCES assignment (id), 
	FOREIGN KEY(student_id) REFERENCES student (id)
);
INSERT INTO "submitted_assignment" VALUES('05c76882e022421f856aea0181226966','d2169f77e1e94c2684e58baccb3a1a45','simulated',NULL,NULL);
CREATE TABLE submitted_notebook (
	id VARCHAR(32) NOT NULL, 
	assignment_id VARCHAR(32), 
	notebook_id VARCHAR(32), 
	flagged BOOLEAN, 
	late_submission_penalty FLOAT, 
	PRIMARY KEY (id), 
	UNIQUE (notebook_id, assignment_id), 
	FOREIGN KEY(assignment_id) REFERENCES submitted_assignment (id), 
	FOREIGN KEY(notebook_id) REFERENCES notebook (id)
);
INSERT INTO "submitted_notebook" VALUES('6c089db472be4a92af1eb6904d253ce5','05c76882e022421f856aea0181226966','0d8276a5ad2947cca7f1601e4d6296c8',0,NULL);
CREATE TABLE task_cells (
	id VARCHAR(32) NOT NULL, 
	max_score FLOAT NOT NULL, 
	cell_type VARCHAR(8) NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(id) REFERENCES base_cell (id)
);
CREATE INDEX coursekit_notebook_submission ON submitted_notebook (assignment_id);
CREATE INDEX coursekit_grade_notebook ON grade (notebook_id);
CREATE INDEX coursekit_comment_notebook ON comment (notebook_id);
COMMIT;
