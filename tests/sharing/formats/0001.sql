-- A store of made-up records, as format 0001 held them. It is never edited.
BEGIN TRANSACTION;
CREATE TABLE abundance_posteriors (
	visit_id INTEGER NOT NULL, 
	model TEXT NOT NULL, 
	quadrants INTEGER NOT NULL, 
	area_m2 DOUBLE NOT NULL, 
	particles BIGINT NOT NULL, 
	per_m2 DOUBLE, 
	per_m2_low DOUBLE, 
	per_m2_high DOUBLE, 
	patchiness DOUBLE, 
	dispersion_index DOUBLE, 
	per_kg DOUBLE, 
	per_kg_low DOUBLE, 
	per_kg_high DOUBLE, 
	corrected_per_m2 DOUBLE, 
	corrected_per_m2_low DOUBLE, 
	corrected_per_m2_high DOUBLE, 
	confirmed_per_m2 DOUBLE, 
	confirmed_per_m2_low DOUBLE, 
	confirmed_per_m2_high DOUBLE, 
	CONSTRAINT pk_abundance_posteriors PRIMARY KEY (visit_id, model), 
	CONSTRAINT fk_abundance_posteriors_visit_id FOREIGN KEY(visit_id) REFERENCES visits (id) ON DELETE CASCADE
);
INSERT INTO "abundance_posteriors" VALUES(3,'patchy',1,2.08333333333333321768e-02,40,1.95324565770268714004e+03,653.11014913916,9.34904386494772552361e+03,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1.73127922752413610394e+03,541.38459515266,8.35378758755849776165e+03);
INSERT INTO "abundance_posteriors" VALUES(3,'poisson',1,2.08333333333333321768e-02,40,1.92802362254915510674e+03,1.47027557691601623449e+03,2.4722282090934286317e+03,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1.73813017754717816384e+03,1.08098411184415863319e+03,2.33105253138630541791e+03);
INSERT INTO "abundance_posteriors" VALUES(2,'patchy',2,0.125,31,2.66188796133743949207e+02,1.1590973537475946387e+02,9.54939706127774456945e+02,2.14490186471491206532e+00,7.25806451612903202885e+00,9.51664036228885557022e+00,4.11828225738762920826e+00,6.1729941078235981422e+01,205.584309479213,1.63110513857836636475e+01,8.33655559961925860055e+02,1.98918878161460838775e+02,1.57643996748158290444e+01,8.08232325429670936476e+02);
INSERT INTO "abundance_posteriors" VALUES(2,'poisson',2,0.125,31,2.49338408289224588553e+02,1.82965507366601315203e+02,3.30114906165887191493e+02,NULL,7.25806451612903202885e+00,7.79182525903826839197e+00,5.71767210520629109993e+00,1.03160908176839747338e+01,NULL,NULL,NULL,2.41512127990383135061e+02,1.75131558482973474612e+02,3.22016235205268117167e+02);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE blanks (
	id INTEGER NOT NULL, 
	campaign_id INTEGER NOT NULL, 
	label TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	count INTEGER NOT NULL, 
	change_id INTEGER, 
	CONSTRAINT pk_blanks PRIMARY KEY (id), 
	CONSTRAINT ck_blanks_count CHECK (count BETWEEN 0 AND 1000000000 AND count = CAST(count AS INTEGER)), 
	CONSTRAINT fk_blanks_campaign_id FOREIGN KEY(campaign_id) REFERENCES campaigns (id), 
	CONSTRAINT fk_blanks_change_id FOREIGN KEY(change_id) REFERENCES changes (id), 
	CONSTRAINT uq_blanks_campaign_id_key UNIQUE (campaign_id, "key")
);
INSERT INTO "blanks" VALUES(1,1,'B1','b1',2,15);
CREATE TABLE campaign_polymers (
	campaign_id INTEGER NOT NULL, 
	polymer TEXT NOT NULL, 
	prior_weight DOUBLE, 
	CONSTRAINT pk_campaign_polymers PRIMARY KEY (campaign_id, polymer), 
	CONSTRAINT ck_campaign_polymers_prior_weight CHECK (prior_weight BETWEEN 1e-06 AND 1000000), 
	CONSTRAINT fk_campaign_polymers_campaign_id FOREIGN KEY(campaign_id) REFERENCES campaigns (id) ON DELETE CASCADE
);
INSERT INTO "campaign_polymers" VALUES(2,'PE',2.0);
INSERT INTO "campaign_polymers" VALUES(2,'PP',1.0);
INSERT INTO "campaign_polymers" VALUES(2,'NPP',0.5);
CREATE TABLE campaigns (
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	closed BOOLEAN NOT NULL, 
	max_days_apart INTEGER NOT NULL, 
	model TEXT, 
	area DOUBLE, 
	expect DOUBLE, 
	prior_shape DOUBLE, 
	patchiness DOUBLE, 
	polymer_weight DOUBLE, 
	abundance_weight DOUBLE, 
	budget_quadrants DOUBLE, 
	count_ratio DOUBLE, 
	id_ratio DOUBLE, 
	budget DOUBLE, 
	fixed_cost DOUBLE, 
	quadrant_cost DOUBLE, 
	area_cost DOUBLE, 
	count_cost DOUBLE, 
	id_cost DOUBLE, 
	min_identified INTEGER, 
	gamma_shape DOUBLE, 
	gamma_rate DOUBLE, 
	notes TEXT, 
	change_id INTEGER, 
	CONSTRAINT pk_campaigns PRIMARY KEY (id), 
	CONSTRAINT ck_campaigns_model CHECK (model IN ('patchy', 'poisson')), 
	CONSTRAINT ck_campaigns_abundance_weight CHECK (abundance_weight BETWEEN 0 AND 1e+18), 
	CONSTRAINT ck_campaigns_area CHECK (area BETWEEN 1e-06 AND 100), 
	CONSTRAINT ck_campaigns_area_cost CHECK (area_cost BETWEEN 0 AND 1e+18), 
	CONSTRAINT ck_campaigns_budget CHECK (budget BETWEEN 0 AND 1e+18), 
	CONSTRAINT ck_campaigns_one_budget CHECK (budget IS NULL OR budget_quadrants IS NULL), 
	CONSTRAINT ck_campaigns_budget_quadrants CHECK (budget_quadrants BETWEEN 0 AND 1e+18), 
	CONSTRAINT ck_campaigns_count_cost CHECK (count_cost BETWEEN 0 AND 1e+18), 
	CONSTRAINT ck_campaigns_count_ratio CHECK (count_ratio BETWEEN 0 AND 1e+18), 
	CONSTRAINT ck_campaigns_expect CHECK (expect BETWEEN 0 AND 1e+18), 
	CONSTRAINT ck_campaigns_fixed_cost CHECK (fixed_cost BETWEEN 0 AND 1e+18), 
	CONSTRAINT ck_campaigns_gamma_rate CHECK (gamma_rate BETWEEN 0 AND 1000000), 
	CONSTRAINT ck_campaigns_gamma_shape CHECK (gamma_shape BETWEEN 0.001 AND 1000000), 
	CONSTRAINT ck_campaigns_id_cost CHECK (id_cost BETWEEN 0 AND 1e+18), 
	CONSTRAINT ck_campaigns_id_ratio CHECK (id_ratio BETWEEN 0 AND 1e+18), 
	CONSTRAINT ck_campaigns_max_days_apart CHECK (max_days_apart BETWEEN 0 AND 36500 AND max_days_apart = CAST(max_days_apart AS INTEGER)), 
	CONSTRAINT ck_campaigns_min_identified CHECK (min_identified BETWEEN 0 AND 1000000000 AND min_identified = CAST(min_identified AS INTEGER)), 
	CONSTRAINT ck_campaigns_patchiness CHECK (patchiness BETWEEN 0 AND 1e+18), 
	CONSTRAINT ck_campaigns_polymer_weight CHECK (polymer_weight BETWEEN 0 AND 1e+18), 
	CONSTRAINT ck_campaigns_prior_shape CHECK (prior_shape BETWEEN 0 AND 1e+18), 
	CONSTRAINT ck_campaigns_quadrant_cost CHECK (quadrant_cost BETWEEN 0 AND 1e+18), 
	CONSTRAINT fk_campaigns_change_id FOREIGN KEY(change_id) REFERENCES changes (id), 
	CONSTRAINT uq_campaigns_key UNIQUE ("key")
);
INSERT INTO "campaigns" VALUES(1,'spring','spring',0,14,NULL,0.0625,200.0,NULL,NULL,NULL,NULL,12.0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,4);
INSERT INTO "campaigns" VALUES(2,'autumn','autumn',1,14,'poisson',0.0625,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,5);
CREATE TABLE changes (
	id INTEGER NOT NULL, 
	made_at DATETIME NOT NULL, 
	author TEXT NOT NULL, 
	action TEXT NOT NULL, 
	summary TEXT NOT NULL, 
	source TEXT, 
	undoes_id INTEGER, 
	undone_by_id INTEGER, 
	CONSTRAINT pk_changes PRIMARY KEY (id), 
	CONSTRAINT fk_changes_undoes_id FOREIGN KEY(undoes_id) REFERENCES changes (id), 
	CONSTRAINT fk_changes_undone_by_id FOREIGN KEY(undone_by_id) REFERENCES changes (id)
);
INSERT INTO "changes" VALUES(1,'2027-01-02 16:21:25.000000','someone','add site','site North',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(2,'2027-01-02 16:21:25.000000','someone','add site','site South',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(3,'2027-01-02 16:21:25.000000','someone','add site','site Lone',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(4,'2027-01-02 16:21:25.000000','someone','add campaign','campaign spring',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(5,'2027-01-02 16:21:25.000000','someone','add campaign','campaign autumn',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(6,'2027-01-02 16:21:25.000000','someone','enrol','South in spring',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(7,'2027-01-02 16:21:25.000000','someone','log quadrant','quadrant Q1 at North in spring: not counted yet',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(8,'2027-01-02 16:21:25.000000','someone','log count','quadrant Q1 at North in spring: count 23',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(9,'2027-01-02 16:21:25.000000','someone','log quadrant','quadrant Q2 at North in spring: not counted yet',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(10,'2027-01-02 16:21:25.000000','someone','log count','quadrant Q2 at North in spring: count 7',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(11,'2027-01-02 16:21:25.000000','someone','log quadrant','quadrant Q3 at North in spring: not counted yet',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(12,'2027-01-02 16:21:25.000000','someone','log quadrant','quadrant Q1 at South in autumn: count 40',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(13,'2027-01-02 16:21:25.000000','someone','log polymers','polyethylene=9, PP=4 at North in spring',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(14,'2027-01-02 16:21:25.000000','someone','log polymers','PE=1 at South in autumn',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(15,'2027-01-02 16:21:25.000000','someone','log blank','blank B1 in spring: count 2',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(16,'2027-01-02 16:21:25.000000','someone','add group','group caps: G21, G22',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(17,'2027-01-02 16:21:25.000000','someone','log survey','survey at North on 2021-05-01: G27=30, G96=1',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(18,'2027-01-02 16:21:25.000000','someone','log survey','survey at South on 2021-06-01: G21=5',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(19,'2027-01-02 16:21:25.000000','someone','log survey','survey at North on 2022-05-01: G27=21, G96=1',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(20,'2027-01-02 16:21:25.000000','someone','log survey','survey at South on 2022-06-01: G21=6',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(21,'2027-01-02 16:21:25.000000','someone','log survey','survey at North on 2023-05-01: G27=8, G96=1',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(22,'2027-01-02 16:21:25.000000','someone','log survey','survey at South on 2023-06-01: nothing found',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(23,'2027-01-02 16:21:25.000000','someone','log survey','survey at North on 2023-05-01: G27=2',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(24,'2027-01-02 16:21:25.000000','someone','log survey','survey at Lone on 2023-01-01: nothing found',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(25,'2027-01-02 16:21:25.000000','someone','log finding','fhp found at Lone on 2020-01-01',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(26,'2027-01-02 16:21:25.000000','someone','log finding','G27 not found at Lone on 2020-01-01',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(27,'2027-01-02 16:21:25.000000','someone','import','added 1 tally','data frame',NULL,NULL);
INSERT INTO "changes" VALUES(28,'2027-01-02 16:21:25.000000','someone','import','added 1 item; completed 1 item','data frame',NULL,NULL);
INSERT INTO "changes" VALUES(29,'2027-01-02 16:21:25.000000','someone','import','added 1 polymer name, 2 identifications','data frame',NULL,NULL);
INSERT INTO "changes" VALUES(30,'2027-01-02 16:21:25.000000','someone','close campaign','campaign autumn is closed',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(31,'2027-01-02 16:21:25.000000','someone','edit quadrant','quadrant Q2 at North in spring: count 7 → 8',NULL,NULL,NULL);
CREATE TABLE checklist_items (
	checklist_id INTEGER NOT NULL, 
	item_id INTEGER NOT NULL, 
	CONSTRAINT pk_checklist_items PRIMARY KEY (checklist_id, item_id), 
	CONSTRAINT fk_checklist_items_checklist_id FOREIGN KEY(checklist_id) REFERENCES checklists (id) ON DELETE CASCADE, 
	CONSTRAINT fk_checklist_items_item_id FOREIGN KEY(item_id) REFERENCES items (id)
);
INSERT INTO "checklist_items" VALUES(2,5);
INSERT INTO "checklist_items" VALUES(2,6);
CREATE TABLE checklists (
	id INTEGER NOT NULL, 
	"key" TEXT NOT NULL, 
	whole_lists TEXT NOT NULL, 
	change_id INTEGER, 
	CONSTRAINT pk_checklists PRIMARY KEY (id), 
	CONSTRAINT fk_checklists_change_id FOREIGN KEY(change_id) REFERENCES changes (id), 
	CONSTRAINT uq_checklists_key UNIQUE ("key")
);
INSERT INTO "checklists" VALUES(1,'8e06b1f56286497db735bc8f189d76b2','G',17);
INSERT INTO "checklists" VALUES(2,'fc0287fd728c77acebbf17898cf48c8c','',23);
CREATE TABLE class_counts (
	id INTEGER NOT NULL, 
	quadrant_id INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	label TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	count INTEGER NOT NULL, 
	change_id INTEGER, 
	CONSTRAINT pk_class_counts PRIMARY KEY (id), 
	CONSTRAINT ck_class_counts_kind CHECK (kind IN ('shape', 'size')), 
	CONSTRAINT ck_class_counts_count CHECK (count BETWEEN 0 AND 1000000000 AND count = CAST(count AS INTEGER)), 
	CONSTRAINT fk_class_counts_change_id FOREIGN KEY(change_id) REFERENCES changes (id), 
	CONSTRAINT fk_class_counts_quadrant_id FOREIGN KEY(quadrant_id) REFERENCES quadrants (id), 
	CONSTRAINT uq_class_counts_quadrant_id_kind_key UNIQUE (quadrant_id, kind, "key")
);
INSERT INTO "class_counts" VALUES(1,1,'shape','fibre','fibre',5,8);
INSERT INTO "class_counts" VALUES(2,2,'shape','fibre','fibre',5,10);
CREATE TABLE composition_posteriors (
	visit_id INTEGER NOT NULL, 
	polymer TEXT NOT NULL, 
	identified BIGINT NOT NULL, 
	share DOUBLE, 
	share_low DOUBLE, 
	share_high DOUBLE, 
	detected BOOLEAN NOT NULL, 
	CONSTRAINT pk_composition_posteriors PRIMARY KEY (visit_id, polymer), 
	CONSTRAINT fk_composition_posteriors_visit_id FOREIGN KEY(visit_id) REFERENCES visits (id) ON DELETE CASCADE
);
INSERT INTO "composition_posteriors" VALUES(3,'NPP',0,1.11111111111111104943e-01,0.0,7.71480186193671091388e-01,0);
INSERT INTO "composition_posteriors" VALUES(3,'PE',1,6.66666666666666629659e-01,2.95986599462076616084e-01,9.47037517711586285251e-01,1);
INSERT INTO "composition_posteriors" VALUES(3,'PP',0,2.22222222222222209886e-01,0.0,7.71480186193671091388e-01,0);
INSERT INTO "composition_posteriors" VALUES(2,'PE',9,0.565625,3.62632203641331751775e-01,7.58997754056015883072e-01,1);
INSERT INTO "composition_posteriors" VALUES(2,'PP',5,0.315625,1.44030213287816677425e-01,5.14181705319987081281e-01,1);
INSERT INTO "composition_posteriors" VALUES(2,'PET',0,0.003125,0.0,1.1830661645282374017e-01,0);
INSERT INTO "composition_posteriors" VALUES(2,'PS',1,0.065625,4.04152157505266451664e-03,1.86556127388118858645e-01,1);
INSERT INTO "composition_posteriors" VALUES(2,'PA',0,0.003125,0.0,1.1830661645282374017e-01,0);
INSERT INTO "composition_posteriors" VALUES(2,'PVC',0,0.003125,0.0,1.1830661645282374017e-01,0);
INSERT INTO "composition_posteriors" VALUES(2,'PU',0,0.003125,0.0,1.1830661645282374017e-01,0);
INSERT INTO "composition_posteriors" VALUES(2,'AC',0,0.003125,0.0,1.1830661645282374017e-01,0);
INSERT INTO "composition_posteriors" VALUES(2,'PES',0,0.003125,0.0,1.1830661645282374017e-01,0);
INSERT INTO "composition_posteriors" VALUES(2,'NPP',0,0.03125,0.0,1.1830661645282374017e-01,0);
INSERT INTO "composition_posteriors" VALUES(2,'OTHER',0,0.003125,0.0,1.1830661645282374017e-01,0);
CREATE TABLE encounter_posteriors (
	site_id INTEGER NOT NULL, 
	group_id INTEGER NOT NULL, 
	surveys INTEGER NOT NULL, 
	found INTEGER NOT NULL, 
	effective_surveys DOUBLE NOT NULL, 
	last_date DATE, 
	chance DOUBLE, 
	chance_low DOUBLE, 
	chance_high DOUBLE, 
	CONSTRAINT pk_encounter_posteriors PRIMARY KEY (site_id, group_id), 
	CONSTRAINT fk_encounter_posteriors_group_id FOREIGN KEY(group_id) REFERENCES item_groups (id) ON DELETE CASCADE, 
	CONSTRAINT fk_encounter_posteriors_site_id FOREIGN KEY(site_id) REFERENCES sites (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "encounter_posteriors" VALUES(1,1,4,4,2.59333252870153829761e+00,'2023-05-01',7.82068970735882440514e-01,4.02580177933470229056e-01,9.90974538667440674188e-01);
INSERT INTO "encounter_posteriors" VALUES(1,2,4,4,2.59333252870153829761e+00,'2023-05-01',7.82068970735882440514e-01,4.02580177933470229056e-01,9.90974538667440674188e-01);
INSERT INTO "encounter_posteriors" VALUES(1,3,3,3,1.65046524078630763021e+00,'2023-05-01',6.79010188257405111755e-01,2.13110554391788498129e-01,9.83648749804490907244e-01);
INSERT INTO "encounter_posteriors" VALUES(1,4,3,0,1.65046524078630763021e+00,'2023-05-01',0.234817440827399,6.44176746598095276152e-03,6.61504418252680359557e-01);
INSERT INTO "encounter_posteriors" VALUES(2,1,3,2,1.75047460224825845997e+00,'2023-06-01',5.95747089882971869734e-01,1.93204179003790305069e-01,0.932844151609888);
INSERT INTO "encounter_posteriors" VALUES(2,2,3,2,1.75047460224825845997e+00,'2023-06-01',5.95747089882971869734e-01,1.93204179003790305069e-01,0.932844151609888);
INSERT INTO "encounter_posteriors" VALUES(2,3,12,4,2.65047460224825837116e+00,'2023-06-01',3.58921796725939046268e-01,5.11675148462011064598e-02,0.757388846352395);
INSERT INTO "encounter_posteriors" VALUES(2,4,3,2,1.75047460224825845997e+00,'2023-06-01',0.370292850778388,4.9261152342339520338e-02,7.8210297521685379074e-01);
INSERT INTO "encounter_posteriors" VALUES(3,1,1,0,1.0,'2023-01-01',2.53576211563972198081e-01,1.81207087519550964077e-03,7.72469779053186478279e-01);
INSERT INTO "encounter_posteriors" VALUES(3,2,1,0,1.0,'2023-01-01',2.53576211563972198081e-01,1.81207087519550964077e-03,7.72469779053186478279e-01);
INSERT INTO "encounter_posteriors" VALUES(3,3,2,1,1.12494070989215622091e+00,'2023-01-01',3.24031552101858133507e-01,1.4397036963802230941e-02,0.8014321674986);
INSERT INTO "encounter_posteriors" VALUES(3,4,1,0,1.0,'2023-01-01',2.53576211563972198081e-01,1.81207087519550964077e-03,7.72469779053186478279e-01);
CREATE TABLE findings (
	id INTEGER NOT NULL, 
	site_id INTEGER NOT NULL, 
	date DATE NOT NULL, 
	label TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	campaign_id INTEGER, 
	group_id INTEGER, 
	item_id INTEGER, 
	present BOOLEAN NOT NULL, 
	change_id INTEGER, 
	CONSTRAINT pk_findings PRIMARY KEY (id), 
	CONSTRAINT ck_findings_one_target CHECK ((group_id IS NULL) <> (item_id IS NULL)), 
	CONSTRAINT fk_findings_campaign_id FOREIGN KEY(campaign_id) REFERENCES campaigns (id), 
	CONSTRAINT fk_findings_change_id FOREIGN KEY(change_id) REFERENCES changes (id), 
	CONSTRAINT fk_findings_group_id FOREIGN KEY(group_id) REFERENCES item_groups (id), 
	CONSTRAINT fk_findings_item_id FOREIGN KEY(item_id) REFERENCES items (id), 
	CONSTRAINT fk_findings_site_id FOREIGN KEY(site_id) REFERENCES sites (id), 
	CONSTRAINT uq_findings_site_id_date_key_group_id UNIQUE (site_id, date, "key", group_id), 
	CONSTRAINT uq_findings_site_id_date_key_item_id UNIQUE (site_id, date, "key", item_id)
);
INSERT INTO "findings" VALUES(1,3,'2020-01-01','','',NULL,3,NULL,1,25);
INSERT INTO "findings" VALUES(2,3,'2020-01-01','','',NULL,NULL,5,0,26);
CREATE TABLE group_members (
	group_id INTEGER NOT NULL, 
	item_id INTEGER NOT NULL, 
	CONSTRAINT pk_group_members PRIMARY KEY (group_id, item_id), 
	CONSTRAINT fk_group_members_group_id FOREIGN KEY(group_id) REFERENCES item_groups (id) ON DELETE CASCADE, 
	CONSTRAINT fk_group_members_item_id FOREIGN KEY(item_id) REFERENCES items (id)
);
INSERT INTO "group_members" VALUES(3,1);
INSERT INTO "group_members" VALUES(3,2);
INSERT INTO "group_members" VALUES(4,3);
INSERT INTO "group_members" VALUES(4,4);
CREATE TABLE identifications (
	id INTEGER NOT NULL, 
	visit_id INTEGER NOT NULL, 
	quadrant_id INTEGER, 
	polymer TEXT NOT NULL, 
	wording TEXT NOT NULL, 
	count INTEGER NOT NULL, 
	particle TEXT, 
	batch TEXT, 
	shape TEXT, 
	colour TEXT, 
	size_mm DOUBLE, 
	method TEXT, 
	score DOUBLE, 
	change_id INTEGER, 
	CONSTRAINT pk_identifications PRIMARY KEY (id), 
	CONSTRAINT ck_identifications_count CHECK (count BETWEEN 0 AND 1000000000 AND count = CAST(count AS INTEGER)), 
	CONSTRAINT ck_identifications_score CHECK (score BETWEEN 0 AND 1), 
	CONSTRAINT ck_identifications_size_mm CHECK (size_mm BETWEEN 1e-06 AND 1000), 
	CONSTRAINT fk_identifications_change_id FOREIGN KEY(change_id) REFERENCES changes (id), 
	CONSTRAINT fk_identifications_quadrant_id FOREIGN KEY(quadrant_id) REFERENCES quadrants (id), 
	CONSTRAINT fk_identifications_visit_id FOREIGN KEY(visit_id) REFERENCES visits (id)
);
INSERT INTO "identifications" VALUES(1,2,NULL,'PE','polyethylene',9,NULL,NULL,NULL,NULL,NULL,NULL,NULL,13);
INSERT INTO "identifications" VALUES(2,2,NULL,'PP','PP',4,NULL,NULL,NULL,NULL,NULL,NULL,NULL,13);
INSERT INTO "identifications" VALUES(3,3,4,'PE','PE',1,'p1',NULL,NULL,NULL,NULL,NULL,NULL,14);
INSERT INTO "identifications" VALUES(4,2,1,'PP','polopropylene',1,NULL,'',NULL,NULL,NULL,NULL,NULL,29);
INSERT INTO "identifications" VALUES(5,2,1,'PS','PS',1,NULL,'run 2',NULL,NULL,NULL,NULL,NULL,29);
CREATE TABLE item_groups (
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	rule TEXT NOT NULL, 
	change_id INTEGER, 
	CONSTRAINT pk_item_groups PRIMARY KEY (id), 
	CONSTRAINT ck_item_groups_rule CHECK (rule IN ('members', 'total', 'macro')), 
	CONSTRAINT fk_item_groups_change_id FOREIGN KEY(change_id) REFERENCES changes (id), 
	CONSTRAINT uq_item_groups_key UNIQUE ("key")
);
INSERT INTO "item_groups" VALUES(1,'total','total','total',NULL);
INSERT INTO "item_groups" VALUES(2,'macro','macro','macro',NULL);
INSERT INTO "item_groups" VALUES(3,'fhp','fhp','members',NULL);
INSERT INTO "item_groups" VALUES(4,'caps','caps','members',16);
CREATE TABLE items (
	id INTEGER NOT NULL, 
	code TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	list TEXT NOT NULL, 
	name TEXT, 
	category TEXT, 
	in_total BOOLEAN NOT NULL, 
	in_macro BOOLEAN NOT NULL, 
	change_id INTEGER, 
	CONSTRAINT pk_items PRIMARY KEY (id), 
	CONSTRAINT ck_items_list CHECK (list IN ('G', 'J', 'OSPAR', 'own')), 
	CONSTRAINT fk_items_change_id FOREIGN KEY(change_id) REFERENCES changes (id), 
	CONSTRAINT uq_items_key UNIQUE ("key")
);
INSERT INTO "items" VALUES(1,'G96','g96','G','Towels',NULL,1,1,NULL);
INSERT INTO "items" VALUES(2,'G144','g144','G',NULL,NULL,1,1,NULL);
INSERT INTO "items" VALUES(3,'G21','g21','G',NULL,NULL,1,1,16);
INSERT INTO "items" VALUES(4,'G22','g22','G',NULL,NULL,1,1,16);
INSERT INTO "items" VALUES(5,'G27','g27','G',NULL,NULL,1,1,17);
INSERT INTO "items" VALUES(6,'G30','g30','G',NULL,NULL,1,1,23);
INSERT INTO "items" VALUES(7,'Nurdles','nurdles','own','Pellets',NULL,1,1,28);
CREATE TABLE litter_posteriors (
	site_id INTEGER NOT NULL, 
	group_id INTEGER NOT NULL, 
	surveys INTEGER NOT NULL, 
	length_m DOUBLE NOT NULL, 
	items BIGINT NOT NULL, 
	per_100m DOUBLE, 
	per_100m_low DOUBLE, 
	per_100m_high DOUBLE, 
	prior_centre DOUBLE NOT NULL, 
	CONSTRAINT pk_litter_posteriors PRIMARY KEY (site_id, group_id), 
	CONSTRAINT fk_litter_posteriors_group_id FOREIGN KEY(group_id) REFERENCES item_groups (id) ON DELETE CASCADE, 
	CONSTRAINT fk_litter_posteriors_site_id FOREIGN KEY(site_id) REFERENCES sites (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "litter_posteriors" VALUES(1,1,3,150.0,62,41.8802667139088,2.23400792114703712338e+01,9.29273096905206443842e+01,10.0);
INSERT INTO "litter_posteriors" VALUES(1,2,3,150.0,62,41.8802667139088,2.23400792114703712338e+01,9.29273096905206443842e+01,10.0);
INSERT INTO "litter_posteriors" VALUES(1,3,3,150.0,3,1.81138882431673886586e+00,5.08377960455478894452e-01,5.52415025431970097002e+00,1.0);
INSERT INTO "litter_posteriors" VALUES(1,4,3,150.0,0,0.0923394987213839,2.16714681259803096727e-03,1.29707659588123669358e+00,1.0);
INSERT INTO "litter_posteriors" VALUES(2,1,3,300.0,11,4.0467411762923806151e+00,1.54215152740320204927e+00,1.78764347167546233663e+01,10.0);
INSERT INTO "litter_posteriors" VALUES(2,2,3,300.0,11,4.0467411762923806151e+00,1.54215152740320204927e+00,1.78764347167546233663e+01,10.0);
INSERT INTO "litter_posteriors" VALUES(2,3,3,300.0,0,6.08278487149614410789e-02,1.66990683170897802854e-03,7.97678477947018294003e-01,1.0);
INSERT INTO "litter_posteriors" VALUES(2,4,3,300.0,11,3.66559362841366542795e+00,1.38445212921270055517e+00,1.28277630996987319629e+01,1.0);
CREATE TABLE polymer_names (
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	polymer TEXT NOT NULL, 
	change_id INTEGER, 
	CONSTRAINT pk_polymer_names PRIMARY KEY (id), 
	CONSTRAINT fk_polymer_names_change_id FOREIGN KEY(change_id) REFERENCES changes (id), 
	CONSTRAINT uq_polymer_names_key UNIQUE ("key")
);
INSERT INTO "polymer_names" VALUES(1,'polopropylene','polopropylene','PP',29);
CREATE TABLE quadrants (
	id INTEGER NOT NULL, 
	visit_id INTEGER NOT NULL, 
	label TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	date DATE, 
	area_m2 DOUBLE, 
	count INTEGER, 
	fraction_counted DOUBLE, 
	dry_mass_kg DOUBLE, 
	depth_cm DOUBLE, 
	mesh_um DOUBLE, 
	notes TEXT, 
	change_id INTEGER, 
	CONSTRAINT pk_quadrants PRIMARY KEY (id), 
	CONSTRAINT ck_quadrants_area_m2 CHECK (area_m2 BETWEEN 1e-06 AND 100), 
	CONSTRAINT ck_quadrants_count CHECK (count BETWEEN 0 AND 1000000000 AND count = CAST(count AS INTEGER)), 
	CONSTRAINT ck_quadrants_counted_has_area CHECK (count IS NULL OR area_m2 IS NOT NULL), 
	CONSTRAINT ck_quadrants_depth_cm CHECK (depth_cm BETWEEN 0 AND 1000), 
	CONSTRAINT ck_quadrants_dry_mass_kg CHECK (dry_mass_kg BETWEEN 1e-06 AND 10000), 
	CONSTRAINT ck_quadrants_fraction_counted CHECK (fraction_counted BETWEEN 1e-06 AND 1), 
	CONSTRAINT ck_quadrants_mesh_um CHECK (mesh_um BETWEEN 0.01 AND 100000), 
	CONSTRAINT fk_quadrants_change_id FOREIGN KEY(change_id) REFERENCES changes (id), 
	CONSTRAINT fk_quadrants_visit_id FOREIGN KEY(visit_id) REFERENCES visits (id), 
	CONSTRAINT uq_quadrants_visit_id_key UNIQUE (visit_id, "key")
);
INSERT INTO "quadrants" VALUES(1,2,'Q1','q1','2024-03-14',0.0625,23,NULL,2.0,NULL,NULL,NULL,7);
INSERT INTO "quadrants" VALUES(2,2,'Q2','q2','2024-03-14',0.0625,8,NULL,2.0,NULL,NULL,NULL,9);
INSERT INTO "quadrants" VALUES(3,2,'Q3','q3','2024-03-15',0.0625,NULL,NULL,NULL,NULL,NULL,NULL,11);
INSERT INTO "quadrants" VALUES(4,3,'Q1','q1',NULL,0.0625,40,3.33333333333333314829e-01,NULL,NULL,NULL,NULL,12);
CREATE TABLE regions (
	id INTEGER NOT NULL, 
	path TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	parent_id INTEGER, 
	pool_id INTEGER NOT NULL, 
	change_id INTEGER, 
	CONSTRAINT pk_regions PRIMARY KEY (id), 
	CONSTRAINT fk_regions_change_id FOREIGN KEY(change_id) REFERENCES changes (id), 
	CONSTRAINT fk_regions_parent_id FOREIGN KEY(parent_id) REFERENCES regions (id), 
	CONSTRAINT uq_regions_key UNIQUE ("key")
);
INSERT INTO "regions" VALUES(1,'Coast','coast',NULL,1,1);
INSERT INTO "regions" VALUES(2,'Coast/Bay','coast/bay',1,1,1);
CREATE TABLE revisions (
	id INTEGER NOT NULL, 
	change_id INTEGER NOT NULL, 
	table_name TEXT NOT NULL, 
	record_id INTEGER NOT NULL, 
	old_values TEXT, 
	new_values TEXT, 
	CONSTRAINT pk_revisions PRIMARY KEY (id), 
	CONSTRAINT fk_revisions_change_id FOREIGN KEY(change_id) REFERENCES changes (id)
);
INSERT INTO "revisions" VALUES(1,8,'quadrants',1,'{"id": 1, "visit_id": 2, "label": "Q1", "key": "q1", "date": "2024-03-14", "area_m2": 0.0625, "count": null, "fraction_counted": null, "dry_mass_kg": 2.0, "depth_cm": null, "mesh_um": null, "notes": null, "change_id": 7}','{"id": 1, "visit_id": 2, "label": "Q1", "key": "q1", "date": "2024-03-14", "area_m2": 0.0625, "count": 23, "fraction_counted": null, "dry_mass_kg": 2.0, "depth_cm": null, "mesh_um": null, "notes": null, "change_id": 7}');
INSERT INTO "revisions" VALUES(2,10,'quadrants',2,'{"id": 2, "visit_id": 2, "label": "Q2", "key": "q2", "date": "2024-03-14", "area_m2": 0.0625, "count": null, "fraction_counted": null, "dry_mass_kg": 2.0, "depth_cm": null, "mesh_um": null, "notes": null, "change_id": 9}','{"id": 2, "visit_id": 2, "label": "Q2", "key": "q2", "date": "2024-03-14", "area_m2": 0.0625, "count": 7, "fraction_counted": null, "dry_mass_kg": 2.0, "depth_cm": null, "mesh_um": null, "notes": null, "change_id": 9}');
INSERT INTO "revisions" VALUES(3,28,'items',1,'{"id": 1, "code": "G96", "key": "g96", "list": "G", "name": null, "category": null, "in_total": true, "in_macro": true, "change_id": null}','{"id": 1, "code": "G96", "key": "g96", "list": "G", "name": "Towels", "category": null, "in_total": true, "in_macro": true, "change_id": null}');
INSERT INTO "revisions" VALUES(4,30,'campaigns',2,'{"id": 2, "name": "autumn", "key": "autumn", "closed": false, "max_days_apart": 14, "model": "poisson", "area": 0.0625, "expect": null, "prior_shape": null, "patchiness": null, "polymer_weight": null, "abundance_weight": null, "budget_quadrants": null, "count_ratio": null, "id_ratio": null, "budget": null, "fixed_cost": null, "quadrant_cost": null, "area_cost": null, "count_cost": null, "id_cost": null, "min_identified": null, "gamma_shape": null, "gamma_rate": null, "notes": null, "change_id": 5, "parts": [["NPP", "PE", "PP"], [0.5, 2.0, 1.0]]}','{"id": 2, "name": "autumn", "key": "autumn", "closed": true, "max_days_apart": 14, "model": "poisson", "area": 0.0625, "expect": null, "prior_shape": null, "patchiness": null, "polymer_weight": null, "abundance_weight": null, "budget_quadrants": null, "count_ratio": null, "id_ratio": null, "budget": null, "fixed_cost": null, "quadrant_cost": null, "area_cost": null, "count_cost": null, "id_cost": null, "min_identified": null, "gamma_shape": null, "gamma_rate": null, "notes": null, "change_id": 5, "parts": [["NPP", "PE", "PP"], [0.5, 2.0, 1.0]]}');
INSERT INTO "revisions" VALUES(5,31,'quadrants',2,'{"id": 2, "visit_id": 2, "label": "Q2", "key": "q2", "date": "2024-03-14", "area_m2": 0.0625, "count": 7, "fraction_counted": null, "dry_mass_kg": 2.0, "depth_cm": null, "mesh_um": null, "notes": null, "change_id": 9}','{"id": 2, "visit_id": 2, "label": "Q2", "key": "q2", "date": "2024-03-14", "area_m2": 0.0625, "count": 8, "fraction_counted": null, "dry_mass_kg": 2.0, "depth_cm": null, "mesh_um": null, "notes": null, "change_id": 9}');
CREATE TABLE site_aliases (
	id INTEGER NOT NULL, 
	site_id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	change_id INTEGER, 
	CONSTRAINT pk_site_aliases PRIMARY KEY (id), 
	CONSTRAINT fk_site_aliases_change_id FOREIGN KEY(change_id) REFERENCES changes (id), 
	CONSTRAINT fk_site_aliases_site_id FOREIGN KEY(site_id) REFERENCES sites (id), 
	CONSTRAINT uq_site_aliases_key UNIQUE ("key")
);
INSERT INTO "site_aliases" VALUES(1,1,'N1','n1',1);
CREATE TABLE sites (
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	region_id INTEGER, 
	latitude DOUBLE, 
	longitude DOUBLE, 
	notes TEXT, 
	change_id INTEGER, 
	CONSTRAINT pk_sites PRIMARY KEY (id), 
	CONSTRAINT ck_sites_whole_position CHECK ((latitude IS NULL) = (longitude IS NULL)), 
	CONSTRAINT ck_sites_latitude CHECK (latitude BETWEEN -90 AND 90), 
	CONSTRAINT ck_sites_longitude CHECK (longitude BETWEEN -180 AND 180), 
	CONSTRAINT fk_sites_change_id FOREIGN KEY(change_id) REFERENCES changes (id), 
	CONSTRAINT fk_sites_region_id FOREIGN KEY(region_id) REFERENCES regions (id), 
	CONSTRAINT uq_sites_key UNIQUE ("key")
);
INSERT INTO "sites" VALUES(1,'North','north',2,23.2,-106.4,NULL,1);
INSERT INTO "sites" VALUES(2,'South','south',1,-23.5,106.25,'Dunes',2);
INSERT INTO "sites" VALUES(3,'Lone','lone',NULL,NULL,NULL,NULL,3);
CREATE TABLE survey_counts (
	survey_id INTEGER NOT NULL, 
	item_id INTEGER NOT NULL, 
	count INTEGER NOT NULL, 
	CONSTRAINT pk_survey_counts PRIMARY KEY (survey_id, item_id), 
	CONSTRAINT ck_survey_counts_count CHECK (count BETWEEN 0 AND 1000000000 AND count = CAST(count AS INTEGER)), 
	CONSTRAINT fk_survey_counts_item_id FOREIGN KEY(item_id) REFERENCES items (id), 
	CONSTRAINT fk_survey_counts_survey_id FOREIGN KEY(survey_id) REFERENCES surveys (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "survey_counts" VALUES(1,1,1);
INSERT INTO "survey_counts" VALUES(1,5,30);
INSERT INTO "survey_counts" VALUES(2,3,5);
INSERT INTO "survey_counts" VALUES(3,1,1);
INSERT INTO "survey_counts" VALUES(3,5,21);
INSERT INTO "survey_counts" VALUES(4,3,6);
INSERT INTO "survey_counts" VALUES(5,1,1);
INSERT INTO "survey_counts" VALUES(5,5,8);
INSERT INTO "survey_counts" VALUES(6,3,0);
INSERT INTO "survey_counts" VALUES(7,5,2);
INSERT INTO "survey_counts" VALUES(8,5,0);
CREATE TABLE surveys (
	id INTEGER NOT NULL, 
	site_id INTEGER NOT NULL, 
	date DATE NOT NULL, 
	label TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	campaign_id INTEGER, 
	checklist_id INTEGER NOT NULL, 
	length_m DOUBLE, 
	area_m2 DOUBLE, 
	event TEXT, 
	notes TEXT, 
	change_id INTEGER, 
	CONSTRAINT pk_surveys PRIMARY KEY (id), 
	CONSTRAINT ck_surveys_event CHECK (event IN ('monitoring', 'clean-up')), 
	CONSTRAINT ck_surveys_area_m2 CHECK (area_m2 BETWEEN 0.01 AND 100000000), 
	CONSTRAINT ck_surveys_length_m CHECK (length_m BETWEEN 0.1 AND 50000), 
	CONSTRAINT fk_surveys_campaign_id FOREIGN KEY(campaign_id) REFERENCES campaigns (id), 
	CONSTRAINT fk_surveys_change_id FOREIGN KEY(change_id) REFERENCES changes (id), 
	CONSTRAINT fk_surveys_checklist_id FOREIGN KEY(checklist_id) REFERENCES checklists (id), 
	CONSTRAINT fk_surveys_site_id FOREIGN KEY(site_id) REFERENCES sites (id), 
	CONSTRAINT uq_surveys_site_id_date_key UNIQUE (site_id, date, "key")
);
INSERT INTO "surveys" VALUES(1,1,'2021-05-01','','',NULL,1,50.0,NULL,NULL,NULL,17);
INSERT INTO "surveys" VALUES(2,2,'2021-06-01','','',NULL,1,100.0,NULL,NULL,NULL,18);
INSERT INTO "surveys" VALUES(3,1,'2022-05-01','','',NULL,1,50.0,NULL,NULL,NULL,19);
INSERT INTO "surveys" VALUES(4,2,'2022-06-01','','',NULL,1,100.0,NULL,NULL,NULL,20);
INSERT INTO "surveys" VALUES(5,1,'2023-05-01','','',NULL,1,50.0,NULL,NULL,NULL,21);
INSERT INTO "surveys" VALUES(6,2,'2023-06-01','','',NULL,1,100.0,NULL,NULL,NULL,22);
INSERT INTO "surveys" VALUES(7,1,'2023-05-01','b','b',NULL,2,NULL,NULL,NULL,NULL,23);
INSERT INTO "surveys" VALUES(8,3,'2023-01-01','','',2,1,NULL,NULL,'clean-up',NULL,24);
CREATE TABLE tallies (
	id INTEGER NOT NULL, 
	site_id INTEGER NOT NULL, 
	until DATE NOT NULL, 
	campaign_id INTEGER, 
	campaign_key INTEGER NOT NULL, 
	group_id INTEGER, 
	item_id INTEGER, 
	surveys INTEGER NOT NULL, 
	found INTEGER NOT NULL, 
	change_id INTEGER, 
	CONSTRAINT pk_tallies PRIMARY KEY (id), 
	CONSTRAINT ck_tallies_one_target CHECK ((group_id IS NULL) <> (item_id IS NULL)), 
	CONSTRAINT ck_tallies_campaign_key CHECK (campaign_key = COALESCE(campaign_id, 0)), 
	CONSTRAINT ck_tallies_found_within_surveys CHECK (found <= surveys), 
	CONSTRAINT ck_tallies_found CHECK (found BETWEEN 0 AND 1000000000 AND found = CAST(found AS INTEGER)), 
	CONSTRAINT ck_tallies_surveys CHECK (surveys BETWEEN 1 AND 1000000 AND surveys = CAST(surveys AS INTEGER)), 
	CONSTRAINT fk_tallies_campaign_id FOREIGN KEY(campaign_id) REFERENCES campaigns (id), 
	CONSTRAINT fk_tallies_change_id FOREIGN KEY(change_id) REFERENCES changes (id), 
	CONSTRAINT fk_tallies_group_id FOREIGN KEY(group_id) REFERENCES item_groups (id), 
	CONSTRAINT fk_tallies_item_id FOREIGN KEY(item_id) REFERENCES items (id), 
	CONSTRAINT fk_tallies_site_id FOREIGN KEY(site_id) REFERENCES sites (id), 
	CONSTRAINT uq_tallies_site_id_until_campaign_key_group_id UNIQUE (site_id, until, campaign_key, group_id), 
	CONSTRAINT uq_tallies_site_id_until_campaign_key_item_id UNIQUE (site_id, until, campaign_key, item_id)
);
INSERT INTO "tallies" VALUES(1,2,'2019-12-31',NULL,0,3,NULL,9,4,27);
CREATE TABLE visit_progress (
	visit_id INTEGER NOT NULL, 
	last_date DATE, 
	quadrants_planned INTEGER, 
	quadrants_collected INTEGER NOT NULL, 
	quadrants_counted INTEGER NOT NULL, 
	particles BIGINT NOT NULL, 
	particles_waiting BIGINT NOT NULL, 
	particles_analysed BIGINT NOT NULL, 
	particles_identified BIGINT NOT NULL, 
	abundance_precision DOUBLE, 
	share_precision DOUBLE, 
	budget_unit TEXT, 
	budget DOUBLE, 
	budget_spent DOUBLE, 
	budget_left DOUBLE, 
	more_quadrants INTEGER, 
	identify BIGINT, 
	step TEXT, 
	next_step TEXT, 
	CONSTRAINT pk_visit_progress PRIMARY KEY (visit_id), 
	CONSTRAINT fk_visit_progress_visit_id FOREIGN KEY(visit_id) REFERENCES visits (id) ON DELETE CASCADE
);
INSERT INTO "visit_progress" VALUES(1,NULL,7,0,0,0,0,0,0,NULL,NULL,'quadrants',8.0,0.0,8.0,7,0,'collect','Collect 7 quadrants. If you can, count the first few before collecting the rest: the advice then adapts. Expect by the end: abundance to ±34% and polymer shares to ±13 points (one standard error). Budget left: 8 of 8 quadrants'' worth.');
INSERT INTO "visit_progress" VALUES(2,'2024-03-15',10,3,2,31,16,15,15,1.5760054197237,1.98182775207342065648e-01,'quadrants',12.0,3.74479999999999968451e+00,8.2552,7,16,'collect','Collect 7 more quadrants. Count the 1 quadrant that is waiting. Identify last. If you stop now, send 16 particles to the spectrometer. Expect by the end: abundance to ±23% and polymer shares to ±8 points (one standard error). Budget left: 8.26 of 12 quadrants'' worth.');
INSERT INTO "visit_progress" VALUES(3,NULL,NULL,1,1,40,39,1,1,2.59839303953307121375e-01,3.85740093096835545694e-01,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE visits (
	id INTEGER NOT NULL, 
	site_id INTEGER NOT NULL, 
	campaign_id INTEGER NOT NULL, 
	expect DOUBLE, 
	patchiness DOUBLE, 
	budget DOUBLE, 
	change_id INTEGER, 
	CONSTRAINT pk_visits PRIMARY KEY (id), 
	CONSTRAINT ck_visits_budget CHECK (budget BETWEEN 0 AND 1e+18), 
	CONSTRAINT ck_visits_expect CHECK (expect BETWEEN 0 AND 1e+18), 
	CONSTRAINT ck_visits_patchiness CHECK (patchiness BETWEEN 0 AND 1e+18), 
	CONSTRAINT fk_visits_campaign_id FOREIGN KEY(campaign_id) REFERENCES campaigns (id), 
	CONSTRAINT fk_visits_change_id FOREIGN KEY(change_id) REFERENCES changes (id), 
	CONSTRAINT fk_visits_site_id FOREIGN KEY(site_id) REFERENCES sites (id), 
	CONSTRAINT uq_visits_site_id_campaign_id UNIQUE (site_id, campaign_id)
);
INSERT INTO "visits" VALUES(1,2,1,50.0,NULL,8.0,6);
INSERT INTO "visits" VALUES(2,1,1,NULL,NULL,NULL,7);
INSERT INTO "visits" VALUES(3,2,2,NULL,NULL,NULL,12);
CREATE INDEX ix_campaigns_change_id ON campaigns (change_id);
CREATE INDEX ix_checklists_change_id ON checklists (change_id);
CREATE INDEX ix_item_groups_change_id ON item_groups (change_id);
CREATE INDEX ix_items_change_id ON items (change_id);
CREATE INDEX ix_polymer_names_change_id ON polymer_names (change_id);
CREATE INDEX ix_regions_change_id ON regions (change_id);
CREATE INDEX ix_regions_parent_id ON regions (parent_id);
CREATE INDEX ix_regions_pool_id ON regions (pool_id);
CREATE INDEX ix_revisions_change_id ON revisions (change_id);
CREATE INDEX ix_revisions_table_name_record_id ON revisions (table_name, record_id);
CREATE INDEX ix_blanks_change_id ON blanks (change_id);
CREATE INDEX ix_sites_change_id ON sites (change_id);
CREATE UNIQUE INDEX ix_sites_name ON sites (name);
CREATE INDEX ix_sites_region_id ON sites (region_id);
CREATE INDEX ix_findings_campaign_id ON findings (campaign_id);
CREATE INDEX ix_findings_change_id ON findings (change_id);
CREATE INDEX ix_findings_group_id ON findings (group_id);
CREATE INDEX ix_findings_item_id ON findings (item_id);
CREATE INDEX ix_site_aliases_change_id ON site_aliases (change_id);
CREATE INDEX ix_site_aliases_site_id ON site_aliases (site_id);
CREATE INDEX ix_surveys_campaign_id ON surveys (campaign_id);
CREATE INDEX ix_surveys_change_id ON surveys (change_id);
CREATE INDEX ix_tallies_campaign_id ON tallies (campaign_id);
CREATE INDEX ix_tallies_change_id ON tallies (change_id);
CREATE INDEX ix_tallies_group_id ON tallies (group_id);
CREATE INDEX ix_tallies_item_id ON tallies (item_id);
CREATE INDEX ix_visits_campaign_id ON visits (campaign_id);
CREATE INDEX ix_visits_change_id ON visits (change_id);
CREATE INDEX ix_quadrants_change_id ON quadrants (change_id);
CREATE INDEX ix_class_counts_change_id ON class_counts (change_id);
CREATE INDEX ix_identifications_change_id ON identifications (change_id);
CREATE INDEX ix_identifications_quadrant_id ON identifications (quadrant_id);
CREATE INDEX ix_identifications_visit_id ON identifications (visit_id);
CREATE VIEW site_abundance AS SELECT sites.name AS site, campaigns.name AS campaign, abundance_posteriors.model, abundance_posteriors.quadrants, abundance_posteriors.area_m2, abundance_posteriors.particles, abundance_posteriors.per_m2, abundance_posteriors.per_m2_low, abundance_posteriors.per_m2_high, abundance_posteriors.patchiness, abundance_posteriors.dispersion_index, abundance_posteriors.per_kg, abundance_posteriors.per_kg_low, abundance_posteriors.per_kg_high, abundance_posteriors.corrected_per_m2, abundance_posteriors.corrected_per_m2_low, abundance_posteriors.corrected_per_m2_high, abundance_posteriors.confirmed_per_m2, abundance_posteriors.confirmed_per_m2_low, abundance_posteriors.confirmed_per_m2_high, (SELECT count(blanks.id) AS count_1 
FROM blanks 
WHERE blanks.campaign_id = campaigns.id) AS blanks, CASE WHEN (abundance_posteriors.model = coalesce(campaigns.model, 'patchy')) THEN 1 ELSE 0 END AS is_campaign_model, regions.path AS region, sites.latitude, sites.longitude 
FROM sites LEFT OUTER JOIN regions ON regions.id = sites.region_id JOIN visits ON sites.id = visits.site_id JOIN campaigns ON campaigns.id = visits.campaign_id JOIN abundance_posteriors ON visits.id = abundance_posteriors.visit_id;
CREATE VIEW site_composition AS SELECT sites.name AS site, campaigns.name AS campaign, composition_posteriors.polymer, composition_posteriors.identified, composition_posteriors.share, composition_posteriors.share_low, composition_posteriors.share_high, composition_posteriors.detected, regions.path AS region, sites.latitude, sites.longitude 
FROM sites LEFT OUTER JOIN regions ON regions.id = sites.region_id JOIN visits ON sites.id = visits.site_id JOIN campaigns ON campaigns.id = visits.campaign_id JOIN composition_posteriors ON visits.id = composition_posteriors.visit_id;
CREATE VIEW site_encounter AS SELECT sites.name AS site, item_groups.name AS target, encounter_posteriors.surveys, encounter_posteriors.found, encounter_posteriors.effective_surveys, encounter_posteriors.last_date, encounter_posteriors.chance, encounter_posteriors.chance_low, encounter_posteriors.chance_high, regions.path AS region, sites.latitude, sites.longitude 
FROM sites LEFT OUTER JOIN regions ON regions.id = sites.region_id JOIN encounter_posteriors ON sites.id = encounter_posteriors.site_id JOIN item_groups ON item_groups.id = encounter_posteriors.group_id;
CREATE VIEW site_litter AS SELECT sites.name AS site, item_groups.name AS target, litter_posteriors.surveys, litter_posteriors.length_m, litter_posteriors.items, litter_posteriors.per_100m, litter_posteriors.per_100m_low, litter_posteriors.per_100m_high, litter_posteriors.prior_centre, regions.path AS region, sites.latitude, sites.longitude 
FROM sites LEFT OUTER JOIN regions ON regions.id = sites.region_id JOIN litter_posteriors ON sites.id = litter_posteriors.site_id JOIN item_groups ON item_groups.id = litter_posteriors.group_id;
CREATE VIEW survey_items AS SELECT sites.name AS site, surveys.id AS survey_id, surveys.date, surveys.label AS survey, campaigns.name AS campaign, surveys.event, surveys.length_m, items.code AS item, items.name AS item_name, items.category, survey_counts.count, (CAST(survey_counts.count AS DOUBLE) * 100) / (surveys.length_m + 0.0) AS per_100m, items.in_total, items.in_macro, regions.path AS region, sites.latitude, sites.longitude 
FROM sites LEFT OUTER JOIN regions ON regions.id = sites.region_id JOIN surveys ON sites.id = surveys.site_id LEFT OUTER JOIN campaigns ON campaigns.id = surveys.campaign_id JOIN survey_counts ON survey_counts.survey_id = surveys.id JOIN items ON items.id = survey_counts.item_id 
WHERE survey_counts.count > 0;
CREATE VIEW survey_totals AS SELECT sites.name AS site, surveys.id AS survey_id, surveys.date, surveys.label AS survey, campaigns.name AS campaign, surveys.event, surveys.length_m, (SELECT coalesce(sum(survey_counts.count), 0) AS coalesce_1 
FROM survey_counts JOIN items ON items.id = survey_counts.item_id 
WHERE survey_counts.survey_id = surveys.id AND items.in_total = 1) AS total, (CAST((SELECT coalesce(sum(survey_counts.count), 0) AS coalesce_1 
FROM survey_counts JOIN items ON items.id = survey_counts.item_id 
WHERE survey_counts.survey_id = surveys.id AND items.in_total = 1) AS DOUBLE) * 100) / (surveys.length_m + 0.0) AS total_per_100m, (SELECT coalesce(sum(survey_counts.count), 0) AS coalesce_2 
FROM survey_counts JOIN items ON items.id = survey_counts.item_id 
WHERE survey_counts.survey_id = surveys.id AND items.in_macro = 1) AS macro, (CAST((SELECT coalesce(sum(survey_counts.count), 0) AS coalesce_2 
FROM survey_counts JOIN items ON items.id = survey_counts.item_id 
WHERE survey_counts.survey_id = surveys.id AND items.in_macro = 1) AS DOUBLE) * 100) / (surveys.length_m + 0.0) AS macro_per_100m, regions.path AS region, sites.latitude, sites.longitude 
FROM sites LEFT OUTER JOIN regions ON regions.id = sites.region_id JOIN surveys ON sites.id = surveys.site_id LEFT OUTER JOIN campaigns ON campaigns.id = surveys.campaign_id;
CREATE VIEW campaign_progress AS SELECT sites.name AS site, campaigns.name AS campaign, visit_progress.last_date, visit_progress.quadrants_planned, visit_progress.quadrants_collected, visit_progress.quadrants_counted, visit_progress.particles, visit_progress.particles_waiting, visit_progress.particles_analysed, visit_progress.particles_identified, visit_progress.abundance_precision, visit_progress.share_precision, visit_progress.budget_unit, visit_progress.budget, visit_progress.budget_spent, visit_progress.budget_left, visit_progress.more_quadrants, visit_progress.identify, visit_progress.step, visit_progress.next_step, campaigns.closed, regions.path AS region, sites.latitude, sites.longitude 
FROM sites LEFT OUTER JOIN regions ON regions.id = sites.region_id JOIN visits ON sites.id = visits.site_id JOIN campaigns ON campaigns.id = visits.campaign_id JOIN visit_progress ON visits.id = visit_progress.visit_id;
CREATE VIEW site_summary AS SELECT sites.name AS site, (SELECT site_aliases.name 
FROM site_aliases 
WHERE site_aliases.site_id = sites.id ORDER BY site_aliases.id
 LIMIT 1 OFFSET 0) AS alias, campaigns.name AS campaign, abundance_posteriors.per_m2, abundance_posteriors.per_m2_low, abundance_posteriors.per_m2_high, abundance_posteriors.corrected_per_m2, abundance_posteriors.corrected_per_m2_low, abundance_posteriors.corrected_per_m2_high, abundance_posteriors.confirmed_per_m2, abundance_posteriors.confirmed_per_m2_low, abundance_posteriors.confirmed_per_m2_high, abundance_posteriors.quadrants, abundance_posteriors.particles, (SELECT composition_posteriors.polymer 
FROM composition_posteriors 
WHERE composition_posteriors.visit_id = visits.id AND composition_posteriors.polymer != 'NPP' AND composition_posteriors.detected = 1 ORDER BY composition_posteriors.share DESC, composition_posteriors.polymer
 LIMIT 1 OFFSET 0) AS top_polymer, (SELECT composition_posteriors.share 
FROM composition_posteriors 
WHERE composition_posteriors.visit_id = visits.id AND composition_posteriors.polymer != 'NPP' AND composition_posteriors.detected = 1 ORDER BY composition_posteriors.share DESC, composition_posteriors.polymer
 LIMIT 1 OFFSET 0) AS top_polymer_share, (SELECT count(surveys.id) AS count_1 
FROM surveys 
WHERE surveys.site_id = sites.id) AS surveys, (SELECT max(surveys.date) AS max_1 
FROM surveys 
WHERE surveys.site_id = sites.id) AS last_survey, litter_posteriors.items AS macro_items, litter_posteriors.per_100m AS per_100m, litter_posteriors.per_100m_low, litter_posteriors.per_100m_high, regions.path AS region, sites.latitude, sites.longitude 
FROM sites LEFT OUTER JOIN regions ON regions.id = sites.region_id LEFT OUTER JOIN visits ON visits.id = (SELECT visits_1.id 
FROM visits AS visits_1 JOIN visit_progress AS visit_progress_1 ON visit_progress_1.visit_id = visits_1.id 
WHERE visit_progress_1.quadrants_counted + visit_progress_1.particles_identified > 0 AND visits_1.site_id = sites.id ORDER BY CASE WHEN (NOT (EXISTS (SELECT visits_2.id 
FROM visits AS visits_2 JOIN visit_progress AS visit_progress_2 ON visit_progress_2.visit_id = visits_2.id 
WHERE visit_progress_2.quadrants_counted + visit_progress_2.particles_identified > 0 AND visits_2.site_id = visits_1.site_id AND visit_progress_2.last_date IS NULL))) THEN visit_progress_1.last_date END DESC, visits_1.id DESC
 LIMIT 1 OFFSET 0) LEFT OUTER JOIN campaigns ON campaigns.id = visits.campaign_id LEFT OUTER JOIN abundance_posteriors ON abundance_posteriors.visit_id = visits.id AND abundance_posteriors.model = coalesce(campaigns.model, 'patchy') LEFT OUTER JOIN litter_posteriors ON litter_posteriors.site_id = sites.id AND litter_posteriors.group_id = (SELECT item_groups.id 
FROM item_groups 
WHERE item_groups."key" = 'macro');
COMMIT;
