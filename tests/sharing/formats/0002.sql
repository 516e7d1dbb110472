-- A store of made-up records, as format 0002 held them. It is never edited.
BEGIN TRANSACTION;
CREATE TABLE "abundance_posteriors" (
	visit_id INTEGER NOT NULL, 
	model TEXT NOT NULL, 
	quadrants INTEGER NOT NULL, 
	area_m2 DOUBLE, 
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
	corrected_per_kg DOUBLE, 
	corrected_per_kg_low DOUBLE, 
	corrected_per_kg_high DOUBLE, 
	confirmed_per_kg DOUBLE, 
	confirmed_per_kg_low DOUBLE, 
	confirmed_per_kg_high DOUBLE, 
	per_l DOUBLE, 
	per_l_low DOUBLE, 
	per_l_high DOUBLE, 
	corrected_per_l DOUBLE, 
	corrected_per_l_low DOUBLE, 
	corrected_per_l_high DOUBLE, 
	confirmed_per_l DOUBLE, 
	confirmed_per_l_low DOUBLE, 
	confirmed_per_l_high DOUBLE, 
	dry_mass_kg DOUBLE, 
	volume_l DOUBLE, 
	mesh_um DOUBLE, 
	depth_cm DOUBLE, 
	above_blanks DOUBLE, 
	unit TEXT NOT NULL, 
	blanks INTEGER NOT NULL, 
	CONSTRAINT pk_abundance_posteriors PRIMARY KEY (visit_id, model), 
	CONSTRAINT fk_abundance_posteriors_visit_id FOREIGN KEY(visit_id) REFERENCES visits (id) ON DELETE CASCADE
);
INSERT INTO "abundance_posteriors" VALUES(3,'patchy',1,0.020833333333333332,40,2159.5308080630539,746.3105899199868,14879.731165054114,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1918.4392077056566,617.07286225265,13248.849478186758,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'m2',0);
INSERT INTO "abundance_posteriors" VALUES(3,'poisson',1,0.020833333333333332,40,1928.0236225491551,1470.2755769160162,2472.2282090934286,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1738.1367771765222,1080.9814278841132,2331.0521947492812,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'m2',0);
INSERT INTO "abundance_posteriors" VALUES(2,'poisson',2,0.125,30,241.33857666044924,176.15149650761887,320.92839139505088,NULL,8.5333333333333332,7.5418305206390386,5.5047342658630898,10.02901223109534,NULL,NULL,NULL,233.74449710328608,168.62687941816324,313.0179633118189,NULL,NULL,NULL,7.3045155344776873,5.2695899818176022,9.7818113534943336,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,4.0,NULL,NULL,NULL,NULL,'m2',2);
INSERT INTO "abundance_posteriors" VALUES(4,'poisson',2,0.125,53,425.33630725477502,336.50926989545383,528.57769816534653,NULL,15.867924528301886,54.25208000698661,42.922100751971151,67.42062476598808,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,87.159079355486682,68.956817601527419,108.31510208306281,NULL,NULL,NULL,NULL,NULL,NULL,0.98,0.61,300.0,NULL,NULL,'m2',1);
INSERT INTO "abundance_posteriors" VALUES(2,'patchy',2,0.125,30,259.34571142453183,109.56459901019107,984.42361413720153,1.9448646209327207,8.5333333333333332,8.1045534820166196,3.4238937190684728,30.763237941787509,226.36316298724302,58.229453644386034,947.3985657145206,211.01111841289372,53.297314762277452,888.14540995896425,7.0738488433513416,1.8196704263870647,29.60620517857873,6.5940974504029315,1.6655410863211704,27.754544061217683,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,4.0,NULL,NULL,NULL,0.98138336537881699,'m2',2);
INSERT INTO "abundance_posteriors" VALUES(4,'patchy',2,0.125,53,461.92710132754041,195.19759498872008,1800.1994543074593,1.7910080858811939,15.867924528301886,59.66133695815715,24.974676730833952,236.72367237937473,423.01515224389459,105.6332966589997,1748.2356616165218,NULL,NULL,NULL,54.669855378127622,13.620019109786407,230.04548789424814,NULL,NULL,NULL,93.751391621746635,39.916907917005112,359.89338530053726,85.813555261051164,21.471502374921073,349.32998440200083,NULL,NULL,NULL,0.98,0.61,300.0,NULL,0.97201376421680352,'m2',1);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0002');
CREATE TABLE assessments (
	pool_id INTEGER NOT NULL, 
	region TEXT NOT NULL, 
	surveys INTEGER NOT NULL, 
	sites INTEGER NOT NULL, 
	median_per_100m DOUBLE, 
	status TEXT NOT NULL, 
	more_surveys_needed INTEGER NOT NULL, 
	probability_under DOUBLE, 
	first_date DATE, 
	last_date DATE, 
	period_start DATE, 
	period_end DATE, 
	surveys_left_out INTEGER NOT NULL, 
	left_out_because TEXT, 
	CONSTRAINT pk_assessments PRIMARY KEY (pool_id, region)
);
INSERT INTO "assessments" VALUES(0,'(no region)',0,0,NULL,'too few surveys',40,NULL,NULL,NULL,'2018-05-02','2024-05-01',1,'1 without a length');
INSERT INTO "assessments" VALUES(1,'Coast',7,2,12.0,'too few surveys',33,0.67029827039157419,'2021-05-01','2024-05-01','2018-05-02','2024-05-01',1,'1 without a length');
INSERT INTO "assessments" VALUES(1,'Coast/Bay',4,1,31.0,'too few surveys',36,0.3127995207667732,'2021-05-01','2024-05-01','2018-05-02','2024-05-01',1,'1 without a length');
CREATE TABLE blanks (
	id INTEGER NOT NULL, 
	campaign_id INTEGER NOT NULL, 
	label TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	count INTEGER NOT NULL, 
	change_id INTEGER, batch TEXT, 
	CONSTRAINT pk_blanks PRIMARY KEY (id), 
	CONSTRAINT ck_blanks_count CHECK (count BETWEEN 0 AND 1000000000 AND count = CAST(count AS INTEGER)), 
	CONSTRAINT fk_blanks_campaign_id FOREIGN KEY(campaign_id) REFERENCES campaigns (id), 
	CONSTRAINT fk_blanks_change_id FOREIGN KEY(change_id) REFERENCES changes (id), 
	CONSTRAINT uq_blanks_campaign_id_key UNIQUE (campaign_id, "key")
);
INSERT INTO "blanks" VALUES(1,1,'B1','b1',2,15,NULL);
INSERT INTO "blanks" VALUES(2,1,'B2','b2',1,34,'B7');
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
	change_id INTEGER, area_assumed BOOLEAN, allow_mixed BOOLEAN, mass DOUBLE, volume DOUBLE, fraction DOUBLE, 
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
INSERT INTO "campaigns" VALUES(1,'spring','spring',0,14,NULL,0.0625,200.0,NULL,NULL,NULL,NULL,12.0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,4,1,NULL,NULL,NULL,NULL);
INSERT INTO "campaigns" VALUES(2,'autumn','autumn',1,14,'poisson',0.0625,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,5,1,NULL,NULL,NULL,NULL);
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
INSERT INTO "changes" VALUES(1,'2027-01-09 01:20:25.000000','ana','add site','site North',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(2,'2027-01-09 01:20:25.000000','ana','add site','site South',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(3,'2027-01-09 01:20:25.000000','ana','add site','site Lone',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(4,'2027-01-09 01:20:25.000000','ana','add campaign','campaign spring',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(5,'2027-01-09 01:20:25.000000','ana','add campaign','campaign autumn',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(6,'2027-01-09 01:20:25.000000','ana','enrol','South in spring',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(7,'2027-01-09 01:20:25.000000','ana','log quadrant','quadrant Q1 at North in spring: not counted yet',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(8,'2027-01-09 01:20:25.000000','ana','log count','quadrant Q1 at North in spring: count 23',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(9,'2027-01-09 01:20:25.000000','ana','log quadrant','quadrant Q2 at North in spring: not counted yet',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(10,'2027-01-09 01:20:25.000000','ana','log count','quadrant Q2 at North in spring: count 7',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(11,'2027-01-09 01:20:25.000000','ana','log quadrant','quadrant Q3 at North in spring: not counted yet',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(12,'2027-01-09 01:20:25.000000','ana','log quadrant','quadrant Q1 at South in autumn: count 40',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(13,'2027-01-09 01:20:25.000000','ana','log polymers','polyethylene=9, PP=4 at North in spring',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(14,'2027-01-09 01:20:25.000000','ana','log polymers','PE=1 at South in autumn',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(15,'2027-01-09 01:20:25.000000','ana','log blank','blank B1 in spring: count 2',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(16,'2027-01-09 01:20:25.000000','ana','log spike','spike S1 in spring: 44 of 50 recovered',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(17,'2027-01-09 01:20:25.000000','ana','add group','group caps: G21, G22',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(18,'2027-01-09 01:20:25.000000','ana','log survey','survey at North on 2021-05-01: G27=30, G96=1',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(19,'2027-01-09 01:20:25.000000','ana','log survey','survey at South on 2021-06-01: G21=5',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(20,'2027-01-09 01:20:25.000000','ana','log survey','survey at North on 2022-05-01: G27=21, G96=1',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(21,'2027-01-09 01:20:25.000000','ana','log survey','survey at South on 2022-06-01: G21=6',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(22,'2027-01-09 01:20:25.000000','ana','log survey','survey at North on 2023-05-01: G27=8, G96=1',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(23,'2027-01-09 01:20:25.000000','ana','log survey','survey at South on 2023-06-01: nothing found',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(24,'2027-01-09 01:20:25.000000','ana','log survey','survey at North on 2023-05-01: G27=2',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(25,'2027-01-09 01:20:25.000000','ana','log survey','survey at Lone on 2023-01-01: nothing found',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(26,'2027-01-09 01:20:25.000000','ana','log finding','fhp found at Lone on 2020-01-01',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(27,'2027-01-09 01:20:25.000000','ana','log finding','G27 not found at Lone on 2020-01-01',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(28,'2027-01-09 01:20:25.000000','ana','import','added 1 tally','data frame',NULL,NULL);
INSERT INTO "changes" VALUES(29,'2027-01-09 01:20:25.000000','ana','import','added 1 item; completed 1 item','data frame',NULL,NULL);
INSERT INTO "changes" VALUES(30,'2027-01-09 01:20:25.000000','ana','import','added 1 polymer name, 2 identifications','data frame',NULL,NULL);
INSERT INTO "changes" VALUES(31,'2027-01-09 01:20:25.000000','ana','close campaign','campaign autumn is closed',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(32,'2027-01-09 01:20:25.000000','ana','import','added 1 site, 2 quadrants','0002-cores.csv',NULL,NULL);
INSERT INTO "changes" VALUES(33,'2027-01-09 01:20:25.000000','ana','edit quadrant','quadrant C2 at East in spring: count 14 → 41',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(34,'2027-01-09 01:20:25.000000','ana','log blank','blank B2 in spring: count 1',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(35,'2027-01-09 01:20:26.000000','ana','edit item','item Nurdles: material empty → plastic, macro empty → False',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(36,'2027-01-09 01:20:26.000000','ana','log survey','survey at North on 2024-05-01: 64=9, 15=3',NULL,NULL,NULL);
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
INSERT INTO "checklists" VALUES(1,'8e06b1f56286497db735bc8f189d76b2','G',18);
INSERT INTO "checklists" VALUES(2,'fc0287fd728c77acebbf17898cf48c8c','',24);
INSERT INTO "checklists" VALUES(3,'7ede576e02e248f3c48904dfc61a9a49','OSPAR',36);
CREATE TABLE "class_counts" (
	id INTEGER NOT NULL, 
	quadrant_id INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	label TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	count INTEGER NOT NULL, 
	change_id INTEGER, 
	CONSTRAINT pk_class_counts PRIMARY KEY (id), 
	CONSTRAINT fk_class_counts_change_id FOREIGN KEY(change_id) REFERENCES changes (id), 
	CONSTRAINT uq_class_counts_quadrant_id_kind_key UNIQUE (quadrant_id, kind, "key"), 
	CONSTRAINT fk_class_counts_quadrant_id FOREIGN KEY(quadrant_id) REFERENCES quadrants (id), 
	CONSTRAINT ck_class_counts_count CHECK (count BETWEEN 0 AND 1000000000 AND count = CAST(count AS INTEGER)), 
	CONSTRAINT ck_class_counts_kind CHECK (kind IN ('shape', 'colour', 'size'))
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
	detected BOOLEAN NOT NULL, effective_identified DOUBLE NOT NULL, describes_beach BOOLEAN NOT NULL, unidentified_part DOUBLE NOT NULL, 
	CONSTRAINT pk_composition_posteriors PRIMARY KEY (visit_id, polymer), 
	CONSTRAINT fk_composition_posteriors_visit_id FOREIGN KEY(visit_id) REFERENCES visits (id) ON DELETE CASCADE
);
INSERT INTO "composition_posteriors" VALUES(3,'NPP',0,0.1111111111111111,0.0,0.77148018619367109,0,1.0,1,0.0);
INSERT INTO "composition_posteriors" VALUES(3,'PE',1,0.66666666666666663,0.22851981380632891,0.94703751771158629,1,1.0,1,0.0);
INSERT INTO "composition_posteriors" VALUES(3,'PP',0,0.22222222222222221,0.0,0.77148018619367109,0,1.0,1,0.0);
INSERT INTO "composition_posteriors" VALUES(2,'PE',9,0.56741331696839525,0.27934506824287175,0.83421814832773056,1,6.6391726967309239,1,0.0);
INSERT INTO "composition_posteriors" VALUES(2,'PP',5,0.31508642732944664,0.085956928181217265,0.60215802987066003,1,6.6391726967309239,1,0.0);
INSERT INTO "composition_posteriors" VALUES(2,'PET',0,0.0031297944154648674,0.0,0.2429968759275267,0,6.6391726967309239,1,0.0);
INSERT INTO "composition_posteriors" VALUES(2,'PS',1,0.064293750639255382,0.00025452349255237588,0.2429968759275267,1,6.6391726967309239,1,0.0);
INSERT INTO "composition_posteriors" VALUES(2,'PA',0,0.0031297944154648674,0.0,0.2429968759275267,0,6.6391726967309239,1,0.0);
INSERT INTO "composition_posteriors" VALUES(2,'PVC',0,0.0031297944154648674,0.0,0.2429968759275267,0,6.6391726967309239,1,0.0);
INSERT INTO "composition_posteriors" VALUES(2,'PU',0,0.0031297944154648674,0.0,0.2429968759275267,0,6.6391726967309239,1,0.0);
INSERT INTO "composition_posteriors" VALUES(2,'AC',0,0.0031297944154648674,0.0,0.2429968759275267,0,6.6391726967309239,1,0.0);
INSERT INTO "composition_posteriors" VALUES(2,'PES',0,0.0031297944154648674,0.0,0.2429968759275267,0,6.6391726967309239,1,0.0);
INSERT INTO "composition_posteriors" VALUES(2,'NPP',0,0.03129794415464867,0.0,0.2429968759275267,0,6.6391726967309239,1,0.0);
INSERT INTO "composition_posteriors" VALUES(2,'OTHER',0,0.0031297944154648674,0.0,0.2429968759275267,0,6.6391726967309239,1,0.0);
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
INSERT INTO "encounter_posteriors" VALUES(1,1,5,5,2.3732813179517329,'2024-05-01',0.79211158624344258,0.40117073717653601,0.99425131440804704);
INSERT INTO "encounter_posteriors" VALUES(1,2,5,5,2.3732813179517329,'2024-05-01',0.79211158624344258,0.40117073717653601,0.99425131440804704);
INSERT INTO "encounter_posteriors" VALUES(1,3,4,3,1.8739924618287922,'2024-05-01',0.42677936448241644,0.094481548032911172,0.80224936028315619);
INSERT INTO "encounter_posteriors" VALUES(1,4,3,0,1.6504652407863076,'2023-05-01',0.234817440827399,0.0064417674659809528,0.66150441825268036);
INSERT INTO "encounter_posteriors" VALUES(2,1,3,2,0.92695172802237391,'2023-06-01',0.62491045337017193,0.16641905084986131,0.96937087352218654);
INSERT INTO "encounter_posteriors" VALUES(2,2,3,2,0.92695172802237391,'2023-06-01',0.62491045337017193,0.16641905084986131,0.96937087352218654);
INSERT INTO "encounter_posteriors" VALUES(2,3,12,4,1.8269517280223739,'2023-06-01',0.36678905575064841,0.060188832673843111,0.75366798653401823);
INSERT INTO "encounter_posteriors" VALUES(2,4,3,2,1.7504746022482585,'2023-06-01',0.37029285077838803,0.04926115234233952,0.78210297521685379);
INSERT INTO "encounter_posteriors" VALUES(3,1,1,0,1.0,'2023-01-01',0.2535762115639722,0.0018120708751955096,0.77246977905318648);
INSERT INTO "encounter_posteriors" VALUES(3,2,1,0,1.0,'2023-01-01',0.2535762115639722,0.0018120708751955096,0.77246977905318648);
INSERT INTO "encounter_posteriors" VALUES(3,3,2,1,1.1249407098921562,'2023-01-01',0.32403155210185813,0.014397036963802231,0.8014321674986);
INSERT INTO "encounter_posteriors" VALUES(3,4,1,0,1.0,'2023-01-01',0.2535762115639722,0.0018120708751955096,0.77246977905318648);
INSERT INTO "encounter_posteriors" VALUES(4,1,0,0,0.0,NULL,0.33333335522843388,0.0013469758771336262,0.92161850318479011);
INSERT INTO "encounter_posteriors" VALUES(4,2,0,0,0.0,NULL,0.33333335522843388,0.0013469758771336262,0.92161850318479011);
INSERT INTO "encounter_posteriors" VALUES(4,3,0,0,0.0,NULL,0.37810796365269439,0.0088145412529441643,0.91118693764084524);
INSERT INTO "encounter_posteriors" VALUES(4,4,0,0,0.0,NULL,0.33333335522843388,0.0013469758771336262,0.92161850318479011);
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
INSERT INTO "findings" VALUES(1,3,'2020-01-01','','',NULL,3,NULL,1,26);
INSERT INTO "findings" VALUES(2,3,'2020-01-01','','',NULL,NULL,5,0,27);
CREATE TABLE group_codes (
	target TEXT NOT NULL, 
	code TEXT NOT NULL, 
	CONSTRAINT pk_group_codes PRIMARY KEY (target, code)
)
 WITHOUT ROWID

;
INSERT INTO "group_codes" VALUES('caps','G21');
INSERT INTO "group_codes" VALUES('caps','G22');
INSERT INTO "group_codes" VALUES('chemicals','G212');
INSERT INTO "group_codes" VALUES('chemicals','G213');
INSERT INTO "group_codes" VALUES('chemicals','G214');
INSERT INTO "group_codes" VALUES('chemicals','J216');
INSERT INTO "group_codes" VALUES('chemicals','J217');
INSERT INTO "group_codes" VALUES('chemicals','J218');
INSERT INTO "group_codes" VALUES('cloth','54');
INSERT INTO "group_codes" VALUES('cloth','55');
INSERT INTO "group_codes" VALUES('cloth','56');
INSERT INTO "group_codes" VALUES('cloth','57');
INSERT INTO "group_codes" VALUES('cloth','59');
INSERT INTO "group_codes" VALUES('cloth','G135');
INSERT INTO "group_codes" VALUES('cloth','G137');
INSERT INTO "group_codes" VALUES('cloth','G138');
INSERT INTO "group_codes" VALUES('cloth','G139');
INSERT INTO "group_codes" VALUES('cloth','G140');
INSERT INTO "group_codes" VALUES('cloth','G141');
INSERT INTO "group_codes" VALUES('cloth','G142');
INSERT INTO "group_codes" VALUES('cloth','G143');
INSERT INTO "group_codes" VALUES('cloth','G145');
INSERT INTO "group_codes" VALUES('cloth','G902');
INSERT INTO "group_codes" VALUES('cloth','J137');
INSERT INTO "group_codes" VALUES('cloth','J138');
INSERT INTO "group_codes" VALUES('cloth','J139');
INSERT INTO "group_codes" VALUES('cloth','J140');
INSERT INTO "group_codes" VALUES('cloth','J141');
INSERT INTO "group_codes" VALUES('cloth','J143');
INSERT INTO "group_codes" VALUES('cloth','J145');
INSERT INTO "group_codes" VALUES('cloth','cloth-fabric:clothing-and-shoes');
INSERT INTO "group_codes" VALUES('cloth','cloth-fabric:face-masks');
INSERT INTO "group_codes" VALUES('cloth','cloth-fabric:fragments');
INSERT INTO "group_codes" VALUES('cloth','cloth-fabric:gloves');
INSERT INTO "group_codes" VALUES('cloth','cloth-fabric:other');
INSERT INTO "group_codes" VALUES('cloth','cloth-fabric:rope-and-nets');
INSERT INTO "group_codes" VALUES('cloth','cloth-fabric:towels-rags');
INSERT INTO "group_codes" VALUES('cloth','tides:clothing');
INSERT INTO "group_codes" VALUES('fhp','G144');
INSERT INTO "group_codes" VALUES('fhp','G96');
INSERT INTO "group_codes" VALUES('fishery','114');
INSERT INTO "group_codes" VALUES('fishery','115');
INSERT INTO "group_codes" VALUES('fishery','116');
INSERT INTO "group_codes" VALUES('fishery','119');
INSERT INTO "group_codes" VALUES('fishery','200');
INSERT INTO "group_codes" VALUES('fishery','201');
INSERT INTO "group_codes" VALUES('fishery','210');
INSERT INTO "group_codes" VALUES('fishery','26');
INSERT INTO "group_codes" VALUES('fishery','27');
INSERT INTO "group_codes" VALUES('fishery','28');
INSERT INTO "group_codes" VALUES('fishery','29');
INSERT INTO "group_codes" VALUES('fishery','30');
INSERT INTO "group_codes" VALUES('fishery','31');
INSERT INTO "group_codes" VALUES('fishery','32');
INSERT INTO "group_codes" VALUES('fishery','33');
INSERT INTO "group_codes" VALUES('fishery','34');
INSERT INTO "group_codes" VALUES('fishery','35');
INSERT INTO "group_codes" VALUES('fishery','36');
INSERT INTO "group_codes" VALUES('fishery','37');
INSERT INTO "group_codes" VALUES('fishery','71');
INSERT INTO "group_codes" VALUES('fishery','80');
INSERT INTO "group_codes" VALUES('fishery','87');
INSERT INTO "group_codes" VALUES('fishery','95');
INSERT INTO "group_codes" VALUES('fishery','G132');
INSERT INTO "group_codes" VALUES('fishery','G163');
INSERT INTO "group_codes" VALUES('fishery','G164');
INSERT INTO "group_codes" VALUES('fishery','G182');
INSERT INTO "group_codes" VALUES('fishery','G183');
INSERT INTO "group_codes" VALUES('fishery','G184');
INSERT INTO "group_codes" VALUES('fishery','G206');
INSERT INTO "group_codes" VALUES('fishery','G207');
INSERT INTO "group_codes" VALUES('fishery','G42');
INSERT INTO "group_codes" VALUES('fishery','G43');
INSERT INTO "group_codes" VALUES('fishery','G44');
INSERT INTO "group_codes" VALUES('fishery','G45');
INSERT INTO "group_codes" VALUES('fishery','G46');
INSERT INTO "group_codes" VALUES('fishery','G47');
INSERT INTO "group_codes" VALUES('fishery','G48');
INSERT INTO "group_codes" VALUES('fishery','G49');
INSERT INTO "group_codes" VALUES('fishery','G50');
INSERT INTO "group_codes" VALUES('fishery','G51');
INSERT INTO "group_codes" VALUES('fishery','G52');
INSERT INTO "group_codes" VALUES('fishery','G53');
INSERT INTO "group_codes" VALUES('fishery','G54');
INSERT INTO "group_codes" VALUES('fishery','G55');
INSERT INTO "group_codes" VALUES('fishery','G56');
INSERT INTO "group_codes" VALUES('fishery','G57');
INSERT INTO "group_codes" VALUES('fishery','G58');
INSERT INTO "group_codes" VALUES('fishery','G59');
INSERT INTO "group_codes" VALUES('fishery','G60');
INSERT INTO "group_codes" VALUES('fishery','G61');
INSERT INTO "group_codes" VALUES('fishery','G62');
INSERT INTO "group_codes" VALUES('fishery','G63');
INSERT INTO "group_codes" VALUES('fishery','G85');
INSERT INTO "group_codes" VALUES('fishery','G92');
INSERT INTO "group_codes" VALUES('fishery','J163');
INSERT INTO "group_codes" VALUES('fishery','J164');
INSERT INTO "group_codes" VALUES('fishery','J182');
INSERT INTO "group_codes" VALUES('fishery','J184');
INSERT INTO "group_codes" VALUES('fishery','J207');
INSERT INTO "group_codes" VALUES('fishery','J232');
INSERT INTO "group_codes" VALUES('fishery','J233');
INSERT INTO "group_codes" VALUES('fishery','J234');
INSERT INTO "group_codes" VALUES('fishery','J235');
INSERT INTO "group_codes" VALUES('fishery','J242');
INSERT INTO "group_codes" VALUES('fishery','J42');
INSERT INTO "group_codes" VALUES('fishery','J43');
INSERT INTO "group_codes" VALUES('fishery','J44');
INSERT INTO "group_codes" VALUES('fishery','J45');
INSERT INTO "group_codes" VALUES('fishery','J46');
INSERT INTO "group_codes" VALUES('fishery','J47');
INSERT INTO "group_codes" VALUES('fishery','J49');
INSERT INTO "group_codes" VALUES('fishery','J53');
INSERT INTO "group_codes" VALUES('fishery','J54');
INSERT INTO "group_codes" VALUES('fishery','J57');
INSERT INTO "group_codes" VALUES('fishery','J58');
INSERT INTO "group_codes" VALUES('fishery','J59');
INSERT INTO "group_codes" VALUES('fishery','J60');
INSERT INTO "group_codes" VALUES('fishery','J61');
INSERT INTO "group_codes" VALUES('fishery','J62');
INSERT INTO "group_codes" VALUES('fishery','J63');
INSERT INTO "group_codes" VALUES('fishery','J85');
INSERT INTO "group_codes" VALUES('fishery','J92');
INSERT INTO "group_codes" VALUES('fishery','plastic:buoys-and-floats');
INSERT INTO "group_codes" VALUES('fishery','plastic:fishing-lures-and-line');
INSERT INTO "group_codes" VALUES('fishery','plastic:rope-and-nets');
INSERT INTO "group_codes" VALUES('fishery','tides:fishing-buoys-pots-traps');
INSERT INTO "group_codes" VALUES('fishery','tides:fishing-gear-clean-swell');
INSERT INTO "group_codes" VALUES('fishery','tides:fishing-line');
INSERT INTO "group_codes" VALUES('fishery','tides:fishing-net-pieces');
INSERT INTO "group_codes" VALUES('fishery','tides:lines-nets-traps-ropes');
INSERT INTO "group_codes" VALUES('fishery','tides:rope');
INSERT INTO "group_codes" VALUES('food','G215');
INSERT INTO "group_codes" VALUES('food','J215');
INSERT INTO "group_codes" VALUES('glass','91');
INSERT INTO "group_codes" VALUES('glass','92');
INSERT INTO "group_codes" VALUES('glass','93');
INSERT INTO "group_codes" VALUES('glass','94');
INSERT INTO "group_codes" VALUES('glass','95');
INSERT INTO "group_codes" VALUES('glass','96');
INSERT INTO "group_codes" VALUES('glass','G200');
INSERT INTO "group_codes" VALUES('glass','G201');
INSERT INTO "group_codes" VALUES('glass','G202');
INSERT INTO "group_codes" VALUES('glass','G203');
INSERT INTO "group_codes" VALUES('glass','G204');
INSERT INTO "group_codes" VALUES('glass','G205');
INSERT INTO "group_codes" VALUES('glass','G206');
INSERT INTO "group_codes" VALUES('glass','G207');
INSERT INTO "group_codes" VALUES('glass','G208');
INSERT INTO "group_codes" VALUES('glass','G209');
INSERT INTO "group_codes" VALUES('glass','G210');
INSERT INTO "group_codes" VALUES('glass','G917');
INSERT INTO "group_codes" VALUES('glass','G921');
INSERT INTO "group_codes" VALUES('glass','J200');
INSERT INTO "group_codes" VALUES('glass','J201');
INSERT INTO "group_codes" VALUES('glass','J202');
INSERT INTO "group_codes" VALUES('glass','J203');
INSERT INTO "group_codes" VALUES('glass','J204');
INSERT INTO "group_codes" VALUES('glass','J205');
INSERT INTO "group_codes" VALUES('glass','J207');
INSERT INTO "group_codes" VALUES('glass','J208');
INSERT INTO "group_codes" VALUES('glass','J210');
INSERT INTO "group_codes" VALUES('glass','J219');
INSERT INTO "group_codes" VALUES('glass','glass:beverage-bottles');
INSERT INTO "group_codes" VALUES('glass','glass:fragments');
INSERT INTO "group_codes" VALUES('glass','glass:jars');
INSERT INTO "group_codes" VALUES('glass','glass:other');
INSERT INTO "group_codes" VALUES('glass','tides:beverage-bottles-glass');
INSERT INTO "group_codes" VALUES('glass','tides:glass-pieces');
INSERT INTO "group_codes" VALUES('macro','1');
INSERT INTO "group_codes" VALUES('macro','10');
INSERT INTO "group_codes" VALUES('macro','100');
INSERT INTO "group_codes" VALUES('macro','101');
INSERT INTO "group_codes" VALUES('macro','102');
INSERT INTO "group_codes" VALUES('macro','103');
INSERT INTO "group_codes" VALUES('macro','104');
INSERT INTO "group_codes" VALUES('macro','105');
INSERT INTO "group_codes" VALUES('macro','11');
INSERT INTO "group_codes" VALUES('macro','112');
INSERT INTO "group_codes" VALUES('macro','113');
INSERT INTO "group_codes" VALUES('macro','114');
INSERT INTO "group_codes" VALUES('macro','115');
INSERT INTO "group_codes" VALUES('macro','116');
INSERT INTO "group_codes" VALUES('macro','118');
INSERT INTO "group_codes" VALUES('macro','119');
INSERT INTO "group_codes" VALUES('macro','12');
INSERT INTO "group_codes" VALUES('macro','120');
INSERT INTO "group_codes" VALUES('macro','121');
INSERT INTO "group_codes" VALUES('macro','13');
INSERT INTO "group_codes" VALUES('macro','14');
INSERT INTO "group_codes" VALUES('macro','15');
INSERT INTO "group_codes" VALUES('macro','16');
INSERT INTO "group_codes" VALUES('macro','17');
INSERT INTO "group_codes" VALUES('macro','18');
INSERT INTO "group_codes" VALUES('macro','19');
INSERT INTO "group_codes" VALUES('macro','2');
INSERT INTO "group_codes" VALUES('macro','20');
INSERT INTO "group_codes" VALUES('macro','21');
INSERT INTO "group_codes" VALUES('macro','22');
INSERT INTO "group_codes" VALUES('macro','23');
INSERT INTO "group_codes" VALUES('macro','24');
INSERT INTO "group_codes" VALUES('macro','25');
INSERT INTO "group_codes" VALUES('macro','26');
INSERT INTO "group_codes" VALUES('macro','27');
INSERT INTO "group_codes" VALUES('macro','28');
INSERT INTO "group_codes" VALUES('macro','29');
INSERT INTO "group_codes" VALUES('macro','3');
INSERT INTO "group_codes" VALUES('macro','30');
INSERT INTO "group_codes" VALUES('macro','31');
INSERT INTO "group_codes" VALUES('macro','32');
INSERT INTO "group_codes" VALUES('macro','33');
INSERT INTO "group_codes" VALUES('macro','34');
INSERT INTO "group_codes" VALUES('macro','35');
INSERT INTO "group_codes" VALUES('macro','36');
INSERT INTO "group_codes" VALUES('macro','37');
INSERT INTO "group_codes" VALUES('macro','38');
INSERT INTO "group_codes" VALUES('macro','39');
INSERT INTO "group_codes" VALUES('macro','4');
INSERT INTO "group_codes" VALUES('macro','40');
INSERT INTO "group_codes" VALUES('macro','41');
INSERT INTO "group_codes" VALUES('macro','42');
INSERT INTO "group_codes" VALUES('macro','43');
INSERT INTO "group_codes" VALUES('macro','44');
INSERT INTO "group_codes" VALUES('macro','45');
INSERT INTO "group_codes" VALUES('macro','46');
INSERT INTO "group_codes" VALUES('macro','47');
INSERT INTO "group_codes" VALUES('macro','48');
INSERT INTO "group_codes" VALUES('macro','49');
INSERT INTO "group_codes" VALUES('macro','5');
INSERT INTO "group_codes" VALUES('macro','50');
INSERT INTO "group_codes" VALUES('macro','52');
INSERT INTO "group_codes" VALUES('macro','53');
INSERT INTO "group_codes" VALUES('macro','54');
INSERT INTO "group_codes" VALUES('macro','55');
INSERT INTO "group_codes" VALUES('macro','56');
INSERT INTO "group_codes" VALUES('macro','57');
INSERT INTO "group_codes" VALUES('macro','59');
INSERT INTO "group_codes" VALUES('macro','6');
INSERT INTO "group_codes" VALUES('macro','60');
INSERT INTO "group_codes" VALUES('macro','61');
INSERT INTO "group_codes" VALUES('macro','62');
INSERT INTO "group_codes" VALUES('macro','63');
INSERT INTO "group_codes" VALUES('macro','64');
INSERT INTO "group_codes" VALUES('macro','65');
INSERT INTO "group_codes" VALUES('macro','66');
INSERT INTO "group_codes" VALUES('macro','67');
INSERT INTO "group_codes" VALUES('macro','68');
INSERT INTO "group_codes" VALUES('macro','69');
INSERT INTO "group_codes" VALUES('macro','7');
INSERT INTO "group_codes" VALUES('macro','70');
INSERT INTO "group_codes" VALUES('macro','71');
INSERT INTO "group_codes" VALUES('macro','72');
INSERT INTO "group_codes" VALUES('macro','73');
INSERT INTO "group_codes" VALUES('macro','74');
INSERT INTO "group_codes" VALUES('macro','75');
INSERT INTO "group_codes" VALUES('macro','76');
INSERT INTO "group_codes" VALUES('macro','77');
INSERT INTO "group_codes" VALUES('macro','78');
INSERT INTO "group_codes" VALUES('macro','79');
INSERT INTO "group_codes" VALUES('macro','8');
INSERT INTO "group_codes" VALUES('macro','80');
INSERT INTO "group_codes" VALUES('macro','81');
INSERT INTO "group_codes" VALUES('macro','82');
INSERT INTO "group_codes" VALUES('macro','83');
INSERT INTO "group_codes" VALUES('macro','84');
INSERT INTO "group_codes" VALUES('macro','86');
INSERT INTO "group_codes" VALUES('macro','87');
INSERT INTO "group_codes" VALUES('macro','88');
INSERT INTO "group_codes" VALUES('macro','89');
INSERT INTO "group_codes" VALUES('macro','9');
INSERT INTO "group_codes" VALUES('macro','90');
INSERT INTO "group_codes" VALUES('macro','91');
INSERT INTO "group_codes" VALUES('macro','92');
INSERT INTO "group_codes" VALUES('macro','93');
INSERT INTO "group_codes" VALUES('macro','94');
INSERT INTO "group_codes" VALUES('macro','95');
INSERT INTO "group_codes" VALUES('macro','96');
INSERT INTO "group_codes" VALUES('macro','97');
INSERT INTO "group_codes" VALUES('macro','98');
INSERT INTO "group_codes" VALUES('macro','99');
INSERT INTO "group_codes" VALUES('macro','G1');
INSERT INTO "group_codes" VALUES('macro','G10');
INSERT INTO "group_codes" VALUES('macro','G100');
INSERT INTO "group_codes" VALUES('macro','G101');
INSERT INTO "group_codes" VALUES('macro','G102');
INSERT INTO "group_codes" VALUES('macro','G11');
INSERT INTO "group_codes" VALUES('macro','G12');
INSERT INTO "group_codes" VALUES('macro','G124');
INSERT INTO "group_codes" VALUES('macro','G125');
INSERT INTO "group_codes" VALUES('macro','G126');
INSERT INTO "group_codes" VALUES('macro','G127');
INSERT INTO "group_codes" VALUES('macro','G128');
INSERT INTO "group_codes" VALUES('macro','G129');
INSERT INTO "group_codes" VALUES('macro','G13');
INSERT INTO "group_codes" VALUES('macro','G130');
INSERT INTO "group_codes" VALUES('macro','G131');
INSERT INTO "group_codes" VALUES('macro','G132');
INSERT INTO "group_codes" VALUES('macro','G133');
INSERT INTO "group_codes" VALUES('macro','G134');
INSERT INTO "group_codes" VALUES('macro','G135');
INSERT INTO "group_codes" VALUES('macro','G136');
INSERT INTO "group_codes" VALUES('macro','G137');
INSERT INTO "group_codes" VALUES('macro','G138');
INSERT INTO "group_codes" VALUES('macro','G139');
INSERT INTO "group_codes" VALUES('macro','G14');
INSERT INTO "group_codes" VALUES('macro','G140');
INSERT INTO "group_codes" VALUES('macro','G141');
INSERT INTO "group_codes" VALUES('macro','G142');
INSERT INTO "group_codes" VALUES('macro','G143');
INSERT INTO "group_codes" VALUES('macro','G144');
INSERT INTO "group_codes" VALUES('macro','G145');
INSERT INTO "group_codes" VALUES('macro','G146');
INSERT INTO "group_codes" VALUES('macro','G147');
INSERT INTO "group_codes" VALUES('macro','G148');
INSERT INTO "group_codes" VALUES('macro','G149');
INSERT INTO "group_codes" VALUES('macro','G15');
INSERT INTO "group_codes" VALUES('macro','G150');
INSERT INTO "group_codes" VALUES('macro','G151');
INSERT INTO "group_codes" VALUES('macro','G152');
INSERT INTO "group_codes" VALUES('macro','G153');
INSERT INTO "group_codes" VALUES('macro','G154');
INSERT INTO "group_codes" VALUES('macro','G155');
INSERT INTO "group_codes" VALUES('macro','G156');
INSERT INTO "group_codes" VALUES('macro','G157');
INSERT INTO "group_codes" VALUES('macro','G158');
INSERT INTO "group_codes" VALUES('macro','G159');
INSERT INTO "group_codes" VALUES('macro','G16');
INSERT INTO "group_codes" VALUES('macro','G160');
INSERT INTO "group_codes" VALUES('macro','G161');
INSERT INTO "group_codes" VALUES('macro','G162');
INSERT INTO "group_codes" VALUES('macro','G163');
INSERT INTO "group_codes" VALUES('macro','G164');
INSERT INTO "group_codes" VALUES('macro','G165');
INSERT INTO "group_codes" VALUES('macro','G166');
INSERT INTO "group_codes" VALUES('macro','G167');
INSERT INTO "group_codes" VALUES('macro','G168');
INSERT INTO "group_codes" VALUES('macro','G169');
INSERT INTO "group_codes" VALUES('macro','G17');
INSERT INTO "group_codes" VALUES('macro','G170');
INSERT INTO "group_codes" VALUES('macro','G171');
INSERT INTO "group_codes" VALUES('macro','G172');
INSERT INTO "group_codes" VALUES('macro','G173');
INSERT INTO "group_codes" VALUES('macro','G174');
INSERT INTO "group_codes" VALUES('macro','G175');
INSERT INTO "group_codes" VALUES('macro','G176');
INSERT INTO "group_codes" VALUES('macro','G177');
INSERT INTO "group_codes" VALUES('macro','G178');
INSERT INTO "group_codes" VALUES('macro','G179');
INSERT INTO "group_codes" VALUES('macro','G18');
INSERT INTO "group_codes" VALUES('macro','G180');
INSERT INTO "group_codes" VALUES('macro','G181');
INSERT INTO "group_codes" VALUES('macro','G182');
INSERT INTO "group_codes" VALUES('macro','G183');
INSERT INTO "group_codes" VALUES('macro','G184');
INSERT INTO "group_codes" VALUES('macro','G185');
INSERT INTO "group_codes" VALUES('macro','G186');
INSERT INTO "group_codes" VALUES('macro','G187');
INSERT INTO "group_codes" VALUES('macro','G188');
INSERT INTO "group_codes" VALUES('macro','G189');
INSERT INTO "group_codes" VALUES('macro','G19');
INSERT INTO "group_codes" VALUES('macro','G190');
INSERT INTO "group_codes" VALUES('macro','G191');
INSERT INTO "group_codes" VALUES('macro','G192');
INSERT INTO "group_codes" VALUES('macro','G193');
INSERT INTO "group_codes" VALUES('macro','G194');
INSERT INTO "group_codes" VALUES('macro','G195');
INSERT INTO "group_codes" VALUES('macro','G196');
INSERT INTO "group_codes" VALUES('macro','G197');
INSERT INTO "group_codes" VALUES('macro','G198');
INSERT INTO "group_codes" VALUES('macro','G199');
INSERT INTO "group_codes" VALUES('macro','G2');
INSERT INTO "group_codes" VALUES('macro','G20');
INSERT INTO "group_codes" VALUES('macro','G200');
INSERT INTO "group_codes" VALUES('macro','G201');
INSERT INTO "group_codes" VALUES('macro','G202');
INSERT INTO "group_codes" VALUES('macro','G203');
INSERT INTO "group_codes" VALUES('macro','G204');
INSERT INTO "group_codes" VALUES('macro','G205');
INSERT INTO "group_codes" VALUES('macro','G206');
INSERT INTO "group_codes" VALUES('macro','G207');
INSERT INTO "group_codes" VALUES('macro','G208');
INSERT INTO "group_codes" VALUES('macro','G209');
INSERT INTO "group_codes" VALUES('macro','G21');
INSERT INTO "group_codes" VALUES('macro','G210');
INSERT INTO "group_codes" VALUES('macro','G211');
INSERT INTO "group_codes" VALUES('macro','G212');
INSERT INTO "group_codes" VALUES('macro','G215');
INSERT INTO "group_codes" VALUES('macro','G216');
INSERT INTO "group_codes" VALUES('macro','G22');
INSERT INTO "group_codes" VALUES('macro','G23');
INSERT INTO "group_codes" VALUES('macro','G24');
INSERT INTO "group_codes" VALUES('macro','G25');
INSERT INTO "group_codes" VALUES('macro','G26');
INSERT INTO "group_codes" VALUES('macro','G27');
INSERT INTO "group_codes" VALUES('macro','G28');
INSERT INTO "group_codes" VALUES('macro','G29');
INSERT INTO "group_codes" VALUES('macro','G3');
INSERT INTO "group_codes" VALUES('macro','G30');
INSERT INTO "group_codes" VALUES('macro','G31');
INSERT INTO "group_codes" VALUES('macro','G32');
INSERT INTO "group_codes" VALUES('macro','G33');
INSERT INTO "group_codes" VALUES('macro','G34');
INSERT INTO "group_codes" VALUES('macro','G35');
INSERT INTO "group_codes" VALUES('macro','G36');
INSERT INTO "group_codes" VALUES('macro','G37');
INSERT INTO "group_codes" VALUES('macro','G38');
INSERT INTO "group_codes" VALUES('macro','G39');
INSERT INTO "group_codes" VALUES('macro','G4');
INSERT INTO "group_codes" VALUES('macro','G40');
INSERT INTO "group_codes" VALUES('macro','G41');
INSERT INTO "group_codes" VALUES('macro','G42');
INSERT INTO "group_codes" VALUES('macro','G43');
INSERT INTO "group_codes" VALUES('macro','G44');
INSERT INTO "group_codes" VALUES('macro','G45');
INSERT INTO "group_codes" VALUES('macro','G46');
INSERT INTO "group_codes" VALUES('macro','G47');
INSERT INTO "group_codes" VALUES('macro','G48');
INSERT INTO "group_codes" VALUES('macro','G49');
INSERT INTO "group_codes" VALUES('macro','G5');
INSERT INTO "group_codes" VALUES('macro','G50');
INSERT INTO "group_codes" VALUES('macro','G51');
INSERT INTO "group_codes" VALUES('macro','G52');
INSERT INTO "group_codes" VALUES('macro','G53');
INSERT INTO "group_codes" VALUES('macro','G54');
INSERT INTO "group_codes" VALUES('macro','G55');
INSERT INTO "group_codes" VALUES('macro','G56');
INSERT INTO "group_codes" VALUES('macro','G57');
INSERT INTO "group_codes" VALUES('macro','G58');
INSERT INTO "group_codes" VALUES('macro','G59');
INSERT INTO "group_codes" VALUES('macro','G6');
INSERT INTO "group_codes" VALUES('macro','G60');
INSERT INTO "group_codes" VALUES('macro','G61');
INSERT INTO "group_codes" VALUES('macro','G62');
INSERT INTO "group_codes" VALUES('macro','G63');
INSERT INTO "group_codes" VALUES('macro','G64');
INSERT INTO "group_codes" VALUES('macro','G65');
INSERT INTO "group_codes" VALUES('macro','G66');
INSERT INTO "group_codes" VALUES('macro','G67');
INSERT INTO "group_codes" VALUES('macro','G68');
INSERT INTO "group_codes" VALUES('macro','G69');
INSERT INTO "group_codes" VALUES('macro','G7');
INSERT INTO "group_codes" VALUES('macro','G70');
INSERT INTO "group_codes" VALUES('macro','G71');
INSERT INTO "group_codes" VALUES('macro','G72');
INSERT INTO "group_codes" VALUES('macro','G73');
INSERT INTO "group_codes" VALUES('macro','G74');
INSERT INTO "group_codes" VALUES('macro','G76');
INSERT INTO "group_codes" VALUES('macro','G77');
INSERT INTO "group_codes" VALUES('macro','G79');
INSERT INTO "group_codes" VALUES('macro','G8');
INSERT INTO "group_codes" VALUES('macro','G80');
INSERT INTO "group_codes" VALUES('macro','G82');
INSERT INTO "group_codes" VALUES('macro','G83');
INSERT INTO "group_codes" VALUES('macro','G84');
INSERT INTO "group_codes" VALUES('macro','G85');
INSERT INTO "group_codes" VALUES('macro','G86');
INSERT INTO "group_codes" VALUES('macro','G87');
INSERT INTO "group_codes" VALUES('macro','G88');
INSERT INTO "group_codes" VALUES('macro','G89');
INSERT INTO "group_codes" VALUES('macro','G9');
INSERT INTO "group_codes" VALUES('macro','G90');
INSERT INTO "group_codes" VALUES('macro','G900');
INSERT INTO "group_codes" VALUES('macro','G901');
INSERT INTO "group_codes" VALUES('macro','G902');
INSERT INTO "group_codes" VALUES('macro','G903');
INSERT INTO "group_codes" VALUES('macro','G904');
INSERT INTO "group_codes" VALUES('macro','G905');
INSERT INTO "group_codes" VALUES('macro','G906');
INSERT INTO "group_codes" VALUES('macro','G907');
INSERT INTO "group_codes" VALUES('macro','G908');
INSERT INTO "group_codes" VALUES('macro','G91');
INSERT INTO "group_codes" VALUES('macro','G910');
INSERT INTO "group_codes" VALUES('macro','G912');
INSERT INTO "group_codes" VALUES('macro','G913');
INSERT INTO "group_codes" VALUES('macro','G914');
INSERT INTO "group_codes" VALUES('macro','G915');
INSERT INTO "group_codes" VALUES('macro','G916');
INSERT INTO "group_codes" VALUES('macro','G917');
INSERT INTO "group_codes" VALUES('macro','G918');
INSERT INTO "group_codes" VALUES('macro','G919');
INSERT INTO "group_codes" VALUES('macro','G92');
INSERT INTO "group_codes" VALUES('macro','G921');
INSERT INTO "group_codes" VALUES('macro','G922');
INSERT INTO "group_codes" VALUES('macro','G923');
INSERT INTO "group_codes" VALUES('macro','G925');
INSERT INTO "group_codes" VALUES('macro','G926');
INSERT INTO "group_codes" VALUES('macro','G927');
INSERT INTO "group_codes" VALUES('macro','G928');
INSERT INTO "group_codes" VALUES('macro','G929');
INSERT INTO "group_codes" VALUES('macro','G93');
INSERT INTO "group_codes" VALUES('macro','G930');
INSERT INTO "group_codes" VALUES('macro','G931');
INSERT INTO "group_codes" VALUES('macro','G933');
INSERT INTO "group_codes" VALUES('macro','G934');
INSERT INTO "group_codes" VALUES('macro','G935');
INSERT INTO "group_codes" VALUES('macro','G936');
INSERT INTO "group_codes" VALUES('macro','G937');
INSERT INTO "group_codes" VALUES('macro','G938');
INSERT INTO "group_codes" VALUES('macro','G939');
INSERT INTO "group_codes" VALUES('macro','G94');
INSERT INTO "group_codes" VALUES('macro','G940');
INSERT INTO "group_codes" VALUES('macro','G941');
INSERT INTO "group_codes" VALUES('macro','G942');
INSERT INTO "group_codes" VALUES('macro','G943');
INSERT INTO "group_codes" VALUES('macro','G944');
INSERT INTO "group_codes" VALUES('macro','G945');
INSERT INTO "group_codes" VALUES('macro','G95');
INSERT INTO "group_codes" VALUES('macro','G96');
INSERT INTO "group_codes" VALUES('macro','G97');
INSERT INTO "group_codes" VALUES('macro','G98');
INSERT INTO "group_codes" VALUES('macro','G99');
INSERT INTO "group_codes" VALUES('macro','J1');
INSERT INTO "group_codes" VALUES('macro','J100');
INSERT INTO "group_codes" VALUES('macro','J101');
INSERT INTO "group_codes" VALUES('macro','J102');
INSERT INTO "group_codes" VALUES('macro','J11');
INSERT INTO "group_codes" VALUES('macro','J12');
INSERT INTO "group_codes" VALUES('macro','J125');
INSERT INTO "group_codes" VALUES('macro','J126');
INSERT INTO "group_codes" VALUES('macro','J127');
INSERT INTO "group_codes" VALUES('macro','J13');
INSERT INTO "group_codes" VALUES('macro','J130');
INSERT INTO "group_codes" VALUES('macro','J131');
INSERT INTO "group_codes" VALUES('macro','J133');
INSERT INTO "group_codes" VALUES('macro','J134');
INSERT INTO "group_codes" VALUES('macro','J136');
INSERT INTO "group_codes" VALUES('macro','J137');
INSERT INTO "group_codes" VALUES('macro','J138');
INSERT INTO "group_codes" VALUES('macro','J139');
INSERT INTO "group_codes" VALUES('macro','J14');
INSERT INTO "group_codes" VALUES('macro','J140');
INSERT INTO "group_codes" VALUES('macro','J141');
INSERT INTO "group_codes" VALUES('macro','J143');
INSERT INTO "group_codes" VALUES('macro','J144');
INSERT INTO "group_codes" VALUES('macro','J145');
INSERT INTO "group_codes" VALUES('macro','J147');
INSERT INTO "group_codes" VALUES('macro','J148');
INSERT INTO "group_codes" VALUES('macro','J15');
INSERT INTO "group_codes" VALUES('macro','J150');
INSERT INTO "group_codes" VALUES('macro','J151');
INSERT INTO "group_codes" VALUES('macro','J152');
INSERT INTO "group_codes" VALUES('macro','J154');
INSERT INTO "group_codes" VALUES('macro','J155');
INSERT INTO "group_codes" VALUES('macro','J156');
INSERT INTO "group_codes" VALUES('macro','J158');
INSERT INTO "group_codes" VALUES('macro','J159');
INSERT INTO "group_codes" VALUES('macro','J16');
INSERT INTO "group_codes" VALUES('macro','J160');
INSERT INTO "group_codes" VALUES('macro','J162');
INSERT INTO "group_codes" VALUES('macro','J163');
INSERT INTO "group_codes" VALUES('macro','J164');
INSERT INTO "group_codes" VALUES('macro','J165');
INSERT INTO "group_codes" VALUES('macro','J166');
INSERT INTO "group_codes" VALUES('macro','J167');
INSERT INTO "group_codes" VALUES('macro','J17');
INSERT INTO "group_codes" VALUES('macro','J171');
INSERT INTO "group_codes" VALUES('macro','J172');
INSERT INTO "group_codes" VALUES('macro','J174');
INSERT INTO "group_codes" VALUES('macro','J175');
INSERT INTO "group_codes" VALUES('macro','J176');
INSERT INTO "group_codes" VALUES('macro','J177');
INSERT INTO "group_codes" VALUES('macro','J178');
INSERT INTO "group_codes" VALUES('macro','J179');
INSERT INTO "group_codes" VALUES('macro','J18');
INSERT INTO "group_codes" VALUES('macro','J180');
INSERT INTO "group_codes" VALUES('macro','J181');
INSERT INTO "group_codes" VALUES('macro','J182');
INSERT INTO "group_codes" VALUES('macro','J184');
INSERT INTO "group_codes" VALUES('macro','J186');
INSERT INTO "group_codes" VALUES('macro','J187');
INSERT INTO "group_codes" VALUES('macro','J188');
INSERT INTO "group_codes" VALUES('macro','J19');
INSERT INTO "group_codes" VALUES('macro','J190');
INSERT INTO "group_codes" VALUES('macro','J191');
INSERT INTO "group_codes" VALUES('macro','J193');
INSERT INTO "group_codes" VALUES('macro','J194');
INSERT INTO "group_codes" VALUES('macro','J195');
INSERT INTO "group_codes" VALUES('macro','J198');
INSERT INTO "group_codes" VALUES('macro','J199');
INSERT INTO "group_codes" VALUES('macro','J200');
INSERT INTO "group_codes" VALUES('macro','J201');
INSERT INTO "group_codes" VALUES('macro','J202');
INSERT INTO "group_codes" VALUES('macro','J203');
INSERT INTO "group_codes" VALUES('macro','J204');
INSERT INTO "group_codes" VALUES('macro','J205');
INSERT INTO "group_codes" VALUES('macro','J207');
INSERT INTO "group_codes" VALUES('macro','J208');
INSERT INTO "group_codes" VALUES('macro','J21');
INSERT INTO "group_codes" VALUES('macro','J210');
INSERT INTO "group_codes" VALUES('macro','J211');
INSERT INTO "group_codes" VALUES('macro','J215');
INSERT INTO "group_codes" VALUES('macro','J219');
INSERT INTO "group_codes" VALUES('macro','J22');
INSERT INTO "group_codes" VALUES('macro','J220');
INSERT INTO "group_codes" VALUES('macro','J221');
INSERT INTO "group_codes" VALUES('macro','J222');
INSERT INTO "group_codes" VALUES('macro','J223');
INSERT INTO "group_codes" VALUES('macro','J224');
INSERT INTO "group_codes" VALUES('macro','J225');
INSERT INTO "group_codes" VALUES('macro','J226');
INSERT INTO "group_codes" VALUES('macro','J227');
INSERT INTO "group_codes" VALUES('macro','J228');
INSERT INTO "group_codes" VALUES('macro','J229');
INSERT INTO "group_codes" VALUES('macro','J23');
INSERT INTO "group_codes" VALUES('macro','J230');
INSERT INTO "group_codes" VALUES('macro','J231');
INSERT INTO "group_codes" VALUES('macro','J232');
INSERT INTO "group_codes" VALUES('macro','J233');
INSERT INTO "group_codes" VALUES('macro','J234');
INSERT INTO "group_codes" VALUES('macro','J235');
INSERT INTO "group_codes" VALUES('macro','J236');
INSERT INTO "group_codes" VALUES('macro','J237');
INSERT INTO "group_codes" VALUES('macro','J238');
INSERT INTO "group_codes" VALUES('macro','J239');
INSERT INTO "group_codes" VALUES('macro','J24');
INSERT INTO "group_codes" VALUES('macro','J240');
INSERT INTO "group_codes" VALUES('macro','J241');
INSERT INTO "group_codes" VALUES('macro','J242');
INSERT INTO "group_codes" VALUES('macro','J243');
INSERT INTO "group_codes" VALUES('macro','J244');
INSERT INTO "group_codes" VALUES('macro','J245');
INSERT INTO "group_codes" VALUES('macro','J246');
INSERT INTO "group_codes" VALUES('macro','J247');
INSERT INTO "group_codes" VALUES('macro','J248');
INSERT INTO "group_codes" VALUES('macro','J249');
INSERT INTO "group_codes" VALUES('macro','J25');
INSERT INTO "group_codes" VALUES('macro','J250');
INSERT INTO "group_codes" VALUES('macro','J251');
INSERT INTO "group_codes" VALUES('macro','J252');
INSERT INTO "group_codes" VALUES('macro','J253');
INSERT INTO "group_codes" VALUES('macro','J256');
INSERT INTO "group_codes" VALUES('macro','J257');
INSERT INTO "group_codes" VALUES('macro','J26');
INSERT INTO "group_codes" VALUES('macro','J27');
INSERT INTO "group_codes" VALUES('macro','J28');
INSERT INTO "group_codes" VALUES('macro','J29');
INSERT INTO "group_codes" VALUES('macro','J3');
INSERT INTO "group_codes" VALUES('macro','J30');
INSERT INTO "group_codes" VALUES('macro','J31');
INSERT INTO "group_codes" VALUES('macro','J32');
INSERT INTO "group_codes" VALUES('macro','J36');
INSERT INTO "group_codes" VALUES('macro','J4');
INSERT INTO "group_codes" VALUES('macro','J40');
INSERT INTO "group_codes" VALUES('macro','J41');
INSERT INTO "group_codes" VALUES('macro','J42');
INSERT INTO "group_codes" VALUES('macro','J43');
INSERT INTO "group_codes" VALUES('macro','J44');
INSERT INTO "group_codes" VALUES('macro','J45');
INSERT INTO "group_codes" VALUES('macro','J46');
INSERT INTO "group_codes" VALUES('macro','J47');
INSERT INTO "group_codes" VALUES('macro','J49');
INSERT INTO "group_codes" VALUES('macro','J5');
INSERT INTO "group_codes" VALUES('macro','J53');
INSERT INTO "group_codes" VALUES('macro','J54');
INSERT INTO "group_codes" VALUES('macro','J57');
INSERT INTO "group_codes" VALUES('macro','J58');
INSERT INTO "group_codes" VALUES('macro','J59');
INSERT INTO "group_codes" VALUES('macro','J60');
INSERT INTO "group_codes" VALUES('macro','J61');
INSERT INTO "group_codes" VALUES('macro','J62');
INSERT INTO "group_codes" VALUES('macro','J63');
INSERT INTO "group_codes" VALUES('macro','J64');
INSERT INTO "group_codes" VALUES('macro','J65');
INSERT INTO "group_codes" VALUES('macro','J66');
INSERT INTO "group_codes" VALUES('macro','J67');
INSERT INTO "group_codes" VALUES('macro','J68');
INSERT INTO "group_codes" VALUES('macro','J69');
INSERT INTO "group_codes" VALUES('macro','J7');
INSERT INTO "group_codes" VALUES('macro','J70');
INSERT INTO "group_codes" VALUES('macro','J72');
INSERT INTO "group_codes" VALUES('macro','J79');
INSERT INTO "group_codes" VALUES('macro','J8');
INSERT INTO "group_codes" VALUES('macro','J80');
INSERT INTO "group_codes" VALUES('macro','J82');
INSERT INTO "group_codes" VALUES('macro','J83');
INSERT INTO "group_codes" VALUES('macro','J84');
INSERT INTO "group_codes" VALUES('macro','J85');
INSERT INTO "group_codes" VALUES('macro','J86');
INSERT INTO "group_codes" VALUES('macro','J87');
INSERT INTO "group_codes" VALUES('macro','J88');
INSERT INTO "group_codes" VALUES('macro','J89');
INSERT INTO "group_codes" VALUES('macro','J9');
INSERT INTO "group_codes" VALUES('macro','J90');
INSERT INTO "group_codes" VALUES('macro','J91');
INSERT INTO "group_codes" VALUES('macro','J92');
INSERT INTO "group_codes" VALUES('macro','J93');
INSERT INTO "group_codes" VALUES('macro','J95');
INSERT INTO "group_codes" VALUES('macro','J96');
INSERT INTO "group_codes" VALUES('macro','J97');
INSERT INTO "group_codes" VALUES('macro','J98');
INSERT INTO "group_codes" VALUES('macro','J99');
INSERT INTO "group_codes" VALUES('macro','cloth-fabric:clothing-and-shoes');
INSERT INTO "group_codes" VALUES('macro','cloth-fabric:face-masks');
INSERT INTO "group_codes" VALUES('macro','cloth-fabric:fragments');
INSERT INTO "group_codes" VALUES('macro','cloth-fabric:gloves');
INSERT INTO "group_codes" VALUES('macro','cloth-fabric:other');
INSERT INTO "group_codes" VALUES('macro','cloth-fabric:rope-and-nets');
INSERT INTO "group_codes" VALUES('macro','cloth-fabric:towels-rags');
INSERT INTO "group_codes" VALUES('macro','glass:beverage-bottles');
INSERT INTO "group_codes" VALUES('macro','glass:fragments');
INSERT INTO "group_codes" VALUES('macro','glass:jars');
INSERT INTO "group_codes" VALUES('macro','glass:other');
INSERT INTO "group_codes" VALUES('macro','metal:aerosol-cans');
INSERT INTO "group_codes" VALUES('macro','metal:aluminum-tin-cans');
INSERT INTO "group_codes" VALUES('macro','metal:fragments');
INSERT INTO "group_codes" VALUES('macro','metal:other');
INSERT INTO "group_codes" VALUES('macro','other:other');
INSERT INTO "group_codes" VALUES('macro','plastic:6-pack-rings');
INSERT INTO "group_codes" VALUES('macro','plastic:bags');
INSERT INTO "group_codes" VALUES('macro','plastic:balloons');
INSERT INTO "group_codes" VALUES('macro','plastic:beverage-bottles');
INSERT INTO "group_codes" VALUES('macro','plastic:bottle-or-container-caps');
INSERT INTO "group_codes" VALUES('macro','plastic:buoys-and-floats');
INSERT INTO "group_codes" VALUES('macro','plastic:cigar-tips');
INSERT INTO "group_codes" VALUES('macro','plastic:cigarettes');
INSERT INTO "group_codes" VALUES('macro','plastic:cups');
INSERT INTO "group_codes" VALUES('macro','plastic:disposable-cigarette-lighters');
INSERT INTO "group_codes" VALUES('macro','plastic:fishing-lures-and-line');
INSERT INTO "group_codes" VALUES('macro','plastic:food-wrappers');
INSERT INTO "group_codes" VALUES('macro','plastic:fragments-film');
INSERT INTO "group_codes" VALUES('macro','plastic:fragments-foamed');
INSERT INTO "group_codes" VALUES('macro','plastic:fragments-hard');
INSERT INTO "group_codes" VALUES('macro','plastic:other');
INSERT INTO "group_codes" VALUES('macro','plastic:other-jugs-or-containers');
INSERT INTO "group_codes" VALUES('macro','plastic:personal-care-products');
INSERT INTO "group_codes" VALUES('macro','plastic:rope-and-nets');
INSERT INTO "group_codes" VALUES('macro','plastic:shotgun-shells-wads');
INSERT INTO "group_codes" VALUES('macro','plastic:straws');
INSERT INTO "group_codes" VALUES('macro','plastic:utensils');
INSERT INTO "group_codes" VALUES('macro','processed-lumber:bags');
INSERT INTO "group_codes" VALUES('macro','processed-lumber:building-material');
INSERT INTO "group_codes" VALUES('macro','processed-lumber:cardboard-cartons');
INSERT INTO "group_codes" VALUES('macro','processed-lumber:other');
INSERT INTO "group_codes" VALUES('macro','processed-lumber:paper-and-cardboard');
INSERT INTO "group_codes" VALUES('macro','rubber:balloons');
INSERT INTO "group_codes" VALUES('macro','rubber:flip-flops');
INSERT INTO "group_codes" VALUES('macro','rubber:fragments');
INSERT INTO "group_codes" VALUES('macro','rubber:gloves');
INSERT INTO "group_codes" VALUES('macro','rubber:other');
INSERT INTO "group_codes" VALUES('macro','rubber:tires');
INSERT INTO "group_codes" VALUES('macro','tides:6-pack-holders');
INSERT INTO "group_codes" VALUES('macro','tides:appliances');
INSERT INTO "group_codes" VALUES('macro','tides:balloons');
INSERT INTO "group_codes" VALUES('macro','tides:beverage-bottles-glass');
INSERT INTO "group_codes" VALUES('macro','tides:beverage-bottles-plastic');
INSERT INTO "group_codes" VALUES('macro','tides:beverage-cans');
INSERT INTO "group_codes" VALUES('macro','tides:beverage-sachets-pouches');
INSERT INTO "group_codes" VALUES('macro','tides:bottle-caps-metal');
INSERT INTO "group_codes" VALUES('macro','tides:bottle-caps-plastic');
INSERT INTO "group_codes" VALUES('macro','tides:cigar-tips');
INSERT INTO "group_codes" VALUES('macro','tides:cigarette-butts');
INSERT INTO "group_codes" VALUES('macro','tides:cigarette-lighters');
INSERT INTO "group_codes" VALUES('macro','tides:clothing');
INSERT INTO "group_codes" VALUES('macro','tides:condoms');
INSERT INTO "group_codes" VALUES('macro','tides:construction-materials');
INSERT INTO "group_codes" VALUES('macro','tides:cotton-bud-sticks');
INSERT INTO "group_codes" VALUES('macro','tides:cups-plates-foam');
INSERT INTO "group_codes" VALUES('macro','tides:cups-plates-paper');
INSERT INTO "group_codes" VALUES('macro','tides:cups-plates-plastic');
INSERT INTO "group_codes" VALUES('macro','tides:diapers');
INSERT INTO "group_codes" VALUES('macro','tides:e-cigarettes');
INSERT INTO "group_codes" VALUES('macro','tides:electronic-waste');
INSERT INTO "group_codes" VALUES('macro','tides:fireworks');
INSERT INTO "group_codes" VALUES('macro','tides:fishing-buoys-pots-traps');
INSERT INTO "group_codes" VALUES('macro','tides:fishing-gear-clean-swell');
INSERT INTO "group_codes" VALUES('macro','tides:fishing-line');
INSERT INTO "group_codes" VALUES('macro','tides:fishing-net-pieces');
INSERT INTO "group_codes" VALUES('macro','tides:foam-dock-pieces');
INSERT INTO "group_codes" VALUES('macro','tides:foam-packaging');
INSERT INTO "group_codes" VALUES('macro','tides:food-containers-foam');
INSERT INTO "group_codes" VALUES('macro','tides:food-containers-plastic');
INSERT INTO "group_codes" VALUES('macro','tides:food-wrappers');
INSERT INTO "group_codes" VALUES('macro','tides:footwear');
INSERT INTO "group_codes" VALUES('macro','tides:gloves-masks');
INSERT INTO "group_codes" VALUES('macro','tides:grocery-bags-plastic');
INSERT INTO "group_codes" VALUES('macro','tides:lids-plastic');
INSERT INTO "group_codes" VALUES('macro','tides:lines-nets-traps-ropes');
INSERT INTO "group_codes" VALUES('macro','tides:other-bags-plastic');
INSERT INTO "group_codes" VALUES('macro','tides:other-packaging-clean-swell');
INSERT INTO "group_codes" VALUES('macro','tides:other-plastic-bottles');
INSERT INTO "group_codes" VALUES('macro','tides:other-plastic-foam-packaging');
INSERT INTO "group_codes" VALUES('macro','tides:other-plastic-waste');
INSERT INTO "group_codes" VALUES('macro','tides:other-tobacco');
INSERT INTO "group_codes" VALUES('macro','tides:other-trash-clean-swell');
INSERT INTO "group_codes" VALUES('macro','tides:other-waste');
INSERT INTO "group_codes" VALUES('macro','tides:paper-bags');
INSERT INTO "group_codes" VALUES('macro','tides:personal-hygiene-clean-swell');
INSERT INTO "group_codes" VALUES('macro','tides:plastic-foam-pieces');
INSERT INTO "group_codes" VALUES('macro','tides:rope');
INSERT INTO "group_codes" VALUES('macro','tides:strapping-bands');
INSERT INTO "group_codes" VALUES('macro','tides:straws-stirrers-plastic');
INSERT INTO "group_codes" VALUES('macro','tides:syringes');
INSERT INTO "group_codes" VALUES('macro','tides:tampons-applicators');
INSERT INTO "group_codes" VALUES('macro','tides:tires');
INSERT INTO "group_codes" VALUES('macro','tides:tobacco-packaging-wrap');
INSERT INTO "group_codes" VALUES('macro','tides:tobacco-products');
INSERT INTO "group_codes" VALUES('macro','tides:toys');
INSERT INTO "group_codes" VALUES('macro','tides:utensils-plastic');
INSERT INTO "group_codes" VALUES('metal','120');
INSERT INTO "group_codes" VALUES('metal','205');
INSERT INTO "group_codes" VALUES('metal','206');
INSERT INTO "group_codes" VALUES('metal','76');
INSERT INTO "group_codes" VALUES('metal','77');
INSERT INTO "group_codes" VALUES('metal','78');
INSERT INTO "group_codes" VALUES('metal','79');
INSERT INTO "group_codes" VALUES('metal','80');
INSERT INTO "group_codes" VALUES('metal','81');
INSERT INTO "group_codes" VALUES('metal','82');
INSERT INTO "group_codes" VALUES('metal','83');
INSERT INTO "group_codes" VALUES('metal','84');
INSERT INTO "group_codes" VALUES('metal','86');
INSERT INTO "group_codes" VALUES('metal','87');
INSERT INTO "group_codes" VALUES('metal','88');
INSERT INTO "group_codes" VALUES('metal','89');
INSERT INTO "group_codes" VALUES('metal','90');
INSERT INTO "group_codes" VALUES('metal','G130');
INSERT INTO "group_codes" VALUES('metal','G174');
INSERT INTO "group_codes" VALUES('metal','G175');
INSERT INTO "group_codes" VALUES('metal','G176');
INSERT INTO "group_codes" VALUES('metal','G177');
INSERT INTO "group_codes" VALUES('metal','G178');
INSERT INTO "group_codes" VALUES('metal','G179');
INSERT INTO "group_codes" VALUES('metal','G180');
INSERT INTO "group_codes" VALUES('metal','G181');
INSERT INTO "group_codes" VALUES('metal','G182');
INSERT INTO "group_codes" VALUES('metal','G183');
INSERT INTO "group_codes" VALUES('metal','G184');
INSERT INTO "group_codes" VALUES('metal','G185');
INSERT INTO "group_codes" VALUES('metal','G186');
INSERT INTO "group_codes" VALUES('metal','G187');
INSERT INTO "group_codes" VALUES('metal','G188');
INSERT INTO "group_codes" VALUES('metal','G189');
INSERT INTO "group_codes" VALUES('metal','G190');
INSERT INTO "group_codes" VALUES('metal','G191');
INSERT INTO "group_codes" VALUES('metal','G192');
INSERT INTO "group_codes" VALUES('metal','G193');
INSERT INTO "group_codes" VALUES('metal','G194');
INSERT INTO "group_codes" VALUES('metal','G195');
INSERT INTO "group_codes" VALUES('metal','G196');
INSERT INTO "group_codes" VALUES('metal','G197');
INSERT INTO "group_codes" VALUES('metal','G198');
INSERT INTO "group_codes" VALUES('metal','G199');
INSERT INTO "group_codes" VALUES('metal','G906');
INSERT INTO "group_codes" VALUES('metal','G918');
INSERT INTO "group_codes" VALUES('metal','G919');
INSERT INTO "group_codes" VALUES('metal','G929');
INSERT INTO "group_codes" VALUES('metal','G945');
INSERT INTO "group_codes" VALUES('metal','J130');
INSERT INTO "group_codes" VALUES('metal','J174');
INSERT INTO "group_codes" VALUES('metal','J175');
INSERT INTO "group_codes" VALUES('metal','J176');
INSERT INTO "group_codes" VALUES('metal','J177');
INSERT INTO "group_codes" VALUES('metal','J178');
INSERT INTO "group_codes" VALUES('metal','J179');
INSERT INTO "group_codes" VALUES('metal','J180');
INSERT INTO "group_codes" VALUES('metal','J181');
INSERT INTO "group_codes" VALUES('metal','J182');
INSERT INTO "group_codes" VALUES('metal','J184');
INSERT INTO "group_codes" VALUES('metal','J186');
INSERT INTO "group_codes" VALUES('metal','J187');
INSERT INTO "group_codes" VALUES('metal','J188');
INSERT INTO "group_codes" VALUES('metal','J190');
INSERT INTO "group_codes" VALUES('metal','J191');
INSERT INTO "group_codes" VALUES('metal','J193');
INSERT INTO "group_codes" VALUES('metal','J194');
INSERT INTO "group_codes" VALUES('metal','J195');
INSERT INTO "group_codes" VALUES('metal','J198');
INSERT INTO "group_codes" VALUES('metal','J199');
INSERT INTO "group_codes" VALUES('metal','metal:aerosol-cans');
INSERT INTO "group_codes" VALUES('metal','metal:aluminum-tin-cans');
INSERT INTO "group_codes" VALUES('metal','metal:fragments');
INSERT INTO "group_codes" VALUES('metal','metal:other');
INSERT INTO "group_codes" VALUES('metal','tides:appliances');
INSERT INTO "group_codes" VALUES('metal','tides:beverage-cans');
INSERT INTO "group_codes" VALUES('metal','tides:bottle-caps-metal');
INSERT INTO "group_codes" VALUES('other-material','207');
INSERT INTO "group_codes" VALUES('other-material','208');
INSERT INTO "group_codes" VALUES('other-material','G216');
INSERT INTO "group_codes" VALUES('other-material','G217');
INSERT INTO "group_codes" VALUES('other-material','other:other');
INSERT INTO "group_codes" VALUES('other-material','tides:construction-materials');
INSERT INTO "group_codes" VALUES('other-material','tides:e-cigarettes');
INSERT INTO "group_codes" VALUES('other-material','tides:electronic-waste');
INSERT INTO "group_codes" VALUES('other-material','tides:fireworks');
INSERT INTO "group_codes" VALUES('other-material','tides:footwear');
INSERT INTO "group_codes" VALUES('other-material','tides:other-packaging-clean-swell');
INSERT INTO "group_codes" VALUES('other-material','tides:other-trash-clean-swell');
INSERT INTO "group_codes" VALUES('other-material','tides:other-waste');
INSERT INTO "group_codes" VALUES('other-material','tides:personal-hygiene-clean-swell');
INSERT INTO "group_codes" VALUES('paper','118');
INSERT INTO "group_codes" VALUES('paper','204');
INSERT INTO "group_codes" VALUES('paper','60');
INSERT INTO "group_codes" VALUES('paper','61');
INSERT INTO "group_codes" VALUES('paper','62');
INSERT INTO "group_codes" VALUES('paper','63');
INSERT INTO "group_codes" VALUES('paper','65');
INSERT INTO "group_codes" VALUES('paper','66');
INSERT INTO "group_codes" VALUES('paper','67');
INSERT INTO "group_codes" VALUES('paper','G146');
INSERT INTO "group_codes" VALUES('paper','G147');
INSERT INTO "group_codes" VALUES('paper','G148');
INSERT INTO "group_codes" VALUES('paper','G149');
INSERT INTO "group_codes" VALUES('paper','G150');
INSERT INTO "group_codes" VALUES('paper','G151');
INSERT INTO "group_codes" VALUES('paper','G152');
INSERT INTO "group_codes" VALUES('paper','G153');
INSERT INTO "group_codes" VALUES('paper','G154');
INSERT INTO "group_codes" VALUES('paper','G155');
INSERT INTO "group_codes" VALUES('paper','G156');
INSERT INTO "group_codes" VALUES('paper','G157');
INSERT INTO "group_codes" VALUES('paper','G158');
INSERT INTO "group_codes" VALUES('paper','G923');
INSERT INTO "group_codes" VALUES('paper','J147');
INSERT INTO "group_codes" VALUES('paper','J148');
INSERT INTO "group_codes" VALUES('paper','J150');
INSERT INTO "group_codes" VALUES('paper','J151');
INSERT INTO "group_codes" VALUES('paper','J152');
INSERT INTO "group_codes" VALUES('paper','J154');
INSERT INTO "group_codes" VALUES('paper','J155');
INSERT INTO "group_codes" VALUES('paper','J156');
INSERT INTO "group_codes" VALUES('paper','J158');
INSERT INTO "group_codes" VALUES('paper','J244');
INSERT INTO "group_codes" VALUES('paper','J245');
INSERT INTO "group_codes" VALUES('paper','J246');
INSERT INTO "group_codes" VALUES('paper','J247');
INSERT INTO "group_codes" VALUES('paper','processed-lumber:bags');
INSERT INTO "group_codes" VALUES('paper','processed-lumber:cardboard-cartons');
INSERT INTO "group_codes" VALUES('paper','processed-lumber:paper-and-cardboard');
INSERT INTO "group_codes" VALUES('paper','tides:cups-plates-paper');
INSERT INTO "group_codes" VALUES('paper','tides:paper-bags');
INSERT INTO "group_codes" VALUES('plastic','1');
INSERT INTO "group_codes" VALUES('plastic','10');
INSERT INTO "group_codes" VALUES('plastic','100');
INSERT INTO "group_codes" VALUES('plastic','101');
INSERT INTO "group_codes" VALUES('plastic','102');
INSERT INTO "group_codes" VALUES('plastic','103');
INSERT INTO "group_codes" VALUES('plastic','104');
INSERT INTO "group_codes" VALUES('plastic','105');
INSERT INTO "group_codes" VALUES('plastic','11');
INSERT INTO "group_codes" VALUES('plastic','112');
INSERT INTO "group_codes" VALUES('plastic','113');
INSERT INTO "group_codes" VALUES('plastic','114');
INSERT INTO "group_codes" VALUES('plastic','115');
INSERT INTO "group_codes" VALUES('plastic','116');
INSERT INTO "group_codes" VALUES('plastic','117');
INSERT INTO "group_codes" VALUES('plastic','12');
INSERT INTO "group_codes" VALUES('plastic','121');
INSERT INTO "group_codes" VALUES('plastic','13');
INSERT INTO "group_codes" VALUES('plastic','14');
INSERT INTO "group_codes" VALUES('plastic','15');
INSERT INTO "group_codes" VALUES('plastic','16');
INSERT INTO "group_codes" VALUES('plastic','17');
INSERT INTO "group_codes" VALUES('plastic','18');
INSERT INTO "group_codes" VALUES('plastic','19');
INSERT INTO "group_codes" VALUES('plastic','2');
INSERT INTO "group_codes" VALUES('plastic','20');
INSERT INTO "group_codes" VALUES('plastic','200');
INSERT INTO "group_codes" VALUES('plastic','201');
INSERT INTO "group_codes" VALUES('plastic','202');
INSERT INTO "group_codes" VALUES('plastic','203');
INSERT INTO "group_codes" VALUES('plastic','21');
INSERT INTO "group_codes" VALUES('plastic','210');
INSERT INTO "group_codes" VALUES('plastic','22');
INSERT INTO "group_codes" VALUES('plastic','23');
INSERT INTO "group_codes" VALUES('plastic','24');
INSERT INTO "group_codes" VALUES('plastic','25');
INSERT INTO "group_codes" VALUES('plastic','26');
INSERT INTO "group_codes" VALUES('plastic','27');
INSERT INTO "group_codes" VALUES('plastic','28');
INSERT INTO "group_codes" VALUES('plastic','29');
INSERT INTO "group_codes" VALUES('plastic','3');
INSERT INTO "group_codes" VALUES('plastic','30');
INSERT INTO "group_codes" VALUES('plastic','31');
INSERT INTO "group_codes" VALUES('plastic','32');
INSERT INTO "group_codes" VALUES('plastic','33');
INSERT INTO "group_codes" VALUES('plastic','34');
INSERT INTO "group_codes" VALUES('plastic','35');
INSERT INTO "group_codes" VALUES('plastic','36');
INSERT INTO "group_codes" VALUES('plastic','37');
INSERT INTO "group_codes" VALUES('plastic','38');
INSERT INTO "group_codes" VALUES('plastic','39');
INSERT INTO "group_codes" VALUES('plastic','4');
INSERT INTO "group_codes" VALUES('plastic','40');
INSERT INTO "group_codes" VALUES('plastic','41');
INSERT INTO "group_codes" VALUES('plastic','42');
INSERT INTO "group_codes" VALUES('plastic','43');
INSERT INTO "group_codes" VALUES('plastic','44');
INSERT INTO "group_codes" VALUES('plastic','45');
INSERT INTO "group_codes" VALUES('plastic','46');
INSERT INTO "group_codes" VALUES('plastic','47');
INSERT INTO "group_codes" VALUES('plastic','48');
INSERT INTO "group_codes" VALUES('plastic','5');
INSERT INTO "group_codes" VALUES('plastic','6');
INSERT INTO "group_codes" VALUES('plastic','64');
INSERT INTO "group_codes" VALUES('plastic','7');
INSERT INTO "group_codes" VALUES('plastic','8');
INSERT INTO "group_codes" VALUES('plastic','9');
INSERT INTO "group_codes" VALUES('plastic','98');
INSERT INTO "group_codes" VALUES('plastic','99');
INSERT INTO "group_codes" VALUES('plastic','G1');
INSERT INTO "group_codes" VALUES('plastic','G10');
INSERT INTO "group_codes" VALUES('plastic','G100');
INSERT INTO "group_codes" VALUES('plastic','G101');
INSERT INTO "group_codes" VALUES('plastic','G102');
INSERT INTO "group_codes" VALUES('plastic','G103');
INSERT INTO "group_codes" VALUES('plastic','G104');
INSERT INTO "group_codes" VALUES('plastic','G105');
INSERT INTO "group_codes" VALUES('plastic','G106');
INSERT INTO "group_codes" VALUES('plastic','G107');
INSERT INTO "group_codes" VALUES('plastic','G108');
INSERT INTO "group_codes" VALUES('plastic','G109');
INSERT INTO "group_codes" VALUES('plastic','G11');
INSERT INTO "group_codes" VALUES('plastic','G110');
INSERT INTO "group_codes" VALUES('plastic','G111');
INSERT INTO "group_codes" VALUES('plastic','G112');
INSERT INTO "group_codes" VALUES('plastic','G113');
INSERT INTO "group_codes" VALUES('plastic','G114');
INSERT INTO "group_codes" VALUES('plastic','G115');
INSERT INTO "group_codes" VALUES('plastic','G116');
INSERT INTO "group_codes" VALUES('plastic','G117');
INSERT INTO "group_codes" VALUES('plastic','G118');
INSERT INTO "group_codes" VALUES('plastic','G119');
INSERT INTO "group_codes" VALUES('plastic','G12');
INSERT INTO "group_codes" VALUES('plastic','G120');
INSERT INTO "group_codes" VALUES('plastic','G121');
INSERT INTO "group_codes" VALUES('plastic','G122');
INSERT INTO "group_codes" VALUES('plastic','G123');
INSERT INTO "group_codes" VALUES('plastic','G124');
INSERT INTO "group_codes" VALUES('plastic','G13');
INSERT INTO "group_codes" VALUES('plastic','G136');
INSERT INTO "group_codes" VALUES('plastic','G14');
INSERT INTO "group_codes" VALUES('plastic','G144');
INSERT INTO "group_codes" VALUES('plastic','G15');
INSERT INTO "group_codes" VALUES('plastic','G16');
INSERT INTO "group_codes" VALUES('plastic','G166');
INSERT INTO "group_codes" VALUES('plastic','G17');
INSERT INTO "group_codes" VALUES('plastic','G18');
INSERT INTO "group_codes" VALUES('plastic','G19');
INSERT INTO "group_codes" VALUES('plastic','G2');
INSERT INTO "group_codes" VALUES('plastic','G20');
INSERT INTO "group_codes" VALUES('plastic','G21');
INSERT INTO "group_codes" VALUES('plastic','G211');
INSERT INTO "group_codes" VALUES('plastic','G22');
INSERT INTO "group_codes" VALUES('plastic','G23');
INSERT INTO "group_codes" VALUES('plastic','G24');
INSERT INTO "group_codes" VALUES('plastic','G25');
INSERT INTO "group_codes" VALUES('plastic','G26');
INSERT INTO "group_codes" VALUES('plastic','G27');
INSERT INTO "group_codes" VALUES('plastic','G28');
INSERT INTO "group_codes" VALUES('plastic','G29');
INSERT INTO "group_codes" VALUES('plastic','G3');
INSERT INTO "group_codes" VALUES('plastic','G30');
INSERT INTO "group_codes" VALUES('plastic','G31');
INSERT INTO "group_codes" VALUES('plastic','G32');
INSERT INTO "group_codes" VALUES('plastic','G33');
INSERT INTO "group_codes" VALUES('plastic','G34');
INSERT INTO "group_codes" VALUES('plastic','G35');
INSERT INTO "group_codes" VALUES('plastic','G36');
INSERT INTO "group_codes" VALUES('plastic','G37');
INSERT INTO "group_codes" VALUES('plastic','G38');
INSERT INTO "group_codes" VALUES('plastic','G39');
INSERT INTO "group_codes" VALUES('plastic','G4');
INSERT INTO "group_codes" VALUES('plastic','G40');
INSERT INTO "group_codes" VALUES('plastic','G41');
INSERT INTO "group_codes" VALUES('plastic','G42');
INSERT INTO "group_codes" VALUES('plastic','G43');
INSERT INTO "group_codes" VALUES('plastic','G44');
INSERT INTO "group_codes" VALUES('plastic','G45');
INSERT INTO "group_codes" VALUES('plastic','G46');
INSERT INTO "group_codes" VALUES('plastic','G47');
INSERT INTO "group_codes" VALUES('plastic','G48');
INSERT INTO "group_codes" VALUES('plastic','G49');
INSERT INTO "group_codes" VALUES('plastic','G5');
INSERT INTO "group_codes" VALUES('plastic','G50');
INSERT INTO "group_codes" VALUES('plastic','G51');
INSERT INTO "group_codes" VALUES('plastic','G52');
INSERT INTO "group_codes" VALUES('plastic','G53');
INSERT INTO "group_codes" VALUES('plastic','G54');
INSERT INTO "group_codes" VALUES('plastic','G55');
INSERT INTO "group_codes" VALUES('plastic','G56');
INSERT INTO "group_codes" VALUES('plastic','G57');
INSERT INTO "group_codes" VALUES('plastic','G58');
INSERT INTO "group_codes" VALUES('plastic','G59');
INSERT INTO "group_codes" VALUES('plastic','G6');
INSERT INTO "group_codes" VALUES('plastic','G60');
INSERT INTO "group_codes" VALUES('plastic','G61');
INSERT INTO "group_codes" VALUES('plastic','G62');
INSERT INTO "group_codes" VALUES('plastic','G63');
INSERT INTO "group_codes" VALUES('plastic','G64');
INSERT INTO "group_codes" VALUES('plastic','G65');
INSERT INTO "group_codes" VALUES('plastic','G66');
INSERT INTO "group_codes" VALUES('plastic','G67');
INSERT INTO "group_codes" VALUES('plastic','G68');
INSERT INTO "group_codes" VALUES('plastic','G69');
INSERT INTO "group_codes" VALUES('plastic','G7');
INSERT INTO "group_codes" VALUES('plastic','G70');
INSERT INTO "group_codes" VALUES('plastic','G71');
INSERT INTO "group_codes" VALUES('plastic','G72');
INSERT INTO "group_codes" VALUES('plastic','G73');
INSERT INTO "group_codes" VALUES('plastic','G74');
INSERT INTO "group_codes" VALUES('plastic','G75');
INSERT INTO "group_codes" VALUES('plastic','G76');
INSERT INTO "group_codes" VALUES('plastic','G77');
INSERT INTO "group_codes" VALUES('plastic','G78');
INSERT INTO "group_codes" VALUES('plastic','G79');
INSERT INTO "group_codes" VALUES('plastic','G8');
INSERT INTO "group_codes" VALUES('plastic','G80');
INSERT INTO "group_codes" VALUES('plastic','G81');
INSERT INTO "group_codes" VALUES('plastic','G82');
INSERT INTO "group_codes" VALUES('plastic','G83');
INSERT INTO "group_codes" VALUES('plastic','G84');
INSERT INTO "group_codes" VALUES('plastic','G85');
INSERT INTO "group_codes" VALUES('plastic','G86');
INSERT INTO "group_codes" VALUES('plastic','G87');
INSERT INTO "group_codes" VALUES('plastic','G88');
INSERT INTO "group_codes" VALUES('plastic','G89');
INSERT INTO "group_codes" VALUES('plastic','G9');
INSERT INTO "group_codes" VALUES('plastic','G90');
INSERT INTO "group_codes" VALUES('plastic','G901');
INSERT INTO "group_codes" VALUES('plastic','G903');
INSERT INTO "group_codes" VALUES('plastic','G904');
INSERT INTO "group_codes" VALUES('plastic','G905');
INSERT INTO "group_codes" VALUES('plastic','G907');
INSERT INTO "group_codes" VALUES('plastic','G908');
INSERT INTO "group_codes" VALUES('plastic','G909');
INSERT INTO "group_codes" VALUES('plastic','G91');
INSERT INTO "group_codes" VALUES('plastic','G910');
INSERT INTO "group_codes" VALUES('plastic','G911');
INSERT INTO "group_codes" VALUES('plastic','G912');
INSERT INTO "group_codes" VALUES('plastic','G913');
INSERT INTO "group_codes" VALUES('plastic','G914');
INSERT INTO "group_codes" VALUES('plastic','G915');
INSERT INTO "group_codes" VALUES('plastic','G92');
INSERT INTO "group_codes" VALUES('plastic','G922');
INSERT INTO "group_codes" VALUES('plastic','G925');
INSERT INTO "group_codes" VALUES('plastic','G926');
INSERT INTO "group_codes" VALUES('plastic','G927');
INSERT INTO "group_codes" VALUES('plastic','G928');
INSERT INTO "group_codes" VALUES('plastic','G93');
INSERT INTO "group_codes" VALUES('plastic','G930');
INSERT INTO "group_codes" VALUES('plastic','G931');
INSERT INTO "group_codes" VALUES('plastic','G932');
INSERT INTO "group_codes" VALUES('plastic','G933');
INSERT INTO "group_codes" VALUES('plastic','G934');
INSERT INTO "group_codes" VALUES('plastic','G935');
INSERT INTO "group_codes" VALUES('plastic','G936');
INSERT INTO "group_codes" VALUES('plastic','G937');
INSERT INTO "group_codes" VALUES('plastic','G938');
INSERT INTO "group_codes" VALUES('plastic','G939');
INSERT INTO "group_codes" VALUES('plastic','G94');
INSERT INTO "group_codes" VALUES('plastic','G940');
INSERT INTO "group_codes" VALUES('plastic','G941');
INSERT INTO "group_codes" VALUES('plastic','G942');
INSERT INTO "group_codes" VALUES('plastic','G943');
INSERT INTO "group_codes" VALUES('plastic','G944');
INSERT INTO "group_codes" VALUES('plastic','G95');
INSERT INTO "group_codes" VALUES('plastic','G96');
INSERT INTO "group_codes" VALUES('plastic','G97');
INSERT INTO "group_codes" VALUES('plastic','G98');
INSERT INTO "group_codes" VALUES('plastic','G99');
INSERT INTO "group_codes" VALUES('plastic','J1');
INSERT INTO "group_codes" VALUES('plastic','J100');
INSERT INTO "group_codes" VALUES('plastic','J101');
INSERT INTO "group_codes" VALUES('plastic','J102');
INSERT INTO "group_codes" VALUES('plastic','J11');
INSERT INTO "group_codes" VALUES('plastic','J12');
INSERT INTO "group_codes" VALUES('plastic','J13');
INSERT INTO "group_codes" VALUES('plastic','J136');
INSERT INTO "group_codes" VALUES('plastic','J14');
INSERT INTO "group_codes" VALUES('plastic','J144');
INSERT INTO "group_codes" VALUES('plastic','J15');
INSERT INTO "group_codes" VALUES('plastic','J16');
INSERT INTO "group_codes" VALUES('plastic','J166');
INSERT INTO "group_codes" VALUES('plastic','J17');
INSERT INTO "group_codes" VALUES('plastic','J18');
INSERT INTO "group_codes" VALUES('plastic','J19');
INSERT INTO "group_codes" VALUES('plastic','J21');
INSERT INTO "group_codes" VALUES('plastic','J211');
INSERT INTO "group_codes" VALUES('plastic','J22');
INSERT INTO "group_codes" VALUES('plastic','J220');
INSERT INTO "group_codes" VALUES('plastic','J221');
INSERT INTO "group_codes" VALUES('plastic','J222');
INSERT INTO "group_codes" VALUES('plastic','J223');
INSERT INTO "group_codes" VALUES('plastic','J224');
INSERT INTO "group_codes" VALUES('plastic','J225');
INSERT INTO "group_codes" VALUES('plastic','J226');
INSERT INTO "group_codes" VALUES('plastic','J227');
INSERT INTO "group_codes" VALUES('plastic','J228');
INSERT INTO "group_codes" VALUES('plastic','J229');
INSERT INTO "group_codes" VALUES('plastic','J23');
INSERT INTO "group_codes" VALUES('plastic','J230');
INSERT INTO "group_codes" VALUES('plastic','J231');
INSERT INTO "group_codes" VALUES('plastic','J232');
INSERT INTO "group_codes" VALUES('plastic','J233');
INSERT INTO "group_codes" VALUES('plastic','J234');
INSERT INTO "group_codes" VALUES('plastic','J235');
INSERT INTO "group_codes" VALUES('plastic','J236');
INSERT INTO "group_codes" VALUES('plastic','J237');
INSERT INTO "group_codes" VALUES('plastic','J238');
INSERT INTO "group_codes" VALUES('plastic','J239');
INSERT INTO "group_codes" VALUES('plastic','J24');
INSERT INTO "group_codes" VALUES('plastic','J240');
INSERT INTO "group_codes" VALUES('plastic','J241');
INSERT INTO "group_codes" VALUES('plastic','J242');
INSERT INTO "group_codes" VALUES('plastic','J243');
INSERT INTO "group_codes" VALUES('plastic','J25');
INSERT INTO "group_codes" VALUES('plastic','J252');
INSERT INTO "group_codes" VALUES('plastic','J253');
INSERT INTO "group_codes" VALUES('plastic','J256');
INSERT INTO "group_codes" VALUES('plastic','J257');
INSERT INTO "group_codes" VALUES('plastic','J26');
INSERT INTO "group_codes" VALUES('plastic','J27');
INSERT INTO "group_codes" VALUES('plastic','J28');
INSERT INTO "group_codes" VALUES('plastic','J29');
INSERT INTO "group_codes" VALUES('plastic','J3');
INSERT INTO "group_codes" VALUES('plastic','J30');
INSERT INTO "group_codes" VALUES('plastic','J31');
INSERT INTO "group_codes" VALUES('plastic','J32');
INSERT INTO "group_codes" VALUES('plastic','J36');
INSERT INTO "group_codes" VALUES('plastic','J4');
INSERT INTO "group_codes" VALUES('plastic','J40');
INSERT INTO "group_codes" VALUES('plastic','J41');
INSERT INTO "group_codes" VALUES('plastic','J42');
INSERT INTO "group_codes" VALUES('plastic','J43');
INSERT INTO "group_codes" VALUES('plastic','J44');
INSERT INTO "group_codes" VALUES('plastic','J45');
INSERT INTO "group_codes" VALUES('plastic','J46');
INSERT INTO "group_codes" VALUES('plastic','J47');
INSERT INTO "group_codes" VALUES('plastic','J49');
INSERT INTO "group_codes" VALUES('plastic','J5');
INSERT INTO "group_codes" VALUES('plastic','J53');
INSERT INTO "group_codes" VALUES('plastic','J54');
INSERT INTO "group_codes" VALUES('plastic','J57');
INSERT INTO "group_codes" VALUES('plastic','J58');
INSERT INTO "group_codes" VALUES('plastic','J59');
INSERT INTO "group_codes" VALUES('plastic','J60');
INSERT INTO "group_codes" VALUES('plastic','J61');
INSERT INTO "group_codes" VALUES('plastic','J62');
INSERT INTO "group_codes" VALUES('plastic','J63');
INSERT INTO "group_codes" VALUES('plastic','J64');
INSERT INTO "group_codes" VALUES('plastic','J65');
INSERT INTO "group_codes" VALUES('plastic','J66');
INSERT INTO "group_codes" VALUES('plastic','J67');
INSERT INTO "group_codes" VALUES('plastic','J68');
INSERT INTO "group_codes" VALUES('plastic','J69');
INSERT INTO "group_codes" VALUES('plastic','J7');
INSERT INTO "group_codes" VALUES('plastic','J70');
INSERT INTO "group_codes" VALUES('plastic','J72');
INSERT INTO "group_codes" VALUES('plastic','J79');
INSERT INTO "group_codes" VALUES('plastic','J8');
INSERT INTO "group_codes" VALUES('plastic','J80');
INSERT INTO "group_codes" VALUES('plastic','J82');
INSERT INTO "group_codes" VALUES('plastic','J83');
INSERT INTO "group_codes" VALUES('plastic','J84');
INSERT INTO "group_codes" VALUES('plastic','J85');
INSERT INTO "group_codes" VALUES('plastic','J86');
INSERT INTO "group_codes" VALUES('plastic','J87');
INSERT INTO "group_codes" VALUES('plastic','J88');
INSERT INTO "group_codes" VALUES('plastic','J89');
INSERT INTO "group_codes" VALUES('plastic','J9');
INSERT INTO "group_codes" VALUES('plastic','J90');
INSERT INTO "group_codes" VALUES('plastic','J91');
INSERT INTO "group_codes" VALUES('plastic','J92');
INSERT INTO "group_codes" VALUES('plastic','J93');
INSERT INTO "group_codes" VALUES('plastic','J95');
INSERT INTO "group_codes" VALUES('plastic','J96');
INSERT INTO "group_codes" VALUES('plastic','J97');
INSERT INTO "group_codes" VALUES('plastic','J98');
INSERT INTO "group_codes" VALUES('plastic','J99');
INSERT INTO "group_codes" VALUES('plastic','Nurdles');
INSERT INTO "group_codes" VALUES('plastic','plastic:6-pack-rings');
INSERT INTO "group_codes" VALUES('plastic','plastic:bags');
INSERT INTO "group_codes" VALUES('plastic','plastic:balloons');
INSERT INTO "group_codes" VALUES('plastic','plastic:beverage-bottles');
INSERT INTO "group_codes" VALUES('plastic','plastic:bottle-or-container-caps');
INSERT INTO "group_codes" VALUES('plastic','plastic:buoys-and-floats');
INSERT INTO "group_codes" VALUES('plastic','plastic:cigar-tips');
INSERT INTO "group_codes" VALUES('plastic','plastic:cigarettes');
INSERT INTO "group_codes" VALUES('plastic','plastic:cups');
INSERT INTO "group_codes" VALUES('plastic','plastic:disposable-cigarette-lighters');
INSERT INTO "group_codes" VALUES('plastic','plastic:fishing-lures-and-line');
INSERT INTO "group_codes" VALUES('plastic','plastic:food-wrappers');
INSERT INTO "group_codes" VALUES('plastic','plastic:fragments-film');
INSERT INTO "group_codes" VALUES('plastic','plastic:fragments-foamed');
INSERT INTO "group_codes" VALUES('plastic','plastic:fragments-hard');
INSERT INTO "group_codes" VALUES('plastic','plastic:other');
INSERT INTO "group_codes" VALUES('plastic','plastic:other-jugs-or-containers');
INSERT INTO "group_codes" VALUES('plastic','plastic:personal-care-products');
INSERT INTO "group_codes" VALUES('plastic','plastic:rope-and-nets');
INSERT INTO "group_codes" VALUES('plastic','plastic:shotgun-shells-wads');
INSERT INTO "group_codes" VALUES('plastic','plastic:straws');
INSERT INTO "group_codes" VALUES('plastic','plastic:utensils');
INSERT INTO "group_codes" VALUES('plastic','tides:6-pack-holders');
INSERT INTO "group_codes" VALUES('plastic','tides:beverage-bottles-plastic');
INSERT INTO "group_codes" VALUES('plastic','tides:beverage-sachets-pouches');
INSERT INTO "group_codes" VALUES('plastic','tides:bottle-caps-plastic');
INSERT INTO "group_codes" VALUES('plastic','tides:cigar-tips');
INSERT INTO "group_codes" VALUES('plastic','tides:cigarette-butts');
INSERT INTO "group_codes" VALUES('plastic','tides:cigarette-lighters');
INSERT INTO "group_codes" VALUES('plastic','tides:cotton-bud-sticks');
INSERT INTO "group_codes" VALUES('plastic','tides:cups-plates-foam');
INSERT INTO "group_codes" VALUES('plastic','tides:cups-plates-plastic');
INSERT INTO "group_codes" VALUES('plastic','tides:diapers');
INSERT INTO "group_codes" VALUES('plastic','tides:fishing-buoys-pots-traps');
INSERT INTO "group_codes" VALUES('plastic','tides:fishing-gear-clean-swell');
INSERT INTO "group_codes" VALUES('plastic','tides:fishing-line');
INSERT INTO "group_codes" VALUES('plastic','tides:fishing-net-pieces');
INSERT INTO "group_codes" VALUES('plastic','tides:foam-dock-pieces');
INSERT INTO "group_codes" VALUES('plastic','tides:foam-packaging');
INSERT INTO "group_codes" VALUES('plastic','tides:foam-pieces');
INSERT INTO "group_codes" VALUES('plastic','tides:food-containers-foam');
INSERT INTO "group_codes" VALUES('plastic','tides:food-containers-plastic');
INSERT INTO "group_codes" VALUES('plastic','tides:food-wrappers');
INSERT INTO "group_codes" VALUES('plastic','tides:gloves-masks');
INSERT INTO "group_codes" VALUES('plastic','tides:grocery-bags-plastic');
INSERT INTO "group_codes" VALUES('plastic','tides:lids-plastic');
INSERT INTO "group_codes" VALUES('plastic','tides:lines-nets-traps-ropes');
INSERT INTO "group_codes" VALUES('plastic','tides:other-bags-plastic');
INSERT INTO "group_codes" VALUES('plastic','tides:other-plastic-bottles');
INSERT INTO "group_codes" VALUES('plastic','tides:other-plastic-foam-packaging');
INSERT INTO "group_codes" VALUES('plastic','tides:other-plastic-waste');
INSERT INTO "group_codes" VALUES('plastic','tides:other-tobacco');
INSERT INTO "group_codes" VALUES('plastic','tides:plastic-foam-pieces');
INSERT INTO "group_codes" VALUES('plastic','tides:plastic-pieces');
INSERT INTO "group_codes" VALUES('plastic','tides:rope');
INSERT INTO "group_codes" VALUES('plastic','tides:strapping-bands');
INSERT INTO "group_codes" VALUES('plastic','tides:straws-stirrers-plastic');
INSERT INTO "group_codes" VALUES('plastic','tides:syringes');
INSERT INTO "group_codes" VALUES('plastic','tides:tampons-applicators');
INSERT INTO "group_codes" VALUES('plastic','tides:tobacco-packaging-wrap');
INSERT INTO "group_codes" VALUES('plastic','tides:tobacco-products');
INSERT INTO "group_codes" VALUES('plastic','tides:toys');
INSERT INTO "group_codes" VALUES('plastic','tides:utensils-plastic');
INSERT INTO "group_codes" VALUES('rubber','49');
INSERT INTO "group_codes" VALUES('rubber','50');
INSERT INTO "group_codes" VALUES('rubber','52');
INSERT INTO "group_codes" VALUES('rubber','53');
INSERT INTO "group_codes" VALUES('rubber','97');
INSERT INTO "group_codes" VALUES('rubber','G125');
INSERT INTO "group_codes" VALUES('rubber','G126');
INSERT INTO "group_codes" VALUES('rubber','G127');
INSERT INTO "group_codes" VALUES('rubber','G128');
INSERT INTO "group_codes" VALUES('rubber','G129');
INSERT INTO "group_codes" VALUES('rubber','G131');
INSERT INTO "group_codes" VALUES('rubber','G132');
INSERT INTO "group_codes" VALUES('rubber','G133');
INSERT INTO "group_codes" VALUES('rubber','G134');
INSERT INTO "group_codes" VALUES('rubber','G900');
INSERT INTO "group_codes" VALUES('rubber','J125');
INSERT INTO "group_codes" VALUES('rubber','J126');
INSERT INTO "group_codes" VALUES('rubber','J127');
INSERT INTO "group_codes" VALUES('rubber','J131');
INSERT INTO "group_codes" VALUES('rubber','J133');
INSERT INTO "group_codes" VALUES('rubber','J134');
INSERT INTO "group_codes" VALUES('rubber','J248');
INSERT INTO "group_codes" VALUES('rubber','J249');
INSERT INTO "group_codes" VALUES('rubber','J250');
INSERT INTO "group_codes" VALUES('rubber','J251');
INSERT INTO "group_codes" VALUES('rubber','rubber:balloons');
INSERT INTO "group_codes" VALUES('rubber','rubber:flip-flops');
INSERT INTO "group_codes" VALUES('rubber','rubber:fragments');
INSERT INTO "group_codes" VALUES('rubber','rubber:gloves');
INSERT INTO "group_codes" VALUES('rubber','rubber:other');
INSERT INTO "group_codes" VALUES('rubber','rubber:tires');
INSERT INTO "group_codes" VALUES('rubber','tides:balloons');
INSERT INTO "group_codes" VALUES('rubber','tides:condoms');
INSERT INTO "group_codes" VALUES('rubber','tides:tires');
INSERT INTO "group_codes" VALUES('single-use','1');
INSERT INTO "group_codes" VALUES('single-use','100');
INSERT INTO "group_codes" VALUES('single-use','112');
INSERT INTO "group_codes" VALUES('single-use','15');
INSERT INTO "group_codes" VALUES('single-use','19');
INSERT INTO "group_codes" VALUES('single-use','2');
INSERT INTO "group_codes" VALUES('single-use','21');
INSERT INTO "group_codes" VALUES('single-use','22');
INSERT INTO "group_codes" VALUES('single-use','3');
INSERT INTO "group_codes" VALUES('single-use','4');
INSERT INTO "group_codes" VALUES('single-use','49');
INSERT INTO "group_codes" VALUES('single-use','6');
INSERT INTO "group_codes" VALUES('single-use','64');
INSERT INTO "group_codes" VALUES('single-use','98');
INSERT INTO "group_codes" VALUES('single-use','99');
INSERT INTO "group_codes" VALUES('single-use','G1');
INSERT INTO "group_codes" VALUES('single-use','G10');
INSERT INTO "group_codes" VALUES('single-use','G125');
INSERT INTO "group_codes" VALUES('single-use','G144');
INSERT INTO "group_codes" VALUES('single-use','G2');
INSERT INTO "group_codes" VALUES('single-use','G20');
INSERT INTO "group_codes" VALUES('single-use','G21');
INSERT INTO "group_codes" VALUES('single-use','G22');
INSERT INTO "group_codes" VALUES('single-use','G23');
INSERT INTO "group_codes" VALUES('single-use','G24');
INSERT INTO "group_codes" VALUES('single-use','G27');
INSERT INTO "group_codes" VALUES('single-use','G3');
INSERT INTO "group_codes" VALUES('single-use','G30');
INSERT INTO "group_codes" VALUES('single-use','G31');
INSERT INTO "group_codes" VALUES('single-use','G33');
INSERT INTO "group_codes" VALUES('single-use','G34');
INSERT INTO "group_codes" VALUES('single-use','G35');
INSERT INTO "group_codes" VALUES('single-use','G4');
INSERT INTO "group_codes" VALUES('single-use','G5');
INSERT INTO "group_codes" VALUES('single-use','G7');
INSERT INTO "group_codes" VALUES('single-use','G8');
INSERT INTO "group_codes" VALUES('single-use','G95');
INSERT INTO "group_codes" VALUES('single-use','G96');
INSERT INTO "group_codes" VALUES('single-use','J1');
INSERT INTO "group_codes" VALUES('single-use','J125');
INSERT INTO "group_codes" VALUES('single-use','J144');
INSERT INTO "group_codes" VALUES('single-use','J21');
INSERT INTO "group_codes" VALUES('single-use','J22');
INSERT INTO "group_codes" VALUES('single-use','J224');
INSERT INTO "group_codes" VALUES('single-use','J225');
INSERT INTO "group_codes" VALUES('single-use','J226');
INSERT INTO "group_codes" VALUES('single-use','J227');
INSERT INTO "group_codes" VALUES('single-use','J228');
INSERT INTO "group_codes" VALUES('single-use','J229');
INSERT INTO "group_codes" VALUES('single-use','J23');
INSERT INTO "group_codes" VALUES('single-use','J230');
INSERT INTO "group_codes" VALUES('single-use','J231');
INSERT INTO "group_codes" VALUES('single-use','J237');
INSERT INTO "group_codes" VALUES('single-use','J24');
INSERT INTO "group_codes" VALUES('single-use','J27');
INSERT INTO "group_codes" VALUES('single-use','J3');
INSERT INTO "group_codes" VALUES('single-use','J30');
INSERT INTO "group_codes" VALUES('single-use','J31');
INSERT INTO "group_codes" VALUES('single-use','J4');
INSERT INTO "group_codes" VALUES('single-use','J5');
INSERT INTO "group_codes" VALUES('single-use','J7');
INSERT INTO "group_codes" VALUES('single-use','J8');
INSERT INTO "group_codes" VALUES('single-use','J95');
INSERT INTO "group_codes" VALUES('single-use','J96');
INSERT INTO "group_codes" VALUES('single-use','plastic:6-pack-rings');
INSERT INTO "group_codes" VALUES('single-use','plastic:bags');
INSERT INTO "group_codes" VALUES('single-use','plastic:balloons');
INSERT INTO "group_codes" VALUES('single-use','plastic:beverage-bottles');
INSERT INTO "group_codes" VALUES('single-use','plastic:bottle-or-container-caps');
INSERT INTO "group_codes" VALUES('single-use','plastic:cigarettes');
INSERT INTO "group_codes" VALUES('single-use','plastic:cups');
INSERT INTO "group_codes" VALUES('single-use','plastic:food-wrappers');
INSERT INTO "group_codes" VALUES('single-use','plastic:straws');
INSERT INTO "group_codes" VALUES('single-use','plastic:utensils');
INSERT INTO "group_codes" VALUES('single-use','rubber:balloons');
INSERT INTO "group_codes" VALUES('single-use','tides:6-pack-holders');
INSERT INTO "group_codes" VALUES('single-use','tides:balloons');
INSERT INTO "group_codes" VALUES('single-use','tides:beverage-bottles-plastic');
INSERT INTO "group_codes" VALUES('single-use','tides:beverage-sachets-pouches');
INSERT INTO "group_codes" VALUES('single-use','tides:bottle-caps-plastic');
INSERT INTO "group_codes" VALUES('single-use','tides:cigarette-butts');
INSERT INTO "group_codes" VALUES('single-use','tides:cotton-bud-sticks');
INSERT INTO "group_codes" VALUES('single-use','tides:cups-plates-foam');
INSERT INTO "group_codes" VALUES('single-use','tides:cups-plates-plastic');
INSERT INTO "group_codes" VALUES('single-use','tides:food-containers-foam');
INSERT INTO "group_codes" VALUES('single-use','tides:food-containers-plastic');
INSERT INTO "group_codes" VALUES('single-use','tides:food-wrappers');
INSERT INTO "group_codes" VALUES('single-use','tides:grocery-bags-plastic');
INSERT INTO "group_codes" VALUES('single-use','tides:lids-plastic');
INSERT INTO "group_codes" VALUES('single-use','tides:other-bags-plastic');
INSERT INTO "group_codes" VALUES('single-use','tides:straws-stirrers-plastic');
INSERT INTO "group_codes" VALUES('single-use','tides:tampons-applicators');
INSERT INTO "group_codes" VALUES('single-use','tides:utensils-plastic');
INSERT INTO "group_codes" VALUES('total','1');
INSERT INTO "group_codes" VALUES('total','10');
INSERT INTO "group_codes" VALUES('total','100');
INSERT INTO "group_codes" VALUES('total','101');
INSERT INTO "group_codes" VALUES('total','102');
INSERT INTO "group_codes" VALUES('total','103');
INSERT INTO "group_codes" VALUES('total','104');
INSERT INTO "group_codes" VALUES('total','105');
INSERT INTO "group_codes" VALUES('total','11');
INSERT INTO "group_codes" VALUES('total','112');
INSERT INTO "group_codes" VALUES('total','113');
INSERT INTO "group_codes" VALUES('total','114');
INSERT INTO "group_codes" VALUES('total','115');
INSERT INTO "group_codes" VALUES('total','116');
INSERT INTO "group_codes" VALUES('total','117');
INSERT INTO "group_codes" VALUES('total','118');
INSERT INTO "group_codes" VALUES('total','119');
INSERT INTO "group_codes" VALUES('total','12');
INSERT INTO "group_codes" VALUES('total','120');
INSERT INTO "group_codes" VALUES('total','121');
INSERT INTO "group_codes" VALUES('total','13');
INSERT INTO "group_codes" VALUES('total','14');
INSERT INTO "group_codes" VALUES('total','15');
INSERT INTO "group_codes" VALUES('total','16');
INSERT INTO "group_codes" VALUES('total','17');
INSERT INTO "group_codes" VALUES('total','18');
INSERT INTO "group_codes" VALUES('total','19');
INSERT INTO "group_codes" VALUES('total','2');
INSERT INTO "group_codes" VALUES('total','20');
INSERT INTO "group_codes" VALUES('total','200');
INSERT INTO "group_codes" VALUES('total','201');
INSERT INTO "group_codes" VALUES('total','202');
INSERT INTO "group_codes" VALUES('total','203');
INSERT INTO "group_codes" VALUES('total','204');
INSERT INTO "group_codes" VALUES('total','205');
INSERT INTO "group_codes" VALUES('total','206');
INSERT INTO "group_codes" VALUES('total','207');
INSERT INTO "group_codes" VALUES('total','208');
INSERT INTO "group_codes" VALUES('total','21');
INSERT INTO "group_codes" VALUES('total','210');
INSERT INTO "group_codes" VALUES('total','22');
INSERT INTO "group_codes" VALUES('total','23');
INSERT INTO "group_codes" VALUES('total','24');
INSERT INTO "group_codes" VALUES('total','25');
INSERT INTO "group_codes" VALUES('total','26');
INSERT INTO "group_codes" VALUES('total','27');
INSERT INTO "group_codes" VALUES('total','28');
INSERT INTO "group_codes" VALUES('total','29');
INSERT INTO "group_codes" VALUES('total','3');
INSERT INTO "group_codes" VALUES('total','30');
INSERT INTO "group_codes" VALUES('total','31');
INSERT INTO "group_codes" VALUES('total','32');
INSERT INTO "group_codes" VALUES('total','33');
INSERT INTO "group_codes" VALUES('total','34');
INSERT INTO "group_codes" VALUES('total','35');
INSERT INTO "group_codes" VALUES('total','36');
INSERT INTO "group_codes" VALUES('total','37');
INSERT INTO "group_codes" VALUES('total','38');
INSERT INTO "group_codes" VALUES('total','39');
INSERT INTO "group_codes" VALUES('total','4');
INSERT INTO "group_codes" VALUES('total','40');
INSERT INTO "group_codes" VALUES('total','41');
INSERT INTO "group_codes" VALUES('total','42');
INSERT INTO "group_codes" VALUES('total','43');
INSERT INTO "group_codes" VALUES('total','44');
INSERT INTO "group_codes" VALUES('total','45');
INSERT INTO "group_codes" VALUES('total','46');
INSERT INTO "group_codes" VALUES('total','47');
INSERT INTO "group_codes" VALUES('total','48');
INSERT INTO "group_codes" VALUES('total','49');
INSERT INTO "group_codes" VALUES('total','5');
INSERT INTO "group_codes" VALUES('total','50');
INSERT INTO "group_codes" VALUES('total','52');
INSERT INTO "group_codes" VALUES('total','53');
INSERT INTO "group_codes" VALUES('total','54');
INSERT INTO "group_codes" VALUES('total','55');
INSERT INTO "group_codes" VALUES('total','56');
INSERT INTO "group_codes" VALUES('total','57');
INSERT INTO "group_codes" VALUES('total','59');
INSERT INTO "group_codes" VALUES('total','6');
INSERT INTO "group_codes" VALUES('total','60');
INSERT INTO "group_codes" VALUES('total','61');
INSERT INTO "group_codes" VALUES('total','62');
INSERT INTO "group_codes" VALUES('total','63');
INSERT INTO "group_codes" VALUES('total','64');
INSERT INTO "group_codes" VALUES('total','65');
INSERT INTO "group_codes" VALUES('total','66');
INSERT INTO "group_codes" VALUES('total','67');
INSERT INTO "group_codes" VALUES('total','68');
INSERT INTO "group_codes" VALUES('total','69');
INSERT INTO "group_codes" VALUES('total','7');
INSERT INTO "group_codes" VALUES('total','70');
INSERT INTO "group_codes" VALUES('total','71');
INSERT INTO "group_codes" VALUES('total','72');
INSERT INTO "group_codes" VALUES('total','73');
INSERT INTO "group_codes" VALUES('total','74');
INSERT INTO "group_codes" VALUES('total','75');
INSERT INTO "group_codes" VALUES('total','76');
INSERT INTO "group_codes" VALUES('total','77');
INSERT INTO "group_codes" VALUES('total','78');
INSERT INTO "group_codes" VALUES('total','79');
INSERT INTO "group_codes" VALUES('total','8');
INSERT INTO "group_codes" VALUES('total','80');
INSERT INTO "group_codes" VALUES('total','81');
INSERT INTO "group_codes" VALUES('total','82');
INSERT INTO "group_codes" VALUES('total','83');
INSERT INTO "group_codes" VALUES('total','84');
INSERT INTO "group_codes" VALUES('total','86');
INSERT INTO "group_codes" VALUES('total','87');
INSERT INTO "group_codes" VALUES('total','88');
INSERT INTO "group_codes" VALUES('total','89');
INSERT INTO "group_codes" VALUES('total','9');
INSERT INTO "group_codes" VALUES('total','90');
INSERT INTO "group_codes" VALUES('total','91');
INSERT INTO "group_codes" VALUES('total','92');
INSERT INTO "group_codes" VALUES('total','93');
INSERT INTO "group_codes" VALUES('total','94');
INSERT INTO "group_codes" VALUES('total','95');
INSERT INTO "group_codes" VALUES('total','96');
INSERT INTO "group_codes" VALUES('total','97');
INSERT INTO "group_codes" VALUES('total','98');
INSERT INTO "group_codes" VALUES('total','99');
INSERT INTO "group_codes" VALUES('total','G1');
INSERT INTO "group_codes" VALUES('total','G10');
INSERT INTO "group_codes" VALUES('total','G100');
INSERT INTO "group_codes" VALUES('total','G101');
INSERT INTO "group_codes" VALUES('total','G102');
INSERT INTO "group_codes" VALUES('total','G103');
INSERT INTO "group_codes" VALUES('total','G104');
INSERT INTO "group_codes" VALUES('total','G105');
INSERT INTO "group_codes" VALUES('total','G106');
INSERT INTO "group_codes" VALUES('total','G107');
INSERT INTO "group_codes" VALUES('total','G108');
INSERT INTO "group_codes" VALUES('total','G109');
INSERT INTO "group_codes" VALUES('total','G11');
INSERT INTO "group_codes" VALUES('total','G110');
INSERT INTO "group_codes" VALUES('total','G111');
INSERT INTO "group_codes" VALUES('total','G112');
INSERT INTO "group_codes" VALUES('total','G113');
INSERT INTO "group_codes" VALUES('total','G114');
INSERT INTO "group_codes" VALUES('total','G115');
INSERT INTO "group_codes" VALUES('total','G116');
INSERT INTO "group_codes" VALUES('total','G117');
INSERT INTO "group_codes" VALUES('total','G118');
INSERT INTO "group_codes" VALUES('total','G119');
INSERT INTO "group_codes" VALUES('total','G12');
INSERT INTO "group_codes" VALUES('total','G120');
INSERT INTO "group_codes" VALUES('total','G121');
INSERT INTO "group_codes" VALUES('total','G122');
INSERT INTO "group_codes" VALUES('total','G123');
INSERT INTO "group_codes" VALUES('total','G124');
INSERT INTO "group_codes" VALUES('total','G125');
INSERT INTO "group_codes" VALUES('total','G126');
INSERT INTO "group_codes" VALUES('total','G127');
INSERT INTO "group_codes" VALUES('total','G128');
INSERT INTO "group_codes" VALUES('total','G129');
INSERT INTO "group_codes" VALUES('total','G13');
INSERT INTO "group_codes" VALUES('total','G130');
INSERT INTO "group_codes" VALUES('total','G131');
INSERT INTO "group_codes" VALUES('total','G132');
INSERT INTO "group_codes" VALUES('total','G133');
INSERT INTO "group_codes" VALUES('total','G134');
INSERT INTO "group_codes" VALUES('total','G135');
INSERT INTO "group_codes" VALUES('total','G136');
INSERT INTO "group_codes" VALUES('total','G137');
INSERT INTO "group_codes" VALUES('total','G138');
INSERT INTO "group_codes" VALUES('total','G139');
INSERT INTO "group_codes" VALUES('total','G14');
INSERT INTO "group_codes" VALUES('total','G140');
INSERT INTO "group_codes" VALUES('total','G141');
INSERT INTO "group_codes" VALUES('total','G142');
INSERT INTO "group_codes" VALUES('total','G143');
INSERT INTO "group_codes" VALUES('total','G144');
INSERT INTO "group_codes" VALUES('total','G145');
INSERT INTO "group_codes" VALUES('total','G146');
INSERT INTO "group_codes" VALUES('total','G147');
INSERT INTO "group_codes" VALUES('total','G148');
INSERT INTO "group_codes" VALUES('total','G149');
INSERT INTO "group_codes" VALUES('total','G15');
INSERT INTO "group_codes" VALUES('total','G150');
INSERT INTO "group_codes" VALUES('total','G151');
INSERT INTO "group_codes" VALUES('total','G152');
INSERT INTO "group_codes" VALUES('total','G153');
INSERT INTO "group_codes" VALUES('total','G154');
INSERT INTO "group_codes" VALUES('total','G155');
INSERT INTO "group_codes" VALUES('total','G156');
INSERT INTO "group_codes" VALUES('total','G157');
INSERT INTO "group_codes" VALUES('total','G158');
INSERT INTO "group_codes" VALUES('total','G159');
INSERT INTO "group_codes" VALUES('total','G16');
INSERT INTO "group_codes" VALUES('total','G160');
INSERT INTO "group_codes" VALUES('total','G161');
INSERT INTO "group_codes" VALUES('total','G162');
INSERT INTO "group_codes" VALUES('total','G163');
INSERT INTO "group_codes" VALUES('total','G164');
INSERT INTO "group_codes" VALUES('total','G165');
INSERT INTO "group_codes" VALUES('total','G166');
INSERT INTO "group_codes" VALUES('total','G167');
INSERT INTO "group_codes" VALUES('total','G168');
INSERT INTO "group_codes" VALUES('total','G169');
INSERT INTO "group_codes" VALUES('total','G17');
INSERT INTO "group_codes" VALUES('total','G170');
INSERT INTO "group_codes" VALUES('total','G171');
INSERT INTO "group_codes" VALUES('total','G172');
INSERT INTO "group_codes" VALUES('total','G173');
INSERT INTO "group_codes" VALUES('total','G174');
INSERT INTO "group_codes" VALUES('total','G175');
INSERT INTO "group_codes" VALUES('total','G176');
INSERT INTO "group_codes" VALUES('total','G177');
INSERT INTO "group_codes" VALUES('total','G178');
INSERT INTO "group_codes" VALUES('total','G179');
INSERT INTO "group_codes" VALUES('total','G18');
INSERT INTO "group_codes" VALUES('total','G180');
INSERT INTO "group_codes" VALUES('total','G181');
INSERT INTO "group_codes" VALUES('total','G182');
INSERT INTO "group_codes" VALUES('total','G183');
INSERT INTO "group_codes" VALUES('total','G184');
INSERT INTO "group_codes" VALUES('total','G185');
INSERT INTO "group_codes" VALUES('total','G186');
INSERT INTO "group_codes" VALUES('total','G187');
INSERT INTO "group_codes" VALUES('total','G188');
INSERT INTO "group_codes" VALUES('total','G189');
INSERT INTO "group_codes" VALUES('total','G19');
INSERT INTO "group_codes" VALUES('total','G190');
INSERT INTO "group_codes" VALUES('total','G191');
INSERT INTO "group_codes" VALUES('total','G192');
INSERT INTO "group_codes" VALUES('total','G193');
INSERT INTO "group_codes" VALUES('total','G194');
INSERT INTO "group_codes" VALUES('total','G195');
INSERT INTO "group_codes" VALUES('total','G196');
INSERT INTO "group_codes" VALUES('total','G197');
INSERT INTO "group_codes" VALUES('total','G198');
INSERT INTO "group_codes" VALUES('total','G199');
INSERT INTO "group_codes" VALUES('total','G2');
INSERT INTO "group_codes" VALUES('total','G20');
INSERT INTO "group_codes" VALUES('total','G200');
INSERT INTO "group_codes" VALUES('total','G201');
INSERT INTO "group_codes" VALUES('total','G202');
INSERT INTO "group_codes" VALUES('total','G203');
INSERT INTO "group_codes" VALUES('total','G204');
INSERT INTO "group_codes" VALUES('total','G205');
INSERT INTO "group_codes" VALUES('total','G206');
INSERT INTO "group_codes" VALUES('total','G207');
INSERT INTO "group_codes" VALUES('total','G208');
INSERT INTO "group_codes" VALUES('total','G209');
INSERT INTO "group_codes" VALUES('total','G21');
INSERT INTO "group_codes" VALUES('total','G210');
INSERT INTO "group_codes" VALUES('total','G211');
INSERT INTO "group_codes" VALUES('total','G212');
INSERT INTO "group_codes" VALUES('total','G213');
INSERT INTO "group_codes" VALUES('total','G214');
INSERT INTO "group_codes" VALUES('total','G215');
INSERT INTO "group_codes" VALUES('total','G216');
INSERT INTO "group_codes" VALUES('total','G217');
INSERT INTO "group_codes" VALUES('total','G22');
INSERT INTO "group_codes" VALUES('total','G23');
INSERT INTO "group_codes" VALUES('total','G24');
INSERT INTO "group_codes" VALUES('total','G25');
INSERT INTO "group_codes" VALUES('total','G26');
INSERT INTO "group_codes" VALUES('total','G27');
INSERT INTO "group_codes" VALUES('total','G28');
INSERT INTO "group_codes" VALUES('total','G29');
INSERT INTO "group_codes" VALUES('total','G3');
INSERT INTO "group_codes" VALUES('total','G30');
INSERT INTO "group_codes" VALUES('total','G31');
INSERT INTO "group_codes" VALUES('total','G32');
INSERT INTO "group_codes" VALUES('total','G33');
INSERT INTO "group_codes" VALUES('total','G34');
INSERT INTO "group_codes" VALUES('total','G35');
INSERT INTO "group_codes" VALUES('total','G36');
INSERT INTO "group_codes" VALUES('total','G37');
INSERT INTO "group_codes" VALUES('total','G38');
INSERT INTO "group_codes" VALUES('total','G39');
INSERT INTO "group_codes" VALUES('total','G4');
INSERT INTO "group_codes" VALUES('total','G40');
INSERT INTO "group_codes" VALUES('total','G41');
INSERT INTO "group_codes" VALUES('total','G42');
INSERT INTO "group_codes" VALUES('total','G43');
INSERT INTO "group_codes" VALUES('total','G44');
INSERT INTO "group_codes" VALUES('total','G45');
INSERT INTO "group_codes" VALUES('total','G46');
INSERT INTO "group_codes" VALUES('total','G47');
INSERT INTO "group_codes" VALUES('total','G48');
INSERT INTO "group_codes" VALUES('total','G49');
INSERT INTO "group_codes" VALUES('total','G5');
INSERT INTO "group_codes" VALUES('total','G50');
INSERT INTO "group_codes" VALUES('total','G51');
INSERT INTO "group_codes" VALUES('total','G52');
INSERT INTO "group_codes" VALUES('total','G53');
INSERT INTO "group_codes" VALUES('total','G54');
INSERT INTO "group_codes" VALUES('total','G55');
INSERT INTO "group_codes" VALUES('total','G56');
INSERT INTO "group_codes" VALUES('total','G57');
INSERT INTO "group_codes" VALUES('total','G58');
INSERT INTO "group_codes" VALUES('total','G59');
INSERT INTO "group_codes" VALUES('total','G6');
INSERT INTO "group_codes" VALUES('total','G60');
INSERT INTO "group_codes" VALUES('total','G61');
INSERT INTO "group_codes" VALUES('total','G62');
INSERT INTO "group_codes" VALUES('total','G63');
INSERT INTO "group_codes" VALUES('total','G64');
INSERT INTO "group_codes" VALUES('total','G65');
INSERT INTO "group_codes" VALUES('total','G66');
INSERT INTO "group_codes" VALUES('total','G67');
INSERT INTO "group_codes" VALUES('total','G68');
INSERT INTO "group_codes" VALUES('total','G69');
INSERT INTO "group_codes" VALUES('total','G7');
INSERT INTO "group_codes" VALUES('total','G70');
INSERT INTO "group_codes" VALUES('total','G71');
INSERT INTO "group_codes" VALUES('total','G72');
INSERT INTO "group_codes" VALUES('total','G73');
INSERT INTO "group_codes" VALUES('total','G74');
INSERT INTO "group_codes" VALUES('total','G75');
INSERT INTO "group_codes" VALUES('total','G76');
INSERT INTO "group_codes" VALUES('total','G77');
INSERT INTO "group_codes" VALUES('total','G78');
INSERT INTO "group_codes" VALUES('total','G79');
INSERT INTO "group_codes" VALUES('total','G8');
INSERT INTO "group_codes" VALUES('total','G80');
INSERT INTO "group_codes" VALUES('total','G81');
INSERT INTO "group_codes" VALUES('total','G82');
INSERT INTO "group_codes" VALUES('total','G83');
INSERT INTO "group_codes" VALUES('total','G84');
INSERT INTO "group_codes" VALUES('total','G85');
INSERT INTO "group_codes" VALUES('total','G86');
INSERT INTO "group_codes" VALUES('total','G87');
INSERT INTO "group_codes" VALUES('total','G88');
INSERT INTO "group_codes" VALUES('total','G89');
INSERT INTO "group_codes" VALUES('total','G9');
INSERT INTO "group_codes" VALUES('total','G90');
INSERT INTO "group_codes" VALUES('total','G900');
INSERT INTO "group_codes" VALUES('total','G901');
INSERT INTO "group_codes" VALUES('total','G902');
INSERT INTO "group_codes" VALUES('total','G903');
INSERT INTO "group_codes" VALUES('total','G904');
INSERT INTO "group_codes" VALUES('total','G905');
INSERT INTO "group_codes" VALUES('total','G906');
INSERT INTO "group_codes" VALUES('total','G907');
INSERT INTO "group_codes" VALUES('total','G908');
INSERT INTO "group_codes" VALUES('total','G909');
INSERT INTO "group_codes" VALUES('total','G91');
INSERT INTO "group_codes" VALUES('total','G910');
INSERT INTO "group_codes" VALUES('total','G911');
INSERT INTO "group_codes" VALUES('total','G912');
INSERT INTO "group_codes" VALUES('total','G913');
INSERT INTO "group_codes" VALUES('total','G914');
INSERT INTO "group_codes" VALUES('total','G915');
INSERT INTO "group_codes" VALUES('total','G916');
INSERT INTO "group_codes" VALUES('total','G917');
INSERT INTO "group_codes" VALUES('total','G918');
INSERT INTO "group_codes" VALUES('total','G919');
INSERT INTO "group_codes" VALUES('total','G92');
INSERT INTO "group_codes" VALUES('total','G921');
INSERT INTO "group_codes" VALUES('total','G922');
INSERT INTO "group_codes" VALUES('total','G923');
INSERT INTO "group_codes" VALUES('total','G925');
INSERT INTO "group_codes" VALUES('total','G926');
INSERT INTO "group_codes" VALUES('total','G927');
INSERT INTO "group_codes" VALUES('total','G928');
INSERT INTO "group_codes" VALUES('total','G929');
INSERT INTO "group_codes" VALUES('total','G93');
INSERT INTO "group_codes" VALUES('total','G930');
INSERT INTO "group_codes" VALUES('total','G931');
INSERT INTO "group_codes" VALUES('total','G932');
INSERT INTO "group_codes" VALUES('total','G933');
INSERT INTO "group_codes" VALUES('total','G934');
INSERT INTO "group_codes" VALUES('total','G935');
INSERT INTO "group_codes" VALUES('total','G936');
INSERT INTO "group_codes" VALUES('total','G937');
INSERT INTO "group_codes" VALUES('total','G938');
INSERT INTO "group_codes" VALUES('total','G939');
INSERT INTO "group_codes" VALUES('total','G94');
INSERT INTO "group_codes" VALUES('total','G940');
INSERT INTO "group_codes" VALUES('total','G941');
INSERT INTO "group_codes" VALUES('total','G942');
INSERT INTO "group_codes" VALUES('total','G943');
INSERT INTO "group_codes" VALUES('total','G944');
INSERT INTO "group_codes" VALUES('total','G945');
INSERT INTO "group_codes" VALUES('total','G95');
INSERT INTO "group_codes" VALUES('total','G96');
INSERT INTO "group_codes" VALUES('total','G97');
INSERT INTO "group_codes" VALUES('total','G98');
INSERT INTO "group_codes" VALUES('total','G99');
INSERT INTO "group_codes" VALUES('total','J1');
INSERT INTO "group_codes" VALUES('total','J100');
INSERT INTO "group_codes" VALUES('total','J101');
INSERT INTO "group_codes" VALUES('total','J102');
INSERT INTO "group_codes" VALUES('total','J11');
INSERT INTO "group_codes" VALUES('total','J12');
INSERT INTO "group_codes" VALUES('total','J125');
INSERT INTO "group_codes" VALUES('total','J126');
INSERT INTO "group_codes" VALUES('total','J127');
INSERT INTO "group_codes" VALUES('total','J13');
INSERT INTO "group_codes" VALUES('total','J130');
INSERT INTO "group_codes" VALUES('total','J131');
INSERT INTO "group_codes" VALUES('total','J133');
INSERT INTO "group_codes" VALUES('total','J134');
INSERT INTO "group_codes" VALUES('total','J136');
INSERT INTO "group_codes" VALUES('total','J137');
INSERT INTO "group_codes" VALUES('total','J138');
INSERT INTO "group_codes" VALUES('total','J139');
INSERT INTO "group_codes" VALUES('total','J14');
INSERT INTO "group_codes" VALUES('total','J140');
INSERT INTO "group_codes" VALUES('total','J141');
INSERT INTO "group_codes" VALUES('total','J143');
INSERT INTO "group_codes" VALUES('total','J144');
INSERT INTO "group_codes" VALUES('total','J145');
INSERT INTO "group_codes" VALUES('total','J147');
INSERT INTO "group_codes" VALUES('total','J148');
INSERT INTO "group_codes" VALUES('total','J15');
INSERT INTO "group_codes" VALUES('total','J150');
INSERT INTO "group_codes" VALUES('total','J151');
INSERT INTO "group_codes" VALUES('total','J152');
INSERT INTO "group_codes" VALUES('total','J154');
INSERT INTO "group_codes" VALUES('total','J155');
INSERT INTO "group_codes" VALUES('total','J156');
INSERT INTO "group_codes" VALUES('total','J158');
INSERT INTO "group_codes" VALUES('total','J159');
INSERT INTO "group_codes" VALUES('total','J16');
INSERT INTO "group_codes" VALUES('total','J160');
INSERT INTO "group_codes" VALUES('total','J162');
INSERT INTO "group_codes" VALUES('total','J163');
INSERT INTO "group_codes" VALUES('total','J164');
INSERT INTO "group_codes" VALUES('total','J165');
INSERT INTO "group_codes" VALUES('total','J166');
INSERT INTO "group_codes" VALUES('total','J167');
INSERT INTO "group_codes" VALUES('total','J17');
INSERT INTO "group_codes" VALUES('total','J171');
INSERT INTO "group_codes" VALUES('total','J172');
INSERT INTO "group_codes" VALUES('total','J174');
INSERT INTO "group_codes" VALUES('total','J175');
INSERT INTO "group_codes" VALUES('total','J176');
INSERT INTO "group_codes" VALUES('total','J177');
INSERT INTO "group_codes" VALUES('total','J178');
INSERT INTO "group_codes" VALUES('total','J179');
INSERT INTO "group_codes" VALUES('total','J18');
INSERT INTO "group_codes" VALUES('total','J180');
INSERT INTO "group_codes" VALUES('total','J181');
INSERT INTO "group_codes" VALUES('total','J182');
INSERT INTO "group_codes" VALUES('total','J184');
INSERT INTO "group_codes" VALUES('total','J186');
INSERT INTO "group_codes" VALUES('total','J187');
INSERT INTO "group_codes" VALUES('total','J188');
INSERT INTO "group_codes" VALUES('total','J19');
INSERT INTO "group_codes" VALUES('total','J190');
INSERT INTO "group_codes" VALUES('total','J191');
INSERT INTO "group_codes" VALUES('total','J193');
INSERT INTO "group_codes" VALUES('total','J194');
INSERT INTO "group_codes" VALUES('total','J195');
INSERT INTO "group_codes" VALUES('total','J198');
INSERT INTO "group_codes" VALUES('total','J199');
INSERT INTO "group_codes" VALUES('total','J200');
INSERT INTO "group_codes" VALUES('total','J201');
INSERT INTO "group_codes" VALUES('total','J202');
INSERT INTO "group_codes" VALUES('total','J203');
INSERT INTO "group_codes" VALUES('total','J204');
INSERT INTO "group_codes" VALUES('total','J205');
INSERT INTO "group_codes" VALUES('total','J207');
INSERT INTO "group_codes" VALUES('total','J208');
INSERT INTO "group_codes" VALUES('total','J21');
INSERT INTO "group_codes" VALUES('total','J210');
INSERT INTO "group_codes" VALUES('total','J211');
INSERT INTO "group_codes" VALUES('total','J215');
INSERT INTO "group_codes" VALUES('total','J216');
INSERT INTO "group_codes" VALUES('total','J217');
INSERT INTO "group_codes" VALUES('total','J218');
INSERT INTO "group_codes" VALUES('total','J219');
INSERT INTO "group_codes" VALUES('total','J22');
INSERT INTO "group_codes" VALUES('total','J220');
INSERT INTO "group_codes" VALUES('total','J221');
INSERT INTO "group_codes" VALUES('total','J222');
INSERT INTO "group_codes" VALUES('total','J223');
INSERT INTO "group_codes" VALUES('total','J224');
INSERT INTO "group_codes" VALUES('total','J225');
INSERT INTO "group_codes" VALUES('total','J226');
INSERT INTO "group_codes" VALUES('total','J227');
INSERT INTO "group_codes" VALUES('total','J228');
INSERT INTO "group_codes" VALUES('total','J229');
INSERT INTO "group_codes" VALUES('total','J23');
INSERT INTO "group_codes" VALUES('total','J230');
INSERT INTO "group_codes" VALUES('total','J231');
INSERT INTO "group_codes" VALUES('total','J232');
INSERT INTO "group_codes" VALUES('total','J233');
INSERT INTO "group_codes" VALUES('total','J234');
INSERT INTO "group_codes" VALUES('total','J235');
INSERT INTO "group_codes" VALUES('total','J236');
INSERT INTO "group_codes" VALUES('total','J237');
INSERT INTO "group_codes" VALUES('total','J238');
INSERT INTO "group_codes" VALUES('total','J239');
INSERT INTO "group_codes" VALUES('total','J24');
INSERT INTO "group_codes" VALUES('total','J240');
INSERT INTO "group_codes" VALUES('total','J241');
INSERT INTO "group_codes" VALUES('total','J242');
INSERT INTO "group_codes" VALUES('total','J243');
INSERT INTO "group_codes" VALUES('total','J244');
INSERT INTO "group_codes" VALUES('total','J245');
INSERT INTO "group_codes" VALUES('total','J246');
INSERT INTO "group_codes" VALUES('total','J247');
INSERT INTO "group_codes" VALUES('total','J248');
INSERT INTO "group_codes" VALUES('total','J249');
INSERT INTO "group_codes" VALUES('total','J25');
INSERT INTO "group_codes" VALUES('total','J250');
INSERT INTO "group_codes" VALUES('total','J251');
INSERT INTO "group_codes" VALUES('total','J252');
INSERT INTO "group_codes" VALUES('total','J253');
INSERT INTO "group_codes" VALUES('total','J256');
INSERT INTO "group_codes" VALUES('total','J257');
INSERT INTO "group_codes" VALUES('total','J26');
INSERT INTO "group_codes" VALUES('total','J27');
INSERT INTO "group_codes" VALUES('total','J28');
INSERT INTO "group_codes" VALUES('total','J29');
INSERT INTO "group_codes" VALUES('total','J3');
INSERT INTO "group_codes" VALUES('total','J30');
INSERT INTO "group_codes" VALUES('total','J31');
INSERT INTO "group_codes" VALUES('total','J32');
INSERT INTO "group_codes" VALUES('total','J36');
INSERT INTO "group_codes" VALUES('total','J4');
INSERT INTO "group_codes" VALUES('total','J40');
INSERT INTO "group_codes" VALUES('total','J41');
INSERT INTO "group_codes" VALUES('total','J42');
INSERT INTO "group_codes" VALUES('total','J43');
INSERT INTO "group_codes" VALUES('total','J44');
INSERT INTO "group_codes" VALUES('total','J45');
INSERT INTO "group_codes" VALUES('total','J46');
INSERT INTO "group_codes" VALUES('total','J47');
INSERT INTO "group_codes" VALUES('total','J49');
INSERT INTO "group_codes" VALUES('total','J5');
INSERT INTO "group_codes" VALUES('total','J53');
INSERT INTO "group_codes" VALUES('total','J54');
INSERT INTO "group_codes" VALUES('total','J57');
INSERT INTO "group_codes" VALUES('total','J58');
INSERT INTO "group_codes" VALUES('total','J59');
INSERT INTO "group_codes" VALUES('total','J60');
INSERT INTO "group_codes" VALUES('total','J61');
INSERT INTO "group_codes" VALUES('total','J62');
INSERT INTO "group_codes" VALUES('total','J63');
INSERT INTO "group_codes" VALUES('total','J64');
INSERT INTO "group_codes" VALUES('total','J65');
INSERT INTO "group_codes" VALUES('total','J66');
INSERT INTO "group_codes" VALUES('total','J67');
INSERT INTO "group_codes" VALUES('total','J68');
INSERT INTO "group_codes" VALUES('total','J69');
INSERT INTO "group_codes" VALUES('total','J7');
INSERT INTO "group_codes" VALUES('total','J70');
INSERT INTO "group_codes" VALUES('total','J72');
INSERT INTO "group_codes" VALUES('total','J79');
INSERT INTO "group_codes" VALUES('total','J8');
INSERT INTO "group_codes" VALUES('total','J80');
INSERT INTO "group_codes" VALUES('total','J82');
INSERT INTO "group_codes" VALUES('total','J83');
INSERT INTO "group_codes" VALUES('total','J84');
INSERT INTO "group_codes" VALUES('total','J85');
INSERT INTO "group_codes" VALUES('total','J86');
INSERT INTO "group_codes" VALUES('total','J87');
INSERT INTO "group_codes" VALUES('total','J88');
INSERT INTO "group_codes" VALUES('total','J89');
INSERT INTO "group_codes" VALUES('total','J9');
INSERT INTO "group_codes" VALUES('total','J90');
INSERT INTO "group_codes" VALUES('total','J91');
INSERT INTO "group_codes" VALUES('total','J92');
INSERT INTO "group_codes" VALUES('total','J93');
INSERT INTO "group_codes" VALUES('total','J95');
INSERT INTO "group_codes" VALUES('total','J96');
INSERT INTO "group_codes" VALUES('total','J97');
INSERT INTO "group_codes" VALUES('total','J98');
INSERT INTO "group_codes" VALUES('total','J99');
INSERT INTO "group_codes" VALUES('total','Nurdles');
INSERT INTO "group_codes" VALUES('total','cloth-fabric:clothing-and-shoes');
INSERT INTO "group_codes" VALUES('total','cloth-fabric:face-masks');
INSERT INTO "group_codes" VALUES('total','cloth-fabric:fragments');
INSERT INTO "group_codes" VALUES('total','cloth-fabric:gloves');
INSERT INTO "group_codes" VALUES('total','cloth-fabric:other');
INSERT INTO "group_codes" VALUES('total','cloth-fabric:rope-and-nets');
INSERT INTO "group_codes" VALUES('total','cloth-fabric:towels-rags');
INSERT INTO "group_codes" VALUES('total','glass:beverage-bottles');
INSERT INTO "group_codes" VALUES('total','glass:fragments');
INSERT INTO "group_codes" VALUES('total','glass:jars');
INSERT INTO "group_codes" VALUES('total','glass:other');
INSERT INTO "group_codes" VALUES('total','metal:aerosol-cans');
INSERT INTO "group_codes" VALUES('total','metal:aluminum-tin-cans');
INSERT INTO "group_codes" VALUES('total','metal:fragments');
INSERT INTO "group_codes" VALUES('total','metal:other');
INSERT INTO "group_codes" VALUES('total','other:other');
INSERT INTO "group_codes" VALUES('total','plastic:6-pack-rings');
INSERT INTO "group_codes" VALUES('total','plastic:bags');
INSERT INTO "group_codes" VALUES('total','plastic:balloons');
INSERT INTO "group_codes" VALUES('total','plastic:beverage-bottles');
INSERT INTO "group_codes" VALUES('total','plastic:bottle-or-container-caps');
INSERT INTO "group_codes" VALUES('total','plastic:buoys-and-floats');
INSERT INTO "group_codes" VALUES('total','plastic:cigar-tips');
INSERT INTO "group_codes" VALUES('total','plastic:cigarettes');
INSERT INTO "group_codes" VALUES('total','plastic:cups');
INSERT INTO "group_codes" VALUES('total','plastic:disposable-cigarette-lighters');
INSERT INTO "group_codes" VALUES('total','plastic:fishing-lures-and-line');
INSERT INTO "group_codes" VALUES('total','plastic:food-wrappers');
INSERT INTO "group_codes" VALUES('total','plastic:fragments-film');
INSERT INTO "group_codes" VALUES('total','plastic:fragments-foamed');
INSERT INTO "group_codes" VALUES('total','plastic:fragments-hard');
INSERT INTO "group_codes" VALUES('total','plastic:other');
INSERT INTO "group_codes" VALUES('total','plastic:other-jugs-or-containers');
INSERT INTO "group_codes" VALUES('total','plastic:personal-care-products');
INSERT INTO "group_codes" VALUES('total','plastic:rope-and-nets');
INSERT INTO "group_codes" VALUES('total','plastic:shotgun-shells-wads');
INSERT INTO "group_codes" VALUES('total','plastic:straws');
INSERT INTO "group_codes" VALUES('total','plastic:utensils');
INSERT INTO "group_codes" VALUES('total','processed-lumber:bags');
INSERT INTO "group_codes" VALUES('total','processed-lumber:building-material');
INSERT INTO "group_codes" VALUES('total','processed-lumber:cardboard-cartons');
INSERT INTO "group_codes" VALUES('total','processed-lumber:other');
INSERT INTO "group_codes" VALUES('total','processed-lumber:paper-and-cardboard');
INSERT INTO "group_codes" VALUES('total','rubber:balloons');
INSERT INTO "group_codes" VALUES('total','rubber:flip-flops');
INSERT INTO "group_codes" VALUES('total','rubber:fragments');
INSERT INTO "group_codes" VALUES('total','rubber:gloves');
INSERT INTO "group_codes" VALUES('total','rubber:other');
INSERT INTO "group_codes" VALUES('total','rubber:tires');
INSERT INTO "group_codes" VALUES('total','tides:6-pack-holders');
INSERT INTO "group_codes" VALUES('total','tides:appliances');
INSERT INTO "group_codes" VALUES('total','tides:balloons');
INSERT INTO "group_codes" VALUES('total','tides:beverage-bottles-glass');
INSERT INTO "group_codes" VALUES('total','tides:beverage-bottles-plastic');
INSERT INTO "group_codes" VALUES('total','tides:beverage-cans');
INSERT INTO "group_codes" VALUES('total','tides:beverage-sachets-pouches');
INSERT INTO "group_codes" VALUES('total','tides:bottle-caps-metal');
INSERT INTO "group_codes" VALUES('total','tides:bottle-caps-plastic');
INSERT INTO "group_codes" VALUES('total','tides:cigar-tips');
INSERT INTO "group_codes" VALUES('total','tides:cigarette-butts');
INSERT INTO "group_codes" VALUES('total','tides:cigarette-lighters');
INSERT INTO "group_codes" VALUES('total','tides:clothing');
INSERT INTO "group_codes" VALUES('total','tides:condoms');
INSERT INTO "group_codes" VALUES('total','tides:construction-materials');
INSERT INTO "group_codes" VALUES('total','tides:cotton-bud-sticks');
INSERT INTO "group_codes" VALUES('total','tides:cups-plates-foam');
INSERT INTO "group_codes" VALUES('total','tides:cups-plates-paper');
INSERT INTO "group_codes" VALUES('total','tides:cups-plates-plastic');
INSERT INTO "group_codes" VALUES('total','tides:diapers');
INSERT INTO "group_codes" VALUES('total','tides:e-cigarettes');
INSERT INTO "group_codes" VALUES('total','tides:electronic-waste');
INSERT INTO "group_codes" VALUES('total','tides:fireworks');
INSERT INTO "group_codes" VALUES('total','tides:fishing-buoys-pots-traps');
INSERT INTO "group_codes" VALUES('total','tides:fishing-gear-clean-swell');
INSERT INTO "group_codes" VALUES('total','tides:fishing-line');
INSERT INTO "group_codes" VALUES('total','tides:fishing-net-pieces');
INSERT INTO "group_codes" VALUES('total','tides:foam-dock-pieces');
INSERT INTO "group_codes" VALUES('total','tides:foam-packaging');
INSERT INTO "group_codes" VALUES('total','tides:foam-pieces');
INSERT INTO "group_codes" VALUES('total','tides:food-containers-foam');
INSERT INTO "group_codes" VALUES('total','tides:food-containers-plastic');
INSERT INTO "group_codes" VALUES('total','tides:food-wrappers');
INSERT INTO "group_codes" VALUES('total','tides:footwear');
INSERT INTO "group_codes" VALUES('total','tides:glass-pieces');
INSERT INTO "group_codes" VALUES('total','tides:gloves-masks');
INSERT INTO "group_codes" VALUES('total','tides:grocery-bags-plastic');
INSERT INTO "group_codes" VALUES('total','tides:lids-plastic');
INSERT INTO "group_codes" VALUES('total','tides:lines-nets-traps-ropes');
INSERT INTO "group_codes" VALUES('total','tides:other-bags-plastic');
INSERT INTO "group_codes" VALUES('total','tides:other-packaging-clean-swell');
INSERT INTO "group_codes" VALUES('total','tides:other-plastic-bottles');
INSERT INTO "group_codes" VALUES('total','tides:other-plastic-foam-packaging');
INSERT INTO "group_codes" VALUES('total','tides:other-plastic-waste');
INSERT INTO "group_codes" VALUES('total','tides:other-tobacco');
INSERT INTO "group_codes" VALUES('total','tides:other-trash-clean-swell');
INSERT INTO "group_codes" VALUES('total','tides:other-waste');
INSERT INTO "group_codes" VALUES('total','tides:paper-bags');
INSERT INTO "group_codes" VALUES('total','tides:personal-hygiene-clean-swell');
INSERT INTO "group_codes" VALUES('total','tides:plastic-foam-pieces');
INSERT INTO "group_codes" VALUES('total','tides:plastic-pieces');
INSERT INTO "group_codes" VALUES('total','tides:rope');
INSERT INTO "group_codes" VALUES('total','tides:strapping-bands');
INSERT INTO "group_codes" VALUES('total','tides:straws-stirrers-plastic');
INSERT INTO "group_codes" VALUES('total','tides:syringes');
INSERT INTO "group_codes" VALUES('total','tides:tampons-applicators');
INSERT INTO "group_codes" VALUES('total','tides:tires');
INSERT INTO "group_codes" VALUES('total','tides:tobacco-packaging-wrap');
INSERT INTO "group_codes" VALUES('total','tides:tobacco-products');
INSERT INTO "group_codes" VALUES('total','tides:toys');
INSERT INTO "group_codes" VALUES('total','tides:utensils-plastic');
INSERT INTO "group_codes" VALUES('wood','119');
INSERT INTO "group_codes" VALUES('wood','68');
INSERT INTO "group_codes" VALUES('wood','69');
INSERT INTO "group_codes" VALUES('wood','70');
INSERT INTO "group_codes" VALUES('wood','71');
INSERT INTO "group_codes" VALUES('wood','72');
INSERT INTO "group_codes" VALUES('wood','73');
INSERT INTO "group_codes" VALUES('wood','74');
INSERT INTO "group_codes" VALUES('wood','75');
INSERT INTO "group_codes" VALUES('wood','G159');
INSERT INTO "group_codes" VALUES('wood','G160');
INSERT INTO "group_codes" VALUES('wood','G161');
INSERT INTO "group_codes" VALUES('wood','G162');
INSERT INTO "group_codes" VALUES('wood','G163');
INSERT INTO "group_codes" VALUES('wood','G164');
INSERT INTO "group_codes" VALUES('wood','G165');
INSERT INTO "group_codes" VALUES('wood','G167');
INSERT INTO "group_codes" VALUES('wood','G168');
INSERT INTO "group_codes" VALUES('wood','G169');
INSERT INTO "group_codes" VALUES('wood','G170');
INSERT INTO "group_codes" VALUES('wood','G171');
INSERT INTO "group_codes" VALUES('wood','G172');
INSERT INTO "group_codes" VALUES('wood','G173');
INSERT INTO "group_codes" VALUES('wood','G916');
INSERT INTO "group_codes" VALUES('wood','J159');
INSERT INTO "group_codes" VALUES('wood','J160');
INSERT INTO "group_codes" VALUES('wood','J162');
INSERT INTO "group_codes" VALUES('wood','J163');
INSERT INTO "group_codes" VALUES('wood','J164');
INSERT INTO "group_codes" VALUES('wood','J165');
INSERT INTO "group_codes" VALUES('wood','J167');
INSERT INTO "group_codes" VALUES('wood','J171');
INSERT INTO "group_codes" VALUES('wood','J172');
INSERT INTO "group_codes" VALUES('wood','processed-lumber:building-material');
INSERT INTO "group_codes" VALUES('wood','processed-lumber:other');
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
INSERT INTO "identifications" VALUES(4,2,1,'PP','polopropylene',1,NULL,NULL,NULL,NULL,NULL,NULL,NULL,30);
INSERT INTO "identifications" VALUES(5,2,1,'PS','PS',1,NULL,'run 2',NULL,NULL,NULL,NULL,NULL,30);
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
INSERT INTO "item_groups" VALUES(4,'caps','caps','members',17);
CREATE TABLE items (
	id INTEGER NOT NULL, 
	code TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	list TEXT NOT NULL, 
	name TEXT, 
	category TEXT, 
	in_total BOOLEAN NOT NULL, 
	in_macro BOOLEAN NOT NULL, 
	change_id INTEGER, material TEXT, same_as TEXT, single_use BOOLEAN, fishery BOOLEAN, macro BOOLEAN, 
	CONSTRAINT pk_items PRIMARY KEY (id), 
	CONSTRAINT ck_items_list CHECK (list IN ('G', 'J', 'OSPAR', 'own')), 
	CONSTRAINT fk_items_change_id FOREIGN KEY(change_id) REFERENCES changes (id), 
	CONSTRAINT uq_items_key UNIQUE ("key")
);
INSERT INTO "items" VALUES(1,'G96','g96','G','Towels',NULL,1,1,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "items" VALUES(2,'G144','g144','G',NULL,NULL,1,1,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "items" VALUES(3,'G21','g21','G',NULL,NULL,1,1,17,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "items" VALUES(4,'G22','g22','G',NULL,NULL,1,1,17,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "items" VALUES(5,'G27','g27','G',NULL,NULL,1,1,18,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "items" VALUES(6,'G30','g30','G',NULL,NULL,1,1,24,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "items" VALUES(7,'Nurdles','nurdles','own','Pellets',NULL,1,0,29,'plastic',NULL,NULL,NULL,0);
INSERT INTO "items" VALUES(8,'15','15','OSPAR',NULL,NULL,1,1,36,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "items" VALUES(9,'64','64','OSPAR',NULL,NULL,1,1,36,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE known_items (
	code TEXT NOT NULL, 
	list TEXT NOT NULL, 
	name TEXT, 
	material TEXT, 
	CONSTRAINT pk_known_items PRIMARY KEY (code)
)
 WITHOUT ROWID

;
INSERT INTO "known_items" VALUES('1','OSPAR','six-pack rings','plastic');
INSERT INTO "known_items" VALUES('10','OSPAR','jerry cans','plastic');
INSERT INTO "known_items" VALUES('100','OSPAR','tampons and applicators','plastic');
INSERT INTO "known_items" VALUES('101','OSPAR','toilet fresheners','plastic');
INSERT INTO "known_items" VALUES('102','OSPAR','other sanitary items','plastic');
INSERT INTO "known_items" VALUES('103','OSPAR','medicine packaging','plastic');
INSERT INTO "known_items" VALUES('104','OSPAR','syringes and needles','plastic');
INSERT INTO "known_items" VALUES('105','OSPAR','other medical items','plastic');
INSERT INTO "known_items" VALUES('11','OSPAR','sealant cartridges','plastic');
INSERT INTO "known_items" VALUES('112','OSPAR','stubs of tear-off bags','plastic');
INSERT INTO "known_items" VALUES('113','OSPAR','work gloves','plastic');
INSERT INTO "known_items" VALUES('114','OSPAR','plastic tags','plastic');
INSERT INTO "known_items" VALUES('115','OSPAR','netting up to 50 cm','plastic');
INSERT INTO "known_items" VALUES('116','OSPAR','netting over 50 cm','plastic');
INSERT INTO "known_items" VALUES('117','OSPAR','plastic or foam pieces under 2.5 cm','plastic');
INSERT INTO "known_items" VALUES('1171','OSPAR','plastic pieces under 2.5 cm','plastic');
INSERT INTO "known_items" VALUES('1172','OSPAR','polystyrene foam pieces under 2.5 cm','plastic');
INSERT INTO "known_items" VALUES('118','OSPAR','milk cartons','paper');
INSERT INTO "known_items" VALUES('119','OSPAR','wooden fish boxes','wood');
INSERT INTO "known_items" VALUES('12','OSPAR','other plastic bottles and drums','plastic');
INSERT INTO "known_items" VALUES('120','OSPAR','disposable barbecues','metal');
INSERT INTO "known_items" VALUES('121','OSPAR','dog waste bags','plastic');
INSERT INTO "known_items" VALUES('13','OSPAR','plastic crates and baskets','plastic');
INSERT INTO "known_items" VALUES('14','OSPAR','plastic car parts','plastic');
INSERT INTO "known_items" VALUES('15','OSPAR','plastic caps and lids','plastic');
INSERT INTO "known_items" VALUES('16','OSPAR','lighters','plastic');
INSERT INTO "known_items" VALUES('17','OSPAR','pens','plastic');
INSERT INTO "known_items" VALUES('18','OSPAR','combs, hairbrushes and sunglasses','plastic');
INSERT INTO "known_items" VALUES('19','OSPAR','snack wrappers and lolly sticks','plastic');
INSERT INTO "known_items" VALUES('2','OSPAR','shopping bags','plastic');
INSERT INTO "known_items" VALUES('20','OSPAR','toys and party poppers','plastic');
INSERT INTO "known_items" VALUES('200','OSPAR','rope and netting up to 50 cm, old form','plastic');
INSERT INTO "known_items" VALUES('201','OSPAR','rope and netting over 50 cm, old form','plastic');
INSERT INTO "known_items" VALUES('202','OSPAR','plastic pieces under 50 cm, old form','plastic');
INSERT INTO "known_items" VALUES('203','OSPAR','gloves, old form','plastic');
INSERT INTO "known_items" VALUES('204','OSPAR','cartons, old form','paper');
INSERT INTO "known_items" VALUES('205','OSPAR','new oil drums, old form','metal');
INSERT INTO "known_items" VALUES('206','OSPAR','rusty oil drums, old form','metal');
INSERT INTO "known_items" VALUES('207','OSPAR','human faeces, old form','other');
INSERT INTO "known_items" VALUES('208','OSPAR','animal faeces, old form','other');
INSERT INTO "known_items" VALUES('21','OSPAR','plastic cups and their lids','plastic');
INSERT INTO "known_items" VALUES('210','OSPAR','cloth rope, old form','plastic');
INSERT INTO "known_items" VALUES('211','OSPAR','hard plastic cups and their lids','plastic');
INSERT INTO "known_items" VALUES('212','OSPAR','foam cups and their lids','plastic');
INSERT INTO "known_items" VALUES('22','OSPAR','plastic cutlery, trays and straws','plastic');
INSERT INTO "known_items" VALUES('23','OSPAR','heavy plastic sacks','plastic');
INSERT INTO "known_items" VALUES('24','OSPAR','mesh produce bags','plastic');
INSERT INTO "known_items" VALUES('25','OSPAR','household gloves','plastic');
INSERT INTO "known_items" VALUES('26','OSPAR','plastic crab and lobster pots','plastic');
INSERT INTO "known_items" VALUES('27','OSPAR','plastic octopus pots','plastic');
INSERT INTO "known_items" VALUES('28','OSPAR','mussel and oyster nets','plastic');
INSERT INTO "known_items" VALUES('29','OSPAR','oyster trays','plastic');
INSERT INTO "known_items" VALUES('3','OSPAR','small plastic bags','plastic');
INSERT INTO "known_items" VALUES('30','OSPAR','mussel-farm sheeting','plastic');
INSERT INTO "known_items" VALUES('31','OSPAR','rope over 1 cm thick','plastic');
INSERT INTO "known_items" VALUES('32','OSPAR','string and cord','plastic');
INSERT INTO "known_items" VALUES('321','OSPAR','string and cord, not dolly rope','plastic');
INSERT INTO "known_items" VALUES('322','OSPAR','dolly rope strands','plastic');
INSERT INTO "known_items" VALUES('33','OSPAR','tangles of net and cord','plastic');
INSERT INTO "known_items" VALUES('331','OSPAR','mixed tangles of net and rope','plastic');
INSERT INTO "known_items" VALUES('332','OSPAR','tangles of dolly rope','plastic');
INSERT INTO "known_items" VALUES('34','OSPAR','plastic fish boxes','plastic');
INSERT INTO "known_items" VALUES('341','OSPAR','hard plastic fish boxes','plastic');
INSERT INTO "known_items" VALUES('342','OSPAR','foam fish boxes','plastic');
INSERT INTO "known_items" VALUES('35','OSPAR','fishing line','plastic');
INSERT INTO "known_items" VALUES('36','OSPAR','glow sticks','plastic');
INSERT INTO "known_items" VALUES('37','OSPAR','floats and buoys','plastic');
INSERT INTO "known_items" VALUES('38','OSPAR','buckets','plastic');
INSERT INTO "known_items" VALUES('39','OSPAR','strapping bands','plastic');
INSERT INTO "known_items" VALUES('4','OSPAR','drink bottles','plastic');
INSERT INTO "known_items" VALUES('40','OSPAR','plastic sheeting','plastic');
INSERT INTO "known_items" VALUES('41','OSPAR','fibreglass','plastic');
INSERT INTO "known_items" VALUES('42','OSPAR','hard hats','plastic');
INSERT INTO "known_items" VALUES('43','OSPAR','shotgun cartridges','plastic');
INSERT INTO "known_items" VALUES('44','OSPAR','plastic shoes and sandals','plastic');
INSERT INTO "known_items" VALUES('45','OSPAR','foam sponge','plastic');
INSERT INTO "known_items" VALUES('46','OSPAR','plastic or foam pieces, 2.5 to 50 cm','plastic');
INSERT INTO "known_items" VALUES('461','OSPAR','plastic pieces, 2.5 to 50 cm','plastic');
INSERT INTO "known_items" VALUES('462','OSPAR','polystyrene foam pieces, 2.5 to 50 cm','plastic');
INSERT INTO "known_items" VALUES('47','OSPAR','plastic or foam pieces over 50 cm','plastic');
INSERT INTO "known_items" VALUES('471','OSPAR','plastic pieces over 50 cm','plastic');
INSERT INTO "known_items" VALUES('472','OSPAR','polystyrene foam pieces over 50 cm','plastic');
INSERT INTO "known_items" VALUES('48','OSPAR','other plastic objects','plastic');
INSERT INTO "known_items" VALUES('481','OSPAR','biofilm carriers','plastic');
INSERT INTO "known_items" VALUES('49','OSPAR','balloons','rubber');
INSERT INTO "known_items" VALUES('5','OSPAR','cleaning product bottles','plastic');
INSERT INTO "known_items" VALUES('50','OSPAR','rubber boots','rubber');
INSERT INTO "known_items" VALUES('52','OSPAR','tyres and belts','rubber');
INSERT INTO "known_items" VALUES('53','OSPAR','other rubber','rubber');
INSERT INTO "known_items" VALUES('54','OSPAR','clothes','cloth');
INSERT INTO "known_items" VALUES('55','OSPAR','carpets and furnishings','cloth');
INSERT INTO "known_items" VALUES('56','OSPAR','hessian sacks','cloth');
INSERT INTO "known_items" VALUES('57','OSPAR','leather or cloth shoes','cloth');
INSERT INTO "known_items" VALUES('59','OSPAR','other cloth','cloth');
INSERT INTO "known_items" VALUES('6','OSPAR','plastic food containers','plastic');
INSERT INTO "known_items" VALUES('60','OSPAR','paper bags','paper');
INSERT INTO "known_items" VALUES('61','OSPAR','cardboard','paper');
INSERT INTO "known_items" VALUES('610','OSPAR','hard plastic food containers','plastic');
INSERT INTO "known_items" VALUES('62','OSPAR','other drink cartons','paper');
INSERT INTO "known_items" VALUES('620','OSPAR','foam food containers','plastic');
INSERT INTO "known_items" VALUES('63','OSPAR','cigarette packets','paper');
INSERT INTO "known_items" VALUES('64','OSPAR','cigarette butts','plastic');
INSERT INTO "known_items" VALUES('65','OSPAR','paper cups','paper');
INSERT INTO "known_items" VALUES('66','OSPAR','newspapers and magazines','paper');
INSERT INTO "known_items" VALUES('67','OSPAR','other paper','paper');
INSERT INTO "known_items" VALUES('68','OSPAR','corks','wood');
INSERT INTO "known_items" VALUES('69','OSPAR','pallets','wood');
INSERT INTO "known_items" VALUES('7','OSPAR','toiletry bottles','plastic');
INSERT INTO "known_items" VALUES('70','OSPAR','wooden crates','wood');
INSERT INTO "known_items" VALUES('71','OSPAR','wooden crab and lobster pots','wood');
INSERT INTO "known_items" VALUES('72','OSPAR','wooden lolly sticks, forks and picks','wood');
INSERT INTO "known_items" VALUES('73','OSPAR','wooden paint brushes','wood');
INSERT INTO "known_items" VALUES('74','OSPAR','other wood up to 50 cm','wood');
INSERT INTO "known_items" VALUES('75','OSPAR','other wood over 50 cm','wood');
INSERT INTO "known_items" VALUES('76','OSPAR','spray cans','metal');
INSERT INTO "known_items" VALUES('77','OSPAR','metal caps and pull tabs','metal');
INSERT INTO "known_items" VALUES('78','OSPAR','drink cans','metal');
INSERT INTO "known_items" VALUES('79','OSPAR','household appliances','metal');
INSERT INTO "known_items" VALUES('8','OSPAR','engine oil containers up to 50 cm','plastic');
INSERT INTO "known_items" VALUES('80','OSPAR','fishing weights and lures','metal');
INSERT INTO "known_items" VALUES('81','OSPAR','metal foil','metal');
INSERT INTO "known_items" VALUES('82','OSPAR','food tins','metal');
INSERT INTO "known_items" VALUES('83','OSPAR','scrap metal','metal');
INSERT INTO "known_items" VALUES('84','OSPAR','metal drums','metal');
INSERT INTO "known_items" VALUES('86','OSPAR','paint tins','metal');
INSERT INTO "known_items" VALUES('87','OSPAR','metal crab and lobster pots','metal');
INSERT INTO "known_items" VALUES('88','OSPAR','wire and wire mesh','metal');
INSERT INTO "known_items" VALUES('89','OSPAR','other metal up to 50 cm','metal');
INSERT INTO "known_items" VALUES('9','OSPAR','engine oil containers over 50 cm','plastic');
INSERT INTO "known_items" VALUES('90','OSPAR','other metal over 50 cm','metal');
INSERT INTO "known_items" VALUES('91','OSPAR','glass bottles','glass');
INSERT INTO "known_items" VALUES('92','OSPAR','light bulbs and tubes','glass');
INSERT INTO "known_items" VALUES('93','OSPAR','other glass','glass');
INSERT INTO "known_items" VALUES('931','OSPAR','glass jars','glass');
INSERT INTO "known_items" VALUES('94','OSPAR','bricks, tiles and cement','glass');
INSERT INTO "known_items" VALUES('95','OSPAR','ceramic octopus pots','glass');
INSERT INTO "known_items" VALUES('96','OSPAR','other ceramics','glass');
INSERT INTO "known_items" VALUES('97','OSPAR','condoms','rubber');
INSERT INTO "known_items" VALUES('98','OSPAR','cotton bud sticks','plastic');
INSERT INTO "known_items" VALUES('981','OSPAR','plastic cotton bud sticks','plastic');
INSERT INTO "known_items" VALUES('982','OSPAR','paper cotton bud sticks','paper');
INSERT INTO "known_items" VALUES('99','OSPAR','sanitary towels','plastic');
INSERT INTO "known_items" VALUES('G1','G','six-pack rings','plastic');
INSERT INTO "known_items" VALUES('G10','G','plastic food containers','plastic');
INSERT INTO "known_items" VALUES('G100','G','medicine packaging','plastic');
INSERT INTO "known_items" VALUES('G101','G','dog waste bags','plastic');
INSERT INTO "known_items" VALUES('G102','G','flip-flops','plastic');
INSERT INTO "known_items" VALUES('G103','G','rounded fragments under 5 mm','plastic');
INSERT INTO "known_items" VALUES('G104','G','partly rounded fragments under 5 mm','plastic');
INSERT INTO "known_items" VALUES('G105','G','partly angular fragments under 5 mm','plastic');
INSERT INTO "known_items" VALUES('G106','G','angular fragments under 5 mm','plastic');
INSERT INTO "known_items" VALUES('G107','G','cylinder-shaped pellets','plastic');
INSERT INTO "known_items" VALUES('G108','G','disc-shaped pellets','plastic');
INSERT INTO "known_items" VALUES('G109','G','flat pellets','plastic');
INSERT INTO "known_items" VALUES('G11','G','sun cream and beach toiletry bottles','plastic');
INSERT INTO "known_items" VALUES('G110','G','egg-shaped pellets','plastic');
INSERT INTO "known_items" VALUES('G111','G','round pellets','plastic');
INSERT INTO "known_items" VALUES('G112','G','industrial pellets','plastic');
INSERT INTO "known_items" VALUES('G113','G','filaments under 5 mm','plastic');
INSERT INTO "known_items" VALUES('G114','G','films under 5 mm','plastic');
INSERT INTO "known_items" VALUES('G115','G','foam under 5 mm','plastic');
INSERT INTO "known_items" VALUES('G116','G','granules under 5 mm','plastic');
INSERT INTO "known_items" VALUES('G117','G','polystyrene foam under 5 mm','plastic');
INSERT INTO "known_items" VALUES('G118','G','industrial spheres under 5 mm','plastic');
INSERT INTO "known_items" VALUES('G119','G','small sheet-like plastic','plastic');
INSERT INTO "known_items" VALUES('G12','G','other toiletry bottles','plastic');
INSERT INTO "known_items" VALUES('G120','G','small thread-like plastic','plastic');
INSERT INTO "known_items" VALUES('G121','G','small foamed plastic','plastic');
INSERT INTO "known_items" VALUES('G122','G','small plastic fragments','plastic');
INSERT INTO "known_items" VALUES('G123','G','polyurethane granules under 5 mm','plastic');
INSERT INTO "known_items" VALUES('G124','G','other plastic objects','plastic');
INSERT INTO "known_items" VALUES('G125','G','balloons','rubber');
INSERT INTO "known_items" VALUES('G126','G','balls','rubber');
INSERT INTO "known_items" VALUES('G127','G','rubber boots','rubber');
INSERT INTO "known_items" VALUES('G128','G','tyres and belts','rubber');
INSERT INTO "known_items" VALUES('G129','G','inner tubes and rubber sheeting','rubber');
INSERT INTO "known_items" VALUES('G13','G','other plastic bottles and drums','plastic');
INSERT INTO "known_items" VALUES('G130','G','wheels','metal');
INSERT INTO "known_items" VALUES('G131','G','rubber bands','rubber');
INSERT INTO "known_items" VALUES('G132','G','fishing bobbins','rubber');
INSERT INTO "known_items" VALUES('G133','G','condoms','rubber');
INSERT INTO "known_items" VALUES('G134','G','other rubber','rubber');
INSERT INTO "known_items" VALUES('G135','G','clothes and shoes','cloth');
INSERT INTO "known_items" VALUES('G136','G','plastic shoes, not flip-flops','plastic');
INSERT INTO "known_items" VALUES('G137','G','clothes','cloth');
INSERT INTO "known_items" VALUES('G138','G','leather or cloth shoes','cloth');
INSERT INTO "known_items" VALUES('G139','G','cloth bags and rucksacks','cloth');
INSERT INTO "known_items" VALUES('G14','G','engine oil containers up to 50 cm','plastic');
INSERT INTO "known_items" VALUES('G140','G','hessian sacks','cloth');
INSERT INTO "known_items" VALUES('G141','G','carpets and furnishings','cloth');
INSERT INTO "known_items" VALUES('G142','G','natural rope, string and netting','cloth');
INSERT INTO "known_items" VALUES('G143','G','sailcloth and canvas','cloth');
INSERT INTO "known_items" VALUES('G144','G','tampons and applicators','plastic');
INSERT INTO "known_items" VALUES('G145','G','other cloth','cloth');
INSERT INTO "known_items" VALUES('G146','G','paper or cardboard of any kind','paper');
INSERT INTO "known_items" VALUES('G147','G','paper bags','paper');
INSERT INTO "known_items" VALUES('G148','G','cardboard','paper');
INSERT INTO "known_items" VALUES('G149','G','paper packaging','paper');
INSERT INTO "known_items" VALUES('G15','G','engine oil containers over 50 cm','plastic');
INSERT INTO "known_items" VALUES('G150','G','milk cartons','paper');
INSERT INTO "known_items" VALUES('G151','G','other drink cartons','paper');
INSERT INTO "known_items" VALUES('G152','G','cigarette packets','paper');
INSERT INTO "known_items" VALUES('G153','G','paper cups, trays and wrappers','paper');
INSERT INTO "known_items" VALUES('G154','G','newspapers and magazines','paper');
INSERT INTO "known_items" VALUES('G155','G','firework tubes','paper');
INSERT INTO "known_items" VALUES('G156','G','paper pieces','paper');
INSERT INTO "known_items" VALUES('G157','G','paper of any kind','paper');
INSERT INTO "known_items" VALUES('G158','G','other paper','paper');
INSERT INTO "known_items" VALUES('G159','G','corks','wood');
INSERT INTO "known_items" VALUES('G16','G','jerry cans','plastic');
INSERT INTO "known_items" VALUES('G160','G','pallets','wood');
INSERT INTO "known_items" VALUES('G161','G','sawn timber','wood');
INSERT INTO "known_items" VALUES('G162','G','wooden crates','wood');
INSERT INTO "known_items" VALUES('G163','G','wooden crab and lobster pots','wood');
INSERT INTO "known_items" VALUES('G164','G','wooden fish boxes','wood');
INSERT INTO "known_items" VALUES('G165','G','wooden lolly sticks, forks and picks','wood');
INSERT INTO "known_items" VALUES('G166','G','paint brushes','plastic');
INSERT INTO "known_items" VALUES('G167','G','matches and firework sticks','wood');
INSERT INTO "known_items" VALUES('G168','G','planks','wood');
INSERT INTO "known_items" VALUES('G169','G','beams and dunnage','wood');
INSERT INTO "known_items" VALUES('G17','G','sealant cartridges','plastic');
INSERT INTO "known_items" VALUES('G170','G','worked wood of any kind','wood');
INSERT INTO "known_items" VALUES('G171','G','other worked wood up to 50 cm','wood');
INSERT INTO "known_items" VALUES('G172','G','other worked wood over 50 cm','wood');
INSERT INTO "known_items" VALUES('G173','G','other wood','wood');
INSERT INTO "known_items" VALUES('G174','G','spray cans','metal');
INSERT INTO "known_items" VALUES('G175','G','drink cans','metal');
INSERT INTO "known_items" VALUES('G176','G','food tins','metal');
INSERT INTO "known_items" VALUES('G177','G','metal foil','metal');
INSERT INTO "known_items" VALUES('G178','G','metal caps and pull tabs','metal');
INSERT INTO "known_items" VALUES('G179','G','disposable barbecues','metal');
INSERT INTO "known_items" VALUES('G18','G','plastic crates and baskets','plastic');
INSERT INTO "known_items" VALUES('G180','G','household appliances','metal');
INSERT INTO "known_items" VALUES('G181','G','metal dishes and cutlery','metal');
INSERT INTO "known_items" VALUES('G182','G','fishing weights and lures','metal');
INSERT INTO "known_items" VALUES('G183','G','fish hooks','metal');
INSERT INTO "known_items" VALUES('G184','G','metal crab and lobster pots','metal');
INSERT INTO "known_items" VALUES('G185','G','mid-sized metal containers','metal');
INSERT INTO "known_items" VALUES('G186','G','scrap metal','metal');
INSERT INTO "known_items" VALUES('G187','G','metal drums','metal');
INSERT INTO "known_items" VALUES('G188','G','other cans','metal');
INSERT INTO "known_items" VALUES('G189','G','gas bottles and metal containers over 4 l','metal');
INSERT INTO "known_items" VALUES('G19','G','plastic car parts','plastic');
INSERT INTO "known_items" VALUES('G190','G','paint tins','metal');
INSERT INTO "known_items" VALUES('G191','G','wire and wire mesh','metal');
INSERT INTO "known_items" VALUES('G192','G','barrels','metal');
INSERT INTO "known_items" VALUES('G193','G','metal car parts and batteries','metal');
INSERT INTO "known_items" VALUES('G194','G','metal cables','metal');
INSERT INTO "known_items" VALUES('G195','G','household batteries','metal');
INSERT INTO "known_items" VALUES('G196','G','large metal objects','metal');
INSERT INTO "known_items" VALUES('G197','G','other metal of any size','metal');
INSERT INTO "known_items" VALUES('G198','G','other metal up to 50 cm','metal');
INSERT INTO "known_items" VALUES('G199','G','other metal over 50 cm','metal');
INSERT INTO "known_items" VALUES('G2','G','bags of any kind','plastic');
INSERT INTO "known_items" VALUES('G20','G','plastic caps and lids','plastic');
INSERT INTO "known_items" VALUES('G200','G','glass bottles','glass');
INSERT INTO "known_items" VALUES('G201','G','glass jars','glass');
INSERT INTO "known_items" VALUES('G202','G','light bulbs','glass');
INSERT INTO "known_items" VALUES('G203','G','glass or ceramic dishes and cups','glass');
INSERT INTO "known_items" VALUES('G204','G','bricks, tiles and cement','glass');
INSERT INTO "known_items" VALUES('G205','G','fluorescent tubes','glass');
INSERT INTO "known_items" VALUES('G206','G','glass floats','glass');
INSERT INTO "known_items" VALUES('G207','G','ceramic octopus pots','glass');
INSERT INTO "known_items" VALUES('G208','G','glass or ceramic pieces over 2.5 cm','glass');
INSERT INTO "known_items" VALUES('G209','G','large glass objects','glass');
INSERT INTO "known_items" VALUES('G21','G','drink bottle caps','plastic');
INSERT INTO "known_items" VALUES('G210','G','other glass','glass');
INSERT INTO "known_items" VALUES('G211','G','plasters, swabs and other medical items','plastic');
INSERT INTO "known_items" VALUES('G212','G','coal and slag','chemicals');
INSERT INTO "known_items" VALUES('G213','G','pale waxy lumps','chemicals');
INSERT INTO "known_items" VALUES('G214','G','dark oily lumps','chemicals');
INSERT INTO "known_items" VALUES('G215','G','food waste','food');
INSERT INTO "known_items" VALUES('G216','G','mixed rubbish','other');
INSERT INTO "known_items" VALUES('G217','G','other pieces under 5 mm','other');
INSERT INTO "known_items" VALUES('G22','G','non-food bottle caps','plastic');
INSERT INTO "known_items" VALUES('G23','G','unidentified plastic caps','plastic');
INSERT INTO "known_items" VALUES('G24','G','rings from bottle caps','plastic');
INSERT INTO "known_items" VALUES('G25','G','tobacco pouches and pack wrappers','plastic');
INSERT INTO "known_items" VALUES('G26','G','lighters','plastic');
INSERT INTO "known_items" VALUES('G27','G','cigarette butts','plastic');
INSERT INTO "known_items" VALUES('G28','G','pens','plastic');
INSERT INTO "known_items" VALUES('G29','G','combs, hairbrushes and sunglasses','plastic');
INSERT INTO "known_items" VALUES('G3','G','shopping bags','plastic');
INSERT INTO "known_items" VALUES('G30','G','snack wrappers','plastic');
INSERT INTO "known_items" VALUES('G31','G','plastic lolly sticks','plastic');
INSERT INTO "known_items" VALUES('G32','G','toys and party poppers','plastic');
INSERT INTO "known_items" VALUES('G33','G','plastic cups and their lids','plastic');
INSERT INTO "known_items" VALUES('G34','G','plastic cutlery and trays','plastic');
INSERT INTO "known_items" VALUES('G35','G','straws and stirrers','plastic');
INSERT INTO "known_items" VALUES('G36','G','heavy plastic sacks','plastic');
INSERT INTO "known_items" VALUES('G37','G','mesh produce bags','plastic');
INSERT INTO "known_items" VALUES('G38','G','covers and packaging','plastic');
INSERT INTO "known_items" VALUES('G39','G','gloves of any kind','plastic');
INSERT INTO "known_items" VALUES('G4','G','small plastic bags','plastic');
INSERT INTO "known_items" VALUES('G40','G','household gloves','plastic');
INSERT INTO "known_items" VALUES('G41','G','work gloves','plastic');
INSERT INTO "known_items" VALUES('G42','G','plastic crab and lobster pots','plastic');
INSERT INTO "known_items" VALUES('G43','G','plastic tags','plastic');
INSERT INTO "known_items" VALUES('G44','G','plastic octopus pots','plastic');
INSERT INTO "known_items" VALUES('G45','G','mussel and oyster nets','plastic');
INSERT INTO "known_items" VALUES('G46','G','oyster trays','plastic');
INSERT INTO "known_items" VALUES('G47','G','mussel-farm sheeting','plastic');
INSERT INTO "known_items" VALUES('G48','G','synthetic rope of any thickness','plastic');
INSERT INTO "known_items" VALUES('G49','G','rope over 1 cm thick','plastic');
INSERT INTO "known_items" VALUES('G5','G','stubs of tear-off bags','plastic');
INSERT INTO "known_items" VALUES('G50','G','string and cord','plastic');
INSERT INTO "known_items" VALUES('G51','G','fishing nets','plastic');
INSERT INTO "known_items" VALUES('G52','G','netting of any size','plastic');
INSERT INTO "known_items" VALUES('G53','G','netting up to 50 cm','plastic');
INSERT INTO "known_items" VALUES('G54','G','netting over 50 cm','plastic');
INSERT INTO "known_items" VALUES('G55','G','tangled fishing line','plastic');
INSERT INTO "known_items" VALUES('G56','G','tangles of net and cord','plastic');
INSERT INTO "known_items" VALUES('G57','G','hard plastic fish boxes','plastic');
INSERT INTO "known_items" VALUES('G58','G','foam fish boxes','plastic');
INSERT INTO "known_items" VALUES('G59','G','fishing line','plastic');
INSERT INTO "known_items" VALUES('G6','G','bottles of any kind','plastic');
INSERT INTO "known_items" VALUES('G60','G','glow sticks','plastic');
INSERT INTO "known_items" VALUES('G61','G','other plastic fishing gear','plastic');
INSERT INTO "known_items" VALUES('G62','G','net floats','plastic');
INSERT INTO "known_items" VALUES('G63','G','other floats and buoys','plastic');
INSERT INTO "known_items" VALUES('G64','G','boat fenders','plastic');
INSERT INTO "known_items" VALUES('G65','G','buckets','plastic');
INSERT INTO "known_items" VALUES('G66','G','strapping bands','plastic');
INSERT INTO "known_items" VALUES('G67','G','plastic sheeting','plastic');
INSERT INTO "known_items" VALUES('G68','G','fibreglass','plastic');
INSERT INTO "known_items" VALUES('G69','G','hard hats','plastic');
INSERT INTO "known_items" VALUES('G7','G','drink bottles up to 0.5 l','plastic');
INSERT INTO "known_items" VALUES('G70','G','shotgun cartridges','plastic');
INSERT INTO "known_items" VALUES('G71','G','plastic shoes, not flip-flops','plastic');
INSERT INTO "known_items" VALUES('G72','G','traffic cones','plastic');
INSERT INTO "known_items" VALUES('G73','G','foam sponge','plastic');
INSERT INTO "known_items" VALUES('G74','G','foam packaging and insulation','plastic');
INSERT INTO "known_items" VALUES('G75','G','plastic or foam pieces under 2.5 cm','plastic');
INSERT INTO "known_items" VALUES('G76','G','plastic or foam pieces, 2.5 to 50 cm','plastic');
INSERT INTO "known_items" VALUES('G77','G','plastic or foam pieces over 50 cm','plastic');
INSERT INTO "known_items" VALUES('G78','G','plastic pieces under 2.5 cm','plastic');
INSERT INTO "known_items" VALUES('G79','G','plastic pieces, 2.5 to 50 cm','plastic');
INSERT INTO "known_items" VALUES('G8','G','drink bottles over 0.5 l','plastic');
INSERT INTO "known_items" VALUES('G80','G','plastic pieces over 50 cm','plastic');
INSERT INTO "known_items" VALUES('G81','G','polystyrene foam pieces under 2.5 cm','plastic');
INSERT INTO "known_items" VALUES('G82','G','polystyrene foam pieces, 2.5 to 50 cm','plastic');
INSERT INTO "known_items" VALUES('G83','G','polystyrene foam pieces over 50 cm','plastic');
INSERT INTO "known_items" VALUES('G84','G','compact discs','plastic');
INSERT INTO "known_items" VALUES('G85','G','salt sacks','plastic');
INSERT INTO "known_items" VALUES('G86','G','diving fin inserts','plastic');
INSERT INTO "known_items" VALUES('G87','G','sticky tape','plastic');
INSERT INTO "known_items" VALUES('G88','G','phones','plastic');
INSERT INTO "known_items" VALUES('G89','G','plastic building waste','plastic');
INSERT INTO "known_items" VALUES('G9','G','cleaning product bottles','plastic');
INSERT INTO "known_items" VALUES('G90','G','flower pots','plastic');
INSERT INTO "known_items" VALUES('G900','G','latex gloves','rubber');
INSERT INTO "known_items" VALUES('G901','G','medical face masks','plastic');
INSERT INTO "known_items" VALUES('G902','G','cloth face masks','cloth');
INSERT INTO "known_items" VALUES('G903','G','hand sanitiser packs','plastic');
INSERT INTO "known_items" VALUES('G904','G','plastic firework caps and parts','plastic');
INSERT INTO "known_items" VALUES('G905','G','hair clips and ties','plastic');
INSERT INTO "known_items" VALUES('G906','G','aluminium coffee capsules','metal');
INSERT INTO "known_items" VALUES('G907','G','plastic coffee capsules','plastic');
INSERT INTO "known_items" VALUES('G908','G','electrical tape','plastic');
INSERT INTO "known_items" VALUES('G909','G','insulation foam under 2.5 cm','plastic');
INSERT INTO "known_items" VALUES('G91','G','biofilm carriers','plastic');
INSERT INTO "known_items" VALUES('G910','G','insulation foam over 2.5 cm','plastic');
INSERT INTO "known_items" VALUES('G911','G','polystyrene foam pieces under 2.5 cm','plastic');
INSERT INTO "known_items" VALUES('G912','G','polystyrene foam pieces, 2.5 to 50 cm','plastic');
INSERT INTO "known_items" VALUES('G913','G','babies'' dummies','plastic');
INSERT INTO "known_items" VALUES('G914','G','pegs and plastic clips','plastic');
INSERT INTO "known_items" VALUES('G915','G','reflectors','plastic');
INSERT INTO "known_items" VALUES('G916','G','pencils','wood');
INSERT INTO "known_items" VALUES('G917','G','clay pebbles','glass');
INSERT INTO "known_items" VALUES('G918','G','pins and paper clips','metal');
INSERT INTO "known_items" VALUES('G919','G','nails, screws and bolts','metal');
INSERT INTO "known_items" VALUES('G92','G','bait packaging','plastic');
INSERT INTO "known_items" VALUES('G921','G','ceramic tiles','glass');
INSERT INTO "known_items" VALUES('G922','G','labels and bar codes','plastic');
INSERT INTO "known_items" VALUES('G923','G','tissues and napkins','paper');
INSERT INTO "known_items" VALUES('G925','G','desiccant sachets','plastic');
INSERT INTO "known_items" VALUES('G926','G','chewing gum','plastic');
INSERT INTO "known_items" VALUES('G927','G','grass trimmer line','plastic');
INSERT INTO "known_items" VALUES('G928','G','ribbons','plastic');
INSERT INTO "known_items" VALUES('G929','G','electronics','metal');
INSERT INTO "known_items" VALUES('G93','G','cable ties','plastic');
INSERT INTO "known_items" VALUES('G930','G','earplugs','plastic');
INSERT INTO "known_items" VALUES('G931','G','barrier tape','plastic');
INSERT INTO "known_items" VALUES('G932','G','bio-beads','plastic');
INSERT INTO "known_items" VALUES('G933','G','cases for glasses and gadgets','plastic');
INSERT INTO "known_items" VALUES('G934','G','sandbags','plastic');
INSERT INTO "known_items" VALUES('G935','G','walking stick tips','plastic');
INSERT INTO "known_items" VALUES('G936','G','farm film','plastic');
INSERT INTO "known_items" VALUES('G937','G','vineyard pheromone dispensers','plastic');
INSERT INTO "known_items" VALUES('G938','G','plastic toothpicks and floss','plastic');
INSERT INTO "known_items" VALUES('G939','G','plastic flowers','plastic');
INSERT INTO "known_items" VALUES('G94','G','tablecloths','plastic');
INSERT INTO "known_items" VALUES('G940','G','craft and sports foam','plastic');
INSERT INTO "known_items" VALUES('G941','G','non-food packaging film','plastic');
INSERT INTO "known_items" VALUES('G942','G','plastic shavings','plastic');
INSERT INTO "known_items" VALUES('G943','G','plastic farm fencing','plastic');
INSERT INTO "known_items" VALUES('G944','G','lumps from injection moulding','plastic');
INSERT INTO "known_items" VALUES('G945','G','razor blades','metal');
INSERT INTO "known_items" VALUES('G95','G','plastic cotton bud sticks','plastic');
INSERT INTO "known_items" VALUES('G96','G','Towels','plastic');
INSERT INTO "known_items" VALUES('G97','G','toilet fresheners','plastic');
INSERT INTO "known_items" VALUES('G98','G','nappies','plastic');
INSERT INTO "known_items" VALUES('G99','G','syringes and needles','plastic');
INSERT INTO "known_items" VALUES('J1','J','six-pack rings','plastic');
INSERT INTO "known_items" VALUES('J100','J','medicine packaging','plastic');
INSERT INTO "known_items" VALUES('J101','J','dog waste bags','plastic');
INSERT INTO "known_items" VALUES('J102','J','flip-flops','plastic');
INSERT INTO "known_items" VALUES('J11','J','sun cream and beach toiletry bottles','plastic');
INSERT INTO "known_items" VALUES('J12','J','other toiletry bottles','plastic');
INSERT INTO "known_items" VALUES('J125','J','balloons','rubber');
INSERT INTO "known_items" VALUES('J126','J','balls','rubber');
INSERT INTO "known_items" VALUES('J127','J','rubber boots','rubber');
INSERT INTO "known_items" VALUES('J13','J','other plastic bottles and drums','plastic');
INSERT INTO "known_items" VALUES('J130','J','wheels','metal');
INSERT INTO "known_items" VALUES('J131','J','rubber bands','rubber');
INSERT INTO "known_items" VALUES('J133','J','condoms','rubber');
INSERT INTO "known_items" VALUES('J134','J','other rubber','rubber');
INSERT INTO "known_items" VALUES('J136','J','plastic shoes, not flip-flops','plastic');
INSERT INTO "known_items" VALUES('J137','J','clothes','cloth');
INSERT INTO "known_items" VALUES('J138','J','leather or cloth shoes','cloth');
INSERT INTO "known_items" VALUES('J139','J','cloth bags and rucksacks','cloth');
INSERT INTO "known_items" VALUES('J14','J','engine oil containers up to 50 cm','plastic');
INSERT INTO "known_items" VALUES('J140','J','hessian sacks','cloth');
INSERT INTO "known_items" VALUES('J141','J','carpets and furnishings','cloth');
INSERT INTO "known_items" VALUES('J143','J','sailcloth and canvas','cloth');
INSERT INTO "known_items" VALUES('J144','J','tampons and applicators','plastic');
INSERT INTO "known_items" VALUES('J145','J','other cloth','cloth');
INSERT INTO "known_items" VALUES('J147','J','paper bags','paper');
INSERT INTO "known_items" VALUES('J148','J','cardboard','paper');
INSERT INTO "known_items" VALUES('J15','J','engine oil containers over 50 cm','plastic');
INSERT INTO "known_items" VALUES('J150','J','milk cartons','paper');
INSERT INTO "known_items" VALUES('J151','J','other drink cartons','paper');
INSERT INTO "known_items" VALUES('J152','J','cigarette packets','paper');
INSERT INTO "known_items" VALUES('J154','J','newspapers and magazines','paper');
INSERT INTO "known_items" VALUES('J155','J','firework tubes','paper');
INSERT INTO "known_items" VALUES('J156','J','paper pieces','paper');
INSERT INTO "known_items" VALUES('J158','J','other paper','paper');
INSERT INTO "known_items" VALUES('J159','J','corks','wood');
INSERT INTO "known_items" VALUES('J16','J','jerry cans','plastic');
INSERT INTO "known_items" VALUES('J160','J','pallets','wood');
INSERT INTO "known_items" VALUES('J162','J','wooden crates','wood');
INSERT INTO "known_items" VALUES('J163','J','wooden crab and lobster pots','wood');
INSERT INTO "known_items" VALUES('J164','J','wooden fish boxes','wood');
INSERT INTO "known_items" VALUES('J165','J','wooden lolly sticks, forks and picks','wood');
INSERT INTO "known_items" VALUES('J166','J','paint brushes','plastic');
INSERT INTO "known_items" VALUES('J167','J','matches and firework sticks','wood');
INSERT INTO "known_items" VALUES('J17','J','sealant cartridges','plastic');
INSERT INTO "known_items" VALUES('J171','J','other worked wood up to 50 cm','wood');
INSERT INTO "known_items" VALUES('J172','J','other worked wood over 50 cm','wood');
INSERT INTO "known_items" VALUES('J174','J','spray cans','metal');
INSERT INTO "known_items" VALUES('J175','J','drink cans','metal');
INSERT INTO "known_items" VALUES('J176','J','food tins','metal');
INSERT INTO "known_items" VALUES('J177','J','metal foil','metal');
INSERT INTO "known_items" VALUES('J178','J','metal caps and pull tabs','metal');
INSERT INTO "known_items" VALUES('J179','J','disposable barbecues','metal');
INSERT INTO "known_items" VALUES('J18','J','plastic crates and baskets','plastic');
INSERT INTO "known_items" VALUES('J180','J','household appliances','metal');
INSERT INTO "known_items" VALUES('J181','J','metal dishes and cutlery','metal');
INSERT INTO "known_items" VALUES('J182','J','fishing weights and lures','metal');
INSERT INTO "known_items" VALUES('J184','J','metal crab and lobster pots','metal');
INSERT INTO "known_items" VALUES('J186','J','scrap metal','metal');
INSERT INTO "known_items" VALUES('J187','J','metal drums','metal');
INSERT INTO "known_items" VALUES('J188','J','other cans','metal');
INSERT INTO "known_items" VALUES('J19','J','plastic car parts','plastic');
INSERT INTO "known_items" VALUES('J190','J','paint tins','metal');
INSERT INTO "known_items" VALUES('J191','J','wire and wire mesh','metal');
INSERT INTO "known_items" VALUES('J193','J','metal car parts and batteries','metal');
INSERT INTO "known_items" VALUES('J194','J','metal cables','metal');
INSERT INTO "known_items" VALUES('J195','J','household batteries','metal');
INSERT INTO "known_items" VALUES('J198','J','other metal up to 50 cm','metal');
INSERT INTO "known_items" VALUES('J199','J','other metal over 50 cm','metal');
INSERT INTO "known_items" VALUES('J200','J','glass bottles','glass');
INSERT INTO "known_items" VALUES('J201','J','glass jars','glass');
INSERT INTO "known_items" VALUES('J202','J','light bulbs','glass');
INSERT INTO "known_items" VALUES('J203','J','glass or ceramic dishes and cups','glass');
INSERT INTO "known_items" VALUES('J204','J','bricks, tiles and cement','glass');
INSERT INTO "known_items" VALUES('J205','J','fluorescent tubes','glass');
INSERT INTO "known_items" VALUES('J207','J','ceramic octopus pots','glass');
INSERT INTO "known_items" VALUES('J208','J','glass or ceramic pieces over 2.5 cm','glass');
INSERT INTO "known_items" VALUES('J21','J','drink bottle caps','plastic');
INSERT INTO "known_items" VALUES('J210','J','other glass','glass');
INSERT INTO "known_items" VALUES('J211','J','plasters, swabs and other medical items','plastic');
INSERT INTO "known_items" VALUES('J215','J','food waste','food');
INSERT INTO "known_items" VALUES('J216','J','dark oily lumps','chemicals');
INSERT INTO "known_items" VALUES('J217','J','pale waxy lumps','chemicals');
INSERT INTO "known_items" VALUES('J218','J','other chemicals','chemicals');
INSERT INTO "known_items" VALUES('J219','J','other ceramics','glass');
INSERT INTO "known_items" VALUES('J22','J','non-food bottle caps','plastic');
INSERT INTO "known_items" VALUES('J220','J','greenhouse film','plastic');
INSERT INTO "known_items" VALUES('J221','J','irrigation pipes','plastic');
INSERT INTO "known_items" VALUES('J222','J','other farm plastic','plastic');
INSERT INTO "known_items" VALUES('J223','J','foam seedling trays','plastic');
INSERT INTO "known_items" VALUES('J224','J','foam food containers','plastic');
INSERT INTO "known_items" VALUES('J225','J','hard plastic food containers','plastic');
INSERT INTO "known_items" VALUES('J226','J','foam cups and their lids','plastic');
INSERT INTO "known_items" VALUES('J227','J','hard plastic cups and their lids','plastic');
INSERT INTO "known_items" VALUES('J228','J','plastic cutlery','plastic');
INSERT INTO "known_items" VALUES('J229','J','plastic plates and trays','plastic');
INSERT INTO "known_items" VALUES('J23','J','unidentified plastic caps','plastic');
INSERT INTO "known_items" VALUES('J230','J','stirrers','plastic');
INSERT INTO "known_items" VALUES('J231','J','straws','plastic');
INSERT INTO "known_items" VALUES('J232','J','dolly rope strands','plastic');
INSERT INTO "known_items" VALUES('J233','J','other fishery string','plastic');
INSERT INTO "known_items" VALUES('J234','J','mixed tangles of net and rope','plastic');
INSERT INTO "known_items" VALUES('J235','J','tangles of dolly rope','plastic');
INSERT INTO "known_items" VALUES('J236','J','other personal care items','plastic');
INSERT INTO "known_items" VALUES('J237','J','wet wipes','plastic');
INSERT INTO "known_items" VALUES('J238','J','mesh produce bags','plastic');
INSERT INTO "known_items" VALUES('J239','J','foam pieces, not polystyrene','plastic');
INSERT INTO "known_items" VALUES('J24','J','rings from bottle caps','plastic');
INSERT INTO "known_items" VALUES('J240','J','other foam objects','plastic');
INSERT INTO "known_items" VALUES('J241','J','other plastic objects, not foam','plastic');
INSERT INTO "known_items" VALUES('J242','J','other string and cord','plastic');
INSERT INTO "known_items" VALUES('J243','J','plastic firework parts','plastic');
INSERT INTO "known_items" VALUES('J244','J','paper cups','paper');
INSERT INTO "known_items" VALUES('J245','J','paper food trays and wrappers','paper');
INSERT INTO "known_items" VALUES('J246','J','paper cotton bud sticks','paper');
INSERT INTO "known_items" VALUES('J247','J','other paper containers','paper');
INSERT INTO "known_items" VALUES('J248','J','rubber sheeting','rubber');
INSERT INTO "known_items" VALUES('J249','J','rubber belts','rubber');
INSERT INTO "known_items" VALUES('J25','J','tobacco pouches and pack wrappers','plastic');
INSERT INTO "known_items" VALUES('J250','J','inner tubes','rubber');
INSERT INTO "known_items" VALUES('J251','J','tyres','rubber');
INSERT INTO "known_items" VALUES('J252','J','disposable gloves','plastic');
INSERT INTO "known_items" VALUES('J253','J','disposable face masks','plastic');
INSERT INTO "known_items" VALUES('J256','J','insulation foam','plastic');
INSERT INTO "known_items" VALUES('J257','J','foam packaging','plastic');
INSERT INTO "known_items" VALUES('J26','J','lighters','plastic');
INSERT INTO "known_items" VALUES('J27','J','cigarette butts','plastic');
INSERT INTO "known_items" VALUES('J28','J','pens','plastic');
INSERT INTO "known_items" VALUES('J29','J','combs, hairbrushes and sunglasses','plastic');
INSERT INTO "known_items" VALUES('J3','J','shopping bags','plastic');
INSERT INTO "known_items" VALUES('J30','J','snack wrappers','plastic');
INSERT INTO "known_items" VALUES('J31','J','plastic lolly sticks','plastic');
INSERT INTO "known_items" VALUES('J32','J','toys and party poppers','plastic');
INSERT INTO "known_items" VALUES('J36','J','heavy plastic sacks','plastic');
INSERT INTO "known_items" VALUES('J4','J','small plastic bags','plastic');
INSERT INTO "known_items" VALUES('J40','J','household gloves','plastic');
INSERT INTO "known_items" VALUES('J41','J','work gloves','plastic');
INSERT INTO "known_items" VALUES('J42','J','plastic crab and lobster pots','plastic');
INSERT INTO "known_items" VALUES('J43','J','plastic tags','plastic');
INSERT INTO "known_items" VALUES('J44','J','plastic octopus pots','plastic');
INSERT INTO "known_items" VALUES('J45','J','mussel and oyster nets','plastic');
INSERT INTO "known_items" VALUES('J46','J','oyster trays','plastic');
INSERT INTO "known_items" VALUES('J47','J','mussel-farm sheeting','plastic');
INSERT INTO "known_items" VALUES('J49','J','rope over 1 cm thick','plastic');
INSERT INTO "known_items" VALUES('J5','J','stubs of tear-off bags','plastic');
INSERT INTO "known_items" VALUES('J53','J','netting up to 50 cm','plastic');
INSERT INTO "known_items" VALUES('J54','J','netting over 50 cm','plastic');
INSERT INTO "known_items" VALUES('J57','J','hard plastic fish boxes','plastic');
INSERT INTO "known_items" VALUES('J58','J','foam fish boxes','plastic');
INSERT INTO "known_items" VALUES('J59','J','fishing line','plastic');
INSERT INTO "known_items" VALUES('J60','J','glow sticks','plastic');
INSERT INTO "known_items" VALUES('J61','J','other plastic fishing gear','plastic');
INSERT INTO "known_items" VALUES('J62','J','net floats','plastic');
INSERT INTO "known_items" VALUES('J63','J','other floats and buoys','plastic');
INSERT INTO "known_items" VALUES('J64','J','boat fenders','plastic');
INSERT INTO "known_items" VALUES('J65','J','buckets','plastic');
INSERT INTO "known_items" VALUES('J66','J','strapping bands','plastic');
INSERT INTO "known_items" VALUES('J67','J','plastic sheeting','plastic');
INSERT INTO "known_items" VALUES('J68','J','fibreglass','plastic');
INSERT INTO "known_items" VALUES('J69','J','hard hats','plastic');
INSERT INTO "known_items" VALUES('J7','J','drink bottles up to 0.5 l','plastic');
INSERT INTO "known_items" VALUES('J70','J','shotgun cartridges','plastic');
INSERT INTO "known_items" VALUES('J72','J','traffic cones','plastic');
INSERT INTO "known_items" VALUES('J79','J','plastic pieces, 2.5 to 50 cm','plastic');
INSERT INTO "known_items" VALUES('J8','J','drink bottles over 0.5 l','plastic');
INSERT INTO "known_items" VALUES('J80','J','plastic pieces over 50 cm','plastic');
INSERT INTO "known_items" VALUES('J82','J','polystyrene foam pieces, 2.5 to 50 cm','plastic');
INSERT INTO "known_items" VALUES('J83','J','polystyrene foam pieces over 50 cm','plastic');
INSERT INTO "known_items" VALUES('J84','J','compact discs','plastic');
INSERT INTO "known_items" VALUES('J85','J','salt sacks','plastic');
INSERT INTO "known_items" VALUES('J86','J','diving fin inserts','plastic');
INSERT INTO "known_items" VALUES('J87','J','sticky tape','plastic');
INSERT INTO "known_items" VALUES('J88','J','phones','plastic');
INSERT INTO "known_items" VALUES('J89','J','plastic building waste','plastic');
INSERT INTO "known_items" VALUES('J9','J','cleaning product bottles','plastic');
INSERT INTO "known_items" VALUES('J90','J','flower pots','plastic');
INSERT INTO "known_items" VALUES('J91','J','biofilm carriers','plastic');
INSERT INTO "known_items" VALUES('J92','J','bait packaging','plastic');
INSERT INTO "known_items" VALUES('J93','J','cable ties','plastic');
INSERT INTO "known_items" VALUES('J95','J','plastic cotton bud sticks','plastic');
INSERT INTO "known_items" VALUES('J96','J','sanitary towels','plastic');
INSERT INTO "known_items" VALUES('J97','J','toilet fresheners','plastic');
INSERT INTO "known_items" VALUES('J98','J','nappies','plastic');
INSERT INTO "known_items" VALUES('J99','J','syringes and needles','plastic');
INSERT INTO "known_items" VALUES('Nurdles','own','Pellets','plastic');
INSERT INTO "known_items" VALUES('cloth-fabric:clothing-and-shoes','MDMAP','clothes and footwear','cloth');
INSERT INTO "known_items" VALUES('cloth-fabric:face-masks','MDMAP','face masks of fabric','cloth');
INSERT INTO "known_items" VALUES('cloth-fabric:fragments','MDMAP','pieces of cloth','cloth');
INSERT INTO "known_items" VALUES('cloth-fabric:gloves','MDMAP','gloves of fabric','cloth');
INSERT INTO "known_items" VALUES('cloth-fabric:other','MDMAP','other cloth','cloth');
INSERT INTO "known_items" VALUES('cloth-fabric:other:carpet','MDMAP','carpeting','cloth');
INSERT INTO "known_items" VALUES('cloth-fabric:rope-and-nets','MDMAP','natural rope and netting','cloth');
INSERT INTO "known_items" VALUES('cloth-fabric:towels-rags','MDMAP','rags and towels','cloth');
INSERT INTO "known_items" VALUES('glass:beverage-bottles','MDMAP','glass drink bottles','glass');
INSERT INTO "known_items" VALUES('glass:fragments','MDMAP','pieces of glass','glass');
INSERT INTO "known_items" VALUES('glass:jars','MDMAP','glass jars','glass');
INSERT INTO "known_items" VALUES('glass:other','MDMAP','other glass','glass');
INSERT INTO "known_items" VALUES('glass:other:light bulbs','MDMAP','bulbs of lamps','glass');
INSERT INTO "known_items" VALUES('metal:aerosol-cans','MDMAP','spray cans','metal');
INSERT INTO "known_items" VALUES('metal:aluminum-tin-cans','MDMAP','drink and food cans','metal');
INSERT INTO "known_items" VALUES('metal:fragments','MDMAP','pieces of metal','metal');
INSERT INTO "known_items" VALUES('metal:other','MDMAP','other metal','metal');
INSERT INTO "known_items" VALUES('metal:other:construction material','MDMAP','metal for building','metal');
INSERT INTO "known_items" VALUES('metal:other:metal bottle caps','MDMAP','metal caps of bottles','metal');
INSERT INTO "known_items" VALUES('metal:other:propane canisters','MDMAP','gas bottles','metal');
INSERT INTO "known_items" VALUES('other:other','MDMAP','items of any other material','other');
INSERT INTO "known_items" VALUES('other:other:asphalt','MDMAP','lumps of asphalt','other');
INSERT INTO "known_items" VALUES('other:other:brick','MDMAP','bricks','glass');
INSERT INTO "known_items" VALUES('other:other:ceramic','MDMAP','pottery','glass');
INSERT INTO "known_items" VALUES('other:other:terracota','MDMAP','earthenware','glass');
INSERT INTO "known_items" VALUES('other:other:wax','MDMAP','lumps of wax','chemicals');
INSERT INTO "known_items" VALUES('plastic:6-pack-rings','MDMAP','six-pack rings','plastic');
INSERT INTO "known_items" VALUES('plastic:bags','MDMAP','plastic bags of any kind','plastic');
INSERT INTO "known_items" VALUES('plastic:balloons','MDMAP','foil balloons','plastic');
INSERT INTO "known_items" VALUES('plastic:beverage-bottles','MDMAP','plastic drink bottles','plastic');
INSERT INTO "known_items" VALUES('plastic:bottle-or-container-caps','MDMAP','plastic caps of any container','plastic');
INSERT INTO "known_items" VALUES('plastic:buoys-and-floats','MDMAP','plastic floats and buoys','plastic');
INSERT INTO "known_items" VALUES('plastic:cigar-tips','MDMAP','cigar mouthpieces','plastic');
INSERT INTO "known_items" VALUES('plastic:cigarettes','MDMAP','cigarette butts','plastic');
INSERT INTO "known_items" VALUES('plastic:cups','MDMAP','plastic or foam cups','plastic');
INSERT INTO "known_items" VALUES('plastic:disposable-cigarette-lighters','MDMAP','lighters','plastic');
INSERT INTO "known_items" VALUES('plastic:fishing-lures-and-line','MDMAP','angling line and lures','plastic');
INSERT INTO "known_items" VALUES('plastic:food-wrappers','MDMAP','wrappers from food','plastic');
INSERT INTO "known_items" VALUES('plastic:fragments-film','MDMAP','pieces of plastic film','plastic');
INSERT INTO "known_items" VALUES('plastic:fragments-foamed','MDMAP','pieces of foamed plastic','plastic');
INSERT INTO "known_items" VALUES('plastic:fragments-hard','MDMAP','pieces of hard plastic','plastic');
INSERT INTO "known_items" VALUES('plastic:other','MDMAP','other plastic','plastic');
INSERT INTO "known_items" VALUES('plastic:other-jugs-or-containers','MDMAP','plastic containers, not drink bottles','plastic');
INSERT INTO "known_items" VALUES('plastic:other-jugs-or-containers:bait containers/lids','MDMAP','bait tubs and their lids','plastic');
INSERT INTO "known_items" VALUES('plastic:other:crab buoy tag','MDMAP','tags from crab pot buoys','plastic');
INSERT INTO "known_items" VALUES('plastic:other:fireworks','MDMAP','plastic firework parts','plastic');
INSERT INTO "known_items" VALUES('plastic:other:golf balls and tees','MDMAP','golfing litter','plastic');
INSERT INTO "known_items" VALUES('plastic:other:hagfish trap/cones','MDMAP','parts of hagfish traps','plastic');
INSERT INTO "known_items" VALUES('plastic:other:irrigation parts','MDMAP','irrigation fittings','plastic');
INSERT INTO "known_items" VALUES('plastic:other:light sticks','MDMAP','glow sticks','plastic');
INSERT INTO "known_items" VALUES('plastic:other:mesh bait bags','MDMAP','net bags for bait','plastic');
INSERT INTO "known_items" VALUES('plastic:other:oyster spacers','MDMAP','spacer tubes from oyster farms','plastic');
INSERT INTO "known_items" VALUES('plastic:other:oyster spacers & oyster bags','MDMAP','spacer tubes and bags from oyster farms','plastic');
INSERT INTO "known_items" VALUES('plastic:other:packing bands','MDMAP','strapping bands','plastic');
INSERT INTO "known_items" VALUES('plastic:other:pens & pen caps','MDMAP','pens and their lids','plastic');
INSERT INTO "known_items" VALUES('plastic:other:plant pot or trays','MDMAP','flower pots and seed trays','plastic');
INSERT INTO "known_items" VALUES('plastic:other:ribbon','MDMAP','plastic ribbons','plastic');
INSERT INTO "known_items" VALUES('plastic:other:toys','MDMAP','plastic toys','plastic');
INSERT INTO "known_items" VALUES('plastic:other:zipties','MDMAP','cable ties','plastic');
INSERT INTO "known_items" VALUES('plastic:personal-care-products','MDMAP','plastic toiletries and hygiene items','plastic');
INSERT INTO "known_items" VALUES('plastic:personal-care-products:combs or brushes','MDMAP','combs and hairbrushes','plastic');
INSERT INTO "known_items" VALUES('plastic:personal-care-products:syringes','MDMAP','medical syringes','plastic');
INSERT INTO "known_items" VALUES('plastic:personal-care-products:toothbrushes','MDMAP','brushes for teeth','plastic');
INSERT INTO "known_items" VALUES('plastic:rope-and-nets','MDMAP','synthetic rope and netting','plastic');
INSERT INTO "known_items" VALUES('plastic:rope-and-nets:yellow poly rope snippets','MDMAP','offcuts of yellow rope','plastic');
INSERT INTO "known_items" VALUES('plastic:shotgun-shells-wads','MDMAP','shotgun cartridges and their wads','plastic');
INSERT INTO "known_items" VALUES('plastic:straws','MDMAP','plastic drinking straws','plastic');
INSERT INTO "known_items" VALUES('plastic:utensils','MDMAP','plastic cutlery','plastic');
INSERT INTO "known_items" VALUES('processed-lumber:bags','MDMAP','paper bags','paper');
INSERT INTO "known_items" VALUES('processed-lumber:building-material','MDMAP','timber for building','wood');
INSERT INTO "known_items" VALUES('processed-lumber:cardboard-cartons','MDMAP','cartons','paper');
INSERT INTO "known_items" VALUES('processed-lumber:other','MDMAP','other worked wood','wood');
INSERT INTO "known_items" VALUES('processed-lumber:other:creosote-treated lumber','MDMAP','creosoted timber','wood');
INSERT INTO "known_items" VALUES('processed-lumber:paper-and-cardboard','MDMAP','paper and card, not cartons or bags','paper');
INSERT INTO "known_items" VALUES('processed-lumber:paper-and-cardboard:fireworks','MDMAP','paper firework parts','paper');
INSERT INTO "known_items" VALUES('rubber:balloons','MDMAP','latex balloons','rubber');
INSERT INTO "known_items" VALUES('rubber:flip-flops','MDMAP','rubber flip-flops','rubber');
INSERT INTO "known_items" VALUES('rubber:fragments','MDMAP','pieces of rubber','rubber');
INSERT INTO "known_items" VALUES('rubber:gloves','MDMAP','gloves of rubber or latex','rubber');
INSERT INTO "known_items" VALUES('rubber:other','MDMAP','other rubber','rubber');
INSERT INTO "known_items" VALUES('rubber:other:lobster claw rubber bands','MDMAP','bands for lobsters'' claws','rubber');
INSERT INTO "known_items" VALUES('rubber:other:rubber straps','MDMAP','straps of rubber','rubber');
INSERT INTO "known_items" VALUES('rubber:tires','MDMAP','tyres','rubber');
INSERT INTO "known_items" VALUES('tides:6-pack-holders','TIDES','six-pack rings','plastic');
INSERT INTO "known_items" VALUES('tides:appliances','TIDES','large household machines','metal');
INSERT INTO "known_items" VALUES('tides:balloons','TIDES','balloons of any material','rubber');
INSERT INTO "known_items" VALUES('tides:beverage-bottles-glass','TIDES','glass drink bottles','glass');
INSERT INTO "known_items" VALUES('tides:beverage-bottles-plastic','TIDES','plastic drink bottles','plastic');
INSERT INTO "known_items" VALUES('tides:beverage-cans','TIDES','drink cans','metal');
INSERT INTO "known_items" VALUES('tides:beverage-sachets-pouches','TIDES','drink pouches','plastic');
INSERT INTO "known_items" VALUES('tides:bottle-caps-metal','TIDES','metal caps of bottles','metal');
INSERT INTO "known_items" VALUES('tides:bottle-caps-plastic','TIDES','plastic caps of bottles','plastic');
INSERT INTO "known_items" VALUES('tides:cigar-tips','TIDES','cigar mouthpieces','plastic');
INSERT INTO "known_items" VALUES('tides:cigarette-butts','TIDES','cigarette butts','plastic');
INSERT INTO "known_items" VALUES('tides:cigarette-lighters','TIDES','lighters, on the older card','plastic');
INSERT INTO "known_items" VALUES('tides:clothing','TIDES','clothes','cloth');
INSERT INTO "known_items" VALUES('tides:condoms','TIDES','condoms','rubber');
INSERT INTO "known_items" VALUES('tides:construction-materials','TIDES','building waste','other');
INSERT INTO "known_items" VALUES('tides:cotton-bud-sticks','TIDES','cotton buds','plastic');
INSERT INTO "known_items" VALUES('tides:cups-plates-foam','TIDES','foam cups and plates','plastic');
INSERT INTO "known_items" VALUES('tides:cups-plates-paper','TIDES','paper cups and plates','paper');
INSERT INTO "known_items" VALUES('tides:cups-plates-plastic','TIDES','plastic cups and plates','plastic');
INSERT INTO "known_items" VALUES('tides:diapers','TIDES','nappies','plastic');
INSERT INTO "known_items" VALUES('tides:e-cigarettes','TIDES','vapes','other');
INSERT INTO "known_items" VALUES('tides:electronic-waste','TIDES','electronics and batteries','other');
INSERT INTO "known_items" VALUES('tides:fireworks','TIDES','firework remains','other');
INSERT INTO "known_items" VALUES('tides:fishing-buoys-pots-traps','TIDES','floats, pots and traps','plastic');
INSERT INTO "known_items" VALUES('tides:fishing-gear-clean-swell','TIDES','fishing gear, as the app counts it','plastic');
INSERT INTO "known_items" VALUES('tides:fishing-line','TIDES','fishing line, by the metre','plastic');
INSERT INTO "known_items" VALUES('tides:fishing-net-pieces','TIDES','netting','plastic');
INSERT INTO "known_items" VALUES('tides:foam-dock-pieces','TIDES','foam from pontoons','plastic');
INSERT INTO "known_items" VALUES('tides:foam-packaging','TIDES','packing foam','plastic');
INSERT INTO "known_items" VALUES('tides:foam-pieces','TIDES','foam pieces under 2.5 cm','plastic');
INSERT INTO "known_items" VALUES('tides:food-containers-foam','TIDES','foam takeaway boxes','plastic');
INSERT INTO "known_items" VALUES('tides:food-containers-plastic','TIDES','plastic takeaway boxes','plastic');
INSERT INTO "known_items" VALUES('tides:food-wrappers','TIDES','wrappers from food','plastic');
INSERT INTO "known_items" VALUES('tides:footwear','TIDES','shoes and sandals','other');
INSERT INTO "known_items" VALUES('tides:glass-pieces','TIDES','glass pieces under 2.5 cm','glass');
INSERT INTO "known_items" VALUES('tides:gloves-masks','TIDES','protective gloves and masks','plastic');
INSERT INTO "known_items" VALUES('tides:grocery-bags-plastic','TIDES','shopping bags','plastic');
INSERT INTO "known_items" VALUES('tides:lids-plastic','TIDES','plastic lids','plastic');
INSERT INTO "known_items" VALUES('tides:lines-nets-traps-ropes','TIDES','fishing gear of any kind','plastic');
INSERT INTO "known_items" VALUES('tides:other-bags-plastic','TIDES','plastic bags, not for shopping','plastic');
INSERT INTO "known_items" VALUES('tides:other-packaging-clean-swell','TIDES','other packaging, as the app counts it','other');
INSERT INTO "known_items" VALUES('tides:other-plastic-bottles','TIDES','plastic bottles, not for drinks','plastic');
INSERT INTO "known_items" VALUES('tides:other-plastic-foam-packaging','TIDES','other packaging of plastic or foam','plastic');
INSERT INTO "known_items" VALUES('tides:other-plastic-waste','TIDES','other plastic','plastic');
INSERT INTO "known_items" VALUES('tides:other-tobacco','TIDES','other smokers'' litter','plastic');
INSERT INTO "known_items" VALUES('tides:other-trash-clean-swell','TIDES','other litter, as the app counts it','other');
INSERT INTO "known_items" VALUES('tides:other-waste','TIDES','other litter, not plastic','other');
INSERT INTO "known_items" VALUES('tides:paper-bags','TIDES','paper bags','paper');
INSERT INTO "known_items" VALUES('tides:personal-hygiene-clean-swell','TIDES','hygiene items, as the app counts them','other');
INSERT INTO "known_items" VALUES('tides:plastic-foam-pieces','TIDES','plastic or foam pieces of any size','plastic');
INSERT INTO "known_items" VALUES('tides:plastic-pieces','TIDES','plastic pieces under 2.5 cm','plastic');
INSERT INTO "known_items" VALUES('tides:rope','TIDES','rope, by the metre','plastic');
INSERT INTO "known_items" VALUES('tides:strapping-bands','TIDES','strapping bands','plastic');
INSERT INTO "known_items" VALUES('tides:straws-stirrers-plastic','TIDES','straws and stirrers','plastic');
INSERT INTO "known_items" VALUES('tides:syringes','TIDES','syringes and needles','plastic');
INSERT INTO "known_items" VALUES('tides:tampons-applicators','TIDES','tampons and applicators','plastic');
INSERT INTO "known_items" VALUES('tides:tires','TIDES','tyres','rubber');
INSERT INTO "known_items" VALUES('tides:tobacco-packaging-wrap','TIDES','tobacco packs and their film','plastic');
INSERT INTO "known_items" VALUES('tides:tobacco-products','TIDES','smokers'' litter, not butts','plastic');
INSERT INTO "known_items" VALUES('tides:toys','TIDES','toys of any kind','plastic');
INSERT INTO "known_items" VALUES('tides:utensils-plastic','TIDES','plastic cutlery','plastic');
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
INSERT INTO "litter_posteriors" VALUES(1,1,4,250.0,74,34.814006856020093,19.164628885399726,76.365322562608142,32.6);
INSERT INTO "litter_posteriors" VALUES(1,2,4,250.0,74,34.814006856020093,19.164628885399726,76.365322562608142,32.6);
INSERT INTO "litter_posteriors" VALUES(1,3,4,250.0,3,1.2860342173326089,0.37737976210905289,4.0826600363323982,4.2);
INSERT INTO "litter_posteriors" VALUES(1,4,3,150.0,0,0.18010417943576906,0.0062600971427880982,2.3222000492372468,6.0);
INSERT INTO "litter_posteriors" VALUES(2,1,3,300.0,11,3.9732105138366682,1.5133231551103421,16.667493050834715,6.6666666666666661);
INSERT INTO "litter_posteriors" VALUES(2,2,3,300.0,11,3.9732105138366682,1.5133231551103421,16.667493050834715,6.6666666666666661);
INSERT INTO "litter_posteriors" VALUES(2,3,3,300.0,0,0.090052089717884587,0.0031300485713940348,1.1611000246186247,3.0);
INSERT INTO "litter_posteriors" VALUES(2,4,3,300.0,11,3.9732105138366682,1.5133231551103421,16.667493050834715,6.6666666666666661);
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
INSERT INTO "polymer_names" VALUES(1,'polopropylene','polopropylene','PP',30);
CREATE TABLE "quadrants" (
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
	volume_l DOUBLE, 
	batch TEXT, tags TEXT, 
	CONSTRAINT pk_quadrants PRIMARY KEY (id), 
	CONSTRAINT fk_quadrants_visit_id FOREIGN KEY(visit_id) REFERENCES visits (id), 
	CONSTRAINT ck_quadrants_fraction_counted CHECK (fraction_counted BETWEEN 1e-06 AND 1), 
	CONSTRAINT ck_quadrants_area_m2 CHECK (area_m2 BETWEEN 1e-06 AND 100), 
	CONSTRAINT fk_quadrants_change_id FOREIGN KEY(change_id) REFERENCES changes (id), 
	CONSTRAINT uq_quadrants_visit_id_key UNIQUE (visit_id, "key"), 
	CONSTRAINT ck_quadrants_depth_cm CHECK (depth_cm BETWEEN 0 AND 1000), 
	CONSTRAINT ck_quadrants_mesh_um CHECK (mesh_um BETWEEN 0.01 AND 100000), 
	CONSTRAINT ck_quadrants_count CHECK (count BETWEEN 0 AND 1000000000 AND count = CAST(count AS INTEGER)), 
	CONSTRAINT ck_quadrants_dry_mass_kg CHECK (dry_mass_kg BETWEEN 1e-06 AND 10000), 
	CONSTRAINT ck_quadrants_counted_has_measure CHECK (count IS NULL OR COALESCE(area_m2, dry_mass_kg, volume_l) IS NOT NULL), 
	CONSTRAINT ck_quadrants_volume_l CHECK (volume_l BETWEEN 1e-06 AND 10000000)
);
INSERT INTO "quadrants" VALUES(1,2,'Q1','q1','2024-03-14',0.0625,23,NULL,2.0,NULL,NULL,NULL,7,NULL,NULL,NULL);
INSERT INTO "quadrants" VALUES(2,2,'Q2','q2','2024-03-14',0.0625,7,NULL,2.0,NULL,NULL,NULL,9,NULL,NULL,NULL);
INSERT INTO "quadrants" VALUES(3,2,'Q3','q3','2024-03-15',0.0625,NULL,NULL,NULL,NULL,NULL,NULL,11,NULL,NULL,NULL);
INSERT INTO "quadrants" VALUES(4,3,'Q1','q1',NULL,0.0625,40,0.33333333333333332,NULL,NULL,NULL,NULL,12,NULL,NULL,NULL);
INSERT INTO "quadrants" VALUES(5,4,'C1','c1',NULL,0.0625,12,NULL,0.5,NULL,300.0,NULL,32,0.3,'B7','{"zone": "dune"}');
INSERT INTO "quadrants" VALUES(6,4,'C2','c2',NULL,0.0625,41,NULL,0.48,NULL,300.0,NULL,32,0.31,'B7','{"zone": "strandline"}');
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
	new_values TEXT, made_by_id INTEGER, site_id INTEGER, visit_id INTEGER, 
	CONSTRAINT pk_revisions PRIMARY KEY (id), 
	CONSTRAINT fk_revisions_change_id FOREIGN KEY(change_id) REFERENCES changes (id)
);
INSERT INTO "revisions" VALUES(1,8,'quadrants',1,'{"id": 1, "visit_id": 2, "label": "Q1", "key": "q1", "date": "2024-03-14", "area_m2": 0.0625, "count": null, "fraction_counted": null, "dry_mass_kg": 2.0, "volume_l": null, "depth_cm": null, "mesh_um": null, "batch": null, "notes": null, "tags": null, "change_id": 7}','{"id": 1, "visit_id": 2, "label": "Q1", "key": "q1", "date": "2024-03-14", "area_m2": 0.0625, "count": 23, "fraction_counted": null, "dry_mass_kg": 2.0, "volume_l": null, "depth_cm": null, "mesh_um": null, "batch": null, "notes": null, "tags": null, "change_id": 7}',7,NULL,2);
INSERT INTO "revisions" VALUES(2,10,'quadrants',2,'{"id": 2, "visit_id": 2, "label": "Q2", "key": "q2", "date": "2024-03-14", "area_m2": 0.0625, "count": null, "fraction_counted": null, "dry_mass_kg": 2.0, "volume_l": null, "depth_cm": null, "mesh_um": null, "batch": null, "notes": null, "tags": null, "change_id": 9}','{"id": 2, "visit_id": 2, "label": "Q2", "key": "q2", "date": "2024-03-14", "area_m2": 0.0625, "count": 7, "fraction_counted": null, "dry_mass_kg": 2.0, "volume_l": null, "depth_cm": null, "mesh_um": null, "batch": null, "notes": null, "tags": null, "change_id": 9}',9,NULL,2);
INSERT INTO "revisions" VALUES(3,29,'items',1,'{"id": 1, "code": "G96", "key": "g96", "name": null, "category": null, "material": null, "single_use": null, "fishery": null, "macro": null, "same_as": null, "list": "G", "in_total": true, "in_macro": true, "change_id": null}','{"id": 1, "code": "G96", "key": "g96", "name": "Towels", "category": null, "material": null, "single_use": null, "fishery": null, "macro": null, "same_as": null, "list": "G", "in_total": true, "in_macro": true, "change_id": null}',NULL,NULL,NULL);
INSERT INTO "revisions" VALUES(4,31,'campaigns',2,'{"id": 2, "name": "autumn", "key": "autumn", "area": 0.0625, "area_assumed": true, "allow_mixed": null, "closed": false, "max_days_apart": 14, "model": "poisson", "expect": null, "prior_shape": null, "patchiness": null, "polymer_weight": null, "abundance_weight": null, "budget_quadrants": null, "count_ratio": null, "id_ratio": null, "budget": null, "fixed_cost": null, "quadrant_cost": null, "area_cost": null, "count_cost": null, "id_cost": null, "mass": null, "volume": null, "fraction": null, "min_identified": null, "gamma_shape": null, "gamma_rate": null, "notes": null, "change_id": 5, "parts": [["NPP", "PE", "PP"], [0.5, 2.0, 1.0]]}','{"id": 2, "name": "autumn", "key": "autumn", "area": 0.0625, "area_assumed": true, "allow_mixed": null, "closed": true, "max_days_apart": 14, "model": "poisson", "expect": null, "prior_shape": null, "patchiness": null, "polymer_weight": null, "abundance_weight": null, "budget_quadrants": null, "count_ratio": null, "id_ratio": null, "budget": null, "fixed_cost": null, "quadrant_cost": null, "area_cost": null, "count_cost": null, "id_cost": null, "mass": null, "volume": null, "fraction": null, "min_identified": null, "gamma_shape": null, "gamma_rate": null, "notes": null, "change_id": 5, "parts": [["NPP", "PE", "PP"], [0.5, 2.0, 1.0]]}',5,NULL,NULL);
INSERT INTO "revisions" VALUES(5,33,'quadrants',6,'{"id": 6, "visit_id": 4, "label": "C2", "key": "c2", "date": null, "area_m2": 0.0625, "count": 14, "fraction_counted": null, "dry_mass_kg": 0.48, "volume_l": 0.31, "depth_cm": null, "mesh_um": 300.0, "batch": "B7", "notes": null, "tags": "{\"zone\": \"strandline\"}", "change_id": 32}','{"id": 6, "visit_id": 4, "label": "C2", "key": "c2", "date": null, "area_m2": 0.0625, "count": 41, "fraction_counted": null, "dry_mass_kg": 0.48, "volume_l": 0.31, "depth_cm": null, "mesh_um": 300.0, "batch": "B7", "notes": null, "tags": "{\"zone\": \"strandline\"}", "change_id": 32}',32,NULL,4);
INSERT INTO "revisions" VALUES(6,35,'items',7,'{"id": 7, "code": "Nurdles", "key": "nurdles", "name": "Pellets", "category": null, "material": null, "single_use": null, "fishery": null, "macro": null, "same_as": null, "list": "own", "in_total": true, "in_macro": true, "change_id": 29}','{"id": 7, "code": "Nurdles", "key": "nurdles", "name": "Pellets", "category": null, "material": "plastic", "single_use": null, "fishery": null, "macro": false, "same_as": null, "list": "own", "in_total": true, "in_macro": false, "change_id": 29}',29,NULL,NULL);
CREATE TABLE sheet_entries (
	id INTEGER NOT NULL, 
	change_id INTEGER, 
	sheet_id INTEGER NOT NULL, 
	table_name TEXT NOT NULL, 
	record_id INTEGER NOT NULL, 
	said TEXT NOT NULL, 
	incidental BOOLEAN NOT NULL, 
	CONSTRAINT pk_sheet_entries PRIMARY KEY (id), 
	CONSTRAINT fk_sheet_entries_change_id FOREIGN KEY(change_id) REFERENCES changes (id), 
	CONSTRAINT fk_sheet_entries_sheet_id FOREIGN KEY(sheet_id) REFERENCES sheets (id)
);
INSERT INTO "sheet_entries" VALUES(1,28,1,'sites',2,'{"site":"South"}',1);
INSERT INTO "sheet_entries" VALUES(2,28,1,'tallies',1,'{"site":"South","until":"2019-12-31","target":"fhp","surveys":9,"found":4}',0);
INSERT INTO "sheet_entries" VALUES(3,29,2,'items',1,'{"code":"G96","name":"Towels"}',0);
INSERT INTO "sheet_entries" VALUES(4,29,2,'items',7,'{"code":"Nurdles","name":"Pellets"}',0);
INSERT INTO "sheet_entries" VALUES(5,30,3,'sites',1,'{"site":"North"}',1);
INSERT INTO "sheet_entries" VALUES(6,30,3,'campaigns',1,'{"campaign":"spring"}',1);
INSERT INTO "sheet_entries" VALUES(7,30,3,'quadrants',1,'{"site":"North","campaign":"spring","quadrant":"Q1"}',1);
INSERT INTO "sheet_entries" VALUES(8,30,3,'identifications',4,'{"site":"North","campaign":"spring","quadrant":"Q1","wording":"polopropylene","count":1,"polymer":"PP"}',0);
INSERT INTO "sheet_entries" VALUES(9,30,3,'identifications',5,'{"site":"North","campaign":"spring","quadrant":"Q1","batch":"run 2","wording":"PS","count":1,"polymer":"PS"}',0);
INSERT INTO "sheet_entries" VALUES(10,32,4,'sites',4,'{"site":"East"}',1);
INSERT INTO "sheet_entries" VALUES(11,32,4,'campaigns',1,'{"campaign":"spring"}',1);
INSERT INTO "sheet_entries" VALUES(12,32,4,'quadrants',5,'{"site":"East","campaign":"spring","quadrant":"C1","count":12,"dry_mass_kg":0.5,"volume_l":0.3,"mesh_um":300.0,"batch":"B7","tag:zone":"dune"}',0);
INSERT INTO "sheet_entries" VALUES(13,32,4,'quadrants',6,'{"site":"East","campaign":"spring","quadrant":"C2","count":14,"dry_mass_kg":0.48,"volume_l":0.31,"mesh_um":300.0,"batch":"B7","tag:zone":"strandline"}',0);
CREATE TABLE sheets (
	id INTEGER NOT NULL, 
	change_id INTEGER, 
	name TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	options TEXT NOT NULL, 
	headers TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	rejected TEXT NOT NULL, 
	CONSTRAINT pk_sheets PRIMARY KEY (id), 
	CONSTRAINT fk_sheets_change_id FOREIGN KEY(change_id) REFERENCES changes (id), 
	CONSTRAINT uq_sheets_kind_name UNIQUE (kind, name)
);
INSERT INTO "sheets" VALUES(1,28,'data frame 28','tallies','{}','["site", "target", "surveys", "found", "until"]','f2319c3c97746da96cbcdf4d102bd006','');
INSERT INTO "sheets" VALUES(2,29,'data frame 29','items','{}','["item", "name"]','d556a2695fcd4b0881dbcf2963d90f56','');
INSERT INTO "sheets" VALUES(3,30,'data frame 30','polymers','{}','["site", "campaign", "quadrant", "polymer", "batch"]','9b363a57822fd85790f161ee778847ce','');
INSERT INTO "sheets" VALUES(4,32,'0002-cores.csv','quadrants','{"columns": {"count": "total", "quadrant": "core", "tag:zone": "Zone"}, "values": {"campaign": "spring"}}','["site", "core", "Zone", "total", "dry_mass_g", "volume_ml", "batch", "mesh_um"]','29a79a6cbc73173b4c7392f3ba8c08cf','');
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
	change_id INTEGER, tags TEXT, 
	CONSTRAINT pk_sites PRIMARY KEY (id), 
	CONSTRAINT ck_sites_whole_position CHECK ((latitude IS NULL) = (longitude IS NULL)), 
	CONSTRAINT ck_sites_latitude CHECK (latitude BETWEEN -90 AND 90), 
	CONSTRAINT ck_sites_longitude CHECK (longitude BETWEEN -180 AND 180), 
	CONSTRAINT fk_sites_change_id FOREIGN KEY(change_id) REFERENCES changes (id), 
	CONSTRAINT fk_sites_region_id FOREIGN KEY(region_id) REFERENCES regions (id), 
	CONSTRAINT uq_sites_key UNIQUE ("key")
);
INSERT INTO "sites" VALUES(1,'North','north',2,23.2,-106.4,NULL,1,NULL);
INSERT INTO "sites" VALUES(2,'South','south',1,-23.5,106.25,'Dunes',2,NULL);
INSERT INTO "sites" VALUES(3,'Lone','lone',NULL,NULL,NULL,NULL,3,'{"sea": "Pacific"}');
INSERT INTO "sites" VALUES(4,'East','east',NULL,NULL,NULL,NULL,32,NULL);
CREATE TABLE spikes (
	id INTEGER NOT NULL, 
	change_id INTEGER, 
	campaign_id INTEGER NOT NULL, 
	label TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	added INTEGER NOT NULL, 
	recovered INTEGER NOT NULL, 
	batch TEXT, 
	CONSTRAINT pk_spikes PRIMARY KEY (id), 
	CONSTRAINT fk_spikes_change_id FOREIGN KEY(change_id) REFERENCES changes (id), 
	CONSTRAINT ck_spikes_added CHECK (added BETWEEN 1 AND 1000000000 AND added = CAST(added AS INTEGER)), 
	CONSTRAINT ck_spikes_recovered CHECK (recovered BETWEEN 0 AND 1000000000 AND recovered = CAST(recovered AS INTEGER)), 
	CONSTRAINT fk_spikes_campaign_id FOREIGN KEY(campaign_id) REFERENCES campaigns (id), 
	CONSTRAINT uq_spikes_campaign_id_key UNIQUE (campaign_id, "key")
);
INSERT INTO "spikes" VALUES(1,16,1,'S1','s1',50,44,NULL);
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
INSERT INTO "survey_counts" VALUES(7,5,2);
INSERT INTO "survey_counts" VALUES(9,8,3);
INSERT INTO "survey_counts" VALUES(9,9,9);
CREATE TABLE survey_results (
	survey_id INTEGER NOT NULL, 
	total BIGINT, 
	macro BIGINT, 
	on_old_form BOOLEAN NOT NULL, 
	counts TEXT NOT NULL, 
	CONSTRAINT pk_survey_results PRIMARY KEY (survey_id), 
	CONSTRAINT fk_survey_results_survey_id FOREIGN KEY(survey_id) REFERENCES surveys (id) ON DELETE CASCADE
);
INSERT INTO "survey_results" VALUES(1,31,31,0,'{"total":31,"macro":31,"fhp":1,"caps":0,"single-use":31,"fishery":0,"plastic":31,"rubber":0,"cloth":0,"paper":0,"wood":0,"metal":0,"glass":0,"chemicals":0,"food":0,"other-material":0}');
INSERT INTO "survey_results" VALUES(2,5,5,0,'{"total":5,"macro":5,"fhp":0,"caps":5,"single-use":5,"fishery":0,"plastic":5,"rubber":0,"cloth":0,"paper":0,"wood":0,"metal":0,"glass":0,"chemicals":0,"food":0,"other-material":0}');
INSERT INTO "survey_results" VALUES(3,22,22,0,'{"total":22,"macro":22,"fhp":1,"caps":0,"single-use":22,"fishery":0,"plastic":22,"rubber":0,"cloth":0,"paper":0,"wood":0,"metal":0,"glass":0,"chemicals":0,"food":0,"other-material":0}');
INSERT INTO "survey_results" VALUES(4,6,6,0,'{"total":6,"macro":6,"fhp":0,"caps":6,"single-use":6,"fishery":0,"plastic":6,"rubber":0,"cloth":0,"paper":0,"wood":0,"metal":0,"glass":0,"chemicals":0,"food":0,"other-material":0}');
INSERT INTO "survey_results" VALUES(5,9,9,0,'{"total":9,"macro":9,"fhp":1,"caps":0,"single-use":9,"fishery":0,"plastic":9,"rubber":0,"cloth":0,"paper":0,"wood":0,"metal":0,"glass":0,"chemicals":0,"food":0,"other-material":0}');
INSERT INTO "survey_results" VALUES(6,0,0,0,'{"total":0,"macro":0,"fhp":0,"caps":0,"single-use":0,"fishery":0,"plastic":0,"rubber":0,"cloth":0,"paper":0,"wood":0,"metal":0,"glass":0,"chemicals":0,"food":0,"other-material":0}');
INSERT INTO "survey_results" VALUES(7,2,2,0,'{"total":2,"macro":2,"single-use":2,"plastic":2}');
INSERT INTO "survey_results" VALUES(8,0,0,0,'{"total":0,"macro":0,"fhp":0,"caps":0,"single-use":0,"fishery":0,"plastic":0,"rubber":0,"cloth":0,"paper":0,"wood":0,"metal":0,"glass":0,"chemicals":0,"food":0,"other-material":0}');
INSERT INTO "survey_results" VALUES(9,12,12,0,'{"total":12,"macro":12,"fhp":0,"single-use":12,"fishery":0,"plastic":12,"rubber":0,"cloth":0,"paper":0,"wood":0,"metal":0,"glass":0,"other-material":0}');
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
	change_id INTEGER, tags TEXT, 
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
INSERT INTO "surveys" VALUES(1,1,'2021-05-01','','',NULL,1,50.0,NULL,NULL,NULL,18,NULL);
INSERT INTO "surveys" VALUES(2,2,'2021-06-01','','',NULL,1,100.0,NULL,NULL,NULL,19,NULL);
INSERT INTO "surveys" VALUES(3,1,'2022-05-01','','',NULL,1,50.0,NULL,NULL,NULL,20,NULL);
INSERT INTO "surveys" VALUES(4,2,'2022-06-01','','',NULL,1,100.0,NULL,NULL,NULL,21,NULL);
INSERT INTO "surveys" VALUES(5,1,'2023-05-01','','',NULL,1,50.0,NULL,NULL,NULL,22,NULL);
INSERT INTO "surveys" VALUES(6,2,'2023-06-01','','',NULL,1,100.0,NULL,NULL,NULL,23,NULL);
INSERT INTO "surveys" VALUES(7,1,'2023-05-01','b','b',NULL,2,NULL,NULL,NULL,NULL,24,NULL);
INSERT INTO "surveys" VALUES(8,3,'2023-01-01','','',2,1,NULL,NULL,'clean-up',NULL,25,NULL);
INSERT INTO "surveys" VALUES(9,1,'2024-05-01','','',NULL,3,100.0,NULL,NULL,NULL,36,'{"weather": "dry"}');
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
INSERT INTO "tallies" VALUES(1,2,'2019-12-31',NULL,0,3,NULL,9,4,28);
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
	next_step TEXT, not_pooled TEXT, abundance_error DOUBLE, share_error DOUBLE, fraction_counted DOUBLE, 
	CONSTRAINT pk_visit_progress PRIMARY KEY (visit_id), 
	CONSTRAINT fk_visit_progress_visit_id FOREIGN KEY(visit_id) REFERENCES visits (id) ON DELETE CASCADE
);
INSERT INTO "visit_progress" VALUES(1,NULL,7,0,0,0,0,0,0,NULL,NULL,'quadrants',8.0,0.0,8.0,7,0,'collect','Collect 7 quadrants. If you can, count the first few before collecting the rest: the advice then adapts. Expect by the end: abundance to ±34% and polymer shares to ±14 points (one standard error). Budget left: 8 of 8 quadrants'' worth.',NULL,NULL,NULL,1.0);
INSERT INTO "visit_progress" VALUES(2,'2024-03-15',10,3,2,30,15,15,15,1.6866656678485112,0.2774365400424294,'quadrants',12.0,3.7439999999999998,8.256,7,15,'collect','Collect 7 more quadrants. Count the 1 quadrant that is waiting. Identify last. If you stop now, send 15 particles to the spectrometer. Expect by the end: abundance to ±24% and polymer shares to ±10 points (one standard error). Budget left: 8.26 of 12 quadrants'' worth.',NULL,0.66733798965925406,0.16865443163673519,1.0);
INSERT INTO "visit_progress" VALUES(3,NULL,NULL,1,1,40,39,1,1,0.25983930395330712,0.38574009309683555,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0.15795440802985142,0.23449245780962646,NULL);
INSERT INTO "visit_progress" VALUES(4,NULL,10,2,2,53,53,0,0,1.7372891249572673,NULL,'quadrants',12.0,2.0424,9.9576,8,53,'collect','Collect 8 more quadrants. Identify last. If you stop now, send 53 particles to the spectrometer. Expect by the end: abundance to ±24% and polymer shares to ±10 points (one standard error). Budget left: 9.96 of 12 quadrants'' worth.',NULL,0.67527063603207116,NULL,1.0);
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
INSERT INTO "visits" VALUES(4,4,1,NULL,NULL,NULL,32);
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
CREATE INDEX ix_identifications_change_id ON identifications (change_id);
CREATE INDEX ix_identifications_quadrant_id ON identifications (quadrant_id);
CREATE INDEX ix_identifications_visit_id ON identifications (visit_id);
CREATE INDEX ix_sheets_change_id ON sheets (change_id);
CREATE INDEX ix_sheet_entries_table_name_record_id ON sheet_entries (table_name, record_id);
CREATE INDEX ix_sheet_entries_change_id ON sheet_entries (change_id);
CREATE INDEX ix_sheet_entries_sheet_id ON sheet_entries (sheet_id);
CREATE INDEX ix_revisions_made_by_id ON revisions (made_by_id);
CREATE INDEX ix_revisions_site_id ON revisions (site_id);
CREATE INDEX ix_revisions_visit_id ON revisions (visit_id);
CREATE INDEX ix_quadrants_change_id ON quadrants (change_id);
CREATE INDEX ix_class_counts_change_id ON class_counts (change_id);
CREATE INDEX ix_spikes_change_id ON spikes (change_id);
CREATE INDEX ix_surveys_date ON surveys (date);
CREATE VIEW site_abundance AS SELECT sites.name AS site, campaigns.name AS campaign, abundance_posteriors.model, abundance_posteriors.quadrants, abundance_posteriors.area_m2, abundance_posteriors.dry_mass_kg, abundance_posteriors.volume_l, abundance_posteriors.mesh_um, abundance_posteriors.depth_cm, abundance_posteriors.particles, abundance_posteriors.unit, abundance_posteriors.per_m2, abundance_posteriors.per_m2_low, abundance_posteriors.per_m2_high, abundance_posteriors.corrected_per_m2, abundance_posteriors.corrected_per_m2_low, abundance_posteriors.corrected_per_m2_high, abundance_posteriors.confirmed_per_m2, abundance_posteriors.confirmed_per_m2_low, abundance_posteriors.confirmed_per_m2_high, abundance_posteriors.per_kg, abundance_posteriors.per_kg_low, abundance_posteriors.per_kg_high, abundance_posteriors.corrected_per_kg, abundance_posteriors.corrected_per_kg_low, abundance_posteriors.corrected_per_kg_high, abundance_posteriors.confirmed_per_kg, abundance_posteriors.confirmed_per_kg_low, abundance_posteriors.confirmed_per_kg_high, abundance_posteriors.per_l, abundance_posteriors.per_l_low, abundance_posteriors.per_l_high, abundance_posteriors.corrected_per_l, abundance_posteriors.corrected_per_l_low, abundance_posteriors.corrected_per_l_high, abundance_posteriors.confirmed_per_l, abundance_posteriors.confirmed_per_l_low, abundance_posteriors.confirmed_per_l_high, abundance_posteriors.patchiness, abundance_posteriors.dispersion_index, abundance_posteriors.above_blanks, abundance_posteriors.blanks, CASE WHEN (abundance_posteriors.model = coalesce(campaigns.model, 'patchy')) THEN 1 ELSE 0 END AS is_campaign_model, regions.path AS region, sites.latitude, sites.longitude 
FROM sites LEFT OUTER JOIN regions ON regions.id = sites.region_id JOIN visits ON sites.id = visits.site_id JOIN campaigns ON campaigns.id = visits.campaign_id JOIN abundance_posteriors ON visits.id = abundance_posteriors.visit_id;
CREATE VIEW site_composition AS SELECT sites.name AS site, campaigns.name AS campaign, composition_posteriors.polymer, composition_posteriors.identified, composition_posteriors.share, composition_posteriors.share_low, composition_posteriors.share_high, composition_posteriors.detected, composition_posteriors.effective_identified, composition_posteriors.describes_beach, composition_posteriors.unidentified_part, regions.path AS region, sites.latitude, sites.longitude 
FROM sites LEFT OUTER JOIN regions ON regions.id = sites.region_id JOIN visits ON sites.id = visits.site_id JOIN campaigns ON campaigns.id = visits.campaign_id JOIN composition_posteriors ON visits.id = composition_posteriors.visit_id;
CREATE VIEW quadrant_results AS SELECT sites.name AS site, campaigns.name AS campaign, quadrants.id AS quadrant_id, quadrants.label AS quadrant, quadrants.date, quadrants.batch, quadrants.area_m2, quadrants.dry_mass_kg, quadrants.volume_l, quadrants.depth_cm, quadrants.mesh_um, quadrants.count, quadrants.fraction_counted, (CAST(quadrants.count AS DOUBLE) / (coalesce(quadrants.fraction_counted, 1) + 0.0)) / (quadrants.area_m2 + 0.0) AS per_m2, (CAST(quadrants.count AS DOUBLE) / (coalesce(quadrants.fraction_counted, 1) + 0.0)) / (quadrants.dry_mass_kg + 0.0) AS per_kg, (CAST(quadrants.count AS DOUBLE) / (coalesce(quadrants.fraction_counted, 1) + 0.0)) / (quadrants.volume_l + 0.0) AS per_l, regions.path AS region, sites.latitude, sites.longitude 
FROM sites LEFT OUTER JOIN regions ON regions.id = sites.region_id JOIN visits ON sites.id = visits.site_id JOIN campaigns ON campaigns.id = visits.campaign_id JOIN quadrants ON visits.id = quadrants.visit_id;
CREATE VIEW site_encounter AS SELECT sites.name AS site, item_groups.name AS target, encounter_posteriors.surveys, encounter_posteriors.found, encounter_posteriors.effective_surveys, encounter_posteriors.last_date, encounter_posteriors.chance, encounter_posteriors.chance_low, encounter_posteriors.chance_high, regions.path AS region, sites.latitude, sites.longitude 
FROM sites LEFT OUTER JOIN regions ON regions.id = sites.region_id JOIN encounter_posteriors ON sites.id = encounter_posteriors.site_id JOIN item_groups ON item_groups.id = encounter_posteriors.group_id;
CREATE VIEW site_litter AS SELECT sites.name AS site, item_groups.name AS target, litter_posteriors.surveys, litter_posteriors.length_m, litter_posteriors.items, litter_posteriors.per_100m, litter_posteriors.per_100m_low, litter_posteriors.per_100m_high, litter_posteriors.prior_centre, regions.path AS region, sites.latitude, sites.longitude 
FROM sites LEFT OUTER JOIN regions ON regions.id = sites.region_id JOIN litter_posteriors ON sites.id = litter_posteriors.site_id JOIN item_groups ON item_groups.id = litter_posteriors.group_id;
CREATE VIEW survey_items AS SELECT sites.name AS site, surveys.id AS survey_id, surveys.date, surveys.label AS survey, campaigns.name AS campaign, surveys.event, surveys.length_m, items.code AS item, known_items.name AS item_name, items.category, survey_counts.count, (CAST(survey_counts.count AS DOUBLE) * 100) / (surveys.length_m + 0.0) AS per_100m, items.in_total, items.in_macro, regions.path AS region, sites.latitude, sites.longitude, CASE WHEN (surveys.length_m IS NULL) THEN 1 WHEN (surveys.event = 'clean-up') THEN 2 WHEN (surveys.length_m <= 10) THEN 3 ELSE 0 END = 0 AS comparable 
FROM sites LEFT OUTER JOIN regions ON regions.id = sites.region_id JOIN surveys ON sites.id = surveys.site_id LEFT OUTER JOIN campaigns ON campaigns.id = surveys.campaign_id JOIN survey_counts ON survey_counts.survey_id = surveys.id JOIN items ON items.id = survey_counts.item_id LEFT OUTER JOIN known_items ON known_items.code = items.code 
WHERE survey_counts.count > 0;
CREATE VIEW survey_totals AS SELECT sites.name AS site, surveys.id AS survey_id, surveys.date, surveys.label AS survey, campaigns.name AS campaign, surveys.event, surveys.length_m, survey_results.total, (CAST(survey_results.total AS DOUBLE) * 100) / (surveys.length_m + 0.0) AS total_per_100m, survey_results.macro, (CAST(survey_results.macro AS DOUBLE) * 100) / (surveys.length_m + 0.0) AS macro_per_100m, regions.path AS region, sites.latitude, sites.longitude, CASE WHEN (surveys.length_m IS NULL) THEN 1 WHEN (surveys.event = 'clean-up') THEN 2 WHEN (surveys.length_m <= 10) THEN 3 ELSE 0 END = 0 AS comparable 
FROM sites LEFT OUTER JOIN regions ON regions.id = sites.region_id JOIN surveys ON sites.id = surveys.site_id LEFT OUTER JOIN campaigns ON campaigns.id = surveys.campaign_id JOIN survey_results ON survey_results.survey_id = surveys.id;
CREATE VIEW survey_groups AS SELECT sites.name AS site, surveys.id AS survey_id, surveys.date, surveys.label AS survey, campaigns.name AS campaign, surveys.event, surveys.length_m, pairs."key" AS target, CAST(pairs.value AS BIGINT) AS count, (CAST(CAST(pairs.value AS BIGINT) AS DOUBLE) * 100) / (surveys.length_m + 0.0) AS per_100m, regions.path AS region, sites.latitude, sites.longitude, CASE WHEN (surveys.length_m IS NULL) THEN 1 WHEN (surveys.event = 'clean-up') THEN 2 WHEN (surveys.length_m <= 10) THEN 3 ELSE 0 END = 0 AS comparable 
FROM sites LEFT OUTER JOIN regions ON regions.id = sites.region_id JOIN surveys ON sites.id = surveys.site_id LEFT OUTER JOIN campaigns ON campaigns.id = surveys.campaign_id JOIN survey_results ON survey_results.survey_id = surveys.id JOIN json_each(survey_results.counts) AS pairs ON 1 = 1;
CREATE VIEW group_items AS SELECT group_codes.target, known_items.code AS item, known_items.name AS item_name, known_items.list, known_items.material 
FROM group_codes JOIN known_items ON known_items.code = group_codes.code;
CREATE VIEW region_assessment AS SELECT assessments.region, assessments.surveys, assessments.sites, assessments.median_per_100m, assessments.status, assessments.more_surveys_needed, assessments.probability_under, assessments.first_date, assessments.last_date, assessments.period_start, assessments.period_end, assessments.surveys_left_out, assessments.left_out_because 
FROM assessments LEFT OUTER JOIN regions ON regions.path = assessments.region;
CREATE VIEW campaign_progress AS SELECT sites.name AS site, campaigns.name AS campaign, visit_progress.last_date, visit_progress.quadrants_planned, visit_progress.quadrants_collected, visit_progress.quadrants_counted, visit_progress.particles, visit_progress.particles_waiting, visit_progress.particles_analysed, visit_progress.particles_identified, visit_progress.abundance_precision, visit_progress.share_precision, visit_progress.abundance_error, visit_progress.share_error, visit_progress.not_pooled, visit_progress.budget_unit, visit_progress.budget, visit_progress.budget_spent, visit_progress.budget_left, visit_progress.more_quadrants, visit_progress.fraction_counted, visit_progress.identify, visit_progress.step, visit_progress.next_step, campaigns.closed, regions.path AS region, sites.latitude, sites.longitude 
FROM sites LEFT OUTER JOIN regions ON regions.id = sites.region_id JOIN visits ON sites.id = visits.site_id JOIN campaigns ON campaigns.id = visits.campaign_id JOIN visit_progress ON visits.id = visit_progress.visit_id;
CREATE VIEW site_summary AS SELECT sites.name AS site, (SELECT site_aliases.name 
FROM site_aliases 
WHERE site_aliases.site_id = sites.id ORDER BY site_aliases.id
 LIMIT 1 OFFSET 0) AS alias, campaigns.name AS campaign, abundance_posteriors.unit, abundance_posteriors.per_m2, abundance_posteriors.per_m2_low, abundance_posteriors.per_m2_high, abundance_posteriors.corrected_per_m2, abundance_posteriors.corrected_per_m2_low, abundance_posteriors.corrected_per_m2_high, abundance_posteriors.confirmed_per_m2, abundance_posteriors.confirmed_per_m2_low, abundance_posteriors.confirmed_per_m2_high, abundance_posteriors.per_kg, abundance_posteriors.per_kg_low, abundance_posteriors.per_kg_high, abundance_posteriors.corrected_per_kg, abundance_posteriors.corrected_per_kg_low, abundance_posteriors.corrected_per_kg_high, abundance_posteriors.confirmed_per_kg, abundance_posteriors.confirmed_per_kg_low, abundance_posteriors.confirmed_per_kg_high, abundance_posteriors.per_l, abundance_posteriors.per_l_low, abundance_posteriors.per_l_high, abundance_posteriors.corrected_per_l, abundance_posteriors.corrected_per_l_low, abundance_posteriors.corrected_per_l_high, abundance_posteriors.confirmed_per_l, abundance_posteriors.confirmed_per_l_low, abundance_posteriors.confirmed_per_l_high, visit_progress.not_pooled, abundance_posteriors.above_blanks, abundance_posteriors.quadrants, abundance_posteriors.particles, (SELECT composition_posteriors.polymer 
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
 LIMIT 1 OFFSET 0) LEFT OUTER JOIN campaigns ON campaigns.id = visits.campaign_id LEFT OUTER JOIN visit_progress ON visits.id = visit_progress.visit_id LEFT OUTER JOIN abundance_posteriors ON abundance_posteriors.visit_id = visits.id AND abundance_posteriors.model = coalesce(campaigns.model, 'patchy') LEFT OUTER JOIN litter_posteriors ON litter_posteriors.site_id = sites.id AND litter_posteriors.group_id = (SELECT item_groups.id 
FROM item_groups 
WHERE item_groups."key" = 'macro');
CREATE VIEW tags AS SELECT sites.name AS site, campaigns.name AS campaign, tagged.kind AS kind, tagged.quadrant_id AS quadrant_id, tagged.survey_id AS survey_id, tagged.label AS label, tagged.date AS date, pairs."key" AS tag, pairs.value AS value 
FROM sites LEFT OUTER JOIN regions ON regions.id = sites.region_id JOIN (SELECT 'quadrant' AS kind, visits.site_id AS site_id, visits.campaign_id AS campaign_id, quadrants.id AS quadrant_id, CAST(NULL AS INTEGER) AS survey_id, quadrants.label AS label, quadrants.date AS date, quadrants.tags AS tags 
FROM visits JOIN quadrants ON visits.id = quadrants.visit_id 
WHERE quadrants.tags IS NOT NULL UNION ALL SELECT 'survey' AS kind, surveys.site_id AS site_id, surveys.campaign_id AS campaign_id, CAST(NULL AS INTEGER) AS quadrant_id, surveys.id AS survey_id, surveys.label AS label, surveys.date AS date, surveys.tags AS tags 
FROM surveys 
WHERE surveys.tags IS NOT NULL UNION ALL SELECT 'site' AS kind, sites.id AS site_id, CAST(NULL AS INTEGER) AS campaign_id, CAST(NULL AS INTEGER) AS quadrant_id, CAST(NULL AS INTEGER) AS survey_id, CAST(NULL AS TEXT) AS label, CAST(NULL AS DATE) AS date, sites.tags AS tags 
FROM sites 
WHERE sites.tags IS NOT NULL) AS tagged ON tagged.site_id = sites.id JOIN json_each(tagged.tags) AS pairs ON 1 = 1 LEFT OUTER JOIN campaigns ON campaigns.id = tagged.campaign_id;
COMMIT;
