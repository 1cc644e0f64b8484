-- What the server of version 0.2.0 saved.
BEGIN TRANSACTION;
CREATE TABLE moves (
    id TEXT REFERENCES tables ON DELETE CASCADE, number INTEGER, move TEXT,
    PRIMARY KEY (id, number));
INSERT INTO "moves" VALUES('SAD8sOSs84rM',1,'call span');
INSERT INTO "moves" VALUES('SAD8sOSs84rM',2,'call span');
INSERT INTO "moves" VALUES('SAD8sOSs84rM',3,'pick A2');
INSERT INTO "moves" VALUES('SAD8sOSs84rM',4,'call weight');
INSERT INTO "moves" VALUES('_7b-41lpCqzg',1,'ask 0 A2');
INSERT INTO "moves" VALUES('_7b-41lpCqzg',2,'ask 1 B3');
INSERT INTO "moves" VALUES('_7b-41lpCqzg',3,'ask 0 A2');
CREATE TABLE tables (
    id TEXT PRIMARY KEY, settings TEXT, seats TEXT, deal TEXT, changed REAL);
INSERT INTO "tables" VALUES('SAD8sOSs84rM','{"game": "trumps", "deck": "kites", "lang": "en", "bot": "casual"}','{"previous": {"deal": 1, "seats": [{"name": "Zo\u00eb", "bot": false, "here": false}, {"name": "Ben", "bot": false, "here": false}, {"name": "Cleo", "bot": true, "here": false}], "view": {"type": "trumps_view", "seat": null, "players": 3, "to_move": 0, "scores": [4, 5, 5], "out": [], "outcome": null, "top": null, "stack_sizes": [4, 5, 5], "held": [[], [], []], "pot": [], "spent": [], "caller": 0, "playoff": [], "rounds_left": null, "out_of_play": [], "called": null, "picker": null, "shown": [], "stack": [], "rules": {"type": "trumps_rules", "super_trump": "compare", "ties": "tied", "caller": "winner", "max_rounds": null, "last_stand": true, "penalty_cards": true, "choose_from": 3}, "legal_moves": []}, "outcome": {"type": "outcome", "winners": [0, 2], "scores": [4, 4, 4], "reason": "forfeit", "text": "Whoever gives up or runs out of time loses. Zo\u00eb and Cleo share the win."}, "result": "Whoever gives up or runs out of time loses. Zo\u00eb and Cleo share the win.", "last": [{"type": "notice", "what": "dealt", "seat": 0, "name": "Zo\u00eb", "text": "The cards are dealt. Zo\u00eb begins."}, {"type": "notice", "what": "resigned", "seat": 1, "name": "Ben", "text": "Ben gives up."}, {"type": "game_over", "outcome": {"type": "outcome", "winners": [0, 2], "scores": [4, 4, 4], "reason": "forfeit"}, "text": "Whoever gives up or runs out of time loses. Zo\u00eb and Cleo share the win."}], "wins": [1, 0, 1], "totals": [4, 4, 4]}}','{
  "type": "room",
  "format": 1,
  "lang": "en",
  "seed": null,
  "max_moves": 5000,
  "first": 1,
  "due_since": 6,
  "players": [
    {"name": "Zoë", "key": "8ce651430ddee00a3e8c4b7bcb34a425e6a3b6f1cb14ace5212ccc35b5da5dd7", "bot": null},
    {"name": "Ben", "key": "f644972b91e355e0a15cab1379477d01f30f618c3efe74f43738e0c4b21e4ab1", "bot": null},
    {"name": "Cleo", "key": null, "bot": "casual"}
  ],
  "earlier": [
    {"type": "outcome", "winners": [0, 2], "scores": [4, 4, 4], "reason": "forfeit"}
  ],
  "notices": [
    {"version": 6, "moves": 0, "what": "dealt", "seat": 1, "name": "Ben"}
  ],
  "game": {
    "type": "record",
    "format": 1,
    "game": "trumps",
    "tags": {},
    "rules": {"type": "trumps_rules", "super_trump": "compare", "ties": "tied", "caller": "winner", "max_rounds": null, "last_stand": true, "penalty_cards": true, "choose_from": 3},
    "start": {"stacks": [["A4", "B3", "red", "C1", "C4"], ["B4", "A2", "A1", "B2"], ["C2", "A3", "C3", "B1", "yellow"]], "held": [[], [], []], "pot": [], "set_aside": [], "spent": [], "caller": 1, "playoff": [], "rounds_left": null, "outcome": null, "called": null, "picker": null},
    "moves": [],
    "deck": {"format": 2, "name": "Kites", "source": "Made-up values", "yellow": 1, "red": 1, "stats": [{"key": "span", "name": "Span", "unit": "m", "better": "high"}, {"key": "weight", "name": "Weight", "unit": "g", "better": "low"}, {"key": "pull", "name": "Pull", "unit": "", "better": "high", "ranks": ["gentle", "firm", "fierce"]}], "families": {"A": "Flat", "B": "Cellular", "C": "Soft"}, "cards": [{"code": "A1", "name": "Delta", "values": {"span": 1.5, "weight": 100, "pull": 1}, "super_trump": false, "image": "delta.png", "info": {}}, {"code": "A2", "name": "Diamond", "values": {"span": 0.9, "weight": 170, "pull": 2}, "super_trump": false, "image": null, "info": {"Note": "Light, and \"easy\""}}, {"code": "A3", "name": "Sled", "values": {"span": 2, "weight": 240, "pull": 3}, "super_trump": false, "image": null, "info": {}}, {"code": "A4", "name": "Rokkaku", "values": {"span": 1.2, "weight": 310, "pull": 1}, "super_trump": false, "image": null, "info": {}}, {"code": "B1", "name": "Box", "values": {"span": 3, "weight": 380, "pull": 2}, "super_trump": false, "image": null, "info": {}}, {"code": "B2", "name": "Tetra", "values": {"span": 1.5, "weight": 120, "pull": 3}, "super_trump": false, "image": null, "info": {}}, {"code": "B3", "name": "Cody", "values": {"span": 0.9, "weight": null, "pull": 1}, "super_trump": false, "image": null, "info": {}}, {"code": "B4", "name": "Hargrave", "values": {"span": 2, "weight": 260, "pull": 2}, "super_trump": false, "image": null, "info": {}}, {"code": "C1", "name": "Parafoil", "values": {"span": 1.2, "weight": 330, "pull": 3}, "super_trump": false, "image": null, "info": {}}, {"code": "C2", "name": "Flowform", "values": {"span": 3, "weight": 400, "pull": 1}, "super_trump": true, "image": null, "info": {}}, {"code": "C3", "name": "Cerf-volant", "values": {"span": 1.5, "weight": 140, "pull": 2}, "super_trump": false, "image": null, "info": {}}, {"code": "C4", "name": "Χαρταετός", "values": {"span": 0.9, "weight": 210, "pull": 3}, "super_trump": false, "image": null, "info": {}}]}
  }
}
',1.79878162128918218619e+09);
INSERT INTO "tables" VALUES('_7b-41lpCqzg','{"game": "quartet", "deck": "kites", "lang": "en", "bot": "casual"}','{"previous": {"deal": 1, "seats": [{"name": "Zo\u00eb", "bot": false, "here": false}, {"name": "Ben", "bot": false, "here": false}, {"name": "Cleo", "bot": true, "here": false}], "view": {"type": "quartet_view", "seat": null, "players": 3, "to_move": 0, "scores": [0, 0, 0], "out": [], "outcome": null, "hand": [], "hand_sizes": [3, 3, 3], "stock_size": 3, "quartets": [[], [], []], "families": ["A", "B", "C"], "rules": {"type": "quartet_rules", "any_family": false, "bluff": false, "after_miss": "asked", "hand_size": 3, "lucky_draw": true}, "legal_moves": []}, "outcome": {"type": "outcome", "winners": [0, 2], "scores": [0, 0, 0], "reason": "forfeit", "text": "Whoever gives up or runs out of time loses. Zo\u00eb and Cleo share the win."}, "result": "Whoever gives up or runs out of time loses. Zo\u00eb and Cleo share the win.", "last": [{"type": "notice", "what": "dealt", "seat": 0, "name": "Zo\u00eb", "text": "The cards are dealt. Zo\u00eb begins."}, {"type": "notice", "what": "resigned", "seat": 1, "name": "Ben", "text": "Ben gives up."}, {"type": "game_over", "outcome": {"type": "outcome", "winners": [0, 2], "scores": [0, 0, 0], "reason": "forfeit"}, "text": "Whoever gives up or runs out of time loses. Zo\u00eb and Cleo share the win."}], "wins": [1, 0, 1], "totals": [0, 0, 0]}}','{
  "type": "room",
  "format": 1,
  "lang": "en",
  "seed": null,
  "max_moves": 5000,
  "first": 1,
  "due_since": 6,
  "players": [
    {"name": "Zoë", "key": "8cd19699b83a9a90183ea9401da8137e16e56630cefb1f37916c50fcffbb1c70", "bot": null},
    {"name": "Ben", "key": "695be9f4788bd1e7f10f0df8b2c7e9413c231701284a6a52c8d21844a37f09a8", "bot": null},
    {"name": "Cleo", "key": null, "bot": "casual"}
  ],
  "earlier": [
    {"type": "outcome", "winners": [0, 2], "scores": [0, 0, 0], "reason": "forfeit"}
  ],
  "notices": [
    {"version": 6, "moves": 0, "what": "dealt", "seat": 1, "name": "Ben"}
  ],
  "game": {
    "type": "record",
    "format": 1,
    "game": "quartet",
    "tags": {},
    "rules": {"type": "quartet_rules", "any_family": false, "bluff": false, "after_miss": "asked", "hand_size": 3, "lucky_draw": true},
    "start": {"hands": [["B1", "B2", "C3"], ["A1", "A3", "B4"], ["A4", "B3", "C2"]], "stock": ["C4", "A2", "C1"], "quartets": [[], [], []], "to_move": 1, "outcome": null},
    "moves": [],
    "deck": {"format": 2, "name": "Kites", "source": "Made-up values", "yellow": 1, "red": 1, "stats": [{"key": "span", "name": "Span", "unit": "m", "better": "high"}, {"key": "weight", "name": "Weight", "unit": "g", "better": "low"}, {"key": "pull", "name": "Pull", "unit": "", "better": "high", "ranks": ["gentle", "firm", "fierce"]}], "families": {"A": "Flat", "B": "Cellular", "C": "Soft"}, "cards": [{"code": "A1", "name": "Delta", "values": {"span": 1.5, "weight": 100, "pull": 1}, "super_trump": false, "image": "delta.png", "info": {}}, {"code": "A2", "name": "Diamond", "values": {"span": 0.9, "weight": 170, "pull": 2}, "super_trump": false, "image": null, "info": {"Note": "Light, and \"easy\""}}, {"code": "A3", "name": "Sled", "values": {"span": 2, "weight": 240, "pull": 3}, "super_trump": false, "image": null, "info": {}}, {"code": "A4", "name": "Rokkaku", "values": {"span": 1.2, "weight": 310, "pull": 1}, "super_trump": false, "image": null, "info": {}}, {"code": "B1", "name": "Box", "values": {"span": 3, "weight": 380, "pull": 2}, "super_trump": false, "image": null, "info": {}}, {"code": "B2", "name": "Tetra", "values": {"span": 1.5, "weight": 120, "pull": 3}, "super_trump": false, "image": null, "info": {}}, {"code": "B3", "name": "Cody", "values": {"span": 0.9, "weight": null, "pull": 1}, "super_trump": false, "image": null, "info": {}}, {"code": "B4", "name": "Hargrave", "values": {"span": 2, "weight": 260, "pull": 2}, "super_trump": false, "image": null, "info": {}}, {"code": "C1", "name": "Parafoil", "values": {"span": 1.2, "weight": 330, "pull": 3}, "super_trump": false, "image": null, "info": {}}, {"code": "C2", "name": "Flowform", "values": {"span": 3, "weight": 400, "pull": 1}, "super_trump": true, "image": null, "info": {}}, {"code": "C3", "name": "Cerf-volant", "values": {"span": 1.5, "weight": 140, "pull": 2}, "super_trump": false, "image": null, "info": {}}, {"code": "C4", "name": "Χαρταετός", "values": {"span": 0.9, "weight": 210, "pull": 3}, "super_trump": false, "image": null, "info": {}}]}
  }
}
',1.79878162164659452437e+09);
COMMIT;
