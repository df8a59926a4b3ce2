-- Five simulated students, with every table and rule of format 2. Later releases must still open it.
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
INSERT INTO "assignment" VALUES('7e236047e5274187aba47fd92ede1790','tiny','2020-01-01 22:59:59.000000','outliers');
CREATE TABLE base_cell (
	id VARCHAR(32) NOT NULL, 
	name VARCHAR(128) NOT NULL, 
	notebook_id VARCHAR(32) NOT NULL, 
	type VARCHAR(50), 
	PRIMARY KEY (id), 
	UNIQUE (name, notebook_id, type), 
	FOREIGN KEY(notebook_id) REFERENCES notebook (id)
);
INSERT INTO "base_cell" VALUES('07321ba8be344893bcd040a1d3b2b552','centre','6d9f5cdeb9c4414f8844eb8394259bba','SolutionCell');
INSERT INTO "base_cell" VALUES('5d0651bcbca24dd2a2365c2939af05f2','test_centre','6d9f5cdeb9c4414f8844eb8394259bba','GradeCell');
INSERT INTO "base_cell" VALUES('dbde939d54aa46639ad818160cf14eb5','spread','6d9f5cdeb9c4414f8844eb8394259bba','SolutionCell');
INSERT INTO "base_cell" VALUES('05bff5426023459b8ae89329450c1bd4','test_spread','6d9f5cdeb9c4414f8844eb8394259bba','GradeCell');
INSERT INTO "base_cell" VALUES('4e2380c1affa4fbeb2a6c0d7733924dc','count','6d9f5cdeb9c4414f8844eb8394259bba','SolutionCell');
INSERT INTO "base_cell" VALUES('682c1b6f8dda42c0ae81f54a6d36ac71','test_count','6d9f5cdeb9c4414f8844eb8394259bba','GradeCell');
INSERT INTO "base_cell" VALUES('984b80d940fb4e9eb9d78c817d51d82d','why','6d9f5cdeb9c4414f8844eb8394259bba','GradeCell');
INSERT INTO "base_cell" VALUES('34b5dbc029034b7a973a345fd1765f48','why','6d9f5cdeb9c4414f8844eb8394259bba','SolutionCell');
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
INSERT INTO "comment" VALUES('ee235cdc9a604e9b81bef0b1ca00edfc','95c55d30b81b4c85872c3ae776f4d689','07321ba8be344893bcd040a1d3b2b552',NULL,NULL);
INSERT INTO "comment" VALUES('9588a90a064f43b282b1d08c1724b8f7','95c55d30b81b4c85872c3ae776f4d689','dbde939d54aa46639ad818160cf14eb5',NULL,NULL);
INSERT INTO "comment" VALUES('f17e00932f644612a0a427442a00867a','95c55d30b81b4c85872c3ae776f4d689','4e2380c1affa4fbeb2a6c0d7733924dc',NULL,NULL);
INSERT INTO "comment" VALUES('a9c2950c55384500bc992e31089484cf','95c55d30b81b4c85872c3ae776f4d689','34b5dbc029034b7a973a345fd1765f48',NULL,NULL);
INSERT INTO "comment" VALUES('5ad6bc122aa643be8dc8c15a36046c55','a4b9804aee5d468e9e3e4278f721442a','07321ba8be344893bcd040a1d3b2b552',NULL,NULL);
INSERT INTO "comment" VALUES('e867d1b58ab644a883af59a1a190ef16','a4b9804aee5d468e9e3e4278f721442a','dbde939d54aa46639ad818160cf14eb5',NULL,NULL);
INSERT INTO "comment" VALUES('417a2c5233aa4f35bcfe82a3b22dc958','a4b9804aee5d468e9e3e4278f721442a','4e2380c1affa4fbeb2a6c0d7733924dc',NULL,NULL);
INSERT INTO "comment" VALUES('8499d86091aa4efc871a0b9bf9f37b4b','a4b9804aee5d468e9e3e4278f721442a','34b5dbc029034b7a973a345fd1765f48',NULL,NULL);
INSERT INTO "comment" VALUES('6fa525c77ce142deb44aab9f1155cc10','2476f2a140494d42846229597f4d8087','07321ba8be344893bcd040a1d3b2b552',NULL,NULL);
INSERT INTO "comment" VALUES('7281209ff29c4a45ab15153d8941f4d6','2476f2a140494d42846229597f4d8087','dbde939d54aa46639ad818160cf14eb5',NULL,NULL);
INSERT INTO "comment" VALUES('67a0c24b54644b069f66103a6651212e','2476f2a140494d42846229597f4d8087','4e2380c1affa4fbeb2a6c0d7733924dc',NULL,NULL);
INSERT INTO "comment" VALUES('8d3e83bf7c4240a5abb2d628d49e2387','2476f2a140494d42846229597f4d8087','34b5dbc029034b7a973a345fd1765f48',NULL,'Good.');
CREATE TABLE course (
	id VARCHAR(128) NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (id)
);
INSERT INTO "course" VALUES('outliers');
CREATE TABLE coursekit_hold (
	assignment VARCHAR(128) NOT NULL, 
	student VARCHAR(128) NOT NULL, 
	notebook VARCHAR(128) NOT NULL, 
	cell VARCHAR(128) NOT NULL, 
	holds JSON NOT NULL, 
	PRIMARY KEY (assignment, student, notebook, cell)
);
INSERT INTO "coursekit_hold" VALUES('tiny','doubted','tiny','test_spread','[{"kind": "doubt", "about": "", "given_to": "", "cause": "plotly is not installed here."}]');
INSERT INTO "coursekit_hold" VALUES('tiny','resubmitted','tiny','why','[{"kind": "comment", "about": "why", "given_to": "d1c71ee448dd", "cause": ""}, {"kind": "mark", "about": "why", "given_to": "d1c71ee448dd", "cause": ""}]');
CREATE TABLE coursekit_marking (
	assignment VARCHAR(128) NOT NULL, 
	student VARCHAR(128) NOT NULL, 
	notebook VARCHAR(128) NOT NULL, 
	cell VARCHAR(128) NOT NULL, 
	grade_row VARCHAR(32) NOT NULL, 
	marker TEXT NOT NULL, 
	saved_at DATETIME NOT NULL, 
	points FLOAT NOT NULL, 
	rubric JSON NOT NULL, 
	PRIMARY KEY (assignment, student, notebook, cell)
);
INSERT INTO "coursekit_marking" VALUES('tiny','late','tiny','why','6d1fb585ffb34e5eaeb1191f9c29fadb','simulated marker','2027-01-02 12:32:04.724883',2.0,'[{"text": "Says robust.", "points": 2, "earned": 2}]');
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
INSERT INTO "coursekit_record" VALUES('tiny','late','e73a6b377a55375e8f8ba27103856c16','59242a56ad66e13b65248049ecbf57cc','0.1.0','{}','',NULL,'{"ungraded":"","repairs":[],"incidents":[],"doubts":[],"checks":{"tiny":{"test_spread":[{"title":"The range","status":"passed","hidden":false,"hint":"","explain":"","problem":"","diagnosed":false,"about":"","chosen":"","case":{},"hidden_case":{}}]}},"answers":{"tiny":{"centre":"first","spread":"first","count":"first","test_centre":"first","test_spread":"first","test_count":"first","why":"first"}}}');
INSERT INTO "coursekit_record" VALUES('tiny','doubted','aa39122aadfb13285d8d49581e89b585','59242a56ad66e13b65248049ecbf57cc','0.1.0','{}','',NULL,'{"ungraded":"","repairs":[],"incidents":[],"doubts":[{"cause":"plotly is not installed here.","notebook":"tiny","cells":["test_spread"]}],"checks":{},"answers":{"tiny":{"centre":"first","spread":"first","count":"first","test_centre":"first","test_spread":"first","test_count":"first","why":"first"}}}');
INSERT INTO "coursekit_record" VALUES('tiny','resubmitted','7860175d5ecd736d83bca4eee209d9fa','59242a56ad66e13b65248049ecbf57cc','0.1.0','{}','',NULL,'{"ungraded":"","repairs":[],"incidents":[],"doubts":[],"checks":{},"answers":{"tiny":{"centre":"first","spread":"first","count":"first","test_centre":"first","test_spread":"first","test_count":"first","why":"second"}}}');
CREATE TABLE coursekit_rule (
	assignment VARCHAR(128) NOT NULL, 
	student VARCHAR(128) NOT NULL, 
	kind VARCHAR(16) NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY (assignment, student, kind)
);
INSERT INTO "coursekit_rule" VALUES('','late','section','"Monday"');
INSERT INTO "coursekit_rule" VALUES('','','zone','"Europe/Paris"');
INSERT INTO "coursekit_rule" VALUES('','','penalty','{"flat": 0, "per_day": 25.0, "most": 100.0}');
INSERT INTO "coursekit_rule" VALUES('tiny','late','adjustments','{"Thanks": 0.5}');
INSERT INTO "coursekit_rule" VALUES('tiny','doubted','days late','0');
INSERT INTO "coursekit_rule" VALUES('tiny','excused','excused','"Ill"');
INSERT INTO "coursekit_rule" VALUES('tiny','absent','zero','true');
INSERT INTO "coursekit_rule" VALUES('tiny','','weight','2.0');
INSERT INTO "coursekit_rule" VALUES('','','drop lowest','1');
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
INSERT INTO "grade" VALUES('e7aa1cf08e8f467ca60de73ad010e8f2','95c55d30b81b4c85872c3ae776f4d689','5d0651bcbca24dd2a2365c2939af05f2',3.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('6dc02a5718664d02bea7a0aa400ec4c4','95c55d30b81b4c85872c3ae776f4d689','05bff5426023459b8ae89329450c1bd4',3.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('c79f9872cac84ec9b341ee365b642d24','95c55d30b81b4c85872c3ae776f4d689','682c1b6f8dda42c0ae81f54a6d36ac71',4.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('6d1fb585ffb34e5eaeb1191f9c29fadb','95c55d30b81b4c85872c3ae776f4d689','984b80d940fb4e9eb9d78c817d51d82d',NULL,2.0,NULL,0);
INSERT INTO "grade" VALUES('3fdbbbbdcdae49879004ee00def91311','a4b9804aee5d468e9e3e4278f721442a','5d0651bcbca24dd2a2365c2939af05f2',3.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('25c4243a4bca4350a69a46e9982900ab','a4b9804aee5d468e9e3e4278f721442a','05bff5426023459b8ae89329450c1bd4',0.0,NULL,NULL,1);
INSERT INTO "grade" VALUES('7b1b1b94e9ad473f848e4d4e2e4ba7f3','a4b9804aee5d468e9e3e4278f721442a','682c1b6f8dda42c0ae81f54a6d36ac71',4.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('df84b9b460db41ddac29870762ff9c87','a4b9804aee5d468e9e3e4278f721442a','984b80d940fb4e9eb9d78c817d51d82d',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('e4b5c02aeedd4e6cad9620ea4a843950','2476f2a140494d42846229597f4d8087','5d0651bcbca24dd2a2365c2939af05f2',3.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('05b2a80e22234cb4910a88ef9b111f75','2476f2a140494d42846229597f4d8087','05bff5426023459b8ae89329450c1bd4',3.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('d2565d8b94b74c759afd6a5461bc2e6d','2476f2a140494d42846229597f4d8087','682c1b6f8dda42c0ae81f54a6d36ac71',4.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('389e549a97a9416cb28100346cbc92d4','2476f2a140494d42846229597f4d8087','984b80d940fb4e9eb9d78c817d51d82d',NULL,2.0,NULL,1);
CREATE TABLE grade_cells (
	id VARCHAR(32) NOT NULL, 
	max_score FLOAT NOT NULL, 
	cell_type VARCHAR(8) NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(id) REFERENCES base_cell (id)
);
INSERT INTO "grade_cells" VALUES('5d0651bcbca24dd2a2365c2939af05f2',3.0,'code');
INSERT INTO "grade_cells" VALUES('05bff5426023459b8ae89329450c1bd4',3.0,'code');
INSERT INTO "grade_cells" VALUES('682c1b6f8dda42c0ae81f54a6d36ac71',4.0,'code');
INSERT INTO "grade_cells" VALUES('984b80d940fb4e9eb9d78c817d51d82d',2.0,'markdown');
CREATE TABLE notebook (
	id VARCHAR(32) NOT NULL, 
	name VARCHAR(128) NOT NULL, 
	assignment_id VARCHAR(32), 
	kernelspec VARCHAR(1024), 
	PRIMARY KEY (id), 
	UNIQUE (name, assignment_id), 
	FOREIGN KEY(assignment_id) REFERENCES assignment (id)
);
INSERT INTO "notebook" VALUES('6d9f5cdeb9c4414f8844eb8394259bba','tiny','7e236047e5274187aba47fd92ede1790','{"display_name": "Python 3", "language": "python", "name": "python3"}');
CREATE TABLE solution_cells (
	id VARCHAR(32) NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(id) REFERENCES base_cell (id)
);
INSERT INTO "solution_cells" VALUES('07321ba8be344893bcd040a1d3b2b552');
INSERT INTO "solution_cells" VALUES('dbde939d54aa46639ad818160cf14eb5');
INSERT INTO "solution_cells" VALUES('4e2380c1affa4fbeb2a6c0d7733924dc');
INSERT INTO "solution_cells" VALUES('34b5dbc029034b7a973a345fd1765f48');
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
INSERT INTO "source_cell" VALUES('8ab36859c42745dba1d6bd480bfde8aa','intro','markdown',1,'# A tiny assignment

Three functions and a question on $x^2$.','fa9164d55ac294ad46c3286ee36079bc','6d9f5cdeb9c4414f8844eb8394259bba');
INSERT INTO "source_cell" VALUES('407ac522f63d4170918a39a0c548b882','setup','code',1,'import numpy as np
import pandas as pd

from outlierlab.checks import call, check, mistake

readings = pd.read_csv("readings.csv")["value"]','00997d99a2735210b088478a0b48d055','6d9f5cdeb9c4414f8844eb8394259bba');
INSERT INTO "source_cell" VALUES('46723d40c33f492096c9698ae4805221','ask_centre','markdown',1,'## Exercise 1: Centre (3 points)

The median.

Revisit: [The middle](../../notebooks/tiny.ipynb#The-middle)','2d8de95abaa79b5eee0e2f328d261a87','6d9f5cdeb9c4414f8844eb8394259bba');
INSERT INTO "source_cell" VALUES('3daa0d71ee944c559129c125909613d3','centre','code',0,'def centre(values):
    # YOUR CODE HERE
    raise NotImplementedError()','0b14dcbf570454ce0ad3035fd2ae862c','6d9f5cdeb9c4414f8844eb8394259bba');
INSERT INTO "source_cell" VALUES('df9d873db0ec4cc4942ab1e64e86fc36','test_centre','code',1,'# The median
with check("Three values", hint="Sort them and take the middle one."):
    call(centre, [1, 2, 9]).returns(2, mistake(4, hint="That is the mean."))
### BEGIN HIDDEN TESTS
with check("Other values", hint="Use the values that you are given.", explain="It is robust."):
    assert abs(centre([0, 8675309, 8675309]) - 8675309) < 1e-9
### END HIDDEN TESTS','c6a5944f0745f2a3476a424b8209ef93','6d9f5cdeb9c4414f8844eb8394259bba');
INSERT INTO "source_cell" VALUES('223d5c857aec4a09bb5b18d5e8748092','ask_spread','markdown',1,'## Exercise 2: Spread (3 points)

Largest minus smallest.','c3b00c014c42bd4d93c94fb799cfef87','6d9f5cdeb9c4414f8844eb8394259bba');
INSERT INTO "source_cell" VALUES('a82299d748414468be307c16e86cc06b','spread','code',0,'def spread(values):
    # YOUR CODE HERE
    raise NotImplementedError()','f8ae9e364624149684615458437f5dab','6d9f5cdeb9c4414f8844eb8394259bba');
INSERT INTO "source_cell" VALUES('44164a22d5944eacaf8663a8493dfddb','test_spread','code',1,'# The range
assert np.isclose(spread([1, 2, 9]), 8)
### BEGIN HIDDEN TESTS
assert np.isclose(spread([0, 8675309]), 8675309)
### END HIDDEN TESTS','59833f24471a355851d6e8865905e494','6d9f5cdeb9c4414f8844eb8394259bba');
INSERT INTO "source_cell" VALUES('9a58dc0cc37845bf806b12ba4974b9d2','ask_count','markdown',1,'## Exercise 3: Count (4 points)

How many exceed the limit?','93037485dbb46e81682a0977be5a228a','6d9f5cdeb9c4414f8844eb8394259bba');
INSERT INTO "source_cell" VALUES('37a0648df6af4a8d949fa5a4cb5de495','count','code',0,'def count_above(values, limit):
    # YOUR CODE HERE
    raise NotImplementedError()','6715780a017d3925ab9baba06f1328b2','6d9f5cdeb9c4414f8844eb8394259bba');
INSERT INTO "source_cell" VALUES('a5308a612152414a846e4362c214872e','test_count','code',1,'# Counting on the data file
with check("High readings", hint="Count the values above the limit."):
    call(count_above, readings, 5).returns(2)
### BEGIN HIDDEN TESTS
with check("The file itself", hint="A value at the limit is not above it."):
    call(count_above, pd.read_csv("readings.csv")["value"], 3).returns(2)
    assert len(readings) == 5
### END HIDDEN TESTS','6233db5a2fd633be5d2e5e6775fa5f9d','6d9f5cdeb9c4414f8844eb8394259bba');
INSERT INTO "source_cell" VALUES('c4a47f687b9c40e2adb3f24080c012b5','ask_why','markdown',1,'## Written answer: Why (2 points)

Why prefer the median here?','232fd6808be167b5f6dbf0361c2996fd','6d9f5cdeb9c4414f8844eb8394259bba');
INSERT INTO "source_cell" VALUES('328a2b7f249f4f57aa7f434a4ed1e524','why','markdown',0,'YOUR ANSWER HERE','91ce647a1fea1c5e62da5f8372244719','6d9f5cdeb9c4414f8844eb8394259bba');
CREATE TABLE student (
	id VARCHAR(128) NOT NULL, 
	first_name VARCHAR(128), 
	last_name VARCHAR(128), 
	email VARCHAR(128), 
	lms_user_id VARCHAR(128), 
	PRIMARY KEY (id)
);
INSERT INTO "student" VALUES('late',NULL,NULL,NULL,NULL);
INSERT INTO "student" VALUES('doubted',NULL,NULL,NULL,NULL);
INSERT INTO "student" VALUES('resubmitted',NULL,NULL,NULL,NULL);
INSERT INTO "student" VALUES('absent',NULL,NULL,NULL,NULL);
INSERT INTO "student" VALUES('excused',NULL,NULL,NULL,NULL);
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
INSERT INTO "submitted_assignment" VALUES('11343c3b866f432196031411183a9e9d','7e236047e5274187aba47fd92ede1790','late','2020-01-03 12:00:00.000000','1970-01-02 00:00:00.000000');
INSERT INTO "submitted_assignment" VALUES('a054fceeca614b6492b893019db782b2','7e236047e5274187aba47fd92ede1790','doubted',NULL,NULL);
INSERT INTO "submitted_assignment" VALUES('ed269d2d6c6a4b5bac8ef116f87c19a9','7e236047e5274187aba47fd92ede1790','resubmitted',NULL,NULL);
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
INSERT INTO "submitted_notebook" VALUES('95c55d30b81b4c85872c3ae776f4d689','11343c3b866f432196031411183a9e9d','6d9f5cdeb9c4414f8844eb8394259bba',0,3.0);
INSERT INTO "submitted_notebook" VALUES('a4b9804aee5d468e9e3e4278f721442a','a054fceeca614b6492b893019db782b2','6d9f5cdeb9c4414f8844eb8394259bba',0,NULL);
INSERT INTO "submitted_notebook" VALUES('2476f2a140494d42846229597f4d8087','ed269d2d6c6a4b5bac8ef116f87c19a9','6d9f5cdeb9c4414f8844eb8394259bba',0,NULL);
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
