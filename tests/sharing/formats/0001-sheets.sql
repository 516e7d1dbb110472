-- A store of made-up sheets, as format 0001 held them. It is never edited.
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
INSERT INTO "abundance_posteriors" VALUES(4,'patchy',3,0.1875,120,648.2227269262122,404.64675884498183,1170.7997392878208,5.3474487416249454,2.5,NULL,NULL,NULL,616.9267371546141,335.88211778224331,1134.6995293640741,603.14079707411747,327.24199401006592,1111.193738357618);
INSERT INTO "abundance_posteriors" VALUES(4,'poisson',3,0.1875,120,640.88976581178429,549.49415791525325,741.90059963218255,NULL,2.5,NULL,NULL,NULL,NULL,NULL,NULL,627.13104489086254,531.30460996332874,730.00434966512421);
INSERT INTO "abundance_posteriors" VALUES(5,'patchy',2,0.5,4,9.9729313202104049,3.0529656607550479,62.994734424132069,2.3267061678748315,1.0,NULL,NULL,NULL,NULL,NULL,NULL,8.622482058270883,2.4374901974413281,55.119926596256235);
INSERT INTO "abundance_posteriors" VALUES(5,'poisson',2,0.5,4,8.342832692252955,3.3251128430668149,16.918977604620448,NULL,1.0,NULL,NULL,NULL,NULL,NULL,NULL,7.1902488509083771,2.5985124531223973,15.344880179541462);
INSERT INTO "abundance_posteriors" VALUES(1,'patchy',4,0.25,184,754.10468599778301,428.39964557662114,1550.9828006901139,2.182872855498716,16.391304347826086,NULL,NULL,NULL,719.03833167267601,362.3286945627886,1508.5050149932577,698.79118793261853,350.40078789358034,1469.2476118602365);
INSERT INTO "abundance_posteriors" VALUES(1,'poisson',4,0.25,184,736.66709576567621,650.96245172062561,829.58432833503798,NULL,16.391304347826086,NULL,NULL,NULL,NULL,NULL,NULL,717.71764044900249,619.39058387011482,814.9250550438237);
INSERT INTO "abundance_posteriors" VALUES(2,'patchy',3,0.1875,149,815.09584616815653,443.03276620087451,1821.8373744820544,2.5966311216232443,15.711409395973154,NULL,NULL,NULL,778.99725494024165,374.18963570514433,1772.8032802082753,727.42580467470452,337.61575789108616,1669.1022978893977);
INSERT INTO "abundance_posteriors" VALUES(2,'poisson',3,0.1875,149,795.55626195831439,693.18768768914686,907.54093426362533,NULL,15.711409395973154,NULL,NULL,NULL,NULL,NULL,NULL,752.39490154514078,582.56582401625497,879.03641115730397);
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
INSERT INTO "blanks" VALUES(1,1,'B1','b1',2,4);
INSERT INTO "blanks" VALUES(2,1,'B2','b2',0,4);
CREATE TABLE campaign_polymers (
	campaign_id INTEGER NOT NULL, 
	polymer TEXT NOT NULL, 
	prior_weight DOUBLE, 
	CONSTRAINT pk_campaign_polymers PRIMARY KEY (campaign_id, polymer), 
	CONSTRAINT ck_campaign_polymers_prior_weight CHECK (prior_weight BETWEEN 1e-06 AND 1000000), 
	CONSTRAINT fk_campaign_polymers_campaign_id FOREIGN KEY(campaign_id) REFERENCES campaigns (id) ON DELETE CASCADE
);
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
INSERT INTO "campaigns" VALUES(1,'spring','spring',0,14,NULL,0.0625,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,2);
INSERT INTO "campaigns" VALUES(2,'fall','fall',0,14,NULL,0.0625,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,15);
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
INSERT INTO "changes" VALUES(1,'2027-01-05 20:31:13.000000','ana','import','added 4 sites, 1 alias','sites.csv',NULL,NULL);
INSERT INTO "changes" VALUES(2,'2027-01-05 20:31:16.000000','ana','import','added 1 site, 1 campaign, 11 quadrants, 2 classes','field.csv',NULL,NULL);
INSERT INTO "changes" VALUES(3,'2027-01-05 20:31:18.000000','ana','import','added 1 quadrant; updated 1 quadrant; count 72 for Q2 at North (stored: 27)','field.csv',NULL,NULL);
INSERT INTO "changes" VALUES(4,'2027-01-05 20:31:20.000000','ana','import','added 2 blanks','blanks.csv',NULL,NULL);
INSERT INTO "changes" VALUES(5,'2027-01-05 20:31:23.000000','ana','import','added 1 blank','undone.csv',NULL,6);
INSERT INTO "changes" VALUES(6,'2027-01-05 20:31:25.000000','ana','undo','undid change 5 (import from undone.csv: added 1 blank)',NULL,5,NULL);
INSERT INTO "changes" VALUES(7,'2027-01-05 20:31:27.000000','ana','import','added 6 identifications','tally.csv',NULL,NULL);
INSERT INTO "changes" VALUES(8,'2027-01-05 20:31:30.000000','ana','import','added 1 identification; updated 1 identification; polymers PE=30, PP=18, PET=5, PS=3, PA=2 for North (stored, and not in the file: PP=8. If this is another lab run, name it with --set batch=NAME)','tally.csv',NULL,NULL);
INSERT INTO "changes" VALUES(9,'2027-01-05 20:31:32.000000','ana','import','added 2 identifications','grown-1.csv',NULL,NULL);
INSERT INTO "changes" VALUES(10,'2027-01-05 20:31:35.000000','ana','import','added 2 identifications','grown-2.csv',NULL,NULL);
INSERT INTO "changes" VALUES(11,'2027-01-05 20:31:38.000000','ana','import','added 1 identification','mended.csv',NULL,NULL);
INSERT INTO "changes" VALUES(12,'2027-01-05 20:31:40.000000','ana','import','added 1 identification','mended.rejected.csv',NULL,NULL);
INSERT INTO "changes" VALUES(13,'2027-01-05 20:31:42.000000','ana','log polymers','PE=4, PP=2 at Cove in spring',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(14,'2027-01-05 20:31:45.000000','ana','import','added 1 identification','typed-up.csv',NULL,NULL);
INSERT INTO "changes" VALUES(15,'2027-01-05 20:31:47.000000','ana','add campaign','campaign autumn',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(16,'2027-01-05 20:31:49.000000','ana','import','added 2 quadrants, 3 classes, 4 identifications','particles.csv',NULL,NULL);
INSERT INTO "changes" VALUES(17,'2027-01-05 20:31:51.000000','ana','import','added 2 items','items.csv',NULL,NULL);
INSERT INTO "changes" VALUES(18,'2027-01-05 20:31:54.000000','ana','import','added 3 items, 2 groups','groups.csv',NULL,NULL);
INSERT INTO "changes" VALUES(19,'2027-01-05 20:31:56.000000','ana','import','added 1 item, 6 surveys','wide.csv',NULL,NULL);
INSERT INTO "changes" VALUES(20,'2027-01-05 20:31:58.000000','ana','import','updated 1 survey; count of G27 21 for North on 2023-05-01 (stored: 12)','wide.csv',NULL,NULL);
INSERT INTO "changes" VALUES(21,'2027-01-05 20:32:01.000000','ana','import','added 3 surveys','long.csv',NULL,NULL);
INSERT INTO "changes" VALUES(22,'2027-01-05 20:32:04.000000','ana','import','added 3 surveys','2018.csv, 2019.csv',NULL,NULL);
INSERT INTO "changes" VALUES(23,'2027-01-05 20:32:07.000000','ana','import','added 2 findings','found.csv',NULL,NULL);
INSERT INTO "changes" VALUES(24,'2027-01-05 20:32:10.000000','ana','import','added 2 tallies','tallies.csv',NULL,NULL);
INSERT INTO "changes" VALUES(25,'2027-01-05 20:32:12.000000','ana','edit quadrant','quadrant Q1 at North in spring: count 60 → 66',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(26,'2027-01-05 20:32:14.000000','ana','remove quadrant','removed quadrant Q4 at North in spring (date 2024-03-14, area_m2 0.0625, count 999)',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(27,'2027-01-05 20:32:16.000000','ana','edit identification','identification PET Q2 at North in spring: polymer PET → PES',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(28,'2027-01-05 20:32:18.000000','ana','remove identification','removed identification PA Q2 at North in spring (wording PA, count 2)',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(29,'2027-01-05 20:32:21.000000','ana','edit survey','survey 2022-05-01 at North: G27 30 → 33',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(30,'2027-01-05 20:32:23.000000','ana','remove survey','removed survey 2022-07-01 at Cove (length_m 80)',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(31,'2027-01-05 20:32:26.000000','ana','remove site','removed the site Unused, with 1 survey',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(32,'2027-01-05 20:32:29.000000','ana','edit campaign','autumn: name autumn → fall',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(33,'2027-01-05 20:32:31.000000','ana','merge sites','Sout into South',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(34,'2027-01-05 20:32:33.000000','ana','edit site','North: name North → North Beach',NULL,NULL,NULL);
CREATE TABLE checklist_items (
	checklist_id INTEGER NOT NULL, 
	item_id INTEGER NOT NULL, 
	CONSTRAINT pk_checklist_items PRIMARY KEY (checklist_id, item_id), 
	CONSTRAINT fk_checklist_items_checklist_id FOREIGN KEY(checklist_id) REFERENCES checklists (id) ON DELETE CASCADE, 
	CONSTRAINT fk_checklist_items_item_id FOREIGN KEY(item_id) REFERENCES items (id)
);
INSERT INTO "checklist_items" VALUES(1,1);
INSERT INTO "checklist_items" VALUES(1,7);
INSERT INTO "checklist_items" VALUES(1,8);
INSERT INTO "checklist_items" VALUES(2,7);
INSERT INTO "checklist_items" VALUES(2,8);
INSERT INTO "checklist_items" VALUES(3,3);
CREATE TABLE checklists (
	id INTEGER NOT NULL, 
	"key" TEXT NOT NULL, 
	whole_lists TEXT NOT NULL, 
	change_id INTEGER, 
	CONSTRAINT pk_checklists PRIMARY KEY (id), 
	CONSTRAINT fk_checklists_change_id FOREIGN KEY(change_id) REFERENCES changes (id), 
	CONSTRAINT uq_checklists_key UNIQUE ("key")
);
INSERT INTO "checklists" VALUES(1,'0df6463c4280d6e7fbd51a6fdca6acee','',19);
INSERT INTO "checklists" VALUES(2,'fc0287fd728c77acebbf17898cf48c8c','',19);
INSERT INTO "checklists" VALUES(3,'28c83213bac5e41fdc943d51ca7ad6a7','G',21);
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
INSERT INTO "class_counts" VALUES(1,1,'shape','fibre','fibre',10,2);
INSERT INTO "class_counts" VALUES(2,3,'shape','fibre','fibre',4,2);
INSERT INTO "class_counts" VALUES(3,13,'shape','fibre','fibre',2,16);
INSERT INTO "class_counts" VALUES(4,13,'shape','fragment','fragment',1,16);
INSERT INTO "class_counts" VALUES(5,14,'shape','foam','foam',1,16);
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
INSERT INTO "composition_posteriors" VALUES(4,'PE',15,0.58847412254610354,0.41689013497552024,0.75094012379445652,1);
INSERT INTO "composition_posteriors" VALUES(4,'PP',8,0.31096073765615701,0.16401716603232386,0.47735621691624941,1);
INSERT INTO "composition_posteriors" VALUES(4,'PET',0,0.0022159428911362284,0.0,0.08427401632122665,0);
INSERT INTO "composition_posteriors" VALUES(4,'PS',1,0.062894110648423554,0.0070696863661920302,0.16172562139165994,1);
INSERT INTO "composition_posteriors" VALUES(4,'PA',0,0.0022159428911362284,0.0,0.08427401632122665,0);
INSERT INTO "composition_posteriors" VALUES(4,'PVC',0,0.0022159428911362284,0.0,0.08427401632122665,0);
INSERT INTO "composition_posteriors" VALUES(4,'PU',0,0.0022159428911362284,0.0,0.08427401632122665,0);
INSERT INTO "composition_posteriors" VALUES(4,'AC',0,0.0022159428911362284,0.0,0.08427401632122665,0);
INSERT INTO "composition_posteriors" VALUES(4,'PES',0,0.0022159428911362284,0.0,0.08427401632122665,0);
INSERT INTO "composition_posteriors" VALUES(4,'NPP',0,0.022159428911362283,0.0,0.08427401632122665,0);
INSERT INTO "composition_posteriors" VALUES(4,'OTHER',0,0.0022159428911362284,0.0,0.08427401632122665,0);
INSERT INTO "composition_posteriors" VALUES(5,'PE',1,0.29186046511627906,0.027685374416277213,0.68464154962311397,1);
INSERT INTO "composition_posteriors" VALUES(5,'PP',1,0.29186046511627906,0.027685374416277213,0.68464154962311397,1);
INSERT INTO "composition_posteriors" VALUES(5,'PET',0,0.012790697674418604,0.0,0.45325654809016558,0);
INSERT INTO "composition_posteriors" VALUES(5,'PS',1,0.1988372093023256,0.0063887236481188856,0.56822992330365341,1);
INSERT INTO "composition_posteriors" VALUES(5,'PA',0,0.012790697674418604,0.0,0.45325654809016558,0);
INSERT INTO "composition_posteriors" VALUES(5,'PVC',0,0.012790697674418604,0.0,0.45325654809016558,0);
INSERT INTO "composition_posteriors" VALUES(5,'PU',0,0.012790697674418604,0.0,0.45325654809016558,0);
INSERT INTO "composition_posteriors" VALUES(5,'AC',0,0.012790697674418604,0.0,0.45325654809016558,0);
INSERT INTO "composition_posteriors" VALUES(5,'PES',0,0.012790697674418604,0.0,0.45325654809016558,0);
INSERT INTO "composition_posteriors" VALUES(5,'NPP',0,0.12790697674418605,0.0,0.45325654809016558,0);
INSERT INTO "composition_posteriors" VALUES(5,'OTHER',0,0.012790697674418604,0.0,0.45325654809016558,0);
INSERT INTO "composition_posteriors" VALUES(1,'PE',30,0.26845684803001874,0.11684186029046546,0.45008149800184005,1);
INSERT INTO "composition_posteriors" VALUES(1,'PP',18,0.16218707121055134,0.047264344719230814,0.32048529003418524,1);
INSERT INTO "composition_posteriors" VALUES(1,'PET',0,0.0027824059813502844,0.0,0.10552064142827096,0);
INSERT INTO "composition_posteriors" VALUES(1,'PS',3,0.029349850186217132,0.00015844328313843487,0.10907954304270809,1);
INSERT INTO "composition_posteriors" VALUES(1,'PA',0,0.0027824059813502844,0.0,0.10552064142827096,0);
INSERT INTO "composition_posteriors" VALUES(1,'PVC',0,0.0027824059813502844,0.0,0.10552064142827096,0);
INSERT INTO "composition_posteriors" VALUES(1,'PU',0,0.0027824059813502844,0.0,0.10552064142827096,0);
INSERT INTO "composition_posteriors" VALUES(1,'AC',0,0.0027824059813502844,0.0,0.10552064142827096,0);
INSERT INTO "composition_posteriors" VALUES(1,'PES',5,0.49548773487160813,0.30646944919153674,0.68509328141856329,1);
INSERT INTO "composition_posteriors" VALUES(1,'NPP',0,0.02782405981350284,0.0,0.10552064142827096,0);
INSERT INTO "composition_posteriors" VALUES(1,'OTHER',0,0.0027824059813502844,0.0,0.10552064142827096,0);
INSERT INTO "composition_posteriors" VALUES(2,'PE',11,0.5442122538293217,0.2575754089485523,0.81682950039684055,1);
INSERT INTO "composition_posteriors" VALUES(2,'PP',1,0.17200218818380747,0.018502036383484927,0.42551020662240047,1);
INSERT INTO "composition_posteriors" VALUES(2,'PET',0,0.0065754923413566752,0.0,0.2440745319425523,0);
INSERT INTO "composition_posteriors" VALUES(2,'PS',1,0.17200218818380747,0.018502036383484927,0.42551020662240047,1);
INSERT INTO "composition_posteriors" VALUES(2,'PA',0,0.0065754923413566752,0.0,0.2440745319425523,0);
INSERT INTO "composition_posteriors" VALUES(2,'PVC',0,0.0065754923413566752,0.0,0.2440745319425523,0);
INSERT INTO "composition_posteriors" VALUES(2,'PU',0,0.0065754923413566752,0.0,0.2440745319425523,0);
INSERT INTO "composition_posteriors" VALUES(2,'AC',0,0.0065754923413566752,0.0,0.2440745319425523,0);
INSERT INTO "composition_posteriors" VALUES(2,'PES',0,0.0065754923413566752,0.0,0.2440745319425523,0);
INSERT INTO "composition_posteriors" VALUES(2,'NPP',0,0.065754923413566743,0.0,0.2440745319425523,0);
INSERT INTO "composition_posteriors" VALUES(2,'OTHER',0,0.0065754923413566752,0.0,0.2440745319425523,0);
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
INSERT INTO "encounter_posteriors" VALUES(1,1,3,3,1.4477369499454063,'2023-05-01',0.89180205414983882,0.5486522230881935,0.99996120678045142);
INSERT INTO "encounter_posteriors" VALUES(1,2,3,3,1.4477369499454063,'2023-05-01',0.89180205414983882,0.5486522230881935,0.99996120678045142);
INSERT INTO "encounter_posteriors" VALUES(1,3,10,4,1.8428672879152308,'2020-05-01',0.29010105818618587,0.03413443385489516,0.66079019127286154);
INSERT INTO "encounter_posteriors" VALUES(1,4,1,0,0.94286728791523067,'2020-05-01',0.38848388351241936,0.021477793070943625,0.87874704890568534);
INSERT INTO "encounter_posteriors" VALUES(1,5,3,3,1.4477369499454063,'2023-05-01',0.8525896990230819,0.4954647998038243,0.99905921266823339);
INSERT INTO "encounter_posteriors" VALUES(2,1,3,3,1.5354620618416939,'2023-06-01',0.89343403365823615,0.55565181751976667,0.99996042835364);
INSERT INTO "encounter_posteriors" VALUES(2,2,3,3,1.5354620618416939,'2023-06-01',0.89343403365823615,0.55565181751976667,0.99996042835364);
INSERT INTO "encounter_posteriors" VALUES(2,3,7,1,1.6,'2020-06-01',0.26443032587059306,0.0221292146409744,0.64340209482762412);
INSERT INTO "encounter_posteriors" VALUES(2,4,1,1,1.0,'2020-06-01',0.62379096599701822,0.13336123238650946,0.98026955499480628);
INSERT INTO "encounter_posteriors" VALUES(2,5,3,2,1.5354620618416939,'2023-06-01',0.83365646570545138,0.47122791022890931,0.99775524864545195);
INSERT INTO "encounter_posteriors" VALUES(3,1,4,4,1.3,'2023-07-01',0.88885367783842773,0.53591657014854033,0.99996278661569171);
INSERT INTO "encounter_posteriors" VALUES(3,2,4,4,1.3,'2023-07-01',0.88885367783842773,0.53591657014854033,0.99996278661569171);
INSERT INTO "encounter_posteriors" VALUES(3,3,2,1,0.2,'2017-02-01',0.31801391595929873,0.021922053891308389,0.75881889874348696);
INSERT INTO "encounter_posteriors" VALUES(3,4,0,0,0.0,NULL,0.5049776590153936,0.028881397732990945,0.97377886648571399);
INSERT INTO "encounter_posteriors" VALUES(3,5,4,4,1.3,'2023-07-01',0.84919763447644237,0.48399477809058522,0.99906981667368144);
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
INSERT INTO "findings" VALUES(1,3,'2017-01-01','','',NULL,3,NULL,1,23);
INSERT INTO "findings" VALUES(2,3,'2017-02-01','','',NULL,3,NULL,0,23);
CREATE TABLE group_members (
	group_id INTEGER NOT NULL, 
	item_id INTEGER NOT NULL, 
	CONSTRAINT pk_group_members PRIMARY KEY (group_id, item_id), 
	CONSTRAINT fk_group_members_group_id FOREIGN KEY(group_id) REFERENCES item_groups (id) ON DELETE CASCADE, 
	CONSTRAINT fk_group_members_item_id FOREIGN KEY(item_id) REFERENCES items (id)
);
INSERT INTO "group_members" VALUES(3,1);
INSERT INTO "group_members" VALUES(3,2);
INSERT INTO "group_members" VALUES(4,5);
INSERT INTO "group_members" VALUES(4,6);
INSERT INTO "group_members" VALUES(5,7);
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
INSERT INTO "identifications" VALUES(1,1,1,'PE','polyethylene',30,NULL,'',NULL,NULL,NULL,NULL,NULL,7);
INSERT INTO "identifications" VALUES(3,1,1,'PS','PS',3,NULL,'',NULL,NULL,NULL,NULL,NULL,7);
INSERT INTO "identifications" VALUES(4,1,2,'PES','PET',5,NULL,'',NULL,NULL,NULL,NULL,NULL,7);
INSERT INTO "identifications" VALUES(6,2,8,'PE','PE',9,NULL,'',NULL,NULL,NULL,NULL,NULL,7);
INSERT INTO "identifications" VALUES(7,1,1,'PP','PP',18,NULL,'',NULL,NULL,NULL,NULL,NULL,8);
INSERT INTO "identifications" VALUES(8,2,5,'PE','PE',1,NULL,'',NULL,NULL,NULL,NULL,NULL,9);
INSERT INTO "identifications" VALUES(9,2,5,'PP','PP',1,NULL,'',NULL,NULL,NULL,NULL,NULL,9);
INSERT INTO "identifications" VALUES(10,2,5,'PE','PE',1,NULL,'',NULL,NULL,NULL,NULL,NULL,10);
INSERT INTO "identifications" VALUES(11,2,5,'PS','PS',1,NULL,'',NULL,NULL,NULL,NULL,NULL,10);
INSERT INTO "identifications" VALUES(12,4,9,'PE','PE',11,NULL,'',NULL,NULL,NULL,NULL,NULL,11);
INSERT INTO "identifications" VALUES(13,4,9,'PP','PP',6,NULL,'',NULL,NULL,NULL,NULL,NULL,12);
INSERT INTO "identifications" VALUES(14,4,10,'PE','PE',4,NULL,NULL,NULL,NULL,NULL,NULL,NULL,13);
INSERT INTO "identifications" VALUES(15,4,10,'PP','PP',2,NULL,NULL,NULL,NULL,NULL,NULL,NULL,13);
INSERT INTO "identifications" VALUES(16,4,10,'PS','PS',1,NULL,'',NULL,NULL,NULL,NULL,NULL,14);
INSERT INTO "identifications" VALUES(17,5,13,'PE','PE',1,'1','','fibre',NULL,NULL,NULL,0.9,16);
INSERT INTO "identifications" VALUES(18,5,13,'PP','PP',1,'2','','fragment',NULL,NULL,NULL,0.8,16);
INSERT INTO "identifications" VALUES(19,5,13,'NO_RESULT','PE',1,'3','','fibre',NULL,NULL,NULL,0.4,16);
INSERT INTO "identifications" VALUES(20,5,14,'PS','PS',1,'4','','foam',NULL,NULL,NULL,0.95,16);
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
INSERT INTO "item_groups" VALUES(4,'caps','caps','members',18);
INSERT INTO "item_groups" VALUES(5,'smoking','smoking','members',18);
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
INSERT INTO "items" VALUES(1,'G96','g96','G',NULL,NULL,1,1,NULL);
INSERT INTO "items" VALUES(2,'G144','g144','G',NULL,NULL,1,1,NULL);
INSERT INTO "items" VALUES(3,'Nurdles','nurdles','own','Pellets','Plastic',1,1,17);
INSERT INTO "items" VALUES(4,'Rope ends','ropeends','own','Cut rope','Plastic',1,1,17);
INSERT INTO "items" VALUES(5,'G21','g21','G',NULL,NULL,1,1,18);
INSERT INTO "items" VALUES(6,'G22','g22','G',NULL,NULL,1,1,18);
INSERT INTO "items" VALUES(7,'G27','g27','G',NULL,NULL,1,1,18);
INSERT INTO "items" VALUES(8,'G30','g30','G',NULL,NULL,1,1,19);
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
INSERT INTO "litter_posteriors" VALUES(1,1,2,100.0,57,57.465170675467995,28.847911442685795,140.88213987277732,10.0);
INSERT INTO "litter_posteriors" VALUES(1,2,2,100.0,57,57.465170675467995,28.847911442685795,140.88213987277732,10.0);
INSERT INTO "litter_posteriors" VALUES(1,5,2,100.0,54,54.508956280955786,27.040946966434483,136.42881600725443,10.0);
INSERT INTO "litter_posteriors" VALUES(2,1,2,200.0,20,10.3322472294157,4.9190936164935355,28.517617198037993,10.0);
INSERT INTO "litter_posteriors" VALUES(2,2,2,200.0,20,10.3322472294157,4.9190936164935355,28.517617198037993,10.0);
INSERT INTO "litter_posteriors" VALUES(2,5,2,200.0,13,6.7924374657488755,2.9772570773749556,20.889484967593969,10.0);
INSERT INTO "litter_posteriors" VALUES(3,1,1,80.0,10,13.592864896970752,4.176218097748059,89.20365740701601,10.0);
INSERT INTO "litter_posteriors" VALUES(3,2,1,80.0,10,13.592864896970752,4.176218097748059,89.20365740701601,10.0);
INSERT INTO "litter_posteriors" VALUES(3,5,1,80.0,2,2.9849813675033761,0.53064312531063906,32.159820997475229,10.0);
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
INSERT INTO "quadrants" VALUES(1,1,'Q1','q1','2024-03-14',0.0625,66,NULL,NULL,NULL,NULL,NULL,2);
INSERT INTO "quadrants" VALUES(2,1,'Q2','q2','2024-03-14',0.0625,72,NULL,NULL,NULL,NULL,NULL,2);
INSERT INTO "quadrants" VALUES(3,1,'Q3','q3','2024-03-14',0.0625,31,NULL,NULL,NULL,NULL,NULL,2);
INSERT INTO "quadrants" VALUES(5,2,'Q1','q1','2024-03-15',0.0625,80,NULL,NULL,NULL,NULL,NULL,2);
INSERT INTO "quadrants" VALUES(6,2,'Q2','q2','2024-03-15',0.0625,44,NULL,NULL,NULL,NULL,NULL,2);
INSERT INTO "quadrants" VALUES(8,2,'Q3','q3','2024-03-15',0.0625,25,NULL,NULL,NULL,NULL,NULL,2);
INSERT INTO "quadrants" VALUES(9,4,'Q1','q1','2024-03-16',0.0625,50,NULL,NULL,NULL,NULL,NULL,2);
INSERT INTO "quadrants" VALUES(10,4,'Q2','q2','2024-03-16',0.0625,40,NULL,NULL,NULL,NULL,NULL,2);
INSERT INTO "quadrants" VALUES(11,4,'Q3','q3','2024-03-16',0.0625,30,NULL,NULL,NULL,NULL,NULL,2);
INSERT INTO "quadrants" VALUES(12,1,'Q5','q5','2024-03-14',0.0625,15,NULL,NULL,NULL,NULL,NULL,3);
INSERT INTO "quadrants" VALUES(13,5,'A','a',NULL,0.25,3,NULL,NULL,NULL,NULL,NULL,16);
INSERT INTO "quadrants" VALUES(14,5,'B','b',NULL,0.25,1,NULL,NULL,NULL,NULL,NULL,16);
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
INSERT INTO "revisions" VALUES(1,3,'quadrants',2,'{"id": 2, "visit_id": 1, "label": "Q2", "key": "q2", "date": "2024-03-14", "area_m2": 0.0625, "count": 27, "fraction_counted": null, "dry_mass_kg": null, "depth_cm": null, "mesh_um": null, "notes": null, "change_id": 2}','{"id": 2, "visit_id": 1, "label": "Q2", "key": "q2", "date": "2024-03-14", "area_m2": 0.0625, "count": 72, "fraction_counted": null, "dry_mass_kg": null, "depth_cm": null, "mesh_um": null, "notes": null, "change_id": 2}');
INSERT INTO "revisions" VALUES(2,6,'blanks',3,'{"id": 3, "campaign_id": 1, "label": "B9", "key": "b9", "count": 7, "change_id": 5}',NULL);
INSERT INTO "revisions" VALUES(3,8,'identifications',2,'{"id": 2, "visit_id": 1, "quadrant_id": 1, "polymer": "PP", "wording": "PP", "count": 8, "particle": null, "batch": "", "shape": null, "colour": null, "size_mm": null, "method": null, "score": null, "change_id": 7}',NULL);
INSERT INTO "revisions" VALUES(4,20,'surveys',2,'{"id": 2, "site_id": 1, "date": "2023-05-01", "label": "", "key": "", "campaign_id": null, "checklist_id": 1, "length_m": 50.0, "area_m2": null, "event": null, "notes": null, "change_id": 19, "parts": [[1, 7], [2, 12]]}','{"id": 2, "site_id": 1, "date": "2023-05-01", "label": "", "key": "", "campaign_id": null, "checklist_id": 1, "length_m": 50.0, "area_m2": null, "event": null, "notes": null, "change_id": 19, "parts": [[1, 7], [2, 21]]}');
INSERT INTO "revisions" VALUES(5,25,'quadrants',1,'{"id": 1, "visit_id": 1, "label": "Q1", "key": "q1", "date": "2024-03-14", "area_m2": 0.0625, "count": 60, "fraction_counted": null, "dry_mass_kg": null, "depth_cm": null, "mesh_um": null, "notes": null, "change_id": 2}','{"id": 1, "visit_id": 1, "label": "Q1", "key": "q1", "date": "2024-03-14", "area_m2": 0.0625, "count": 66, "fraction_counted": null, "dry_mass_kg": null, "depth_cm": null, "mesh_um": null, "notes": null, "change_id": 2}');
INSERT INTO "revisions" VALUES(6,26,'quadrants',4,'{"id": 4, "visit_id": 1, "label": "Q4", "key": "q4", "date": "2024-03-14", "area_m2": 0.0625, "count": 999, "fraction_counted": null, "dry_mass_kg": null, "depth_cm": null, "mesh_um": null, "notes": null, "change_id": 2}',NULL);
INSERT INTO "revisions" VALUES(7,27,'identifications',4,'{"id": 4, "visit_id": 1, "quadrant_id": 2, "polymer": "PET", "wording": "PET", "count": 5, "particle": null, "batch": "", "shape": null, "colour": null, "size_mm": null, "method": null, "score": null, "change_id": 7}','{"id": 4, "visit_id": 1, "quadrant_id": 2, "polymer": "PES", "wording": "PET", "count": 5, "particle": null, "batch": "", "shape": null, "colour": null, "size_mm": null, "method": null, "score": null, "change_id": 7}');
INSERT INTO "revisions" VALUES(8,28,'identifications',5,'{"id": 5, "visit_id": 1, "quadrant_id": 2, "polymer": "PA", "wording": "PA", "count": 2, "particle": null, "batch": "", "shape": null, "colour": null, "size_mm": null, "method": null, "score": null, "change_id": 7}',NULL);
INSERT INTO "revisions" VALUES(9,29,'surveys',1,'{"id": 1, "site_id": 1, "date": "2022-05-01", "label": "", "key": "", "campaign_id": null, "checklist_id": 1, "length_m": 50.0, "area_m2": null, "event": null, "notes": null, "change_id": 19, "parts": [[1, 7], [1, 30]]}','{"id": 1, "site_id": 1, "date": "2022-05-01", "label": "", "key": "", "campaign_id": null, "checklist_id": 1, "length_m": 50.0, "area_m2": null, "event": null, "notes": null, "change_id": 19, "parts": [[1, 7], [1, 33]]}');
INSERT INTO "revisions" VALUES(10,30,'surveys',5,'{"id": 5, "site_id": 3, "date": "2022-07-01", "label": "", "key": "", "campaign_id": null, "checklist_id": 1, "length_m": 80.0, "area_m2": null, "event": null, "notes": null, "change_id": 19, "parts": [[1, 7, 8], [1, 1, 1]]}',NULL);
INSERT INTO "revisions" VALUES(11,31,'surveys',9,'{"id": 9, "site_id": 4, "date": "2020-07-01", "label": "", "key": "", "campaign_id": null, "checklist_id": 3, "length_m": null, "area_m2": null, "event": null, "notes": null, "change_id": 21, "parts": [[7], [6]]}',NULL);
INSERT INTO "revisions" VALUES(12,31,'sites',4,'{"id": 4, "name": "Unused", "key": "unused", "region_id": 1, "latitude": null, "longitude": null, "notes": null, "change_id": 1}',NULL);
INSERT INTO "revisions" VALUES(13,32,'campaigns',2,'{"id": 2, "name": "autumn", "key": "autumn", "closed": false, "max_days_apart": 14, "model": null, "area": 0.0625, "expect": null, "prior_shape": null, "patchiness": null, "polymer_weight": null, "abundance_weight": null, "budget_quadrants": null, "count_ratio": null, "id_ratio": null, "budget": null, "fixed_cost": null, "quadrant_cost": null, "area_cost": null, "count_cost": null, "id_cost": null, "min_identified": null, "gamma_shape": null, "gamma_rate": null, "notes": null, "change_id": 15, "parts": [[], []]}','{"id": 2, "name": "fall", "key": "fall", "closed": false, "max_days_apart": 14, "model": null, "area": 0.0625, "expect": null, "prior_shape": null, "patchiness": null, "polymer_weight": null, "abundance_weight": null, "budget_quadrants": null, "count_ratio": null, "id_ratio": null, "budget": null, "fixed_cost": null, "quadrant_cost": null, "area_cost": null, "count_cost": null, "id_cost": null, "min_identified": null, "gamma_shape": null, "gamma_rate": null, "notes": null, "change_id": 15, "parts": [[], []]}');
INSERT INTO "revisions" VALUES(14,33,'identifications',6,'{"id": 6, "visit_id": 3, "quadrant_id": 8, "polymer": "PE", "wording": "PE", "count": 9, "particle": null, "batch": "", "shape": null, "colour": null, "size_mm": null, "method": null, "score": null, "change_id": 7}','{"id": 6, "visit_id": 2, "quadrant_id": 8, "polymer": "PE", "wording": "PE", "count": 9, "particle": null, "batch": "", "shape": null, "colour": null, "size_mm": null, "method": null, "score": null, "change_id": 7}');
INSERT INTO "revisions" VALUES(15,33,'quadrants',8,'{"id": 8, "visit_id": 3, "label": "Q3", "key": "q3", "date": "2024-03-15", "area_m2": 0.0625, "count": 25, "fraction_counted": null, "dry_mass_kg": null, "depth_cm": null, "mesh_um": null, "notes": null, "change_id": 2}','{"id": 8, "visit_id": 2, "label": "Q3", "key": "q3", "date": "2024-03-15", "area_m2": 0.0625, "count": 25, "fraction_counted": null, "dry_mass_kg": null, "depth_cm": null, "mesh_um": null, "notes": null, "change_id": 2}');
INSERT INTO "revisions" VALUES(16,33,'quadrants',7,'{"id": 7, "visit_id": 3, "label": "Q2", "key": "q2", "date": "2024-03-15", "area_m2": 0.0625, "count": 44, "fraction_counted": null, "dry_mass_kg": null, "depth_cm": null, "mesh_um": null, "notes": null, "change_id": 2}',NULL);
INSERT INTO "revisions" VALUES(17,33,'visits',3,'{"id": 3, "site_id": 5, "campaign_id": 1, "expect": null, "patchiness": null, "budget": null, "change_id": 2}',NULL);
INSERT INTO "revisions" VALUES(18,33,'surveys',4,'{"id": 4, "site_id": 5, "date": "2023-06-01", "label": "", "key": "", "campaign_id": null, "checklist_id": 1, "length_m": 100.0, "area_m2": null, "event": null, "notes": null, "change_id": 19, "parts": [[7, 8], [8, 3]]}','{"id": 4, "site_id": 2, "date": "2023-06-01", "label": "", "key": "", "campaign_id": null, "checklist_id": 1, "length_m": 100.0, "area_m2": null, "event": null, "notes": null, "change_id": 19, "parts": [[7, 8], [8, 3]]}');
INSERT INTO "revisions" VALUES(19,33,'sites',5,'{"id": 5, "name": "Sout", "key": "sout", "region_id": null, "latitude": null, "longitude": null, "notes": null, "change_id": 2}',NULL);
INSERT INTO "revisions" VALUES(20,34,'sites',1,'{"id": 1, "name": "North", "key": "north", "region_id": 2, "latitude": 23.2, "longitude": -106.4, "notes": null, "change_id": 1}','{"id": 1, "name": "North Beach", "key": "northbeach", "region_id": 2, "latitude": 23.2, "longitude": -106.4, "notes": null, "change_id": 1}');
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
INSERT INTO "site_aliases" VALUES(2,2,'Sout','sout',33);
INSERT INTO "site_aliases" VALUES(3,1,'North','north',34);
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
INSERT INTO "sites" VALUES(1,'North Beach','northbeach',2,23.2,-106.4,NULL,1);
INSERT INTO "sites" VALUES(2,'South','south',2,23.1,-106.3,NULL,1);
INSERT INTO "sites" VALUES(3,'Cove','cove',1,23.5,-106.6,NULL,1);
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
INSERT INTO "survey_counts" VALUES(1,7,33);
INSERT INTO "survey_counts" VALUES(2,1,2);
INSERT INTO "survey_counts" VALUES(2,7,21);
INSERT INTO "survey_counts" VALUES(3,7,5);
INSERT INTO "survey_counts" VALUES(3,8,4);
INSERT INTO "survey_counts" VALUES(4,7,8);
INSERT INTO "survey_counts" VALUES(4,8,3);
INSERT INTO "survey_counts" VALUES(6,1,1);
INSERT INTO "survey_counts" VALUES(6,7,2);
INSERT INTO "survey_counts" VALUES(6,8,7);
INSERT INTO "survey_counts" VALUES(7,3,3);
INSERT INTO "survey_counts" VALUES(7,7,12);
INSERT INTO "survey_counts" VALUES(8,5,4);
INSERT INTO "survey_counts" VALUES(8,7,0);
INSERT INTO "survey_counts" VALUES(10,7,9);
INSERT INTO "survey_counts" VALUES(10,8,2);
INSERT INTO "survey_counts" VALUES(11,7,6);
INSERT INTO "survey_counts" VALUES(11,8,5);
INSERT INTO "survey_counts" VALUES(12,7,4);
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
INSERT INTO "surveys" VALUES(1,1,'2022-05-01','','',NULL,1,50.0,NULL,NULL,NULL,19);
INSERT INTO "surveys" VALUES(2,1,'2023-05-01','','',NULL,1,50.0,NULL,NULL,NULL,19);
INSERT INTO "surveys" VALUES(3,2,'2022-06-01','','',NULL,2,100.0,NULL,NULL,NULL,19);
INSERT INTO "surveys" VALUES(4,2,'2023-06-01','','',NULL,1,100.0,NULL,NULL,NULL,19);
INSERT INTO "surveys" VALUES(6,3,'2023-07-01','','',NULL,1,80.0,NULL,NULL,NULL,19);
INSERT INTO "surveys" VALUES(7,1,'2020-05-01','','',NULL,3,NULL,NULL,NULL,NULL,21);
INSERT INTO "surveys" VALUES(8,2,'2020-06-01','','',NULL,3,NULL,NULL,NULL,NULL,21);
INSERT INTO "surveys" VALUES(10,3,'2018-04-01','','',NULL,2,NULL,NULL,NULL,NULL,22);
INSERT INTO "surveys" VALUES(11,3,'2019-04-01','','',NULL,2,NULL,NULL,NULL,NULL,22);
INSERT INTO "surveys" VALUES(12,3,'2019-08-01','','',NULL,2,NULL,NULL,NULL,NULL,22);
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
INSERT INTO "tallies" VALUES(1,1,'2016-12-31',NULL,0,3,NULL,9,4,24);
INSERT INTO "tallies" VALUES(2,2,'2016-12-31',NULL,0,3,NULL,6,1,24);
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
INSERT INTO "visit_progress" VALUES(1,'2024-03-14',NULL,4,4,184,128,56,56,0.7443151965221928,0.18931191611351328,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "visit_progress" VALUES(2,'2024-03-15',NULL,3,3,149,136,13,13,0.84579293021984603,0.2796270457241441,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "visit_progress" VALUES(4,'2024-03-16',NULL,3,3,120,96,24,24,0.59096430024587121,0.16702499440946814,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "visit_progress" VALUES(5,NULL,NULL,2,2,4,0,4,3,3.005223180565952,0.3284780876034184,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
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
INSERT INTO "visits" VALUES(1,1,1,NULL,NULL,NULL,2);
INSERT INTO "visits" VALUES(2,2,1,NULL,NULL,NULL,2);
INSERT INTO "visits" VALUES(4,3,1,NULL,NULL,NULL,2);
INSERT INTO "visits" VALUES(5,3,2,NULL,NULL,NULL,16);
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
