BEGIN TRANSACTION;
CREATE TABLE games (id TEXT PRIMARY KEY, record TEXT NOT NULL);
INSERT INTO "games" VALUES('3b2ec46065df218505723ed163cd5bf8','{
  "format": "bowers-record",
  "version": 2,
  "rules": {"name": "five-card", "settings": {"stick_the_dealer": true, "illegal_play_penalty": false, "target": 10}, "house_rules": [{"name": "joker", "settings": {}}]},
  "start": {"dealer": 1, "scores": [0, 0], "results": [], "sampled": false},
  "seed": "303061743163184102373563118281927137129",
  "hands": [
    {"deck": "AD QH 9D AH QD QS AS JD TH KD JK JS TC JC TS AC KS TD 9C KH KC JH QC 9H 9S", "moves": ["order-up", "discard JK", "play AS", "play AH", "play QS", "play TH", "play QH", "play KD", "play AD", "play JD", "play QD", "play 9D"], "scores_after": [2, 0]},
    {"deck": "9H AC QC AS JH JD KH KS KC 9S JC 9C AH AD TH JK TD QS QH JS TC TS KD QD 9D", "moves": ["order-up", "discard AS", "play KH", "play KS"]}
  ],
  "next_decks": []
}
');
INSERT INTO "games" VALUES('f4450073fe0cc824708187b2be61c758','{
  "format": "bowers-record",
  "version": 1,
  "rules": {"name": "tableau", "settings": {"stick_the_dealer": true, "illegal_play_penalty": false, "target": 31, "with_bowers": true}},
  "start": {"dealer": 1, "scores": [0, 0], "results": [], "sampled": false},
  "seed": "310342437073241813938573944249650099974",
  "hands": [
    {"deck": "9S JC 9D QD AC QC JS JH KS TS AH AS QH KC TD TH AD TC QS KD KH 9H 9C JD", "moves": ["call S", "play AS", "play 9H"]}
  ],
  "next_decks": []
}
');
INSERT INTO "games" VALUES('a294728198516d7cf91a4e3c8d26f20d','{
  "format": "bowers-record",
  "version": 1,
  "rules": {"name": "dummy", "settings": {"stick_the_dealer": true, "illegal_play_penalty": false, "target": 3}},
  "start": {"dealer": 1, "scores": [0, 0], "results": [], "sampled": false},
  "seed": "189810424564023044657989640214882059259",
  "hands": [
    {"deck": "KS AH QH TH AD TS QC QD JD KH QS JH JC TC JS KD TD AS AC KC", "moves": []}
  ],
  "next_decks": []
}
');
INSERT INTO "games" VALUES('32f820bc6bc3733b3d716515410d8932','{
  "format": "bowers-record",
  "version": 3,
  "rules": {"name": "five-card", "settings": {"stick_the_dealer": true, "illegal_play_penalty": false, "target": 10}},
  "start": {"dealer": 1, "scores": [0, 0], "results": [], "sampled": false},
  "seed": "279694201464315949789392703438777213510",
  "hands": [
    {"deck": "AC 9H JH TS QC AH TD KH 9C AS 9S QS KD KS JD TH QH AD TC KC JC QD JS 9D", "moves": ["order-up", "discard AS", "play AH"]}
  ],
  "next_decks": [],
  "resigned": 1
}
');
INSERT INTO "games" VALUES('bb1f0089413fa16e3e5d292cc33f3073','{
  "format": "bowers-record",
  "version": 1,
  "rules": {"name": "five-card", "settings": {"stick_the_dealer": true, "illegal_play_penalty": false, "target": 10}},
  "start": {"dealer": 1, "scores": [0, 0], "results": [], "sampled": false},
  "seed": "148922929280793793023975988964225123966",
  "hands": [
    {"deck": "9C 9S AC JS KC KS JC QD KD AH 9D QC TH TD AD QS TC 9H JD QH KH AS JH TS", "moves": ["order-up"]}
  ],
  "next_decks": []
}
');
INSERT INTO "games" VALUES('6a766d6ee70700bafc4fdd9b8e6515d5','{
  "format": "bowers-record",
  "version": 1,
  "rules": {"name": "five-card", "settings": {"stick_the_dealer": true, "illegal_play_penalty": false, "target": 10}},
  "start": {"dealer": 1, "scores": [0, 0], "results": [], "sampled": false},
  "seed": "279193855580830336019810888970149717825",
  "hands": [
    {"deck": "AS QS KH AC TC TD 9C 9S AD TH KS JH JD JS 9H QD KC TS 9D QC AH KD QH JC", "moves": ["order-up"]}
  ],
  "next_decks": []
}
');
CREATE TABLE players (
    game TEXT NOT NULL REFERENCES games,
    player INTEGER NOT NULL,
    name TEXT,
    level INTEGER,
    PRIMARY KEY (game, player)
);
INSERT INTO "players" VALUES('3b2ec46065df218505723ed163cd5bf8',0,'Ann',NULL);
INSERT INTO "players" VALUES('3b2ec46065df218505723ed163cd5bf8',1,'Zoë',NULL);
INSERT INTO "players" VALUES('f4450073fe0cc824708187b2be61c758',1,'Casual bot',2);
INSERT INTO "players" VALUES('f4450073fe0cc824708187b2be61c758',0,'',NULL);
INSERT INTO "players" VALUES('a294728198516d7cf91a4e3c8d26f20d',0,'Cy',NULL);
INSERT INTO "players" VALUES('32f820bc6bc3733b3d716515410d8932',0,'Di',NULL);
INSERT INTO "players" VALUES('32f820bc6bc3733b3d716515410d8932',1,'Ed',NULL);
INSERT INTO "players" VALUES('bb1f0089413fa16e3e5d292cc33f3073',0,'Flo',NULL);
INSERT INTO "players" VALUES('bb1f0089413fa16e3e5d292cc33f3073',1,'Flo',NULL);
INSERT INTO "players" VALUES('6a766d6ee70700bafc4fdd9b8e6515d5',0,'',NULL);
INSERT INTO "players" VALUES('6a766d6ee70700bafc4fdd9b8e6515d5',1,'Player 1',NULL);
CREATE TABLE reviews (game TEXT PRIMARY KEY REFERENCES games, found TEXT NOT NULL);
INSERT INTO "reviews" VALUES('32f820bc6bc3733b3d716515410d8932','[{"cursor": 1, "made": "order-up", "better": "pass", "loss": 0.07791897675303822}, {"cursor": 2, "made": "discard AS", "better": "discard 9C", "loss": 0.14288211588660493}]');
CREATE TABLE seats (
    game TEXT NOT NULL REFERENCES games,
    player INTEGER NOT NULL,
    token_hash TEXT NOT NULL,
    PRIMARY KEY (game, player)
);
INSERT INTO "seats" VALUES('3b2ec46065df218505723ed163cd5bf8',0,'6f168ac77275b5ced3603f88e25916fa0f69f7ce458ed558c03ab68ad1dbf786');
INSERT INTO "seats" VALUES('3b2ec46065df218505723ed163cd5bf8',1,'141602beb5fee724af25a4029cc7b012c2382f6c80b5e505a0f3c5ade58ae0cf');
INSERT INTO "seats" VALUES('f4450073fe0cc824708187b2be61c758',1,'47c9f6b4dc40318fccb699d143c2f3c23980343fbb5862532ae247f4f730cc2d');
INSERT INTO "seats" VALUES('f4450073fe0cc824708187b2be61c758',0,'09c9f77ad996dbcf5b74c36e4e437e6b35d15024af2053de0a4deb5ec9dd1bd2');
INSERT INTO "seats" VALUES('a294728198516d7cf91a4e3c8d26f20d',0,'e2504b6b7ff9e7d8ca9ad5d0529d7f4f5ea81ff12a880354230a1554a67f1846');
INSERT INTO "seats" VALUES('32f820bc6bc3733b3d716515410d8932',0,'08a1032b07a505f13904828fbb50fca633cbd769fe97cf3e70f797d934646b68');
INSERT INTO "seats" VALUES('32f820bc6bc3733b3d716515410d8932',1,'f01c9d384f2734b05f7d29d4ec426c5fcab6d5f6e42ffb648010c9adf92eb0c2');
INSERT INTO "seats" VALUES('bb1f0089413fa16e3e5d292cc33f3073',0,'44a68e9385e2286d0f134e60292b9eabc91f3df29bc35686ed93854c35a55fc5');
INSERT INTO "seats" VALUES('bb1f0089413fa16e3e5d292cc33f3073',1,'5f739bd67f13ac4e7c4a08c5af28a0f84fb2c927010bf8f9dcc64f1796f95220');
INSERT INTO "seats" VALUES('6a766d6ee70700bafc4fdd9b8e6515d5',0,'4b25e8a6d3c22f40e963a734c99e935214a5f0d9a83423e552887186a5e228f8');
INSERT INTO "seats" VALUES('6a766d6ee70700bafc4fdd9b8e6515d5',1,'4c53e4040b905fc7263ec63142df96cafca035939a851da1e97192327595a79e');
CREATE TABLE watch_keys (
    key TEXT PRIMARY KEY,
    game TEXT NOT NULL UNIQUE REFERENCES games
);
INSERT INTO "watch_keys" VALUES('6db79cea577b9e9871e546c5e0205d97','3b2ec46065df218505723ed163cd5bf8');
INSERT INTO "watch_keys" VALUES('f74dc3beaccf69305e04ef3d8dddc99b','f4450073fe0cc824708187b2be61c758');
INSERT INTO "watch_keys" VALUES('bc7fea305981f9288bf2333f5109e62d','32f820bc6bc3733b3d716515410d8932');
INSERT INTO "watch_keys" VALUES('f81384b20e20e4493b39660679baac52','bb1f0089413fa16e3e5d292cc33f3073');
INSERT INTO "watch_keys" VALUES('999c95f2233558899aa57a6d823e5879','6a766d6ee70700bafc4fdd9b8e6515d5');
COMMIT;
