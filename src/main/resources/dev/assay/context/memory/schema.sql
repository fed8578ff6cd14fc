PRAGMA user_version = 1;

-- A note's three parts are room, drawer and text; a fact's are subject, relation and object.
CREATE TABLE memos (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  kind TEXT NOT NULL,
  first TEXT NOT NULL,
  second TEXT NOT NULL,
  third TEXT NOT NULL,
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

CREATE VIRTUAL TABLE words USING fts5 (first, second, third, tokenize = 'porter unicode61');

CREATE TRIGGER kept AFTER INSERT ON memos BEGIN
  INSERT INTO words (rowid, first, second, third) VALUES (new.id, new.first, new.second, new.third);
END;

CREATE TRIGGER forgotten AFTER DELETE ON memos BEGIN
  DELETE FROM words WHERE rowid = old.id;
END;
