BEGIN TRANSACTION;
CREATE TABLE games (id TEXT PRIMARY KEY, record TEXT NOT NULL);
INSERT INTO "games" VALUES('a01bef5793856c7c6d553998d64a1282','{
  "format": "bowers-record",
  "version": 1,
  "rules": {"name": "dummy", "settings": {"stick_the_dealer": true, "illegal_play_penalty": false, "target": 3}},
  "start": {"dealer": 1, "scores": [0, 0], "results": [], "sampled": false},
  "seed": "320488751952701710179851615019796026685",
  "hands": [
    {"deck": "JD KS QD QS TH TD TS TC KH AD AH AC JC JH JS QC AS KC QH KD", "moves": ["pass"]}
  ],
  "next_decks": []
}
');
CREATE TABLE seats (
    game TEXT NOT NULL REFERENCES games,
    player INTEGER NOT NULL,
    token_hash TEXT NOT NULL,
    PRIMARY KEY (game, player)
);
INSERT INTO "seats" VALUES('a01bef5793856c7c6d553998d64a1282',0,'39b24e6c559f8c756cb9c6eb17e6289e0db244984a426c0bf21f8d766e0bb319');
COMMIT;
