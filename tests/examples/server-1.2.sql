BEGIN TRANSACTION;
CREATE TABLE games (id TEXT PRIMARY KEY, record TEXT NOT NULL);
INSERT INTO "games" VALUES('7f3072b25f1744e67fa7714b61cd4337','{
  "format": "bowers-record",
  "version": 2,
  "rules": {"name": "five-card", "settings": {"stick_the_dealer": true, "illegal_play_penalty": false, "target": 10}, "house_rules": [{"name": "joker", "settings": {}}]},
  "start": {"dealer": 1, "scores": [0, 0], "results": [], "sampled": false},
  "seed": "272844399083575843419246533761984185895",
  "hands": [
    {"deck": "AC TS KH KS QD QS 9H QH AH AS JD TD 9S QC JH TC 9D JK KD KC JC 9C TH JS AD", "moves": ["order-up", "discard AS", "play QS", "play KS", "play AH", "play 9H", "play KH", "play TS", "play QH", "play QD", "play AC", "play JD"], "scores_after": [0, 2]},
    {"deck": "9D TC AH QD JS TD AS QC 9S JK KC KS KH 9H QS 9C JH KD JC JD AD QH TH AC TS", "moves": ["order-up", "discard JK", "play AS", "play 9S"]}
  ],
  "next_decks": []
}
');
INSERT INTO "games" VALUES('c952745c3e1b6178320f62feeea661f4','{
  "format": "bowers-record",
  "version": 1,
  "rules": {"name": "tableau", "settings": {"stick_the_dealer": true, "illegal_play_penalty": false, "target": 31, "with_bowers": true}},
  "start": {"dealer": 1, "scores": [0, 0], "results": [], "sampled": false},
  "seed": "220497407674981018801660242707987775804",
  "hands": [
    {"deck": "KH QS TC 9H JH JC 9C KD QD TS TH AS AD 9S QC AC JS 9D KS TD AH QH JD KC", "moves": ["call S", "play AS", "play 9S"]}
  ],
  "next_decks": []
}
');
INSERT INTO "games" VALUES('72479b18b358c74e9f6331151b9ba375','{
  "format": "bowers-record",
  "version": 1,
  "rules": {"name": "dummy", "settings": {"stick_the_dealer": true, "illegal_play_penalty": false, "target": 3}},
  "start": {"dealer": 1, "scores": [0, 0], "results": [], "sampled": false},
  "seed": "234082045389236890500801443255836254262",
  "hands": [
    {"deck": "KS AC KD KC QC JS TD JC AH JH TC TH KH AS QH JD QS TS QD AD", "moves": []}
  ],
  "next_decks": []
}
');
INSERT INTO "games" VALUES('bf90dce47884432d9fdbf4298a0f1f13','{
  "format": "bowers-record",
  "version": 3,
  "rules": {"name": "five-card", "settings": {"stick_the_dealer": true, "illegal_play_penalty": false, "target": 10}},
  "start": {"dealer": 1, "scores": [0, 0], "results": [], "sampled": false},
  "seed": "299552990853515805222528138372047933247",
  "hands": [
    {"deck": "KS JC QD 9S JD 9H AD QC TH JH JS TC 9D QS AS KD TD TS AH QH AC 9C KC KH", "moves": ["order-up", "discard JS", "play KS"]}
  ],
  "next_decks": [],
  "resigned": 1
}
');
INSERT INTO "games" VALUES('75ac84b76b61a70b700373418c6d5d90','{
  "format": "bowers-record",
  "version": 1,
  "rules": {"name": "five-card", "settings": {"stick_the_dealer": true, "illegal_play_penalty": false, "target": 10}},
  "start": {"dealer": 1, "scores": [0, 0], "results": [], "sampled": false},
  "seed": "74919819365883244096238148011947474588",
  "hands": [
    {"deck": "KD TD QS 9D JS TS AH KS 9H QD QH KH JH TH JD QC 9S AS TC 9C KC AD JC AC", "moves": ["order-up"]}
  ],
  "next_decks": []
}
');
INSERT INTO "games" VALUES('a005b7f7aada0f46188679e27a8dc431','{
  "format": "bowers-record",
  "version": 1,
  "rules": {"name": "five-card", "settings": {"stick_the_dealer": true, "illegal_play_penalty": false, "target": 10}},
  "start": {"dealer": 1, "scores": [0, 0], "results": [], "sampled": false},
  "seed": "277221446068664208393700915925169823277",
  "hands": [
    {"deck": "JD KS AH QD AD 9C AS 9S QS JS TS JC QH 9D KD TC TD QC 9H AC KC JH TH KH", "moves": ["order-up"]}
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
INSERT INTO "players" VALUES('7f3072b25f1744e67fa7714b61cd4337',0,'Ann',NULL);
INSERT INTO "players" VALUES('7f3072b25f1744e67fa7714b61cd4337',1,'Zoë',NULL);
INSERT INTO "players" VALUES('c952745c3e1b6178320f62feeea661f4',1,'Casual bot',2);
INSERT INTO "players" VALUES('c952745c3e1b6178320f62feeea661f4',0,'',NULL);
INSERT INTO "players" VALUES('72479b18b358c74e9f6331151b9ba375',0,'Cy',NULL);
INSERT INTO "players" VALUES('bf90dce47884432d9fdbf4298a0f1f13',0,'Di',NULL);
INSERT INTO "players" VALUES('bf90dce47884432d9fdbf4298a0f1f13',1,'Ed',NULL);
INSERT INTO "players" VALUES('75ac84b76b61a70b700373418c6d5d90',0,'Flo',NULL);
INSERT INTO "players" VALUES('75ac84b76b61a70b700373418c6d5d90',1,'Flo',NULL);
INSERT INTO "players" VALUES('a005b7f7aada0f46188679e27a8dc431',0,'',NULL);
INSERT INTO "players" VALUES('a005b7f7aada0f46188679e27a8dc431',1,'Player 1',NULL);
CREATE TABLE reviews (game TEXT PRIMARY KEY REFERENCES games, found TEXT NOT NULL);
INSERT INTO "reviews" VALUES('bf90dce47884432d9fdbf4298a0f1f13','[{"cursor": 1, "made": "order-up", "better": "pass", "loss": 0.05179047040243556}, {"cursor": 2, "made": "discard JS", "better": "discard TH", "loss": 0.11244977868171796}]');
CREATE TABLE seats (
    game TEXT NOT NULL REFERENCES games,
    player INTEGER NOT NULL,
    token_hash TEXT NOT NULL,
    PRIMARY KEY (game, player)
);
INSERT INTO "seats" VALUES('7f3072b25f1744e67fa7714b61cd4337',0,'c586dbd685f107c811f129bfc7c6cb5b5f63295e68aec1e4a79ea40aaccb2b75');
INSERT INTO "seats" VALUES('7f3072b25f1744e67fa7714b61cd4337',1,'a98d610a04f07d9a1fae51f3b5d681fab63b187a87a2b8b108ec7f87ffe9dc82');
INSERT INTO "seats" VALUES('c952745c3e1b6178320f62feeea661f4',1,'51a71e7cf38be0152996dc25932ff34e23852dc8ead12362cd9b585dd8fcd5a6');
INSERT INTO "seats" VALUES('c952745c3e1b6178320f62feeea661f4',0,'d25cde7237d76c7fb13c07bde1be3730d98b1073beba835258130a34ffde1ed5');
INSERT INTO "seats" VALUES('72479b18b358c74e9f6331151b9ba375',0,'3cb4386d55371e386215401c5b2ae83b2c0a73b2edc687cc23b337c2a97873ec');
INSERT INTO "seats" VALUES('bf90dce47884432d9fdbf4298a0f1f13',0,'8bc0a826b083ab9015d744dfedbd88976ec74399bbaaa2dec35741d096865b76');
INSERT INTO "seats" VALUES('bf90dce47884432d9fdbf4298a0f1f13',1,'3c3bf08451821508f066d3f578d600a5e2db59317694a2c158534e81e82f82b7');
INSERT INTO "seats" VALUES('75ac84b76b61a70b700373418c6d5d90',0,'b447e7b16cb0b074c9edc6be6a32c862b61b75ef59cf38e569b50c00ddbbd266');
INSERT INTO "seats" VALUES('75ac84b76b61a70b700373418c6d5d90',1,'40a8b3e243122444c2df923fd77fa4992ae89f0b03535963b2ae333ebcee8755');
INSERT INTO "seats" VALUES('a005b7f7aada0f46188679e27a8dc431',0,'fdc43f773c4e54d798248c570c46212f9fd3252a30b5b3342cfe23b08989f147');
INSERT INTO "seats" VALUES('a005b7f7aada0f46188679e27a8dc431',1,'de9f9c45b402c6a49b9fb34aac44c79c2f7dba0b75bde7c329212a2135b55375');
CREATE TABLE watch_keys (
    key TEXT PRIMARY KEY,
    game TEXT NOT NULL UNIQUE REFERENCES games
);
INSERT INTO "watch_keys" VALUES('beff921d5eece2eca60dc4fddc7f1532','7f3072b25f1744e67fa7714b61cd4337');
INSERT INTO "watch_keys" VALUES('c34fe5d4eb4506e8c9b218d73b9a6060','c952745c3e1b6178320f62feeea661f4');
INSERT INTO "watch_keys" VALUES('ce1cd8ee76d5054c86293f198cb1e5fb','bf90dce47884432d9fdbf4298a0f1f13');
INSERT INTO "watch_keys" VALUES('1c189e48b2e0bb2cf910fdf095f5a75f','75ac84b76b61a70b700373418c6d5d90');
INSERT INTO "watch_keys" VALUES('8414885789b94191cb9b5305410660b3','a005b7f7aada0f46188679e27a8dc431');
COMMIT;
