PRAGMA user_version = 1;

-- A note's three parts are room, drawer and text; a fact's are subject, relation and object.
CREATE TABLE memos (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  kind TEXT NOT NULL,
  first TEXT NOT NULL,
  second TEXT NOT NULL,
  third TEXT NOT NULL,
  indexed_as TEXT NOT NULL,
  files TEXT NOT NULL,
  confirmed INTEGER NOT NULL,
  is_the_persons INTEGER NOT NULL,
  UNIQUE (kind, first, second, third)
);

CREATE TABLE sources (
  memo INTEGER NOT NULL REFERENCES memos ON DELETE CASCADE,
  run TEXT NOT NULL,
  PRIMARY KEY (memo, run)
);

-- The runs that lessons have been drawn from, so that none is paid for twice.
CREATE TABLE studied (run TEXT PRIMARY KEY);

CREATE VIRTUAL TABLE words USING fts5 (text, tokenize = 'porter unicode61');

CREATE TRIGGER kept AFTER INSERT ON memos BEGIN
  INSERT INTO words (rowid, text) VALUES (new.id, new.indexed_as);
END;

CREATE TRIGGER forgotten AFTER DELETE ON memos BEGIN
  DELETE FROM words WHERE rowid = old.id;
END;
